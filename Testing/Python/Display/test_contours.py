"""What the display draws beside the baked colours: contour lines, side walls, haze and a sky."""
import os

import numpy as np
from osgeo import gdal, ogr
from paraview import simple

import support
from frames import pixel_of
from pictures import ViewCase, is_background
from point_clouds import cloud
from rasters import make
from shapes import add, hills, image, lattice, source_of, triangles

os.environ["HILLSHADE_STREAM_NODES"] = "1000000"
X, Y = lattice(81, 61)


def mesh(z):
    data = triangles(X, Y, 0)
    add(data.GetPointData(), "z", z, active=True)
    return data


class Plain(ViewCase):
    def plain(self, data, **properties):
        """White, with black lines."""
        support.clear_pipeline()
        source = data() if callable(data) else source_of(data)
        display = self.show(source, **{
            "HillshadeStyle": "Off", "HillshadeVerticalExaggeration": 1,
            "HillshadeContourLabels": 0, "HillshadeContourColor": [0, 0, 0], **properties})
        display.ColorArrayName = ["POINTS", ""]
        return display

    def ink(self, **options):
        return 1 - self.picture(**options)[..., 1] / 255


class Lines(Plain):
    def lines_of(self, profile):
        """The middle and the amount of each run of ink."""
        runs = np.split(np.arange(len(profile)), np.flatnonzero(np.diff(profile > 0)) + 1)
        return np.array([(np.average(run, weights=profile[run]), profile[run].sum())
                         for run in runs if profile[run[0]] > 0]).T

    def test_lines_are_in_their_place_and_as_thin_at_any_zoom(self):
        z = 1000.3 + 2 * X
        for data, geometry in ((image(z), "Flat"), (image(z), "Relief"),
                               (mesh(z), "Flat")):
            display = self.plain(data, HillshadeGeometry=geometry)
            for per_pixel, interval in ((0.2, 10), (0.002, 0.1)):
                display.HillshadeContourLines = interval
                self.look_down(10, 5, per_pixel)
                middles, amounts = self.lines_of(self.ink()[100])
                levels = (1000.3 + 2 * (10 + per_pixel * middles)) / interval
                inner = (middles > 2) & (middles < 317)
                np.testing.assert_allclose(levels[inner], np.round(levels[inner]), atol=0.006)
                np.testing.assert_array_equal(np.diff(np.round(levels)), 1)
                wanted = np.where(np.round(levels) % 5 == 0, 1.36, 0.56)
                np.testing.assert_allclose(amounts[inner], wanted[inner], atol=0.1)

    def test_a_large_file_has_gdals_contours(self):
        z = 30 * hills(1100, 1000, shortest=40)
        path = str(make(self.folder / "dem.tif", z, (-15, 30, 0, 29985, 0, -30)))
        raster = gdal.Open(path)
        store = ogr.GetDriverByName("Memory").CreateDataSource("")
        layer = store.CreateLayer("lines")
        gdal.ContourGenerate(raster.GetRasterBand(1), 50, 0, [], 0, 0, layer, -1, -1)
        points = np.vstack([line.GetGeometryRef().GetPoints() for line in layer])[:, :2]
        display = self.plain(lambda: simple.TerrainReader(FileName=path), HillshadeContourLines=50)
        self.look_down(14000, 14000, 8)
        ink = self.ink()
        self.assertIn("overview", display.HillshadeInUse)
        column, row = np.round((points - 14000) / 8).astype(int).T
        seen = (column >= 0) & (column < 320) & (row >= 0) & (row < 240)
        self.assertGreater(seen.sum(), 500)
        self.assertGreater((ink[row[seen], column[seen]] > 0.1).mean(), 0.99)
        self.assertLess((ink > 0.1).mean(), 0.2)

    def test_lines_that_would_crowd_are_left_out(self):
        self.plain(image(0.5 + X), HillshadeContourLines=0.1)
        self.look_down(10, 5, 0.2)
        middles, _ = self.lines_of(self.ink()[100])
        np.testing.assert_allclose(np.diff(middles[1:-1]), 5, atol=0.1)

    def test_a_sea_at_the_height_of_a_line_stays_clear(self):
        z = np.maximum(X - 40, 0)
        for data in (image(z), mesh(z)):
            self.plain(data, HillshadeContourLines=10, HillshadeGeometry="Flat")
            self.look_down(10, 5, 0.2)
            ink = self.ink()
            self.assertEqual(ink[:, :147].max(), 0)
            self.assertGreater(ink[:, 148:153].max(), 0.3)

    def test_labels_lie_apart_on_the_heavy_lines_and_grow_with_a_screenshot(self):
        z = 1000 + 2 * Y
        for data in (image(z), mesh(z)):
            display = self.plain(data, HillshadeContourLines=10, HillshadeGeometry="Flat")
            self.look_down(10, 5, 0.2)
            lines = self.ink()
            display.HillshadeContourLabels = 1
            labelled = self.ink()
            rows = np.flatnonzero((labelled - lines > 0.3).any(1))
            # 1050 and 1100 are on the rows 100 and 225.
            self.assertEqual(set(np.round((rows - 100) / 125)), {0, 1})
            self.assertLessEqual(np.abs((rows - 100 + 62) % 125 - 62).max(), 6)
            self.assertLess((np.abs(labelled - lines)[100] > 0.3).sum(), 70)
            large = self.ink(ImageResolution=[960, 720]).reshape(240, 3, 320, 3).mean((1, 3))
            self.assertAlmostEqual(large.sum() / labelled.sum(), 1, delta=0.05)
            self.assertLess(np.abs(large - labelled).max(), 0.7)


