"""Several ranks beside one, and file to file beside gdaldem."""
import json
import os
import pathlib
import subprocess
import tempfile
from typing import Iterator

from osgeo import gdal, gdal_array

from gdal_peer import _python
from measure import Row, mountains, seconds
from support import outside_mpi

gdal.UseExceptions()
HERE = pathlib.Path(__file__).resolve().parent
SIZE = 8192
# Shared memory only, and no probing of X displays.
LOCAL_MPI = {"OMPI_MCA_btl": "self,vader", "HWLOC_COMPONENTS": "-gl"}


def write_dem(path: str, size: int) -> None:
    heights = gdal_array.OpenArray(mountains(size))
    heights.SetGeoTransform((0, 30, 0, 0, 0, -30))
    gdal.GetDriverByName("GTiff").CreateCopy(path, heights)


def job(name: str, dem: str, ranks: int = 1, **settings: str) -> dict[str, float]:
    programs = pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], "paraview-bin.txt").read_text()
    subprocess.run(
        [HERE.parents[1] / "tools/ranks", str(ranks), "--bind-to", "none",
         programs.strip() + "/pvbatch", HERE / "cluster_job.py", name, dem],
        env={**outside_mpi(), **LOCAL_MPI, **settings}, check=True)
    return dict(json.loads(pathlib.Path(dem + ".json").read_text()))


def gdaldem(dem: str) -> tuple[str, float]:
    """Its name with its version, and the best time for a hillshade and a colour relief."""
    tools = pathlib.Path(_python()).parent
    colors = pathlib.Path(dem + ".txt")
    colors.write_text("0 40 110 60\n2000 220 200 120\n5000 140 90 50\n20000 255 255 255\n")

    def both() -> float:
        taken = 0.0
        for mode in (["hillshade", dem], ["color-relief", dem, str(colors)]):
            taken += seconds(lambda: subprocess.run(
                [tools / "gdaldem", *mode, dem + ".peer.tif", "-q"], check=True))
            os.remove(dem + ".peer.tif")
        return taken
    version = subprocess.check_output([tools / "gdalinfo", "--version"], text=True).split()[1]
    return f"GDAL {version.rstrip(',')} hillshade + color-relief", min(both() for _ in range(2))


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        dem = f"{folder}/dem.tif"
        write_dem(dem, SIZE)
        grid = f"{SIZE}x{SIZE}"
        one, two = (job("stages", dem, ranks, VTK_SMP_MAX_THREADS="1") for ranks in (1, 2))
        for stage in one:
            yield Row(f"{stage}, {grid}, 2 ranks of 1 thread", two[stage], "1 rank", one[stage])

        alone = job("memory", dem)["bytes"]
        for ranks in (2, 4):
            yield Row(f"File to file, {grid}, memory of the first of {ranks} ranks",
                      job("memory", dem, ranks)["bytes"], "1 rank", alone, "B")

        peer = gdaldem(dem)
        yield Row(f"File to file, {grid}, uncompressed", job("file", dem)["seconds"], *peer)
        yield Row(f"File to file, {grid}, uncompressed, in strips",
                  job("file", dem, HILLSHADE_STREAM_NODES=str(SIZE * SIZE // 2))["seconds"], *peer)
