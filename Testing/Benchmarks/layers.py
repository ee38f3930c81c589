"""Layer switches in a cube in memory, beside GDAL on one layer and beside a plain redraw."""
from typing import Any, Iterator

import numpy as np
from paraview import simple

from draw import fill_screen, show
from gdal_peer import hillshade_time
from measure import Row, draw, instruction_sets, median, mountains, new_view, source_of
from support import clear_pipeline

LAYERS = 4


def switch_and_draw(case: str, view: Any, proxy: Any, layer: str) -> Row:
    def switch(run: int) -> None:
        setattr(proxy, layer, run % LAYERS)
        draw(view)

    return Row(f"{case}, switch and draw", median(switch), "plain redraw",
               median(lambda _: draw(view)))


def run() -> Iterator[Row]:
    view = new_view()
    for size in (2048, 8192):
        cube = np.stack([mountains(size, seed) for seed in range(LAYERS)])
        source = source_of(cube)
        image = simple.HillshadeLayer(source)

        def switch(run: int) -> None:
            image.Layer = run % LAYERS
            image.UpdatePipeline()
            image.GetDataInformation()
        peer = hillshade_time(cube[0])
        for instructions in instruction_sets():
            yield Row(f"{size}² layer switch, {instructions}", median(switch, 25), *peer)

        fill_screen(view, 30 * size)
        show(image, view, "Flat")
        yield switch_and_draw(f"{size}² HillshadeLayer", view, image, "Layer")
        simple.Hide(image, view)
        yield switch_and_draw(f"{size}² representation", view, show(source, view, "Flat"),
                              "HillshadeLayer")
        clear_pipeline()
    simple.Delete(view)