class Block(Plain):
    Z = 20 + 8 * hills(81, 61, slope=0.1)

    def from_the_south(self, distance=170):
        support.configure(self.view, CameraFocalPoint=[40, 30, 18], CameraViewUp=[0, 0, 1],
                          CameraPosition=[40 + distance / 2, 30 - distance, 18 + distance / 2])

    def test_walls_reach_from_the_edge_to_a_level_base(self):
        base = self.Z.min() - max(0.12 * np.ptp(self.Z), 0.02 * 100)
        for data in (image(self.Z), mesh(self.Z)):
            display = self.plain(data, HillshadeGeometry="Relief", HillshadeBase=1,
                                 HillshadeBaseColor=[0, 1, 0], HillshadeSunAzimuth=90)
            self.from_the_south()
            picture = self.picture()
            for x in range(2, 80, 7):
                column, row = pixel_of(self.view, x, 0, base)
                seen = np.flatnonzero(~is_background(picture[:, int(column)]))
                self.assertAlmostEqual(seen[0], row, delta=1)
                self.assertEqual(len(seen), seen[-1] - seen[0] + 1)

            def greens():
                picture = self.picture()
                return [picture[tuple(pixel_of(self.view, *at, base + 1).astype(int)[::-1])][1]
                        for at in ((40, 0), (80, 30))]
            south, east = greens()
            self.assertGreater(east, south + 10)
            display.HillshadeSunAzimuth = 180
            south, east = greens()
            self.assertGreater(south, east + 10)

    def test_a_wall_follows_the_rim_of_missing_data(self):
        z = np.where(Y < 10.5 + X / 4, np.nan, self.Z)
        base = np.nanmin(z) - max(0.12 * (np.nanmax(z) - np.nanmin(z)), 2)
        self.plain(image(z), HillshadeGeometry="Relief", HillshadeBase=1,
                   HillshadeBaseColor=[0, 1, 0])
        self.from_the_south()
        picture = self.picture()
        for x in range(4, 78, 5):
            column, row = pixel_of(self.view, x, 10.5 + x / 4, base)
            seen = np.flatnonzero(~is_background(picture[:, int(column)]))
            self.assertAlmostEqual(seen[0], row, delta=1.5)
            self.assertEqual(len(seen), seen[-1] - seen[0] + 1)
            self.assertEqual(picture[seen[0], int(column), 0], 0)

    def test_white_text_of_a_legend_is_dark_on_the_sky(self):
        display = self.show(source_of(image(X)), HillshadeGeometry="Relief")
        display.SetScalarBarVisibility(self.view, True)
        legend = simple.GetScalarBar(display.LookupTable, self.view)
        self.look_down(1000, 1000)
        for sky, color, wanted in ((1, [1, 1, 1], 26), (0, [1, 1, 1], 255), (1, [0, 0, 0], 0),
                                   (0, [0, 0, 0], 0)):
            display.HillshadeSky = sky
            support.configure(legend, TitleColor=color, LabelColor=color)
            pixels = self.picture()
            self.assertGreater((abs(pixels - wanted) <= 1).all(-1).sum(), 60, (sky, color))
            self.assertEqual(list(legend.TitleColor), color)

    def test_haze_grows_across_the_terrain_at_any_distance_and_meets_the_sky(self):
        z = 18 + X / 1000
        points = np.stack([*np.meshgrid(np.arange(0, 80.1, 0.5), np.arange(0, 60.1, 0.5)),
                           np.linspace(18, 18.08, 121 * 161).reshape(121, 161)], -1).reshape(-1, 3)
        for data in (image(z), mesh(z), cloud(points, z=points[:, 2])):
            display = self.plain(data, HillshadeGeometry="Relief", HillshadeStyle="Daylight",
                                 HillshadeHaze=1, HillshadeSky=1, DiffuseColor=[0, 0, 0])
            shares = []
            for distance in (170, 340):
                self.from_the_south(distance)
                picture = self.picture()
                reds = [picture[tuple(pixel_of(self.view, x, y, 18).astype(int)[::-1])][0]
                        for x, y in ((75, 5), (40, 30), (5, 55))]
                shares.append(np.array(reds) / picture[0, 0, 0])
            np.testing.assert_allclose(shares[0], shares[1], atol=0.04)
            self.assertTrue(shares[0][0] < 0.2 < shares[0][1] < 0.8 < shares[0][2] < 1, shares)
            self.assertLess(picture[-1, 0, 0], picture[0, 0, 0] - 40)
            self.assertFalse(is_background(picture).any())
            display.HillshadeGeometry = "Flat"
            self.assertTrue(is_background(self.picture())[0].all())


support.main()
