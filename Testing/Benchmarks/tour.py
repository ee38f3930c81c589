"""Each feature once, as a new user meets it: by Apply in the GUI, and in pvpython."""
import os
from typing import Iterator

from paraview import simple

from gui import play
from measure import Row, instruction_sets, seconds
from support import clear_pipeline
from tour_features import FEATURES, SIZES, prepare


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
    for size in os.environ.get("HILLSHADE_SIZES", " ".join(SIZES)).split():
        for instructions in instruction_sets():
            applied = play("tour_scenario.py", HILLSHADE_SIZE=size, HILLSHADE_SET=instructions)
            for feature in FEATURES:
                yield Row(f"{feature}, {size}, {instructions}: Apply to frame", applied[feature],
                          "pvpython, no frame", in_python(feature, size))
