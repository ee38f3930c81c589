"""Runs the examples of finished figures, and looks for what each must show."""
import runpy
import sys
from unittest import mock

import numpy as np
from PIL import Image

import support
from rasters import lon_lat, make, make_netcdf
from shapes import hills

EXAMPLES = support.ROOT / "Examples"


def run(name, *arguments):
    script = EXAMPLES / name
    assert len(script.read_text(encoding="utf-8").splitlines()) <= 12
    with mock.patch.object(sys, "argv", [str(script), *map(str, arguments)]):
        runpy.run_path(str(script), run_name="__main__")


def pixels_of(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB")).astype(int)


def check_map(name, dem, rivers, folder):
    run(name, dem, rivers, EXAMPLES / "pyrenees_summits.csv", folder / "figure.png")
    pixels = pixels_of(folder / "figure.png")
    assert (np.ptp(pixels, axis=-1) > 15).mean() > 0.2, "coloured terrain fills it"
    assert (np.abs(pixels - [26, 102, 204]) < 4).all(-1).sum() > 40, "a river"
    assert (pixels == 33).all(-1).sum() > 40, "summits"


def check_film(folder):
    z = 500 + 90 * hills(60, 40)
    dem = make(folder / "valley.tif", z, (0.9995, 0.001, 0, 42.0005, 0, -0.001), "EPSG:4326")
    flood = make_netcdf(folder / "flood.nc", {
        **lon_lat(1 + np.arange(60) / 1000, 42 - np.arange(40) / 1000),
        "time": ("time", [0., 12], {"units": "hours since 2000-11-07"}),
        "water": ("time lat lon", [np.maximum(0, level - z) for level in np.quantile(z, [.1, .5])],
                  {"units": "m"})})
    run("flood_film.py", dem, flood, folder / "film.png")
    first, second = (pixels_of(folder / f"film.000{frame}.png") for frame in (0, 1))
    wet = [(frame[..., 2] > frame[..., 0] + 40).mean() for frame in (first, second)]
    assert 0 < 2 * wet[0] < wet[1], wet
    assert (first[:30, :200] != second[:30, :200]).any(), "the date changes"
