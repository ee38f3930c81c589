"""The manual's recipes, on small made-up data in the places of their real data."""
import os
import shutil
import unittest
from unittest import mock

import numpy as np
from osgeo import gdal
from PIL import Image

import manual
import support
from las_files import HAS_READER, compressed, write_las
from manual_files import FolderCase
from rasters import lon_lat, make, make_netcdf
from shapes import hills
from vectors import write


def pixels_of(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB")).astype(int)


def is_coloured(pixels):
    return np.ptp(pixels, axis=-1) > 15


def is_red(pixels):
    return pixels[..., 0] > pixels[..., 1] + 70


class Recipes(FolderCase):
    def follow(self):
        return manual.run_recipe(self._testMethodName[5:].replace("_", "-"), self.folder)

    def test_map(self):
        shutil.copy(manual.RECIPES / "summits.csv", ".")
        self.follow()
        pixels = pixels_of("map.png")
        self.assertGreater(is_coloured(pixels).mean(), 0.5)
        rows, columns = (np.flatnonzero(is_coloured(pixels).mean(axis) > 0.6) for axis in (1, 0))
        self.assertAlmostEqual(np.ptp(columns) / np.ptp(rows), np.cos(np.radians(42.5)), delta=0.01)
        for latitude, longitude in ((42.6669, 1.3978), (42.24, 1.703)):
            row = round(rows[0] + (43 - latitude) * np.ptp(rows))
            column = round(columns[0] + (longitude - 1) * np.ptp(columns))
            self.assertLess(pixels[row, column].max(), 60, "a summit's marker")

    def test_3d_view(self):
        make("dem.tif", 2000 + 100 * hills(110, 110), (500000, 300, 0, 4100000, 0, -300))
        self.follow()
        pixels = pixels_of("block.png")
        drawn = (pixels < 250).any(-1)
        self.assertGreater(drawn.mean(), 0.25)
        self.assertFalse(drawn[[0, -1]].any() or drawn[:, [0, -1]].any(), "the block is whole")
        wall = pixels[np.flatnonzero(drawn[:, 800])[-1] - 4, 800]
        np.testing.assert_allclose(wall / wall[0], np.array([78, 71, 62]) / 78, atol=0.02)

    def test_film(self):
        place = lon_lat(np.arange(120., 250, 2), np.arange(-10., 66, 2))
        column = np.arange(65) + np.zeros((38, 1))
        ground = np.where(column < 10, 200 * column + 200, -4000) + 30 * hills(65, 38)
        waves = [np.where(ground < 0, 0.3 * (abs(column - front) < 3), np.nan)
                 for front in (20, 45)]
        make_netcdf("ground.nc", {**place, "elevation": ("lat lon", ground, {"units": "m"})})
        make_netcdf("waves.nc", {**place, "zeta": ("time lat lon", waves, {"units": "m"}),
                                 "time": ("time", [0., 6], {"units": "hours since 2000-01-01"})})
        self.follow()
        first, second = (pixels_of(f"film.000{frame}.png") for frame in (0, 1))
        west, east = (np.flatnonzero(is_red(frame[200, :1000])).mean() for frame in (first, second))
        self.assertGreater(east - west, 250, "the wave travels")
        self.assertTrue(is_coloured(first[200, 120]), "the land keeps its colours")
        self.assertTrue((first[560:600, 880:] != second[560:600, 880:]).any(), "the date changes")

    def test_tomography(self):
        depth, latitude, _ = np.meshgrid(np.arange(0, 101, 2.5), np.arange(38.2, 49, 0.1),
                                         np.arange(12), indexing="ij")
        speed = np.where(depth < np.where(latitude > 43, 50, 20), 3, 4.2)
        make_netcdf("tomography.nc", {
            **lon_lat(np.linspace(-124.2, -119, 12), latitude[0, :, 0]),
            "depth": ("depth", depth[:, 0, 0], {"units": "km", "positive": "down"}),
            "vs": ("depth lat lon", speed, {"units": "km/s"})})
        write(self.folder / "coast.shp", ["LINESTRING(-124 38,-123.5 49)"], "EPSG:4326")
        self.follow()
        pixels = pixels_of("tomography.png")
        for column, slow_share in ((170, (49 - 43) / (49 - 38.2)), (700, 0.5)):
            drawn = pixels[:, column][is_coloured(pixels[:, column])]
            self.assertTrue(is_red(drawn[20]), "north and the surface are at the top")
            self.assertAlmostEqual(is_red(drawn).mean(), slow_share, delta=0.04)

    @unittest.skipUnless(HAS_READER, "the plugin was built without LASzip")
    def test_lidar(self):
        centre = np.array([484898., 6632880, 0])
        x, y = np.random.default_rng(1).uniform(-30, 30, (2, 30000))
        is_tree = np.arange(len(x)) % 5 == 0
        bank = 0.3 * np.exp(-(x + y) ** 2 / 8)  # which runs toward the sun
        xyz = centre + np.stack([x, y, 100 + bank + 15 * is_tree], -1)
        compressed(write_las("survey.las", xyz, classes=np.where(is_tree, 5, 2), offset=centre))
        self.follow()
        self.assertAlmostEqual(np.nanmax(gdal.Open("ground.tif").ReadAsArray()), 100.3, delta=0.02)
        contrast = {style: np.ptp(pixels_of(f"{style}.png")[240, 180:240, 0])
                    for style in ("Lambert", "VAT", "LocalRelief")}
        self.assertGreater(min(contrast["VAT"], contrast["LocalRelief"]), 40)
        self.assertLess(contrast["Lambert"], 10)

    def test_mosaic(self):
        os.mkdir("tiles")
        for north, z in zip((43, 42), np.split(1500 + 400 * hills(200, 400), 2)):
            make(f"tiles/{north}.tif", z, (1, 0.005, 0, north, 0, -0.005), "EPSG:4326")
        with mock.patch.dict(os.environ, HILLSHADE_STREAM_NODES="40000"):
            self.assertIn("read at the level in view", self.follow()["display"].HillshadeInUse)
        self.assertGreater(is_coloured(pixels_of("whole.png")).mean(), 0.25)
        self.assertGreater(is_coloured(pixels_of("close.png")).mean(), 0.9)
        saved = gdal.Open("relief.tif")
        np.testing.assert_allclose(saved.GetGeoTransform(), (1, 0.005, 0, 43, 0, -0.005))
        self.assertEqual(saved.ReadAsArray().shape, (4, 400, 200))
        self.assertEqual(saved.GetMetadataItem("LAYOUT", "IMAGE_STRUCTURE"), "COG")

    def test_numpy(self):
        z = 2500 - 15 * np.hypot(*np.ogrid[-50:51, -40:41])
        z[0, 0] = np.nan
        np.save("heights.npy", z)
        rgba = self.follow()["rgba"].astype(int)
        self.assertEqual(np.argwhere(rgba[..., 3] == 0).tolist(), [[0, 0]])
        self.assertGreater(rgba[35, 25].sum(), rgba[65, 55].sum() + 100, "lit from the north-west")
        self.assertGreater(is_coloured(pixels_of("figure.png")).mean(), 0.4)

    def test_none_is_left_out(self):
        for page in manual.RECIPES.glob("*.md"):
            self.assertTrue(hasattr(self, "test_" + page.stem.replace("-", "_")), page)


support.main()
