"""The measures and styles for faint relief. With the folder that holds the package `rvt` in
HILLSHADE_RVT, the measures are timed beside the Relief Visualization Toolbox."""
import importlib
import os
import statistics
import sys
from typing import Any, Callable, Iterator

from paraview import simple

from measure import Row, draw, instruction_sets, median, mountains, new_view, seconds, source_of
from shade import relight
from support import clear_pipeline

SMALL = int(os.environ.get("HILLSHADE_FAINT_SIZE", 1000))
LARGE = SMALL * 4096 // 1000
OFF = {"Slope": 0, "Aspect": 0, "SkyView": 0, "Openness": 0}
QUICK = ("the parts of VAT", "local relief")


def measure_time(source: Any, name: str, **properties: Any) -> float:
    attributes = simple.TerrainAttributes(source, **OFF, **properties)

    def switch(value: int) -> None:
        setattr(attributes, name, value)
        attributes.UpdatePipeline()
    times = []
    for _ in range(9):
        switch(0)  # drops the array, which the filter would keep
        times.append(seconds(lambda: switch(1)))
    simple.Delete(attributes)
    return statistics.median(times)


def toolbox(heights: Any) -> dict[str, Callable[[], Any]]:
    if "HILLSHADE_RVT" not in os.environ:
        return {}
    sys.path.append(os.environ["HILLSHADE_RVT"])
    rvt = importlib.import_module("rvt.vis")
    return {
        "the parts of VAT": lambda: (rvt.hillshade(heights, 30, 30),
                                     rvt.slope_aspect(heights, 30, 30),
                                     rvt.sky_view_factor(heights, 30, compute_opns=True)),
        "local relief": lambda: rvt.slrm(heights),
        "local dominance": lambda: rvt.local_dominance(heights),
        "topographic position": lambda: rvt.mstp(heights),
    }


def measures() -> Iterator[Row]:
    heights = mountains(SMALL)
    source = source_of(heights)
    relief = simple.Hillshade(source)
    plain = relight(relief)
    relief.Style = "VAT"

    def search_again(run: int) -> None:
        relief.VATTerrain = ("General", "Steep")[run % 2]  # both look 10 cells far
        relief.UpdatePipeline()
    theirs = {name: ("RVT", median(lambda _: work(), 5 if name in QUICK else 1))
              for name, work in toolbox(heights).items()}
    for instructions in instruction_sets():
        ours = {"the parts of VAT": median(search_again),
                "local relief": measure_time(source, "LocalRelief"),
                "local dominance": measure_time(source, "LocalDominance"),
                "topographic position": measure_time(source, "TopographicPosition"),
                "texture": measure_time(source, "Texture")}
        for name, time in ours.items():
            yield Row(f"{SMALL}² {name}, {instructions}", time,
                      *theirs.get(name, ("a plain bake", plain)))
    yield Row(f"{SMALL}² local relief of radius 500",
              measure_time(source, "LocalRelief", ReliefRadius=500), "radius 20",
              measure_time(source, "LocalRelief"))
    relief.Style = "Lambert"

    def generalize(run: int) -> None:
        relief.Generalization = 4 + run * 1e-6
        relief.UpdatePipeline()
    yield Row(f"{SMALL}² generalised by 4 cells", median(generalize, 3), "a plain bake", plain)
    clear_pipeline()


def live() -> Iterator[Row]:
    view = new_view()
    display = simple.Show(source_of(mountains(LARGE)), view, Representation="Hillshade")
    simple.ResetCamera(view)
    still = median(lambda _: draw(view), 5)

    def change_to(style: str) -> float:
        display.HillshadeStyle = style
        return seconds(lambda: draw(view))
    styles = ("VAT", "LocalRelief", "LocalDominance", "Texture", "Multiscale", "ThreeSuns")
    for instructions in instruction_sets():
        # In turn, because the measures of the last style are kept.
        rounds = [[change_to(style) for style in styles] for _ in range(3)]
        for style, times in zip(styles, zip(*rounds)):
            yield Row(f"{LARGE}² Live change to {style}, {instructions}", sorted(times)[1],
                      "a still frame", still)
    clear_pipeline()
    simple.Delete(view)


def run() -> Iterator[Row]:
    yield from measures()
    yield from live()
