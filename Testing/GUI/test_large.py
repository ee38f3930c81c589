"""Opens a mosaic and a cube that are larger than any memory, and reads one node of each."""
import time

import netCDF4
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray

import playback as do
import scenes
from playback import step
from scenes import SIDE, display, view

SIZE = 400001
CORNER = (SIZE - SIDE) // 2


def mosaic():
    """A small pyramid in the middle of a vast one."""
    tile = scenes.dem()
    gdal.Open(str(tile), gdal.GA_Update).BuildOverviews("AVERAGE", [2])
    sources = "".join(
        f'<SimpleSource><SourceFilename>{tile}</SourceFilename>'
        f'<SrcRect xOff="0" yOff="0" xSize="{SIDE}" ySize="{SIDE}"/>'
        f'<DstRect xOff="{start}" yOff="{start}" xSize="{size}" ySize="{size}"/></SimpleSource>'
        for start, size in ((0, SIZE), (CORNER, SIDE)))
    path = scenes.FOLDER / "mosaic.vrt"
    path.write_text(
        f'<VRTDataset rasterXSize="{SIZE}" rasterYSize="{SIZE}"><GeoTransform>'
        f'{500000 - 30 * CORNER}, 30, 0, {4100000 + 30 * CORNER}, 0, -30</GeoTransform>'
        f'<VRTRasterBand dataType="Float32" band="1">{sources}</VRTRasterBand></VRTDataset>')
    return path


def cube():
    """The middle node of the first layer holds 1000 at first, and then 1007."""
    path = scenes.FOLDER / "cube.nc"
    with netCDF4.Dataset(path, "w") as file:
        for name, size in (("time", 2), ("z", 4000000), ("y", SIDE), ("x", SIDE)):
            file.createDimension(name, size)
            file.createVariable(name, "f8", name)[:] = 30 * np.arange(size)
        file["time"].units = "days since 2000-01-01"
        values = file.createVariable("h", "f4", tuple(file.dimensions),
                                     chunksizes=(1, 1, SIDE, SIDE))
        values[0, 0], values[1, 0] = scenes.PYRAMID, scenes.PYRAMID + 7
    return path


def on_screen():
    """What the window shows, without drawing anything."""
    window = view().GetRenderWindow()
    width, height = window.GetSize()
    pixels = vtkUnsignedCharArray()
    window.MakeCurrent()
    window.GetPixelData(0, 0, width - 1, height - 1, 1, pixels, 0)
    return vtk_to_numpy(pixels).reshape(height, width, 3)[::-1].astype(int)


def differs(one, other):
    """Apart from the orientation axes."""
    return np.abs(one - other)[:len(one) * 3 // 4].max() > 2


def await_frames(until):
    """Runs Qt's event loop."""
    process = do.qt_function(
        "Core", "_ZN16QCoreApplication13processEventsE6QFlagsIN10QEventLoop17ProcessEventsFlagEE")
    wait_for_more = 4
    give_up = time.monotonic() + 300
    while not until():
        assert time.monotonic() < give_up, "The window stopped redrawing."
        process(wait_for_more)


def look_at(x, y, scale):
    view().CameraFocalPoint = [x, y, 0]
    view().CameraPosition = [x, y, view().CameraPosition[2]]
    view().CameraParallelScale = scale
    simple.Render()


do.open_file(mosaic())
do.click(do.SHADE)
finished = []


@step
def zoom_in():
    assert "overview at 1:256" in display().HillshadeInUse
    display().HillshadeContourLines = 200
    simple.Render()  # the first one from Python resets the camera
    look_at(501515, 4098485, 1500)
    coarse = on_screen()
    # A screenshot waits for its tiles.
    finished.append(scenes.picture())
    assert differs(coarse, finished[0])


@step
def redraw_unasked():
    """Heights in another unit make a new scene, which has read nothing yet."""
    for unit in ("Feet", "Auto"):
        display().HillshadeHeightUnit = unit
        simple.Render()  # so that the first of them ends while it is being read
    assert differs(on_screen(), finished[0])
    await_frames(lambda: not differs(on_screen(), finished[0]))


do.hover(0.5, 0.5)
do.expect_readout("x = 501515,  y = 4098485\nElevation = 1000")


@step
def start_much_reading():
    display().HillshadeGeometry = "Relief"
    look_at(900000, 4000000, 30000)
    display().HillshadeCastShadows = 1
    simple.Render()


do.click(do.DELETE)
do.open_file(cube())
do.click(do.SHADE)
do.click(do.WINDOW + "/VCRToolbar/actionVCRNextFrame")
step(scenes.look_at_the_middle)
do.hover(0.5, 0.5)
do.expect_readout("x = 1500,  y = 1500,  z = 0\nh = 1007")

step(lambda: finished.append(scenes.picture()))
do.menu("menuSources/Annotation", "MapFurniture")
do.click(do.APPLY)


@step
def furniture_shows():
    assert differs(scenes.picture(), finished[-1])


do.finish()
