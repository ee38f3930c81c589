"""Drawing point clouds, beside a grid and an earlier plugin; and relighting them, beside GDAL's
hillshade of 2048² and beside a tenth of the points."""
from typing import Any, Iterator

import numpy as np
from paraview import simple

import earlier
import point_clouds
from gdal_peer import hillshade_time
from measure import Row, median, mountains, seconds
from shapes import source_of
from support import clear_pipeline, configure

CLOUDS = {"lidar": point_clouds.town, "clusters": point_clouds.clusters}
MILLION = 1_000_000
JOB = earlier.HERE / "cloud_job.py"


def relight_time(lit: Any, source: str, shadows: int) -> float:
    configure(lit, Source=source, CastShadows=shadows, SunElevation=30)

    def move(run: int) -> None:
        lit.SunAzimuth = 37 * run % 360
        lit.UpdatePipeline(run / 7)
    return median(move, 9)


def source_for(xyz: Any) -> Any:
    source = source_of(point_clouds.cloud(xyz, Elevation=xyz[:, 2].astype(np.float32)))
    source.GetDataInformation()
    return source


def drawing(millions: int, order: str) -> Iterator[Row]:
    case = f"{millions} million, {order}"
    plain = earlier.run(JOB, millions, order, "plain")
    for geometry, time in plain["frames"].items():
        yield Row(f"{case}, {geometry}, still frame", time, "a grid", plain["grid"][geometry])
    yield Row(f"{case}, memory of the display", plain["memory"], "16 bytes a point",
              16 * millions * MILLION, "B")
    # The earlier plugin would take 20 GB for the larger cloud.
    if not earlier.PLUGIN or millions > 10:
        yield Row(f"{case}, first picture", plain["first"], "still frame",
                  plain["frames"]["Relief"])
        return
    before = earlier.run(JOB, millions, order, "plain", earlier=True)
    yield Row(f"{case}, first picture", plain["first"], "earlier plugin", before["first"])
    lit, before = (earlier.run(JOB, millions, order, "lit", earlier=old) for old in (False, True))
    yield Row(f"{case}, light, shadows and first picture", lit["first"], "earlier plugin",
              before["first"])
    yield Row(f"{case}, move the sun and draw", lit["relight"], "earlier plugin", before["relight"])


def run() -> Iterator[Row]:
    for millions in (4, 100):
        for order in ("scan", "shuffled"):
            yield from drawing(millions, order)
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
