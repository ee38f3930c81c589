"""Floods a file that is too large to hold, and saves the display's picture at full resolution."""
import os

import numpy as np
from osgeo import gdal
from paraview import simple

import playback as do
import scenes
from playback import DISPLAY_PANEL, WINDOW, step
from scenes import display, view

os.environ["HILLSHADE_STREAM_NODES"] = "100000"
HEIGHTS = np.kron(scenes.PYRAMID, np.ones((6, 6), "f"))
DEPTHS = np.maximum(400 - HEIGHTS, 0)
SAVED = do.FOLDER / "relief.tif"
rows = []
EDITOR = DISPLAY_PANEL + "/HillshadeTerrainColorMap/EditProxy"


def expect_legends(count):
    simple.Render()
    bars = [bar for bar in view().Representations
            if bar.GetXMLName() == "ScalarBarWidgetRepresentation" and bar.Visibility]
    assert len({str(bar.WindowLocation) for bar in bars}) == len(bars) == count, bars


do.open_file(scenes.dem(np.stack([HEIGHTS, DEPTHS])))
do.click(do.SHADE)
do.choose(DISPLAY_PANEL + "/HillshadeStyle", "Lambert")  # shadows would span these thin strips
do.event(DISPLAY_PANEL + "/HillshadeDrapeArray/HillshadeDrapeArray", "set_string", "Band 2")
do.press_key(DISPLAY_PANEL + "/HillshadeDrapeArray/HillshadeDrapeArray", 16777220)
do.settle()
step(lambda: setattr(display(), "HillshadeDrapeThreshold", 0.05))
do.pause_trace()  # ParaView 6.1 adds undo steps of its own whenever it traces a colour map
do.choose(DISPLAY_PANEL + "/HillshadeDrapeOver", "Terrain")
do.undo()
step(lambda: expect_legends(1))
do.choose(DISPLAY_PANEL + "/HillshadeDrapeOver", "Terrain")
do.click(DISPLAY_PANEL + "/HillshadeTerrainColorMap/PushButton")
do.click(EDITOR + "/widget/OKButton")


@step
def watch_the_reader():
    expect_legends(2)
    assert "overview" in display().HillshadeInUse
    simple.GetActiveSource().GetClientSideObject().AddObserver(
        "EndEvent", lambda caller, _: rows.append(caller.GetOutputDataObject(0).GetDimensions()[1]))


do.menu("menu_File", "actionFileSaveData")
do.event(WINDOW + "/FileSaveDialog", "filesSelected", SAVED)
do.tick("WriterSettingsDialog/scrollArea/qt_scrollarea_viewport/Container/ProxyWidget"
        "/ShadedRelief/CheckBox")
do.click("WriterSettingsDialog/widget/OKButton")


@step
def the_file_has_every_node():
    assert 0 < max(rows) < 300, rows
    red, green, blue, _ = gdal.Open(str(SAVED)).ReadAsArray().astype(int)
    np.testing.assert_array_equal(blue > green + 3, DEPTHS > 0)
    assert red[:303].mean() > red[303:].mean() + 5
    assert len(simple.GetSources()) == 1


do.finish()
