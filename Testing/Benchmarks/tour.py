"""Each feature once, as a new user meets it: by Apply in the GUI, and in pvpython."""
import math
from typing import Iterator

from paraview import simple

from gui import play
from measure import Row, seconds
from support import clear_pipeline
from tour_features import CHOSEN, FEATURES, prepare


def in_python(feature: str, size: str) -> float:
    source, name, properties = prepare(feature, size)

    def apply() -> None:
        result = getattr(simple, name)(Input=source, **properties)
        result.UpdatePipeline()
        result.GetDataInformation()
    taken = seconds(apply)
    clear_pipeline()
    return taken


def run() -> Iterator[Row]:
    applied = play("tour_scenario.py")
    for size in CHOSEN:
        for feature in FEATURES:
            case = f"{feature}, {size}"
            yield Row(f"{case}: Apply to frame", applied.get(case, math.nan), "pvpython, no frame",
                      in_python(feature, size))
