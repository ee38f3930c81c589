"""One click to shaded relief; then the dock's controls on the Live display."""
import re

import numpy as np
from paraview import simple, smtrace

import playback as do
import scenes
import support
from playback import COLORS, CONTENTS, DISPLAY_PANEL, LIGHT, SHADING, SHAPE, expect, step
from scenes import assert_equal, assert_lit_from, display, view

SUN = LIGHT + "/Sun/HillshadeSunAzimuth"
TIME = LIGHT + "/Sun/HillshadeSunTime"
FOLLOW = LIGHT + "/Camera/HillshadeFollowCamera/CheckBox"
AMBIENT = SHADING + "/Rows/HillshadeAmbient/DoubleRangeWidget"
LEFT_KEY, UP_KEY, SHIFT = 0x01000012, 0x01000013, 0x02000000


def color_of(height):
    color = [0.0] * 3
    display().LookupTable.GetClientSideObject().GetColor(height, color)
    return color


def expect_sun(azimuth, elevation):
    for row in (SUN, DISPLAY_PANEL + "/HillshadeSunAzimuth"):
        expect(row + "/Azimuth", "value", azimuth)
        expect(row + "/Elevation", "value", elevation)


expect(CONTENTS + "/Caption", "text", "Select an elevation grid, a cube or a surface in the "
       "Pipeline Browser, or open one with File > Open.")
do.open_file(scenes.dem())
do.click(do.SHADE)


@step
def the_map_fills_the_view_beside_a_plain_legend():
    legend = simple.GetScalarBar(display().LookupTable, view())
    assert_equal((legend.Visibility, legend.Title), (1, "Elevation (m)"))
    form = legend.RangeLabelFormat  # with braces on ParaView 6
    assert_equal(form % 1000 if "%" in form else form.format(1000.0), "1000")
    legend.Visibility = view().OrientationAxesVisibility = 0
    pixels = scenes.picture()
    drawn = (pixels != pixels[0, -1]).any(axis=2)
    assert not (drawn[[0, -1]].any() or drawn[:, 0].any() or drawn[:, -100:].any())
    assert max(drawn.any(axis=1).mean() / 0.9, drawn.any(axis=0).mean() / 0.65) > 1
    assert_lit_from("top", "left")


do.hover(0.5, 0.5)
do.expect_readout("easting = 501515 m,  northing = 4098485 m\nElevation = 1000 m")
do.hover(0.005, 0.005)
expect(CONTENTS + "/Readout", "text", "Point at the map to read its values.")

# The button chose Daylight. A thumbnail is one step to undo.
step(lambda: assert_equal(display().HillshadeStyle, "Daylight"))
do.click(LIGHT + "/Looks/Evening")
expect_sun(285, 14)
do.click(LIGHT + "/Looks/Plain Grey")
step(lambda: assert_equal(np.ptp(scenes.picture()[150:-150, 150:-150], axis=2).max(), 0))
do.click(LIGHT + "/Looks/Daylight")
do.click(LIGHT + "/Looks/Swiss Atlas")
do.undo()
expect_sun(315, 26)

# Keys and fields.
do.event(SUN + "/Elevation", "set_double", 45)
do.press_key(SUN + "/Dial", LEFT_KEY)
do.press_key(SUN + "/Dial", UP_KEY, SHIFT)
expect_sun(310, 46)
do.event(SUN + "/Azimuth", "set_double", 90.5)
expect_sun(90.5, 46)
step(lambda: assert_lit_from("right"))

# The view follows in mid-drag, from the Properties panel's dial too, and the trace has one entry.
traced = []
step(lambda: traced.extend(smtrace.get_current_trace_output(raw=True)))
do.event(DISPLAY_PANEL + "/HillshadeSunAzimuth/Dial", "mousePress", "1,1,0,76,116")
step(lambda: assert_equal(display().HillshadeSunAzimuth, 180), in_mid_drag=True)
do.event(DISPLAY_PANEL + "/HillshadeSunAzimuth/Dial", "mouseMove", "1,1,0,36,76")
do.event(DISPLAY_PANEL + "/HillshadeSunAzimuth/Dial", "mouseRelease", "1,0,0,36,76")


@step
def the_trace_has_the_last_position():
    text = "\n".join(smtrace.get_current_trace_output(raw=True)[len(traced):])
    assert_equal(re.findall(r"HillshadeSun(\w+) ?= ?([^,\s]+)", text),
                 [("Azimuth", "270.0"), ("Elevation", "30.0")])
    assert_lit_from("left")


# So does a slider's drag, which is one undo step.
do.turn_to(SHADING)
do.event(AMBIENT + "/Slider", "set_int", 0)
do.drag(AMBIENT + "/Slider", (5, 7), (25, 7), (45, 7), (500, 7))
expect(AMBIENT, "value", 1)
do.undo()
expect(AMBIENT, "value", 0)
do.turn_to(LIGHT)

