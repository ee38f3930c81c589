"""Files for the scenarios to open, and what they look at afterwards."""
import numpy as np
from paraview import simple
from PIL import Image

import rasters
from playback import FOLDER

SIDE = 101
_ROWS, _COLUMNS = np.mgrid[:SIDE, :SIDE]
# Faces that rise 18 m in a 30 m cell, from 100 m to a top of 1000 m in the middle.
PYRAMID = (1000 - 18 * np.maximum(abs(_ROWS - 50), abs(_COLUMNS - 50))).astype("float32")


def dem(heights=PYRAMID, name="dem.tif", **options):
    """In California, with its north-west corner at x = 500000, y = 4100000."""
    return rasters.make(FOLDER / name, heights, **options)


def cube():
    """Six depths. The middle node of layer k holds 3.25 + k."""
    depths = np.arange(6)
    speeds = 3.25 + depths[:, None, None] + (PYRAMID - 1000) / 1000
    return rasters.make_netcdf(FOLDER / "cube.nc", {
        **rasters.lon_lat(np.linspace(10, 20, SIDE), np.linspace(-5, 5, SIDE)),
        "depth": ("depth", 10.0 * depths + 5, {"units": "km"}),
        "vs": ("depth lat lon", speeds.astype("float32"), {"units": "km/s"})})


def seasons():
    """Four times."""
    return rasters.make_netcdf(FOLDER / "seasons.nc", {
        **rasters.lon_lat(np.linspace(10, 20, SIDE), np.linspace(-5, 5, SIDE)),
        "time": ("time", [0.0, 90, 180, 270], {"units": "days since 2000-01-01"}),
        "ice": ("time lat lon", [PYRAMID + 10 * k for k in range(4)], {"units": "m"})})


def view():
    return simple.GetActiveView()


def display():
    return simple.GetDisplayProperties()


def picture():
    simple.SaveScreenshot(str(FOLDER / "picture.png"), view())
    with Image.open(FOLDER / "picture.png") as image:
        return np.asarray(image.convert("RGB"), float)


def look_at_the_middle():
    """From above, with the whole map in view."""
    bounds = simple.GetActiveSource().GetDataInformation().GetBounds()
    middle = [(bounds[0] + bounds[1]) / 2 * display().Scale[0], (bounds[2] + bounds[3]) / 2]
    view().CameraFocalPoint = middle + [view().CameraFocalPoint[2]]
    view().CameraPosition = middle + [view().CameraPosition[2]]
    simple.Render()


def faces():
    """The brightness of the pyramid's faces, by the side of the screen that they are on."""
    look_at_the_middle()
    pixels = picture().mean(axis=2)
    row, column, reach = pixels.shape[0] // 2, pixels.shape[1] // 2, min(pixels.shape) // 6
    return {"top": pixels[row - reach, column], "bottom": pixels[row + reach, column],
            "left": pixels[row, column - reach], "right": pixels[row, column + reach]}


def assert_lit_from(*sides):
    seen = faces()
    darker = max(seen[side] for side in seen if side not in sides)
    assert min(seen[side] for side in sides) > darker + 10, seen


def assert_equal(found, wanted):
    assert found == wanted, f"{found!r} is not {wanted!r}"
