"""TerrainTextureCoordinates and TerrainAttributes through pvpython, beside GDAL's hillshade."""
import statistics
from typing import Any, Iterator

from paraview import simple

from gdal_peer import hillshade_time
from measure import Row, median, mountains, seconds, source_of
from support import clear_pipeline


def first_update(create: Any, source: Any, **properties: Any) -> float:
    def once() -> float:
        created = create(source, **properties)
        result = seconds(created.UpdatePipeline)
        simple.Delete(created)
        return result
    return statistics.median(once() for _ in range(9))


def run() -> Iterator[Row]:
    heights = mountains(4096, 7)
    peer = hillshade_time(heights)
    source = source_of(heights)
    create = simple.TerrainTextureCoordinates
    for mode in ("Height", "Slope", "HeightSlope", "SlopeAspect"):
        yield Row(f"4096² texture coordinates, {mode}, first update",
                  first_update(create, source, Mode=mode), *peer)
    mapped = create(source, Mode="HeightSlope")

    def change_steps(run: int) -> None:
        mapped.Steps = 10 + run
        mapped.UpdatePipeline()
    yield Row("4096² texture coordinates, HeightSlope, new Steps", median(change_steps), *peer)
    yield Row("4096² slope and aspect, first update",
              first_update(simple.TerrainAttributes, source, SkyView=0, Openness=0), *peer)
    clear_pipeline()
