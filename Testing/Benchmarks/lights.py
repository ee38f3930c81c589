"""Cast shadows and sky view through pvpython, beside GDAL and beside a plain bake."""
from typing import Any, Iterator

from paraview import simple

from gdal_peer import hillshade_time
from measure import Row, draw, instruction_sets, median, mountains, new_view, source_of
from shade import relight
from support import clear_pipeline, configure


def shadows(case: str, source: Any, elevations: tuple[float, ...]) -> Iterator[Row]:
    relief = simple.Hillshade(source)
    plain = relight(relief)
    relief.CastShadows = 1

    def time_at(azimuth: float, elevation: float) -> float:
        def move_sun(run: int) -> None:
            relief.SunAzimuth, relief.SunElevation = azimuth, elevation + run / 1000
            relief.UpdatePipeline()
        return median(move_sun, 5)

    for elevation in elevations:
        times = {
            azimuth: time_at(azimuth, elevation)
            for azimuth in (0, 20, 45, 50, 90, 200, 250, 305)
        }
        for word, choose in (("best", min), ("worst", max)):
            azimuth = choose(times, key=times.__getitem__)
            yield Row(f"{case} shadows, sun at {elevation}°, {word} azimuth ({azimuth}°)",
                      times[azimuth], "a plain bake", plain)
    relief.ShadowSoftness = 2
    for azimuth in (305, 340):
        yield Row(f"{case} soft shadows from {azimuth}°", time_at(azimuth, 15), "a plain bake",
                  plain)


def sky() -> Iterator[Row]:
    heights = mountains(2048, 5)
    source = source_of(heights)
    peer = hillshade_time(heights)
    attributes = simple.TerrainAttributes(source, Slope=0, Aspect=0, Openness=0)
    for case, radius, runs in (("radius 10", 10, 9), ("unlimited", 0, 1)):
        def search(run: int, radius: float = radius) -> None:
            # The filter keeps its arrays until a setting changes. 1e9 is as unlimited as 0.
            attributes.SearchRadius = radius + run * 1e-6 if radius else run % 2 * 1e9
            attributes.UpdatePipeline()
        yield Row(f"2048² sky view, 16 directions, {case}", median(search, runs), *peer)
    yield Row("2048² relight with sky shading", relight(simple.Hillshade(source, SkyShading=1)),
              "a plain bake", relight(simple.Hillshade(source)))


def live(source: Any) -> Iterator[Row]:
    view = new_view()
    display = simple.Show(source, view, Representation="Hillshade")
    configure(display, HillshadeCastShadows=1, HillshadeSunElevation=15)
    simple.ResetCamera(view)
    still = median(lambda _: draw(view), 5)

    def move_sun(run: int) -> None:
        display.HillshadeSunAzimuth = 40 * run
        draw(view)
    yield Row("4096² Live relight with shadows", median(move_sun, 9), "a still frame", still)
    clear_pipeline()
    simple.Delete(view)


def run() -> Iterator[Row]:
    heights = mountains(4096)
    source = source_of(heights)
    for instructions in instruction_sets():
        yield from shadows(f"4096², {instructions}:", source, (30, 0.5))
    yield from live(source)
    yield from shadows("4096² lon/lat at 45° N", source_of(heights, 1 / 3600, (7, 45, 0)), (5,))
    clear_pipeline()
    yield from sky()
    clear_pipeline()
