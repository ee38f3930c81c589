"""One job of the cluster suite, in a process of its own: pvbatch cluster_job.py JOB DEM"""
import json
import pathlib
import sys
from typing import Any, Callable

from paraview import simple

HERE = pathlib.Path(__file__).resolve().parent
sys.path += [str(HERE), str(HERE.parent / "Python/Support")]
from measure import median, peak_bytes, seconds  # noqa: E402
from support import clear_pipeline  # noqa: E402


def relief_of(dem: str) -> Any:
    return simple.Hillshade(simple.TerrainReader(FileName=dem))


def best(work: Callable[[Any], Any], dem: str, runs: int = 3) -> float:
    """From the file's name on, with a new reader and filter each time."""
    times = []
    for _ in range(runs):
        times.append(seconds(lambda: work(relief_of(dem))))
        clear_pipeline()
        pathlib.Path(dem + ".out.tif").unlink(missing_ok=True)
    return min(times)


def save(dem: str, compression: str, runs: int = 3) -> float:
    return best(lambda relief: simple.SaveData(dem + ".out.tif", relief, Compression=compression),
                dem, runs)


def stages(dem: str) -> dict[str, float]:
    figures = {"Read and shade": best(lambda relief: relief.UpdatePipeline(), dem, 5),
               "File to deflated file": save(dem, "Deflate")}
    relief = relief_of(dem)

    def relight(run: int) -> None:
        relief.SunAzimuth = 10 * run
        relief.UpdatePipeline()
    figures["Relight"] = median(relight, 9)
    relief.CastShadows = 1
    figures["Relight with shadows"] = median(relight, 5)
    return figures


def main(job: str, dem: str) -> None:
    figures = {}
    if job == "stages":
        figures = stages(dem)
    elif job == "memory":
        figures["bytes"] = peak_bytes(lambda: save(dem, "Off", 1))
    else:
        figures["seconds"] = save(dem, "Off")
    pathlib.Path(dem + ".json").write_text(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
