"""Shows one mesh in this process, and prints what it cost: meshes_job.py KIND SIZE"""
import ctypes
import json
import sys

from paraview import simple

import mesh_inputs
from draw import fill_screen, relight, show
from measure import draw, median, new_view, peak_bytes, seconds
from shapes import source_of


class Heap(ctypes.Structure):
    """The C library's mallinfo2."""
    _fields_ = [(name, ctypes.c_size_t) for name in
                "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keep".split()]


def held_bytes() -> int:
    """All that is allocated, a software renderer's buffers and textures included."""
    ask = ctypes.CDLL(None).mallinfo2
    ask.restype = Heap
    heap = ask()
    return int(heap.hblkhd + heap.uordblks)


def main(kind: str, size: int) -> None:
    view = new_view()
    # A first, smaller mesh loads the libraries and compiles the shaders, of both levels.
    warm = source_of(getattr(mesh_inputs, kind)(420))
    fill_screen(view, mesh_inputs.CELL * 420, True)
    show(warm, view, "Relief")
    view.GetActiveCamera().Dolly(0.1)
    draw(view)
    simple.Delete(warm)

    source = source_of(getattr(mesh_inputs, kind)(size))
    source.GetDataInformation()
    fill_screen(view, mesh_inputs.CELL * size, True)
    costs: dict[str, float] = {}
    before = held_bytes()
    costs["peak"] = peak_bytes(
        lambda: costs.update(first=seconds(lambda: show(source, view, "Relief"))))
    costs["held"] = held_bytes() - before
    for geometry in ("Relief", "Flat"):
        fill_screen(view, mesh_inputs.CELL * size, geometry == "Relief")
        display = show(source, view, geometry)
        costs[geometry] = median(lambda _: draw(view), 5)
    costs["relight"] = relight(view, display, "HillshadeSunAzimuth", 3)
    print(json.dumps(costs))


main(sys.argv[1], int(sys.argv[2]))
