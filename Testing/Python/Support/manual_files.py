"""The small files that the manual's code and the saved states read.

The states in Testing/States were saved with these values, so they must not change.
"""
import contextlib
import zipfile

import numpy as np
from paraview import simple
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import support
from point_clouds import cloud
from rasters import lon_lat, make, make_netcdf
from vectors import write

STEP = 30  # metres
ROW, COLUMN = np.indices((48, 64))  # row 0 is the southernmost
DEM = (1200 + 160 * np.sin(COLUMN / 5 + ROW / 11) * np.cos(ROW / 6) + 4 * COLUMN).astype("f")
IMAGE = np.stack([60 + 3 * COLUMN, 240 - 4 * ROW, 40 + 20 * ((ROW + COLUMN) % 7)], -1).astype("B")
DEPTHS = 5.0 * np.arange(41)
LONGITUDES, LATITUDES = 10 + np.arange(32) / 4, 40 + np.arange(24) / 4
CUBE = (4 + np.sin(COLUMN[:24, :32] / 3 + DEPTHS[:, None, None] / 20)
        * np.cos(ROW[:24, :32] / 4)).astype("f")
POINTS = np.stack([STEP * COLUMN, STEP * ROW, DEM], -1).reshape(-1, 3).astype(float)
COLOR_STOPS = {900: (20, 110, 60), 1300: (230, 210, 120), 1700: (140, 70, 40)}


def write_files(folder):
    make(folder / "dem.tif", DEM[::-1].copy())
    make(folder / "image.tif", np.moveaxis(IMAGE[::-1], -1, 0).copy(), options=["PHOTOMETRIC=RGB"])
    for name in ("cube.nc", "tomography.nc"):
        make_netcdf(folder / name, {
            "depth": ("depth", DEPTHS, {"units": "km", "positive": "down"}),
            **lon_lat(LONGITUDES, LATITUDES), "speed": ("depth lat lon", CUBE, {"units": "km/s"})})
    for name, left in (("west.tif", 0), ("east.tif", 32)):
        make(folder / name, DEM[::-1, left:left + 32].copy(),
             (500000 + STEP * left, STEP, 0, 4100000, 0, -STEP))
    for day in (1, 2):
        make_netcdf(folder / f"his_000{day}.nc", {
            "time": ("time", [day], {"units": "days since 2000-01-01"}),
            **lon_lat(LONGITUDES, LATITUDES), "h": ("lat lon", DEM[:24, :32], {"units": "m"}),
            "zeta": ("time lat lon", CUBE[day:day + 1], {"units": "m"})})
    write(folder / "rivers.shp", ["LINESTRING(500100 4098700,500900 4099300,501800 4099900)"],
          "EPSG:32611")
    (folder / "places.csv").write_text("name,lat,lon,depth\nHut,37.04,-116.99,2.5\n")
    stops = ["%d %d/%d/%d" % (z, *color) for z, color in COLOR_STOPS.items()]
    (folder / "colors.cpt").write_text("".join(f"{a} {b}\n" for a, b in zip(stops, stops[1:])))
    writer = vtkXMLPolyDataWriter()
    writer.SetFileName(str(folder / "points.vtp"))
    writer.SetInputData(cloud(POINTS, vertices=True, z=POINTS[:, 2]))
    writer.SetDataModeToBinary()
    writer.Write()
    with zipfile.ZipFile(folder / "N42E001.hgt.zip", "w") as archive:
        archive.writestr("N42E001.hgt", np.resize(DEM, (1201, 1201)).astype(">i2").tobytes())


class FolderCase(support.Case):
    """Runs each test in a folder that holds those files, and in a session that is as new."""

    def setUp(self):
        super().setUp()
        write_files(self.folder)
        self.enterContext(contextlib.chdir(self.folder))
        # A script's first render aims the camera. ParaView 6 keeps that flag in a submodule.
        getattr(simple, "session", simple)._funcs_internals.first_render = True

    def tearDown(self):
        simple.SetActiveView(None)  # or it would outlast its session
        simple.ResetSession()
        super().tearDown()
