"""The Hillshade filter through pvpython, beside GDAL."""
import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Iterator

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import shapes
from gdal_peer import hillshade_time
from measure import (Row, instruction_sets, median, mountains, one_thread, peak_bytes, seconds,
                     source_of)
from support import clear_pipeline

STYLES = ("Grdimage", "Brightness", "Grdgradient", "Linear", "Multidirectional", "Combined", "Igor",
          "Slope")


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


def copy_time(heights: Any) -> float:
    """On as many threads as the filter has, into memory that has been used before."""
    threads = len(os.sched_getaffinity(0))
    shares = [np.array_split(whole, threads) for whole in (heights.copy(), heights)]
    with ThreadPoolExecutor(threads) as pool:
        return median(lambda _: list(pool.map(np.copyto, *shares)), 25)


def headline() -> Iterator[Row]:
    heights = mountains(4096)
    peer = hillshade_time(heights)
    source = source_of(heights)
    for instructions in instruction_sets():
        relief = simple.Hillshade(source)
        case = f"4096², {instructions}:"
        lambert = relight(relief)
        yield Row(f"{case} Lambert", lambert, *peer)
        yield Row(f"{case} Lambert", lambert, "a copy", copy_time(heights))
        with one_thread():
            yield Row(f"{case} Lambert, one thread", relight(relief), *peer)
        yield Row(f"{case} Lambert, with data information", relight(relief, True), *peer)
        yield Row(f"{case} first update of a new filter",
                  statistics.median(first_update(source) for _ in range(9)), *peer)
        yield Row(f"{case} Lambert, Horn", relight(simple.Hillshade(source, Gradient="Horn")),
                  *peer)
        for style in STYLES:
            relief.Style = style
            yield Row(f"{case} {style}", relight(relief), *peer)
    for style in ("Multidirectional", "Combined", "Igor"):
        relief.Style = style
        name, theirs = hillshade_time(heights, style)
        yield Row(f"4096² {style}", relight(relief), f"{name}, {style}", theirs)
    yield Row("4096² memory, creation and relights",
              peak_bytes(lambda: relight(simple.Hillshade(source))), "the output", 4 * heights.size,
              "B")


def fixed_cost() -> Iterator[Row]:
    """An update of a filter that does nothing is ParaView's own share."""
    source = source_of(mountains(256))
    idle = simple.RenameArrays(source)

    def rename(run: int) -> None:
        idle.FieldArrays = ["absent", str(run)]
        idle.UpdatePipeline()
    yield Row("256² relight", relight(simple.Hillshade(source)), "Rename Arrays",
              median(rename, 25))


def blocks() -> Iterator[Row]:
    """Ten times the job, in blocks of 16 by 16 cells."""
    for case, name, sides, properties in (
            ("Hillshade", "Hillshade", (32, 100), {}),
            ("SearchRadius=0", "TerrainAttributes", (10, 32), {"SearchRadius": 0})):
        times = []
        for side in sides:
            heights, group = mountains(16 * side + 1), vtkMultiBlockDataSet()
            for j, i in np.ndindex(side, side):
                group.SetBlock(j * side + i, shapes.image(
                    heights[16 * j:16 * j + 17, 16 * i:16 * i + 17], (30, 30), (480 * i, 480 * j)))
            source = shapes.source_of(group)
            source.GetDataInformation()
            times.append(seconds(
                lambda: getattr(simple, name)(source, **properties).UpdatePipeline()))
        yield Row(f"{case}, {sides[1] ** 2} blocks", times[1], f"{sides[0] ** 2} blocks", times[0])


def other_grids() -> Iterator[Row]:
    def compare(case: str, heights: Any, step: float = 30, crs: str = "") -> Row:
        source = source_of(heights, step, (5e5, 5e6, 0) if crs else (0, 0, 0), crs)
        row = Row(f"{case} relight", relight(simple.Hillshade(source)), *hillshade_time(heights))
        clear_pipeline()
        return row

    yield compare("16384²", mountains(16384))
    yield compare("4096² int16", mountains(4096, 1).astype(np.int16))
    yield compare("4096² lon/lat", mountains(4096, 2), 1 / 3600)
    yield compare("4096² UTM", mountains(4096, 4), crs="+proj=utm +zone=32 +datum=WGS84")
    yield compare("4096² Mercator", mountains(4096, 4), crs="+proj=merc +datum=WGS84")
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
    for part in (headline, fixed_cost, other_grids, blocks, mesh):
        yield from part()
        clear_pipeline()
