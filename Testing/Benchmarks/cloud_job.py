"""Draws one cloud, for the suite clouds: pvpython cloud_job.py MILLIONS scan|shuffled plain|lit"""
import json
import sys
from typing import Any

import numpy as np
from paraview import simple

import point_clouds
from draw import fill_screen
from lidar import survey
from measure import draw, median, mountains, new_view, peak_bytes, seconds, source_of
from shapes import source_of as source_of_data
from support import clear_pipeline

ORIGIN = np.array([500_000, 4_000_000, 0])


def surveyed(count: int, shuffled: bool) -> tuple[Any, float]:
    """A source as the lidar reader would give it, and its width."""
    random = np.random.default_rng(1)
    pulses = random.permutation(count) if shuffled else np.arange(count)
    xyz = np.empty((count, 3))
    for first in range(0, count, 1 << 20):
        part = slice(first, first + (1 << 20))
        xyz[part] = survey(pulses[part], int(count ** 0.5), random)[0] + ORIGIN
    del pulses
    source = source_of_data(point_clouds.cloud(xyz, Elevation=xyz[:, 2]))
    source.GetDataInformation()
    return source, float(np.ptp(xyz[:, 0]))


def still_frames(view: Any, display: Any, width: float, corner: Any) -> dict[str, float]:
    """The camera moves before each, so that no picture can be used again."""
    def frame(run: int) -> None:
        view.GetActiveCamera().Roll(0.1)
        draw(view)
    times = {}
    for geometry in ("Flat", "Relief"):
        display.HillshadeGeometry = geometry
        fill_screen(view, width, geometry == "Relief")
        offset = corner * [1, 1, geometry == "Relief"]
        view.CameraPosition = list(view.CameraPosition + offset)
        view.CameraFocalPoint = list(view.CameraFocalPoint + offset)
        times[geometry] = median(frame, 5)
    return times


def show(source: Any, view: Any, lit: bool) -> Any:
    shown = simple.PointCloudLighting(source, CastShadows=1) if lit else source
    display = simple.Show(shown, view, Representation="Hillshade", HillshadeGeometry="Relief")
    draw(view)
    return display


def main(millions: str, order: str, look: str) -> None:
    view = new_view()
    grid = simple.Show(source_of(mountains(2048)), view, Representation="Hillshade")
    result: dict[str, Any] = {"grid": still_frames(view, grid, 30 * 2048, np.zeros(3))}
    clear_pipeline()
    show(surveyed(100, False)[0], view, look == "lit")  # compiles the shaders
    clear_pipeline()

    source, width = surveyed(int(float(millions) * 1e6), order == "shuffled")
    corner = ORIGIN + [0, 0, 500]
    fill_screen(view, width, True)
    view.CameraPosition = list(view.CameraPosition + corner)
    view.CameraFocalPoint = list(view.CameraFocalPoint + corner)
    shown = []

    def first_picture() -> None:
        result["first"] = seconds(lambda: shown.append(show(source, view, look == "lit")))
    result["memory"] = peak_bytes(first_picture)
    if look == "lit":
        def relight(run: int) -> None:
            shown[0].Input.SunAzimuth = 37 * run
            draw(view)
        result["relight"] = median(relight, 3)
    else:
        result["frames"] = still_frames(view, shown[0], width, corner)
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
