"""Timing, memory and test terrain for the benchmarks."""
import contextlib
import ctypes
import os
import pathlib
import re
import statistics
import time
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData

import shapes


class Row(NamedTuple):
    case: str
    ours: float
    peer: str
    theirs: float
    unit: str = "s"


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work: Callable[[int], Any], runs: int = 15) -> float:
    """Of work(1) to work(runs), after work(0) as a warm-up."""
    work(0)
    return statistics.median(seconds(lambda: work(run)) for run in range(1, runs + 1))


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    os.environ["VTK_SMP_MAX_THREADS"] = "1"
    yield
    del os.environ["VTK_SMP_MAX_THREADS"]


def instruction_sets() -> Iterator[str]:
    """Names the processor's best set, and then AVX2 alone. Each is in force until the next."""
    yield "best set"
    # hwy::DisableTargets(int64_t). Better targets than AVX2, which is bit 9, have lower bits.
    disable = ctypes.CDLL("libhwy.so.1")["_ZN3hwy14DisableTargetsEl"]
    disable(ctypes.c_int64((1 << 9) - 1))
    yield "AVX2"
    disable(ctypes.c_int64(0))


def _status(key: str) -> float:
    return 1024.0 * int(
        re.findall(key + r":\s*(\d+)",
                   pathlib.Path("/proc/self/status").read_text())[0])


def peak_bytes(work: Callable[[], Any]) -> float:
    """The most resident memory that `work` adds."""
    ctypes.CDLL(None).malloc_trim(0)  # or freed memory that is used again would not count
    pathlib.Path("/proc/self/clear_refs").write_text("5")
    before = _status("VmRSS")
    work()
    return _status("VmHWM") - before


def mountains(size: int, seed: int = 0) -> Any:
    """Float heights in metres, for 30 m cells."""
    heights = shapes.hills(size, size, seed, waves=48, shortest=5)
    heights *= 30
    heights -= heights.min()
    return heights


def source_of(heights: Any, step: float = 30, origin: tuple[float, ...] = (0, 0, 0),
              crs: str = "") -> Any:
    """A source that shares the memory of `heights`, with its data information gathered."""
    grid = vtkImageData()
    grid.SetDimensions((heights.shape[::-1] + (1,))[:3])
    grid.SetSpacing(step, step, step)
    grid.SetOrigin(origin)
    array = numpy_to_vtk(np.ravel(heights))
    array.SetName("Elevation")
    grid.GetPointData().SetScalars(array)
    source = shapes.source_of(shapes.add_text(grid, "MAP_PROJECTION", crs) if crs else grid)
    source.GetDataInformation()
    return source


def new_view() -> Any:
    view = simple.CreateRenderView(ViewSize=[1920, 1080])
    simple.Render(view)
    return view


def draw(view: Any) -> None:
    """A still frame, waited for."""
    view.StillRender()
    view.GetRenderWindow().WaitForCompletion()
