"""Times GDAL's grey Horn hillshade in memory. Run as a script, it serves `hillshade_time`."""
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

import numpy as np


def _python() -> str:
    """conda-forge's newest GDAL is several times as fast as Debian 12's, so it is the peer wherever
    micromamba can fetch it."""
    if not shutil.which("micromamba"):
        return "/usr/bin/python3"
    prefix = pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], "gdal-peer")
    if not prefix.exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge",
                        "gdal>=3.13", "numpy"], check=True)
    return str(prefix / "bin/python")


def hillshade_time(heights: Any, style: str = "") -> tuple[str, float]:
    """GDAL's name with its version, and its median time."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, heights)
        version, seconds = subprocess.check_output(
            [_python(), "-E", __file__, file.name, style], text=True).split()
    return f"GDAL {version}", float(seconds)


def _serve(path: str, style: str) -> None:
    from osgeo import gdal, gdal_array
    gdal.UseExceptions()
    heights = np.load(path)
    dataset = gdal_array.OpenArray(heights)
    dataset.SetGeoTransform([0, 30, 0, 0, 0, -30])
    if np.isnan(heights[-1, 0]):
        dataset.GetRasterBand(1).SetNoDataValue(float("nan"))
    times = []
    for run in range(3 if heights.size > 1e8 or style else 11):
        options = [f"-{style.lower()}"] if style else ["-az", str(10 * run)]
        start = time.perf_counter()
        gdal.DEMProcessing("", dataset, "hillshade", options=["-of", "MEM"] + options)
        times.append(time.perf_counter() - start)
    print(gdal.__version__, statistics.median(times))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
