"""What tour.py has ParaView play back: the menu, the properties and Apply, for each feature."""
import json
import os
import pathlib
import time
from typing import Any

from paraview import simple

import playback as do
from measure import instruction_sets
from support import clear_pipeline, configure
from tour_features import FEATURES, prepare

view = simple.GetActiveViewOrCreate("RenderView")
view_layout = simple.GetLayout(view)
charts: list[Any] = []
moments: list[float] = []
seconds: dict[str, float] = {}


def note_frame(*_: Any) -> None:
    view.GetRenderWindow().WaitForCompletion()
    moments.append(time.perf_counter())


def watch_charts(*_: Any) -> None:
    """A profile opens a view of its own."""
    for chart in simple.GetViews("XYChartView"):
        if chart not in charts:
            charts.append(chart)
            chart.SMProxy.AddObserver("EndEvent", note_frame)


def time_apply(feature: str) -> None:
    properties: dict[str, Any] = {}

    def open_input() -> None:
        clear_pipeline()
        for chart in charts:
            simple.Delete(chart)
            view_layout.Collapse(2)
        charts.clear()
        simple.SetActiveView(view)
        source, _, found = prepare(feature, os.environ["HILLSHADE_SIZE"])
        properties.update(found)
        simple.SetActiveSource(source)

    def start() -> None:
        begin = time.perf_counter()
        configure(simple.GetActiveSource(), **properties)
        seconds[feature] = time.perf_counter() - begin
        moments[:] = [time.perf_counter()]

    def stop() -> None:
        seconds[feature] += moments[1] - moments[0]

    do.step(open_input)
    do.menu("menuFilters/Terrain", FEATURES[feature][1])
    do.settle()
    do.step(start, wait=False)
    do.click(do.APPLY)
    do.step(stop)


view.SMProxy.AddObserver("EndEvent", note_frame)
view.GetSessionProxyManager().AddObserver("RegisterEvent", watch_charts)
sets = instruction_sets()
while next(sets) != os.environ["HILLSHADE_SET"]:
    pass
for name in FEATURES:
    time_apply(name)
do.step(lambda: pathlib.Path(os.environ["HILLSHADE_FIGURES"]).write_text(json.dumps(seconds)))
do.finish()
