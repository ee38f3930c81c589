"""The furniture of a map, measured in its picture, and views that are saved as GeoTIFFs."""
import numpy as np
from osgeo import gdal
from paraview import simple, smtrace

import support
from pictures import ViewCase
from rasters import make, reader, reference
from servers import server

LON_LAT = (10, 0.01, 0, 61, 0, -0.01)
SPOT = (40, 130)


class Figure(ViewCase):
    SIZE = [480, 360]

    def show_map(self, transform=LON_LAT, crs="EPSG:4326", **properties):
        """Grey, with a red spot around one node."""
        pixels = np.full((3, 200, 200), 128, "uint8")
        pixels[:, SPOT[0] - 2:SPOT[0] + 3, SPOT[1] - 2:SPOT[1] + 3] = [[[255]], [[0]], [[0]]]
        path = make(self.folder / "map.tif", pixels, transform, crs, options=["PHOTOMETRIC=RGB"])
        display = self.show(reader(path), **properties)
        x, y = gdal.ApplyGeoTransform(transform, 100, 100)
        support.configure(
            self.view, CameraParallelProjection=1, CameraParallelScale=120 * abs(transform[5]),
            CameraFocalPoint=[x, y, 0], CameraPosition=[x, y, 500 * transform[1]],
            CameraViewUp=[0, 1, 0])
        return display

    def furnish(self, **properties):
        return simple.Show(simple.MapFurniture(), self.view, Color=[0, 0, 0], **properties)

    def bar_length(self, **options):
        """The longest run of ink in any row."""
        ink = np.pad((self.picture(**options) < 60).all(-1), ((0, 0), (1, 1))).ravel()
        return np.diff(np.flatnonzero(np.diff(ink)))[::2].max(initial=0)

    def export(self, **options):
        path = self.folder / "view.tif"
        simple.ExportView(str(path), self.view, **options)
        return gdal.Open(str(path))

    def assertSpotInPlace(self, file, transform, crs):
        red, green = file.ReadAsArray()[:2].astype(float)
        weights = np.where(red - file.ReadAsArray()[2] > 20, red - green, 0)
        row, column = (np.average(at, weights=weights) + 0.5 for at in np.indices(red.shape))
        found = gdal.ApplyGeoTransform(file.GetGeoTransform(), column, row)
        wanted = gdal.ApplyGeoTransform(transform, SPOT[1] + 0.5, SPOT[0] + 0.5)
        np.testing.assert_allclose(found, wanted, rtol=0, atol=0.1 * transform[1])
        self.assertTrue(file.GetSpatialRef().IsSame(reference(crs)))

    def look(self):
        self.look_down(9.9, 58.9, 0.006)
        return self.picture()


class Furniture(Figure):
    def test_the_bar_is_true_to_the_ground(self):
        display = self.show_map()
        self.furnish(Ticks="Off", NorthArrow="Off")
        # At 60 degrees, a degree of WGS 84 is 55.80 km east and 111.41 km north.
        degrees_per_pixel = 2.4 / 360
        self.assertAlmostEqual(self.bar_length(), 50 / 55.80 / degrees_per_pixel, delta=1)
        display.HillshadeCorrectAspect = 1
        self.assertAlmostEqual(self.bar_length(), 100 / 111.60 / degrees_per_pixel, delta=1)
        self.assertAlmostEqual(self.bar_length(ImageResolution=[1440, 1080]),
                               3 * 100 / 111.60 / degrees_per_pixel, delta=1)
        self.view.CameraParallelProjection = 0
        simple.GetActiveCamera().Elevation(-50)
        self.assertEqual(self.bar_length(), 0)
        display.Visibility = 0
        simple.GetActiveCamera().Elevation(50)
        self.assertEqual(self.bar_length(), 0)

    def test_a_large_screenshot_is_the_same_figure(self):
        self.show_map(HillshadeCorrectAspect=1)
        bare = self.picture()
        self.furnish()
        small = self.picture()
        large = self.picture(ImageResolution=[1920, 1440]).reshape(360, 4, 480, 4, 3).mean((1, 3))
        # In squares of 20 pixels, since letters are fitted to the pixels.
        bare, small, large = (picture.reshape(18, 20, 24, 20, 3).mean((1, 3, 4))
                              for picture in (bare, small, large))
        self.assertLess(np.abs(large - small).sum(), 0.3 * np.abs(bare - small).sum())

    def test_a_state_and_a_trace_replay(self):
        def build():
            self.show_map()
            display = self.furnish()
            edit = smtrace.PropertiesModified(display.SMProxy)
            support.configure(display, ScaleBar="UpperLeft", FontSize=15, Color=[0, 0, 0.5])
            edit.finalize()
        self.expect_trace_and_state(build)


class GeoTiff(Figure):
    def test_the_overviews_of_the_last_picture_are_removed(self):
        self.show_map()
        self.export().BuildOverviews(overviewlist=[2])
        self.assertTrue((self.folder / "view.tif.ovr").exists())
        self.export()
        self.assertFalse((self.folder / "view.tif.ovr").exists())

    def test_places_are_kept(self):
        self.show_map(HillshadeCorrectAspect=1)
        self.furnish()
        file = self.export(Magnification=2, TransparentBackground=1)
        self.assertSpotInPlace(file, LON_LAT, "EPSG:4326")
        self.assertEqual(file.GetGeoTransform()[2], 0)
        self.assertEqual((file.RasterXSize, file.ReadAsArray()[3, 0, 0]), (960, 0))
        picture = self.picture()
        np.testing.assert_array_equal(self.export().ReadAsArray().transpose(1, 2, 0)[::-1], picture)

        support.clear_pipeline()
        feet = (6000000, 10, 0, 2100000, 0, -10)
        self.show_map(feet, "EPSG:2227", Orientation=[0, 0, 0.001])
        simple.GetActiveCamera().Roll(30)
        self.view.CameraParallelProjection = 0
        self.assertSpotInPlace(self.export(), feet, "EPSG:2227")

    def test_what_cannot_be_placed_is_refused(self):
        path = self.folder / "view.tif"
        with self.assertReports("shows no map"):
            simple.ExportView(str(path), self.view)
        self.show_map()
        with self.assertReports("folder does not exist"):
            simple.ExportView(str(self.folder / "absent/view.tif"), self.view)
        self.view.CameraParallelProjection = 0
        simple.GetActiveCamera().Elevation(-5)
        with self.assertReports("straight down"):
            simple.ExportView(str(path), self.view)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["map.tif"])


class WithAServer(Figure):
    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(server(2))

    def test_the_bar_and_the_geotiff(self):
        self.show_map(HillshadeCorrectAspect=1)
        self.furnish(Ticks="Off")
        self.assertAlmostEqual(self.bar_length(ImageResolution=[960, 720]),
                               2 * 100 / 111.60 / (2.4 / 360), delta=1)
        self.assertSpotInPlace(self.export(Magnification=2), LON_LAT, "EPSG:4326")


support.main()
