"""Reading LAZ, and making a DEM of it, beside conda-forge's PDAL."""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
from typing import Any, Callable, Iterator

import numpy as np
from paraview import simple

from las_files import HAS_READER, OFFSET, write_las
from measure import Row, seconds

POINTS = 4_000_000


def _pdal() -> pathlib.Path:
    prefix = pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], "pdal-peer")
    if not prefix.exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge",
                        "libpdal-core"], check=True)
    return prefix


def _run_pdal(*stages: Any) -> None:
    prefix = _pdal()
    subprocess.run([prefix / "bin/pdal", "pipeline", "--stdin"], input=json.dumps(stages),
                   env={**os.environ, "PROJ_DATA": str(prefix / "share/proj")}, text=True,
                   check=True)


def survey(pulses: Any, across: int, random: Any) -> tuple[Any, Any, Any]:
    """Scan lines over wooded hills, at 8 returns a square metre: points, in woods, on trees."""
    count = len(pulses)
    line, pulse = np.divmod(pulses, across)
    pulse = np.where(line % 2, across - 1 - pulse, pulse)
    x, y = np.array([pulse, line]) / 8 ** 0.5 + random.normal(0, 0.05, (2, count))
    wooded = np.sin(x / 23) * np.cos(y / 31) + np.sin((x + y) / 57) > 0
    tree = wooded & (random.random(count) < 0.85)
    z = (500 + 40 * np.sin(x / 130) * np.cos(y / 90) + random.normal(0, 0.03, count)
         + tree * random.uniform(1, 25, count))
    return np.stack([x, y, z], -1), wooded, tree


def write_survey(path: str, count: int) -> None:
    random = np.random.default_rng(0)
    xyz, wooded, tree = survey(np.arange(count), int(count ** 0.5), random)
    write_las(path, xyz + OFFSET, kind=6, classes=np.where(tree, 5, 2),
              intensity=random.integers(200, 900, count), returns=1 + (wooded & ~tree), scale=0.01)


def rows(count: int, timed: Callable[[Callable[[], Any]], float]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        las, laz, tif = (f"{folder}/survey.{suffix}" for suffix in ("las", "laz", "tif"))
        write_survey(las, count)
        _run_pdal(las, {"type": "writers.las", "filename": laz, "forward": "all"})

        def ours(as_dem: bool) -> None:
            reader = simple.LidarReader(FileName=laz)
            if as_dem:
                dem = simple.GridPoints(reader, CellSize=0.5)
                simple.SaveData(tif, dem)
                simple.Delete(dem)
            else:
                reader.UpdatePipeline()
            simple.Delete(reader)

        case = f"{count / 1e6:g} million points"
        read = min(timed(lambda: ours(False)) for _ in range(2))
        gridded = min(timed(lambda: ours(True)) for _ in range(2))
        ground = {"type": "filters.expression", "expression": "Classification == 2"}
        yield Row(f"read LAZ, {case}", read, "PDAL",
                  timed(lambda: _run_pdal(laz, {"type": "writers.null"})))
        yield Row(f"LAZ to a GeoTIFF DEM, {case}", gridded, "PDAL, IDW, 6 cells into gaps",
                  timed(lambda: _run_pdal(laz, ground, {
                      "type": "writers.gdal", "filename": tif, "resolution": 0.5, "window_size": 6,
                      "output_type": "idw", "data_type": "float32"})))
        yield Row(f"LAZ to a GeoTIFF DEM, {case}", gridded, "PDAL, triangles",
                  timed(lambda: _run_pdal(laz, ground, {"type": "filters.delaunay"},
                                          {"type": "filters.faceraster", "resolution": 0.5},
                                          {"type": "writers.raster", "filename": tif})))


def run() -> Iterator[Row]:
    if HAS_READER and shutil.which("micromamba"):
        yield from rows(POINTS, seconds)
    else:
        print("The suite lidar needs LASzip, and micromamba to fetch PDAL.", file=sys.stderr)
