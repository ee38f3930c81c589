"""On a laptop's screen, beside ParaView's usual panels, no page of the dock needs scrolling."""
import numpy as np

import playback as do
import scenes
from las_files import OFFSET, write_las
from playback import COLORS, CONTENTS, LIGHT, SHADING, SHAPE, WINDOW, expect

# 1366 x 768, less a title bar and a task bar.
WIDTH, HEIGHT = 1366, 700


def expect_to_fit(*pages):
    for page in pages:
        do.turn_to(page)
        do.settle()
        for bar in ("vcontainer", "hcontainer"):
            expect(f"{CONTENTS}/Scroll/qt_scrollarea_{bar}", "visible", False)
    expect(WINDOW, "width", WIDTH)
    expect(WINDOW, "height", HEIGHT)


do.resize_window(WIDTH, HEIGHT)
do.open_file(scenes.dem())
do.click(do.SHADE)
expect_to_fit(COLORS, SHAPE, SHADING, LIGHT)
do.choose(LIGHT + "/Style/HillshadeStyle", "VAT")
expect_to_fit(LIGHT)
do.click(do.DELETE)

# The tallest: a slider for the layers, and the sun by date and time.
do.open_file(scenes.cube())
do.click(do.SHADE)
do.click(LIGHT + "/Looks/Daylight")
expect_to_fit(LIGHT)
do.tick(LIGHT + "/Sun/HillshadeSunTime/Enabled")
expect_to_fit(LIGHT)
do.click(do.DELETE)

rows, columns = np.indices(scenes.PYRAMID.shape)
ground = OFFSET + np.stack([30 * columns, 30 * rows, scenes.PYRAMID], axis=-1).reshape(-1, 3)
do.open_file(write_las(do.FOLDER / "cloud.las", ground), reader=None)
do.click(do.SHADE)
expect_to_fit(COLORS, SHADING, LIGHT, SHAPE)
expect(SHAPE + "/Lift/HillshadeFillGaps", "visible", True)
do.finish(replay=False)
