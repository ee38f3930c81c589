"""Daylight beside Blender's Cycles, in time and in error, and a drag of its sun in the display.

Each pair of pictures is left in the build folder, ours on the left.
"""
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
from typing import Any, Iterator

import numpy as np
from paraview import servermanager, simple
from PIL import Image

from measure import Row, draw, instruction_sets, median, mountains, new_view, seconds, source_of
from radiosity import encoded
from support import SAMPLES, clear_pipeline, output_of, point_array

LIGHT = ("SunAzimuth", "SunElevation", "ShadowSoftness", "Ambient", "Bounce")


def scenes() -> Iterator[tuple[str, Any, tuple[float, ...]]]:
    """A name, exaggerated heights in cells with row 0 south, and the values of LIGHT."""
    if not SAMPLES.is_dir():
        yield "mountains", mountains(1024) / 15, (315, 30, 20, 0.3, 0.6)
        return
    for name, file, size, scale, light in (
            ("Sierra", "sierra_nevada_albers_30m.tif", 1024, 2 / 30, (315, 30, 20, 0.3, 0.6)),
            ("Sagehen", "flopy_dem_10m.img", 640, 3 / 10, (110, 18, 5, 0.3, 0.6)),
            ("Pyrenees", "N42E001.hgt.zip", 768, 1.5 / 80, (250, 40, 10, 0.2, 0.45))):
        grid = output_of(simple.FillVoids(
            simple.TerrainReader(FileName=str(SAMPLES / "dem" / file)), MaxSize=300))
        heights = point_array(grid, "Elevation").reshape(grid.GetDimensions()[1::-1])
        north_first = heights if grid.GetSpacing()[1] < 0 else heights[::-1]
        margin = {"Sierra": 0, "Sagehen": 20, "Pyrenees": 100}[name]  # past any voids at the edge
        yield name, np.ascontiguousarray(
            north_first[margin:, margin:][:size, :size][::-1] * scale, "f"), light


def path_traced(heights: Any, light: dict[str, float]) -> tuple[Any, float]:
    with tempfile.TemporaryDirectory() as folder:
        np.savez(f"{folder}/scene", heights=heights, **light)
        subprocess.run(["blender", "-b", "-P", pathlib.Path(__file__).with_name("cycles_job.py"),
                        "--", f"{folder}/scene.npz", f"{folder}/result.npz"],
                       check=True, capture_output=True)
        with np.load(f"{folder}/result.npz") as result:
            return result["radiance"], float(result["seconds"])


def beside_cycles(name: str, heights: Any, light: dict[str, float]) -> Iterator[Row]:
    radiance, theirs = path_traced(heights, light)
    case = f"Daylight, {name} at {len(heights)}²"
    source = source_of(heights, 1)
    for instructions in instruction_sets():
        filters = [simple.Hillshade(source, Style="Daylight", Coordinates="Cartesian", **light)
                   for _ in range(4)]
        first = median(lambda run: filters[run].UpdatePipeline(), 3)
        yield Row(f"{case}, {instructions}: first picture", first, "Cycles", theirs)

        def move_sun(run: int) -> None:
            filters[0].SunAzimuth = light["SunAzimuth"] + 23 * (run + 1)
            filters[0].UpdatePipeline()
        yield Row(f"{case}, {instructions}: a new sun", median(move_sun), "Cycles", theirs)
    filters[1].GenerateShade = 1
    shade = point_array(output_of(filters[1]), "shade").reshape(heights.shape)
    pair = encoded(light["Bounce"] * shade), encoded(radiance)
    error = np.lib.stride_tricks.sliding_window_view(pair[0] - pair[1], (3, 3)).mean((2, 3))
    yield Row(f"{case}: error", np.sqrt(np.mean(error[39:-39, 39:-39] ** 2)), "the most allowed", 3,
              "of 255")
    Image.fromarray(np.hstack(pair)[::-1].clip(0, 255).astype("u1")).save(
        pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], f"cycles-{name}.png"))


def in_the_display() -> Iterator[Row]:
    view = new_view()
    source = source_of(mountains(4096))
    display = simple.Show(source, view, Representation="Hillshade")
    plain = seconds(lambda: draw(view))
    first = seconds(servermanager.misc.ShadedRelief(Display=display, View=view).Apply)
    first += seconds(lambda: draw(view))
    yield Row("4096² Daylight, first picture", first, "Lambert's", plain)
    still = median(lambda _: draw(view), 5)

    def move_sun(run: int) -> None:
        display.HillshadeSunAzimuth = 40 * run
        draw(view)
    yield Row("4096² Daylight, a new sun, drawn", median(move_sun, 7), "a still frame", still)
    # As the dock does while the pointer is down.
    display.SMProxy.GetProperty("HillshadeDraft").SetElement(0, 1)
    yield Row("4096² Daylight, a frame of a drag", median(move_sun, 9), "a still frame", still)
    clear_pipeline()
    simple.Delete(view)


def run() -> Iterator[Row]:
    yield from in_the_display()
    if not shutil.which("blender"):
        print("The rest of the suite daylight needs Blender.", file=sys.stderr)
        return
    for name, heights, values in list(scenes()):
        yield from beside_cycles(name, heights, dict(zip(LIGHT, values)))
        clear_pipeline()
