"""One job of the cluster suite, in a process of its own: pvbatch cluster_job.py JOB DEM"""
import json
import os
import pathlib
import sys
from typing import Any

from paraview import simple

HERE = pathlib.Path(__file__).resolve().parent
sys.path += [str(HERE), str(HERE.parent / "Python")]
from measure import median, peak_bytes, seconds  # noqa: E402


def shade(dem: str) -> Any:
    relief = simple.Hillshade(simple.TerrainReader(FileName=dem))
    relief.UpdatePipeline()
    return relief


def discard(relief: Any) -> None:
    reader = relief.Input
    simple.Delete(relief)
    simple.Delete(reader)


def save(dem: str, compression: str) -> float:
    relief = []

    def work() -> None:
        relief.append(simple.Hillshade(simple.TerrainReader(FileName=dem)))
        simple.SaveData(dem + ".out.tif", relief[0], Compression=compression)
    taken = seconds(work)
    discard(relief.pop())
    os.remove(dem + ".out.tif")
    return taken


def stages(dem: str) -> dict[str, float]:
    relief = shade(dem)

    def relight(run: int) -> None:
        relief.SunAzimuth = 10 * run
        relief.SMProxy.UpdatePipeline()
    figures = {"Relight": median(relight, 9)}
    discard(relief)
    figures["Read and shade"] = median(lambda _: discard(shade(dem)), 3)
    figures["File to deflated file"] = save(dem, "Deflate")
    return figures


def main(job: str, dem: str) -> None:
    figures = {}
    if job == "stages":
        figures = stages(dem)
    elif job == "memory":
        figures["bytes"] = peak_bytes(lambda: save(dem, "Off"))
    else:
        figures["seconds"] = min(save(dem, "Off") for _ in range(3))
    pathlib.Path(dem + ".json").write_text(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
