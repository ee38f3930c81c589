"""Opens a mosaic that is larger than any memory, and reads one node of it."""
from paraview import simple

import playback as do
import scenes
from playback import step
from scenes import SIDE, display, view

SIZE = 400001
CORNER = (SIZE - SIDE) // 2


def mosaic():
    """A small pyramid in the middle of a vast one."""
    sources = "".join(
        f'<SimpleSource><SourceFilename>{scenes.dem()}</SourceFilename>'
        f'<SrcRect xOff="0" yOff="0" xSize="{SIDE}" ySize="{SIDE}"/>'
        f'<DstRect xOff="{start}" yOff="{start}" xSize="{size}" ySize="{size}"/></SimpleSource>'
        for start, size in ((0, SIZE), (CORNER, SIDE)))
    path = scenes.FOLDER / "mosaic.vrt"
    path.write_text(
        f'<VRTDataset rasterXSize="{SIZE}" rasterYSize="{SIZE}"><GeoTransform>'
        f'{500000 - 30 * CORNER}, 30, 0, {4100000 + 30 * CORNER}, 0, -30</GeoTransform>'
        f'<VRTRasterBand dataType="Float32" band="1">{sources}</VRTRasterBand></VRTDataset>')
    return path


do.open_file(mosaic())
do.click(do.SHADE)


@step
def zoom_in():
    assert "overview at 1:256" in display().HillshadeInUse
    simple.Render()  # the first one from Python resets the camera
    view().CameraFocalPoint = [501515, 4098485, 0]
    view().CameraPosition = [501515, 4098485, view().CameraPosition[2]]
    view().CameraParallelScale = 1500
    simple.Render()


do.hover(0.5, 0.5)
do.expect_readout("x = 501515,  y = 4098485\nElevation = 1000")
do.finish()
