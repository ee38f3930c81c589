"""What gui.py has ParaView play back."""
import json
import os
import pathlib
import time
from typing import Any

import numpy as np
from paraview import simple

import measure
import playback as do

view = simple.GetActiveViewOrCreate("RenderView")
grid = measure.source_of(measure.mountains(2048))
moments: list[float] = []
seconds: dict[str, float] = {}


def note_frame(*_: Any) -> None:
    view.GetRenderWindow().WaitForCompletion()
    moments.append(time.perf_counter())


def start() -> None:
    moments[:] = [time.perf_counter()]


def time_drag(case: str, row: str) -> None:
    do.step(start, wait=False)
    do.drag_sun(do.LIGHT + row, *[(10 * step, 30) for step in range(20)])
    do.step(lambda: seconds.update({case: float(np.median(np.diff(moments)))}))


def time_apply(menu: str, name: str) -> None:
    do.step(lambda: simple.SetActiveSource(grid))
    do.menu(menu, name)
    do.step(start, wait=False)
    do.click(do.APPLY)
    do.step(lambda: seconds.update({name: moments[1] - moments[0]}))


view.SMProxy.AddObserver("EndEvent", note_frame)
do.click(do.SHADE)
do.step(lambda: seconds.update(still=measure.median(lambda _: measure.draw(view))))
time_drag("Live", "/Sun/HillshadeSunAzimuth")
time_apply("menuFilters/Terrain", "Hillshade")
time_drag("Baked", "/Sun/SunAzimuth")
do.click(do.DELETE)
time_apply("menuFilters/Alphabetical", "WarpScalar")
do.step(lambda: pathlib.Path(os.environ["HILLSHADE_FIGURES"]).write_text(json.dumps(seconds)))
do.finish()
