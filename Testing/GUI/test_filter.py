"""Opens a DEM, applies Hillshade from the menu, drags the sun, undoes, and reloads the state."""
from paraview import simple

import playback as do
import scenes
from playback import DISPLAY_PANEL, FILTER_PANEL, LIGHT, SHADING, WINDOW, expect, step
from scenes import assert_equal, assert_lit_from

SUN = LIGHT + "/Sun/SunAzimuth"
STATE = do.FOLDER / "state.pvsm"


def expect_sun(azimuth, elevation):
    for row in (SUN, FILTER_PANEL + "/SunAzimuth"):
        expect(row + "/Azimuth", "value", azimuth)
        expect(row + "/Elevation", "value", elevation)


do.RECORDING.properties = simple.servermanager.vtkSMTrace.RECORD_ALL_PROPERTIES
do.RECORDING.supplemental = True
do.open_file(scenes.dem())
do.click(do.APPLY)
do.menu("menuFilters/Terrain", "Hillshade")
do.click(do.APPLY)
expect(WINDOW + "/representationToolbar/displayRepresentation/comboBox", "currentText", "Hillshade")
expect(WINDOW + "/variableToolbar/displayColor/Variables", "currentText", "Elevation")
expect(DISPLAY_PANEL + "/HillshadeColors/ComboBox", "currentText", "Baked")
expect(DISPLAY_PANEL + "/HillshadeSunAzimuth", "visible", False)
expect(FILTER_PANEL + "/SunElevation", "visible", False)  # the dial has that field
expect(do.CONTENTS + "/Caption", "text", "Hillshade1")
step(lambda: assert_lit_from("top", "left"))

# A drag needs no Apply, and is one undo step.
do.drag_sun(SUN, (0, 45), (90, 30), (180, 30))
expect_sun(180, 30)
expect(do.APPLY, "enabled", False)
do.undo()
expect_sun(315, 45)
do.redo()
step(lambda: assert_lit_from("bottom"))
do.drag_sun(SUN, (180, 60), (90, 30))
do.undo()
step(lambda: assert_lit_from("bottom"))

# The filter's own dial waits for Apply, and Reset takes it back.
do.drag_sun(FILTER_PANEL + "/SunAzimuth", (270, 15))
expect_sun(270, 15)
do.click(WINDOW + "/propertiesDock/propertiesPanel/Reset")
expect_sun(180, 30)
do.drag_sun(FILTER_PANEL + "/SunAzimuth", (90, 15))
step(lambda: assert_lit_from("bottom"))
do.click(do.APPLY)
step(lambda: assert_lit_from("right"))

# Only the controls that apply are shown.
do.turn_to(SHADING)
expect(SHADING + "/Rows/Gain", "visible", False)
do.choose(LIGHT + "/Style/Style", "Grdimage")
expect(SHADING + "/Rows/Gain", "visible", True)
expect(FILTER_PANEL + "/Style/ComboBox", "currentText", "Grdimage")
do.turn_to(LIGHT)
do.choose(LIGHT + "/Style/Style", "Off")
expect(SUN, "visible", False)
step(lambda: assert_equal(len(set(round(face / 4) for face in scenes.faces().values())), 1))
do.choose(LIGHT + "/Style/Style", "Lambert")

do.menu("menu_File", "actionFileSaveServerState")
do.event(WINDOW + "/FileSaveServerStateDialog", "filesSelected", STATE)
do.change_session(simple.ResetSession)
expect(do.CONTENTS + "/Shade", "enabled", False)
do.menu("menu_File", "actionFileLoadServerState")
do.event(WINDOW + "/FileLoadServerStateDialog", "filesSelected", STATE)
do.click("LoadStateOptionsDialog/widget/OKButton")
step(lambda: simple.SetActiveSource(simple.FindSource("Hillshade1")))
expect_sun(90, 15)
step(lambda: assert_lit_from("right"))
do.drag_sun(SUN, (270, 30))
step(lambda: assert_lit_from("left"))

# A Live display takes the sun over from the filter.
do.choose(DISPLAY_PANEL + "/HillshadeColors", "Live")
do.drag_sun(LIGHT + "/Sun/HillshadeSunAzimuth", (0, 30))
expect(DISPLAY_PANEL + "/HillshadeSunAzimuth/Azimuth", "value", 0)
step(lambda: assert_lit_from("top"))
step(lambda: assert_equal(simple.GetActiveSource().SunAzimuth, 270))
do.finish()
