"""Relighting point clouds, beside GDAL's hillshade of 2048² and beside a tenth of the points."""
from typing import Any, Iterator

import numpy as np
from paraview import simple

import point_clouds
from gdal_peer import hillshade_time
from measure import Row, draw, median, mountains, new_view, seconds
from shapes import source_of
from support import clear_pipeline

CLOUDS = {"lidar": point_clouds.town, "clusters": point_clouds.clusters}
MILLION = 1_000_000


def relight_time(lit: Any, source: str, shadows: int) -> float:
    simple.SetProperties(lit, Source=source, CastShadows=shadows, SunElevation=30)

    def move(run: int) -> None:
        lit.SunAzimuth = 37 * run % 360
        lit.UpdatePipeline(run / 7)
    return median(move, 9)


def source_for(xyz: Any) -> Any:
    source = source_of(point_clouds.cloud(xyz, Elevation=xyz[:, 2].astype(np.float32)))
    source.GetDataInformation()
    return source


def frame() -> Row:
    view = new_view()
    lit = simple.PointCloudLighting(source_for(point_clouds.town(MILLION)))
    simple.Show(lit, view)
    simple.ResetCamera(view)

    def move(run: int) -> None:
        lit.SunAzimuth = 37 * run
        draw(view)
    row = Row("1 million, lidar, move the sun and draw", median(move, 5), "plain redraw",
              median(lambda _: draw(view), 5))
    clear_pipeline()
    simple.Delete(view)
    return row


def run() -> Iterator[Row]:
    yield frame()
    gdal = hillshade_time(mountains(2048))
    cases = [(source, shadows) for source in ("Sun", "Orbit") for shadows in (0, 1)]
    for name, make in CLOUDS.items():
        times: dict[str, float] = {}
        for millions in (1, 10):
            lit = simple.PointCloudLighting(source_for(make(millions * MILLION)), CastShadows=1)
            now = {"first light with shadows": seconds(lit.UpdatePipeline)}
            for source, shadows in cases:
                now[source + (" with shadows" if shadows else "")] = relight_time(
                    lit, source, shadows)
            for case, time in now.items():
                peer = ("1 million", times[case]) if times else gdal
                yield Row(f"{millions} million, {name}, {case}", time, *peer)
            times = now
            clear_pipeline()
