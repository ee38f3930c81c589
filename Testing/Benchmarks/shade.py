"""The Hillshade filter through pvpython, beside GDAL."""
import os
import statistics
from typing import Any, Iterator

import numpy as np
from paraview import simple

import shapes
from gdal_peer import hillshade_time
from measure import Row, median, mountains, peak_bytes, seconds, source_of
from support import clear_pipeline


def relight(relief: Any, with_information: bool = False) -> float:
    def move_sun(run: int) -> None:
        relief.SunAzimuth = 10 * run + with_information
        relief.UpdatePipeline()
        if with_information:
            relief.GetDataInformation()
    return median(move_sun, 25)


def first_update(source: Any) -> float:
    relief = simple.Hillshade(source)
    result = seconds(relief.UpdatePipeline)
    simple.Delete(relief)
    return result


def pass_through_information(source: Any) -> float:
    passing = simple.PassArrays(source, PointDataArrays=["Elevation"])

    def gather() -> float:
        passing.SMProxy.MarkModified(passing.SMProxy)
        passing.GetClientSideObject().Modified()
        passing.UpdatePipeline()
        return seconds(passing.GetDataInformation)
    return statistics.median(gather() for _ in range(5))


def headline() -> Iterator[Row]:
    heights = mountains(4096)
    peer = hillshade_time(heights)
    source = source_of(heights)
    firsts = [first_update(source) for _ in range(9)]
    yield Row("4096² first update of a new filter", statistics.median(firsts), *peer)
    yield Row("4096² first update in the process", firsts[0], *peer)
    relief = simple.Hillshade(source)
    lambert = relight(relief)
    yield Row("4096² relight, Lambert", lambert, *peer)
    yield Row("4096² data information, added", relight(relief, True) - lambert,
              "half a relight + pass-through", lambert / 2 + pass_through_information(source))
    os.environ["VTK_SMP_MAX_THREADS"] = "1"
    yield Row("4096² relight, Lambert, one thread", relight(relief), *peer)
    del os.environ["VTK_SMP_MAX_THREADS"]
    relief.Gradient = "Horn"
    yield Row("4096² relight, Lambert, Horn", relight(relief), *peer)
    yield Row("4096² relight, Grdimage", relight(simple.Hillshade(source, Style="Grdimage")), *peer)
    yield Row("4096² memory, creation and relights",
              peak_bytes(lambda: relight(simple.Hillshade(source))), "the output", 4 * heights.size,
              "B")


def other_grids() -> Iterator[Row]:
    def compare(case: str, heights: Any, step: float = 30) -> Row:
        row = Row(f"{case} relight", relight(simple.Hillshade(source_of(heights, step))),
                  *hillshade_time(heights))
        clear_pipeline()
        return row

    yield compare("256²", mountains(256))
    yield compare("16384²", mountains(16384))
    yield compare("4096² int16", mountains(4096, 1).astype(np.int16))
    yield compare("4096² lon/lat", mountains(4096, 2), 1 / 3600)
    coast = mountains(4096, 3)
    coast -= np.median(coast)
    yield compare("4096² land and sea", coast)
    coast[coast < 0] = np.nan
    coast[-1, 0] = np.nan
    yield compare("4096² half void", coast)


def mesh() -> Iterator[Row]:
    x, y = shapes.lattice(1000, 1000)
    source = shapes.source_of(shapes.triangles(30 * x, 30 * y, mountains(1000)))
    source.GetDataInformation()
    normals = ("ParaView's normals",
               seconds(simple.GenerateSurfaceNormals(source, Splitting=0).UpdatePipeline))
    yield Row("1M-point mesh, creation and first update",
              seconds(lambda: simple.Hillshade(source).UpdatePipeline()), *normals)
    yield Row("1M-point mesh relight", relight(simple.Hillshade(source)), *normals)


def run() -> Iterator[Row]:
    for part in (headline, other_grids, mesh):
        yield from part()
        clear_pipeline()
