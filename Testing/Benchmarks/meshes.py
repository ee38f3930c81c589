"""Meshes of millions of points at 1920x1080, beside a grid and beside an earlier plugin."""
import pathlib
from typing import Iterator

from paraview import simple

import earlier
from draw import fill_screen, show
from measure import Row, draw, median, mountains, new_view, source_of
from mesh_inputs import CELL
from support import clear_pipeline

SIZE = 2000
JOB = pathlib.Path(__file__).with_name("meshes_job.py")


def grid_frames() -> dict[str, float]:
    view = new_view()
    source = source_of(mountains(SIZE), CELL)
    frames = {}
    for geometry in ("Relief", "Flat"):
        fill_screen(view, CELL * SIZE, geometry == "Relief")
        show(source, view, geometry)
        frames[geometry] = median(lambda _: draw(view))
    clear_pipeline()
    simple.Delete(view)
    return frames


def run() -> Iterator[Row]:
    frames = grid_frames()
    for kind in ("regular", "graded", "curvilinear"):
        case = f"4M points, {kind}"
        ours = earlier.run(JOB, kind, SIZE)
        for geometry, grid in frames.items():
            yield Row(f"{case}, {geometry}, still frame", ours[geometry], "a grid", grid)
        for memory in ("held", "peak"):
            yield Row(f"{case}, {memory} memory", ours[memory], "16 bytes a point", 16 * SIZE ** 2,
                      "B")
        yield Row(f"{case}, relight and draw", ours["relight"], "still frame", ours["Flat"])
        if earlier.PLUGIN:
            theirs = earlier.run(JOB, kind, SIZE, earlier=True)
            for cost, words, unit in (("first", "first picture", "s"), ("peak", "peak memory", "B"),
                                      ("relight", "relight and draw", "s")):
                yield Row(f"{case}, {words}", ours[cost], "the earlier plugin", theirs[cost], unit)
    # Here the screen's share of the memory weighs less.
    for kind in ("regular", "graded"):
        yield Row(f"16M points, {kind}, peak memory", earlier.run(JOB, kind, 2 * SIZE)["peak"],
                  "16 bytes a point", 16 * (2 * SIZE) ** 2, "B")
