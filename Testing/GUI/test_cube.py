"""Scrubs and plays cubes, through the display, the layer source and time."""
from paraview import simple

import playback as do
import scenes
from playback import DISPLAY_PANEL, DOCK, FILTER_PANEL, expect, step
from scenes import assert_equal, display

LAYERS = DOCK + "/Layers"
TIMES = DOCK + "/Times"


def expect_in_the_middle(text):
    step(scenes.look_at_the_middle)
    do.hover(0.5, 0.5)
    do.expect_readout(text)


do.RECORDING.properties = simple.servermanager.vtkSMTrace.RECORD_USER_MODIFIED_PROPERTIES
do.open_file(scenes.cube())
do.click(do.SHADE)
do.drag(LAYERS + "/Slider", (5, 7), (60, 7), (900, 7))
step(lambda: assert_equal(display().HillshadeLayer, 5))
do.event(LAYERS + "/Slider", "set_int", 0)
expect(LAYERS + "/Coordinate", "text", "depth = 5 km   (0 / 5)")
do.drag(LAYERS + "/Slider", (5, 7), (60, 7), (120, 7), (900, 7))
expect(LAYERS + "/Coordinate", "text", "depth = 55 km   (5 / 5)")
expect(DISPLAY_PANEL + "/HillshadeLayer/IntRangeWidget", "value", 5)
do.undo()
expect(LAYERS + "/Coordinate", "text", "depth = 5 km   (0 / 5)")
do.event(LAYERS + "/Slider", "set_int", 3)
expect_in_the_middle("longitude = 15°,  latitude = 0°,  depth = 35 km\nvs = 6.25 km/s")
step(lambda: assert_equal(simple.GetScalarBar(display().LookupTable).Title, "vs (km/s)"))

played = []
step(lambda: display().GetProperty("HillshadeLayer").SMProperty.AddObserver(
    "ModifiedEvent", lambda layer, _: played.append(layer.GetElement(0))))
do.tick(LAYERS + "/Play")
for _ in range(12):
    do.pause(150)
do.tick(LAYERS + "/Play", False)
step(lambda: assert_equal(played[:4], [4, 5, 0, 1]))
step(lambda: assert_equal(played[-1], display().HillshadeLayer))

do.menu("menuFilters/Terrain", "HillshadeLayer")
do.click(do.APPLY)
do.event(LAYERS + "/Slider", "set_int", 4)
expect(LAYERS + "/Coordinate", "text", "depth = 45 km   (4 / 5)")
expect(FILTER_PANEL + "/Layer/IntRangeWidget", "value", 4)
expect(do.APPLY, "enabled", False)
expect_in_the_middle("longitude = 15°,  latitude = 0°\nvs = 7.25 km/s")

# Deleting the source stops the play.
do.tick(LAYERS + "/Play")
do.click(do.DELETE)
do.pause(300)
expect(LAYERS + "/Play", "checked", False)
do.click(do.DELETE)

do.open_file(scenes.seasons())
do.click(do.SHADE)
do.event(TIMES + "/Slider", "set_int", 2)
expect(TIMES + "/Coordinate", "text", "2000-06-29   (2 / 3)")
expect_in_the_middle("longitude = 15°,  latitude = 0°\nice = 1020 m")

# A still DEM takes the slider of its drape.
do.open_file(scenes.dem(transform=(10, 0.1, 0, 5, 0, -0.1), crs="EPSG:4326"))
do.click(do.SHADE)


@do.change_session  # which starts the trace anew, as it would miss a drape that Python sets
def drape_the_seasons():
    display().HillshadeDrape = simple.FindSource("seasons.nc")
    simple.Render()


expect(TIMES + "/Coordinate", "text", "2000-06-29   (2 / 3)")
do.finish()
