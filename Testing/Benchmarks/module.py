"""hillshade.shade() beside the filter's first update. It also pays for the look at the heights
that a filter has when it is made."""
import statistics
from typing import Iterator

import hillshade
import numpy as np

from measure import Row, median, mountains, peak_bytes, source_of
from shade import first_update
from support import clear_pipeline


def run() -> Iterator[Row]:
    heights = mountains(4096)
    source = source_of(heights)
    first = ("the filter's first update", statistics.median(first_update(source) for _ in range(9)))
    for name, z in (("float32", heights), ("int16", heights.astype("int16")),
                    ("transposed", heights.T), ("masked", np.ma.masked_less(heights, 50))):
        yield Row(f"4096² shade(), {name}", median(lambda _: hillshade.shade(z, 30, 30)), *first)
    clear_pipeline()
    yield Row("4096² shade(), memory", peak_bytes(lambda: hillshade.shade(heights, 30, 30)),
              "its result", 4 * heights.size, "B")
