"""A drape that is too large to hold gives what it does in memory, and is read only where needed."""
import os
import pathlib
import re

import numpy as np
from osgeo import gdal
from paraview import simple

import support
from pictures import ViewCase
from rasters import NORTH_UP, make, reader
from shapes import colors_of, hills

os.environ["HILLSHADE_STREAM_NODES"] = "400000"
WEST, NORTH = NORTH_UP[0], NORTH_UP[3]
# 1200 pixels of 10 m, over 400 nodes of 30 m.
FINE = (WEST, 10, 0, NORTH, 0, -10)
PIXELS = np.clip([128 + hills(1200, 1200, seed, 4, shortest=12) / 2 for seed in range(3)], 0, 255)
PIXELS = PIXELS.astype("uint8")
LOOK = {"HillshadeVerticalExaggeration": 1, "HillshadeContrast": "Natural"}


def bytes_read():
    return int(re.findall(r"rchar: (\d+)", pathlib.Path("/proc/self/io").read_text())[0])


def opened(path, whole):
    source = reader(path)
    if whole:
        source.UpdatePipeline()
    return source


class LargeDrapes(ViewCase):
    def file(self, name, values, transform=NORTH_UP, **options):
        path = make(self.folder / f"{name}.tif", values, transform, **options,
                    options=["TILED=YES"] + ["PHOTOMETRIC=RGB"] * (values.ndim == 3))
        gdal.Open(str(path), gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4, 8, 16])
        return path

    def dem(self, side=400):
        return self.file(f"dem{side}", 30 * hills(side, side, shortest=20) + 3000)

    def lon_lat(self):
        """With voids that nothing declares."""
        values = PIXELS[0].astype("f")
        values[601:604, 701:704] = -9999
        return self.file("field", values, (-117.01, 1.3e-4, 0, 37.06, 0, -1e-4), crs="EPSG:4326")

    def vast(self):
        """The photo in the middle of 200,000 by 200,000 pixels."""
        path = self.folder / "vast.vrt"
        gdal.BuildVRT(str(path), [str(self.file("photo", PIXELS, FINE))], outputBounds=(
            WEST - 1024e3, NORTH - 1024e3, WEST + 1024e3, NORTH + 1024e3)).FlushCache()
        return path

    def at(self, metres, east=4000, south=7000):
        self.look_down(WEST + east + metres / 2, NORTH - south + metres / 2, metres)
        return self.picture()

    def test_filters_get_full_resolution(self):
        dem = reader(self.dem(200))
        mesh = simple.WarpByScalar(dem, Scalars=["POINTS", "Elevation"])
        vast, field = self.vast(), self.lon_lat()
        # Its rows are too long to be sampled at once, and are cut over the photo.
        wide = reader(self.file("wide", hills(400, 60), (WEST - 36000, 120, 0, NORTH, 0, -120)))
        photo = self.folder / "photo.tif"
        for terrain, around in ((dem, vast), (mesh, vast), (wide, photo)):
            for large, small in ((around, photo), (field, field)):
                found = []
                for drape in (opened(large, False), opened(small, True)):
                    relief = simple.Hillshade(terrain, Drape=drape)
                    if large == field:
                        relief.ColorMap.RGBPoints = [0, 0, 0, 1, 255, 1, 1, 0]
                    found.append(colors_of(relief))
                np.testing.assert_array_equal(*found)

    def test_a_filter_refuses_far_more_pixels_than_nodes(self):
        coarse = make(self.folder / "coarse.tif", hills(50, 50), (WEST, 9000, 0, NORTH, 0, -9000))
        with self.assertReports("pixels for each node", "SamplingStep"):
            simple.Hillshade(reader(coarse), Drape=reader(self.vast())).UpdatePipeline()

    def test_displays_end_at_the_pixels(self):
        """On a terrain in memory, and on one that is read by levels."""
        vast = self.vast()
        for dem, look in ((self.dem(), {}), (self.dem(700), {}),
                          (self.dem(), {"HillshadeCastShadows": 1, "HillshadeSunElevation": 20})):
            pictures = []
            for whole in (True, False):
                support.clear_pipeline()
                drape = opened(self.folder / "photo.tif" if whole else vast, whole)
                display = self.show(opened(dem, whole), HillshadeDrape=drape, **LOOK, **look)
                pictures.append([self.at(10), self.at(20), self.at(60, 0, 12000)[:200, :200]])
            for ours, theirs, most in zip(*pictures, (0.1, 0.5, 4)):
                self.assertLess(abs(ours - theirs).mean(), most)
            display.HillshadeStyle, display.HillshadeCastShadows = "Off", 0
            for display.HillshadeGeometry in ("Relief", "Flat"):
                np.testing.assert_allclose(
                    self.at(10), PIXELS.transpose(1, 2, 0)[460:700, 400:720][::-1], atol=1)

    def test_only_the_pixels_in_view_are_read_and_only_once(self):
        noise = np.random.default_rng(0).random((3000, 3000), "f")
        photo = self.file("noise", noise, (WEST, 4, 0, NORTH, 0, -4))
        for dem in (self.dem(), self.dem(700)):
            support.clear_pipeline()
            self.look_down(WEST + 4000, NORTH - 7000, 4)
            before = bytes_read()
            display = self.show(reader(dem), HillshadeDrape=reader(photo), **LOOK)
            first = self.at(4)
            self.assertLess(bytes_read() - before, noise.nbytes / 3)
            before = bytes_read()
            display.HillshadeSunAzimuth = 90
            display.LookupTable.InvertTransferFunction()
            self.assertGreater(abs(self.at(4) - first).mean(), 10)
            self.assertLess(bytes_read() - before, 400000)

    def test_strips_give_the_bytes_of_the_whole(self):
        dem, out = self.dem(700), self.folder / "out.tif"
        photo, field = self.file("photo", PIXELS, FINE), self.lon_lat()
        small = self.file("small", PIXELS[0, :50, :50], (WEST, 100, 0, NORTH, 0, -100))
        bands = make(self.folder / "bands.tif", np.stack([hills(700, 700), hills(700, 700, 1)]))
        for terrain, drape, properties in (
                (dem, None, {"ColorBySlope": 1, "EqualizeColors": 1}), (dem, photo, {}),
                (dem, field, {"DrapeOver": "Terrain", "DrapeThreshold": 128}),
                (dem, small, {"EqualizeColors": 1}),
                (bands, None, {"DrapeArray": "Band 2", "DrapeThreshold": 0})):
            with self.subTest(properties):
                saved = []
                for whole in (False, True):
                    source = opened(terrain, whole)
                    rows = []
                    server = source.GetClientSideObject()
                    server.AddObserver("EndEvent", lambda caller, _: rows.append(
                        caller.GetOutputDataObject(0).GetDimensions()[1]))
                    over = {"Drape": opened(drape, whole)} if drape else {}
                    if whole and terrain == bands:
                        source.ExtraVariables = ["Band 2"]
                        source.UpdatePipeline()
                    simple.SaveData(str(out), simple.Hillshade(source, **over, **properties))
                    self.assertTrue(whole or max(rows) < 300)
                    saved.append(out.read_bytes())
                    support.clear_pipeline()
                self.assertTrue(saved[0] == saved[1])

    def test_saving_shaded_relief_needs_a_display(self):
        with self.assertReports("has none"):
            simple.SaveData(str(self.folder / "out.tif"), reader(self.dem(50)), ShadedRelief=1)


support.main()
