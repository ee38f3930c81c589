"""Draws a DEM with contour bands, and with snow: pvpython bands_and_snow.py DEM [FOLDER]"""
import math
import pathlib
import sys
from typing import Any

import numpy as np
from matplotlib import image
from paraview import simple

INTERVAL = 100  # between contours, in the unit of the heights


def ramp(shares: Any, stops: dict[float, tuple[int, int, int]]) -> Any:
    return np.stack([np.interp(shares, list(stops), channel) for channel in zip(*stops.values())],
                    -1)


def contour_bands(dem: Any) -> tuple[Any, Any]:
    """The coordinates, and a texture of one row with a texel for each band."""
    low, high = dem.PointData[0].GetRange()
    first, last = math.floor(low / INTERVAL), math.floor(high / INTERVAL) + 1
    colors = ramp(np.linspace(0, 1, last - first),
                  {0: (110, 170, 115), 0.45: (250, 234, 170), 0.8: (205, 150, 110),
                   1: (250, 245, 240)})
    colors[1::2] *= 0.85
    return (simple.TerrainTextureCoordinates(dem, HeightRange=[first * INTERVAL, last * INTERVAL]),
            colors[None])


def snow(dem: Any) -> tuple[Any, Any]:
    """The coordinates, and a texture with height along its rows and slope up its columns."""
    height, slope = np.meshgrid(np.linspace(0, 1, 256), np.linspace(0, 90, 256))
    cover = ramp(height, {0: (96, 140, 84), 0.5: (160, 172, 118), 0.6: (172, 164, 136),
                          0.64: (250, 252, 255)})
    rock = np.interp(slope, [27, 33], [0, 1])[..., None]
    return (simple.TerrainTextureCoordinates(dem, Mode="HeightSlope"),
            (1 - rock) * cover + rock * [138, 122, 112])


def show(mapped: Any, texture: Any, path: pathlib.Path, view: Any) -> Any:
    image.imsave(path, np.round(texture).astype(np.uint8), origin="lower")
    loaded = simple.CreateTexture(str(path))
    loaded.UpdateVTKObjects()  # or ParaView 5.13 never reads the file
    display = simple.Show(mapped, view)
    simple.ColorBy(display, None)
    display.Texture = loaded
    display.SelectTCoordArray = "TextureCoordinates"
    # Not repeated, or the highest point would get the colour of the lowest.
    display.RepeatTextures = 0
    return display


def main(path: str, folder: str = ".") -> None:
    dem = simple.TerrainReader(FileName=path)
    dem.UpdatePipeline()
    view = simple.CreateRenderView(ViewSize=[1200, 900], OrientationAxesVisibility=0)
    view.UseLight = 0
    sun = simple.AddLight(view)
    sun.Coords = "Scene"
    sun.Position, sun.FocalPoint = [-1, 1, 1.8], [0, 0, 0]
    for make in (contour_bands, snow):
        mapped, texture = make(dem)
        mapped.UpdatePipeline()
        relief = simple.WarpByScalar(mapped, Scalars=["POINTS", dem.PointData[0].Name],
                                     ScaleFactor=1 / 111320 if "Geographic" in mapped.InUse else 1)
        display = show(relief, texture, pathlib.Path(folder, f"{make.__name__}_texture.png"), view)
        display.Ambient = 0.2
        simple.Render(view)
        view.CameraViewUp = [0, 0, 1]
        view.CameraPosition = np.add(view.CameraFocalPoint, [0, -1, 1.2])
        view.ResetCamera(True)
        picture = pathlib.Path(folder, f"{make.__name__}.png").resolve()
        simple.SaveScreenshot(str(picture), view)
        simple.Hide(relief, view)
        print(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
