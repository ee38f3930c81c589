"""Tiny files of each kind for the random walk. All lie at one place, so any can drape another."""
import numpy as np
from PIL import Image

from las_files import geo_keys, write_las
from rasters import lon_lat, make, make_netcdf
from series import write_series
from shapes import add, hills, lattice, triangles
from vectors import write

WEST, NORTH, STEP = 500000, 4100000, 30
LON_LAT = (-117, 0.0003, 0, 37.0462, 0, -0.0003)
# By the name of their reader.
FILES = {
    "TerrainReader": ["utm.tif", "small.tif", "lonlat.tif", "world.tif", "classes.tif", "photo.tif",
                      "flood.nc", "cube.nc"],
    "XMLPolyDataReader": ["mesh0.vtp", "mesh1.vtp", ["mesh0.vtp", "mesh2.vtp"]],
    "LidarReader": ["dense.las", "sparse.las"],
    "VectorReader": ["roads.gpkg"],
}


def ground(columns, rows, seed):
    return STEP * hills(columns, rows, seed, slope=0.7)


def write_grids(folder):
    holed = 900 + ground(26, 20, 0)
    holed[5:7, 8:11] = -9999
    make(folder / "utm.tif", holed, nodata=-9999)
    make(folder / "small.tif", (20 * ground(13, 11, 1)).astype("int16"), unit="ft")
    make(folder / "lonlat.tif", 20 + ground(24, 18, 2), LON_LAT, "EPSG:4326")
    make(folder / "world.tif", 80 * ground(24, 12, 3), (-180, 15, 0, 90, 0, -15), "EPSG:4326")
    fine = (WEST, 10, 0, NORTH, 0, -10)
    make(folder / "classes.tif", (ground(60, 45, 4) // 60 % 4).astype("B"), fine)
    make(folder / "photo.tif",
         np.stack([ground(60, 45, seed) + 128 for seed in (5, 6, 7)]).clip(0, 255).astype("B"),
         fine, options=["PHOTOMETRIC=RGB"])

    axes = lon_lat(-117 + 0.0004 * np.arange(18), 37.041 + 0.0004 * np.arange(14))
    bed = 50 + ground(18, 14, 8)
    make_netcdf(folder / "flood.nc", {
        "time": ("time", [0., 1, 2], {"units": "days since 2000-01-01"}), **axes,
        "elevation": ("lat lon", bed, {"units": "m"}),
        "depth": ("time lat lon", [(level - bed).clip(0) for level in (-200, 30, 70)],
                  {"units": "m"})})
    make_netcdf(folder / "cube.nc", {
        "z": ("z", 0.1 * np.arange(5), {"units": "km", "positive": "down"}), **axes,
        "speed": ("z lat lon", [4 + layer + ground(18, 14, layer) / 90 for layer in range(5)], {}),
        "anomaly": ("z lat lon", [ground(18, 14, 9) + 30 * layer for layer in range(5)], {})})


def mesh(columns, rows, seed):
    x, y = lattice(columns, rows)
    z = 300 + ground(columns, rows, seed)
    data = triangles(WEST + STEP * (x + 0.2 * np.sin(y)), NORTH - STEP * y, z)
    add(data.GetPointData(), "z", z, active=True)
    add(data.GetPointData(), "depth", (300 - z).clip(0))
    add(data.GetCellData(), "soil", np.arange(data.GetNumberOfCells()) // 7 % 4)
    return data


def write_files(folder):
    write_grids(folder)
    paths = write_series([mesh(16, 12, 10), mesh(9, 14, 11), mesh(16, 12, 12)], folder, "vtp")
    for number, path in enumerate(paths):
        (folder / path).rename(folder / f"mesh{number}.vtp")
    for name, side in (("dense.las", 26), ("sparse.las", 15)):
        x, y = lattice(side, side)
        z = 500 + ground(side, side, side) / 2
        points = np.stack([WEST + 20 * x + 5 * np.sin(3 * y), NORTH - 20 * y, z], -1).reshape(-1, 3)
        numbers = np.arange(len(points))
        write_las(str(folder / name), points, classes=2 + 3 * (numbers % 7 == 0), intensity=numbers,
                  records=geo_keys({1024: 1, 3072: 32611}))
    write(folder / "roads.gpkg", [
        "LINESTRING(500040 4099950,500200 4099700,500450 4099800)", "POINT(500300 4099850)",
        "POLYGON((500060 4099720,500160 4099720,500100 4099820,500060 4099720))"], "EPSG:32611")
    for seed in (0, 1):
        pixels = np.random.default_rng(seed).integers(256, size=(4, 5, 3), dtype="B")
        Image.fromarray(pixels).save(folder / f"texture{seed}.png")
    (folder / "colors.cpt").write_text("-200 0/0/120 0 150/200/255\n0 0/120/0 1200 255/240/200\n")