# The handle: from above, the zenith is in the middle of the view and east is to the right.
do.event(SUN + "/Elevation", "set_double", 90)
do.tick(LIGHT + "/ShowHandle")
do.drag_in_view((0.5, 0.5), (0.6, 0.4), (0.99, 0.5))
expect_sun(90, 0)
do.undo()
expect_sun(270, 90)
do.tick(LIGHT + "/ShowHandle", False)
do.event(SUN + "/Elevation", "set_double", 30)

# With south at the top of the screen, the upper left is the south-east.
do.tick(FOLLOW)
step(lambda: support.configure(view(), CameraViewUp=[0, -1, 0]))
step(lambda: assert_lit_from("top", "left"))
expect_sun(135, 30)
do.drag_sun(SUN, (0, 30))
expect(FOLLOW, "checked", False)
step(lambda: assert_lit_from("bottom"))
step(lambda: support.configure(view(), CameraViewUp=[0, 1, 0]))

# At 117 degrees west, 15:48 UTC is 8 in the morning. Dragging takes the sun back from the clock.
do.tick(TIME + "/Enabled")
step(lambda: assert_lit_from("left"))
do.event(TIME + "/Details/DayTime", "set_int", 8 * 60)
step(lambda: assert_equal(display().HillshadeSunTime[4:], "-06-21T15:48"))
step(lambda: assert_lit_from("right"))
do.drag_sun(SUN, (180, 30))
expect(TIME + "/Enabled", "checked", False)
step(lambda: assert_lit_from("bottom"))

do.turn_to(COLORS)
do.click(COLORS + "/Swatches/Hillshade Grey")
step(lambda: assert_equal(np.ptp(scenes.picture()[150:-150, 150:-150], axis=2).max(), 0))

# Relief tilts a 2-D view, so that it can be seen.
do.turn_to(SHAPE)
do.choose(SHAPE + "/Geometry/HillshadeGeometry", "Relief")


@step
def the_camera_looks_north_and_down():
    east, north, up = np.subtract(view().CameraFocalPoint, view().CameraPosition)
    assert view().InteractionMode == "3D" and abs(east) < 1e-6 and north > 0 > up


# The next DEM is in feet, and must not inherit the legend's metres.
do.click(do.DELETE)
do.undo()
do.redo()
do.undo()


@step
def undoing_a_deletion_brings_back_the_locked_map_and_its_legend():
    simple.SetActiveSource(simple.FindSource("dem.tif"))
    colors = display().LookupTable
    assert_equal((colors.AutomaticRescaleRangeMode, colors.RGBPoints[-4]), ("Never", 1000))
    assert_equal(simple.GetScalarBar(colors).Title, "Elevation (m)")


do.click(do.DELETE)
do.undo()
do.redo()
expect(do.CONTENTS + "/Shade", "enabled", False)
step(lambda: assert_equal(simple.GetColorTransferFunction("Elevation").AutomaticRescaleRangeMode,
                          "Grow and update on 'Apply'"))
do.open_file(scenes.dem(scenes.PYRAMID - 200, "island.tif", unit="ft"))
do.click(do.APPLY)
step(lambda: assert_equal(simple.GetScalarBar(display().LookupTable).Title, "Elevation"))
do.click(do.SHADE)
step(lambda: assert_equal(simple.GetScalarBar(display().LookupTable).Title, "Elevation (ft)"))

# The dock stays on its page for the next dataset.
expect(SHAPE, "visible", True)
do.turn_to(COLORS)
step(lambda: display().LookupTable.RescaleTransferFunction(-100, 800))
do.click(COLORS + "/Swatches/Cool to Warm")
do.click(COLORS + "/Swatches/Hillshade Land and Sea")


@step
def the_coast_is_at_0():
    sea, land = color_of(-0.5), color_of(0.5)
    assert sea[2] > sea[1] and land[1] > land[2], (sea, land)


(do.FOLDER / "colors.cpt").write_text("-100 255 0 0 800 0 0 255\n")
do.click(COLORS + "/Swatches/Import")
do.event(do.WINDOW + "/ImportColorTableDialog", "filesSelected", do.FOLDER / "colors.cpt")
step(lambda: assert_equal(color_of(800), [0, 0, 1]))
do.click(COLORS + "/Swatches/Hillshade Grey")

# Closing the view, in which the handle lives; the button then makes a new one. ParaView would trace
# that view twice if its axes differed from the last one's.
step(lambda: support.configure(view(), OrientationAxesVisibility=1))
do.turn_to(LIGHT)
do.tick(LIGHT + "/ShowHandle")
do.click(do.FRAME + "/TitleBar/Close")
expect(CONTENTS + "/Shade", "visible", True)
do.click(CONTENTS + "/Shade")
step(lambda: assert_lit_from("top", "left"))
do.finish()
