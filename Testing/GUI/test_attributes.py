"""Applies Terrain Attributes from the menu, and colours by another of them."""
import playback as do
import scenes
from playback import WINDOW, expect, step
from scenes import assert_equal

COLORS = WINDOW + "/variableToolbar/displayColor/Variables"


def ends():
    stops = list(scenes.display().LookupTable.RGBPoints)
    return stops[:4], stops[-4:]


do.open_file(scenes.dem())
do.click(do.APPLY)
do.menu("menuFilters/Terrain", "TerrainAttributes")
do.click(do.APPLY)
expect(COLORS, "currentText", "slope")
step(lambda: assert_equal(ends()[0], [0, 237 / 255, 245 / 255, 224 / 255]))
do.event(COLORS, "activated", "aspect")
do.settle()
step(lambda: assert_equal(ends()[1], [360] + ends()[0][1:]))
do.finish()
