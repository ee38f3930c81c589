"""Makes each recipe's picture by running its script on real data.

HILLSHADE_SAMPLES=FOLDER PYTHONPATH=Testing/Python/Support ./run python THIS_FILE [RECIPE...]
"""
import pathlib
import shutil
import sys
import tempfile

import netCDF4
import numpy as np
from osgeo import gdal
from paraview import simple
from PIL import Image

import manual
from rasters import lon_lat, make_netcdf
from support import SAMPLES

# The files that each recipe saves, which stand side by side in its picture, and its greatest width.
PICTURES = {"map": (["map.png"], 836), "3d-view": (["block.png"], 1200),
            "film": (["film.0006.png"], 1160), "tomography": (["tomography.png"], 1200),
            "lidar": (["Lambert.png", "VAT.png", "LocalRelief.png"], 1280),
            "mosaic": (["whole.png", "close.png"], 1000), "numpy": (["figure.png"], 700)}
COPIES = {"N42E001.hgt.zip": "dem/N42E001.hgt.zip", "dem.tif": "dem/sierra_nevada_albers_30m.tif",
          "survey.laz": "clouds/extra_bytes.laz", "tomography.nc": "cube/emc-jnp-PNW10-S_kmps.nc",
          **{f"coast.{end}": f"vector/ne_50m_ocean.{end}" for end in ("shp", "shx", "dbf", "prj")}}
GAP = 8


def tsunami(longitudes, latitudes, depth, hours):
    """The sea's level each hour after an uplift off Japan, by linear shallow-water waves."""
    seconds, dy = 30, 111195 * (latitudes[1] - latitudes[0])
    narrowing = np.cos(np.radians(latitudes))[:, None]
    east, north = (longitudes - 144) * narrowing, latitudes[:, None] - 38
    across, along = 0.94 * east - 0.34 * north, 0.34 * east + 0.94 * north
    level = 5 * np.exp(-(across / 0.6) ** 2 - (along / 2) ** 2) * (depth > 0)
    gain_x = 9.81 * seconds / dy * np.minimum(depth[:, 1:], depth[:, :-1]) / narrowing
    gain_y = 9.81 * seconds / dy * np.minimum(depth[1:], depth[:-1]) * narrowing[1:]
    flux_x = flux_y = 0
    for _ in range(hours + 1):
        yield np.where(depth > 0, level, np.nan)
        for _ in range(3600 // seconds):
            flux_x = flux_x - gain_x * np.diff(level, axis=1)
            flux_y = flux_y - gain_y * np.diff(level, axis=0)
            level = level - seconds / (dy * narrowing) * (
                np.diff(flux_x, axis=1, prepend=0, append=0)
                + np.diff(flux_y, axis=0, prepend=0, append=0))


def write_pacific(folder):
    with netCDF4.Dataset(SAMPLES / "netcdf/etopo20.cdf") as world:
        x, y, z = (np.array(world[name][:]) for name in ("ETOPO20X1_1081", "ETOPO20Y", "ROSE"))
    columns, rows = (x > 115) & (x < 255), (y > -12) & (y < 66)
    x, y, z = x[columns], y[rows], z[rows][:, columns]
    make_netcdf(folder / "ground.nc",
                {**lon_lat(x, y), "elevation": ("lat lon", z, {"units": "m"})})
    make_netcdf(folder / "waves.nc", {
        **lon_lat(x, y), "time": ("time", np.arange(7.), {"units": "hours since 2000-01-01"}),
        "zeta": ("time lat lon", list(tsunami(x, y, np.maximum(-z, 0), 6)), {"units": "m"})})


def write_inputs(folder):
    for name, sample in COPIES.items():
        shutil.copyfile(SAMPLES / sample, folder / name)
    shutil.copy(manual.RECIPES / "summits.csv", folder)
    (folder / "tiles").mkdir()
    for tile in ("N41E001", "N42E001"):
        heights = simple.TerrainReader(FileName=str(SAMPLES / f"dem/{tile}.hgt.zip"))
        simple.SaveData(str(folder / f"tiles/{tile}.tif"), simple.FillVoids(heights, MaxSize=300))
    z = gdal.Open(str(SAMPLES / "formats/SainteHelens.dem")).ReadAsArray()
    np.save(folder / "heights.npy", np.where(z < 0, np.nan, z))
    write_pacific(folder)


def save_picture(name, folder):
    files, width = PICTURES[name]
    parts = [Image.open(folder / file) for file in files]
    sheet = Image.new("RGB", (sum(part.width + GAP for part in parts) - GAP, parts[0].height),
                      "white")
    left = 0
    for part in parts:
        sheet.paste(part, (left, 0))
        left += part.width + GAP
    sheet.thumbnail((width, sheet.height), Image.LANCZOS)
    sheet.save(manual.RECIPES / f"{name}.jpg", quality=78, optimize=True)


with tempfile.TemporaryDirectory() as scratch:
    write_inputs(pathlib.Path(scratch))
    for recipe in sys.argv[1:] or PICTURES:
        simple.SetActiveView(None)
        simple.ResetSession()
        manual.run_recipe(recipe, scratch)
        save_picture(recipe, pathlib.Path(scratch))
