"""A river and a dragged profile on a lon/lat map, and then a recipe of the manual."""
import shutil

import numpy as np
from paraview import simple
from PIL import Image

import manual
import playback as do
import scenes
import support
from manual_files import write_files
from playback import FOLDER, WINDOW, step
from vectors import Placed, write

# A degree each way, as the tile of the Pyrenees is.
DEM = scenes.dem(transform=(0.995, 0.01, 0, 43.005, 0, -0.01), crs="EPSG:4326")
RIVER = write(FOLDER / "river.shp", ["LINESTRING(0.5 42.9,1.5 42.7,1.8 42.1)"], "EPSG:4326")
MAP = do.FRAME.replace("Frame.0", "Frame.1") + "/CentralWidgetFrame/Viewport"


def begin_placing_the_river():
    do.menu("menu_File", "actionFileOpen")
    do.event(WINDOW + "/FileOpenDialog", "filesSelected", RIVER)
    do.click(do.APPLY)
    do.menu("menuFilters/Terrain", "PlaceOnTerrain")


# With no terrain on show, the filter's panel must still open without an error.
begin_placing_the_river()
do.click(do.DELETE)
do.click(do.DELETE)

do.open_file(DEM)
do.click(do.SHADE)
begin_placing_the_river()
do.click(do.APPLY)


@step
def the_river_found_its_terrain():
    assert Placed(simple.GetActiveSource()).points[0, 0] == 1
    simple.SetActiveSource(simple.GetActiveSource().Terrain)


do.menu("menuFilters/Terrain", "TerrainProfile")
do.click(do.APPLY)


def the_chart_is_in_kilometres():
    assert simple.GetActiveView().BottomAxisTitle == "Distance (km)"
    view = simple.GetRenderViews()[0]
    simple.SetActiveView(view)
    # The line's start goes to the middle, and a degree of latitude fills the view.
    support.configure(view, CameraFocalPoint=[1, 42.5, 0], CameraPosition=[1, 42.5, 5],
                      CameraParallelProjection=1, CameraParallelScale=0.5)
    view.StillRender()


# No picture is taken of the line's handles, which a trace does not draw, or of the chart: a
# replayed layout makes it a pixel narrower, and ParaView then doubles its fonts for the screenshot.
step(the_chart_is_in_kilometres, in_mid_drag=True)
for command, down, y in (("mouseMove", 0, 0.5), ("mousePress", 1, 0.5), ("mouseMove", 1, 0.45),
                         ("mouseMove", 1, 0.4)):
    do.event(MAP, command, f"({1 - y},{y},{down},{down},0)")
do.settle()


def the_profile_follows_the_pointer():
    width, height = simple.GetRenderViews()[0].ViewSize
    wanted = [1 + 0.1 * width / height / np.cos(np.radians(42.5)), 42.6]
    profile = simple.FindSource("TerrainProfile1").GetClientSideObject().GetOutput()
    np.testing.assert_allclose(profile.GetPoint(0)[:2], wanted, atol=0.01)


step(the_profile_follows_the_pointer, in_mid_drag=True)
do.event(MAP, "mouseRelease", "(0.6,0.4,1,0,0)")
do.settle()
do.expect(do.APPLY, "enabled", False)
step(lambda: simple.SetActiveSource(simple.FindSource("dem.tif")), in_mid_drag=True)


def a_recipe_runs_in_the_window():
    folder = FOLDER / "recipe"
    folder.mkdir()
    write_files(folder)
    shutil.copy(manual.RECIPES / "summits.csv", folder)
    manual.run_recipe("map", folder)
    with Image.open(folder / "map.png") as picture:
        pixels = np.asarray(picture.convert("RGB")).astype(int)
    assert (np.ptp(pixels, axis=-1) > 15).mean() > 0.3, "coloured terrain fills it"
    assert (pixels == 33).all(-1).sum() > 40, "summits"


do.change_session(simple.ResetSession)
do.change_session(a_recipe_runs_in_the_window)
do.change_session(simple.ResetSession)
do.finish()
