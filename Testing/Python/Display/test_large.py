"""A file that is too large to hold looks as it does in memory, and is read only where seen."""
import os
import pathlib
import re

import netCDF4
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkCommonCore import vtkCollection

import support
from pictures import ViewCase, is_background
from rasters import NORTH_UP, make, reader, values_of
from servers import server
from shapes import hills

os.environ["HILLSHADE_STREAM_NODES"] = "1000000"
ROWS, COLUMNS = 1100, 1300
Z = 30 * hills(COLUMNS, ROWS, slope=0.6) + 3000
Z[500:520, 600:640] = -9999
# Of the first node.
WEST, SOUTH = NORTH_UP[0] + 15, NORTH_UP[3] + 15 - 30 * ROWS
LOOK = {"HillshadeVerticalExaggeration": 1, "HillshadeContrast": "Natural"}


def with_overviews(path, values=Z, transform=NORTH_UP, **options):
    make(path, values, transform, nodata=-9999, options=["TILED=YES"], **options)
    gdal.Open(str(path), gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4, 8])
    return str(path)


def bytes_read():
    return int(re.findall(r"rchar: (\d+)", pathlib.Path("/proc/self/io").read_text())[0])


class Large(ViewCase):
    def setUp(self):
        super().setUp()
        self.dem = with_overviews(self.folder / "dem.tif")

    def open(self, files, whole=False, **properties):
        support.clear_pipeline()
        self.source = simple.TerrainReader(FileName=files)
        if whole:
            self.source.UpdatePipeline()
        display = self.show(self.source, **{**LOOK, **properties})
        if "HillshadeColorBySlope" not in properties:
            display.LookupTable.RGBPoints = [0, 0.4, 0.8, 1, 6000, 1, 0.8, 0.4]
        return display

    def at(self, column, row, nodes_per_pixel=1):
        self.look_down(WEST + 30 * column, SOUTH + 30 * row, 30 * nodes_per_pixel)
        return self.picture()

    def pictures(self):
        """At full resolution, across the corners of four windows and a hole; then from afar."""
        return [self.at(400, 400), self.at(20, 20, 2), self.at(0, 0, 4), self.at(-80, -80, 8)]

    def test_every_kind_of_file_looks_as_in_memory(self):
        tiles = [with_overviews(self.folder / f"{left}-{top}.tif", Z[top:bottom, left:right],
                                (NORTH_UP[0] + 30 * left, 30, 0, NORTH_UP[3] - 30 * top, 0, -30))
                 for left, right in ((0, 601), (601, COLUMNS))
                 for top, bottom in ((0, 555), (555, ROWS))]
        gdal.BuildVRT(str(self.folder / "all.vrt"), tiles).FlushCache()
        plain = str(make(self.folder / "plain.tif", Z, nodata=-9999))
        self.assertNotIn("overview", self.open([self.dem], whole=True).HillshadeInUse)
        expected = self.pictures()
        before = set(self.folder.iterdir())
        for files in ([self.dem], [str(self.folder / "all.vrt")], tiles, [plain]):
            with self.subTest(files[0]):
                display = self.open(files)
                near, *far = self.pictures()
                self.assertIn("overview at 1:8", display.HillshadeInUse)
                np.testing.assert_array_equal(near, expected[0])
                for ours, theirs in zip(far, expected[1:]):
                    self.assertLess((is_background(ours) != is_background(theirs)).mean(), 0.003)
                    ground = ~is_background(ours) & ~is_background(theirs)
                    errors = (ours - theirs)[ground]
                    self.assertLess(abs(errors.mean()), 2)
                    self.assertLess(np.abs(errors).mean(), 10)
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_light_and_colours_at_full_resolution(self):
        for properties in ({"HillshadeCastShadows": 1, "HillshadeSunElevation": 30},
                           {"HillshadeSkyShading": 0.7}, {"HillshadeColorBySlope": 1}):
            with self.subTest(properties):
                pictures = []
                for whole in (True, False):
                    display = self.open([self.dem], whole, **properties)
                    if "HillshadeColorBySlope" in properties:
                        display.LookupTable.RGBPoints = [0, 1, 1, 1, 60, 1, 0, 0]
                    pictures.append(self.at(400, 400))
                np.testing.assert_allclose(*pictures, atol=2)

    def test_a_long_shadow_crosses_windows(self):
        """A plateau 3000 m high ends at column 96, so its shadow ends 800 nodes further east."""
        plateau = with_overviews(self.folder / "plateau.tif", np.tile(
            np.where(np.arange(COLUMNS) < 96, 3000, 0).astype("f"), (ROWS, 1)))
        self.open([plateau], HillshadeCastShadows=1, HillshadeSunAzimuth=270,
                  HillshadeSunElevation=np.degrees(np.arctan(1 / 8)), HillshadeShadowSoftness=0)
        grey = self.at(700, 400)[..., 2]
        self.assertLess(grey[:, :185].max(), grey[:, 205:].min())

    def test_a_drape_on_some_windows_is_that_of_the_filter(self):
        photo = make(self.folder / "photo.tif",
                     np.random.default_rng(0).integers(0, 255, (3, 40, 50), "uint8"),
                     (WEST + 9000, 90, 0, SOUTH + 15000, 0, -90), options=["PHOTOMETRIC=RGB"])
        self.show(simple.Hillshade(reader(self.dem), Drape=reader(photo), Contrast="Natural",
                                   VerticalExaggeration=1))
        expected = self.at(400, 400)
        self.open([self.dem]).HillshadeDrape = reader(photo)
        np.testing.assert_allclose(self.at(400, 400), expected, atol=2)

    def test_relief_has_no_cracks_and_relighting_reads_nothing(self):
        solid = with_overviews(self.folder / "solid.tif", np.where(Z < -9000, 3000, Z))
        pictures = []
        for whole in (True, False):
            display = self.open([solid], whole, HillshadeGeometry="Relief")
            support.configure(
                self.view, CameraParallelProjection=0, CameraViewUp=[0, 0, 1],
                CameraPosition=[WEST + 19000, SOUTH + 500, 7500],
                CameraFocalPoint=[WEST + 19500, SOUTH + 9000, 3000])
            pictures.append(self.picture())
        sky = is_background(pictures[0])
        # Two pixels below the skyline and below any other edge, there is ground.
        near_sky = sky | np.roll(sky, -1, 0) | np.roll(sky, -2, 0)
        self.assertFalse((is_background(pictures[1]) & ~near_sky).any())
        self.assertLess(np.abs(pictures[0] - pictures[1]).mean(), 5)
        before = bytes_read()
        display.HillshadeSunAzimuth = 100
        simple.Render(self.view)
        self.assertLess(bytes_read() - before, 50000)
        self.assertGreater(np.abs(self.picture() - pictures[1]).mean(), 10)

    def test_a_pick_gives_the_exact_node(self):
        self.open([self.dem])
        self.at(3, 2, 4)
        selections = vtkCollection()
        self.view.SelectSurfacePoints([201, 235] * 2, vtkCollection(), selections, False)
        selection = simple.servermanager._getPyProxy(selections.GetItemAsObject(0))
        picked = support.output_of(
            simple.servermanager.filters.ExtractSelection(Input=self.source, Selection=selection))
        self.assertEqual(list(support.point_array(picked, "Elevation")), [Z[::-1][942, 807]])

    def test_filters_get_every_node(self):
        expected = np.where(Z < -9000, np.nan, Z)[::-1]
        for apply, part in ((lambda dem: simple.ExtractSubset(dem, VOI=[2, 9, 3, 7, 0, 0]),
                             np.s_[3:8, 2:10]),
                            (simple.PassArrays, np.s_[:]), (simple.Hillshade, np.s_[:]),
                            (lambda dem: simple.Hillshade(dem, ColorBySlope=1), np.s_[:])):
            self.open([self.dem])
            simple.Render(self.view)
            self.assertLess(self.source.GetDataInformation().GetNumberOfPoints(), Z.size / 32)
            np.testing.assert_array_equal(
                values_of(support.output_of(apply(self.source)), "Elevation")[0], expected[part])

    def test_a_state_and_a_trace_replay(self):
        self.expect_trace_and_state(lambda: self.show(reader(self.dem)))

    def look(self):
        return self.at(20, 20, 2)

    def test_a_mosaic_larger_than_any_memory(self):
        corner = 199000
        (self.folder / "huge.vrt").write_text(
            '<VRTDataset rasterXSize="400000" rasterYSize="400000"><GeoTransform>'
            f'{NORTH_UP[0] - 30 * corner}, 30, 0, {NORTH_UP[3] + 30 * corner}, 0, -30'
            '</GeoTransform><VRTRasterBand dataType="Float32" band="1">'
            f'<NoDataValue>-9999</NoDataValue><SimpleSource><SourceFilename>{self.dem}'
            f'</SourceFilename><SrcRect xOff="0" yOff="0" xSize="{COLUMNS}" ySize="{ROWS}"/>'
            f'<DstRect xOff="{corner}" yOff="{corner}" xSize="{COLUMNS}" ySize="{ROWS}"/>'
            '</SimpleSource></VRTRasterBand></VRTDataset>')
        self.open([self.dem], True, HillshadeCoordinates="Cartesian")
        expected = self.at(400, 400)
        self.open([str(self.folder / "huge.vrt")])
        self.assertLess(np.abs(self.at(400, 400) - expected).mean(), 0.5)
        with self.assertReports("Set SamplingStep to"):
            simple.PassArrays(self.source).UpdatePipeline()

    def test_a_scan_keeps_a_finer_level(self):
        self.open([str(make(self.folder / "plain.tif", Z, nodata=-9999))])
        overview = self.at(-80, -80, 8)
        before = bytes_read()
        self.assertGreater(np.abs(self.at(0, 0, 4) - overview).mean(), 5)
        self.assertLess(bytes_read() - before, Z.nbytes / 20)

    def test_a_colour_image(self):
        pixels = np.random.default_rng(0).integers(0, 255, (3, ROWS, COLUMNS), "uint8")
        photo = make(self.folder / "photo.tif", pixels, options=["PHOTOMETRIC=RGB"])
        display = self.show(reader(photo))
        np.testing.assert_allclose(
            self.at(400, 400), pixels.transpose(1, 2, 0)[::-1][400:640, 400:720], atol=1)
        self.assertIn("overview", display.HillshadeInUse)
        np.testing.assert_allclose(self.at(0, 0, 4).mean(), 127, atol=2)

    def test_a_time_series_shares_one_fit(self):
        later = with_overviews(self.folder / "later.tif", np.where(Z < -9000, Z, 2 * Z))
        pictures, fits = [], []
        for whole in (True, False):
            self.view.ViewTime = 0
            display = self.open([self.dem, later], whole)
            for time in (0, 1):
                self.view.ViewTime = time
                pictures.append(self.at(400, 400))
        np.testing.assert_array_equal(pictures[:2], pictures[2:])
        self.assertGreater(np.abs(pictures[0] - pictures[1]).mean(), 5)
        support.clear_pipeline()
        display = self.show(simple.TerrainReader(FileName=[self.dem, later]))
        for time in (0, 1):
            self.view.ViewTime = time
            simple.Render(self.view)
            fits.append((display.HillshadeInUse, list(display.LookupTable.RGBPoints[::4])))
        self.assertEqual(fits[0], fits[1])
        self.assertIn("overview", fits[0][0])
        ground = Z[Z > -9000]
        np.testing.assert_allclose([fits[0][1][0], fits[0][1][-1]],
                                   [ground.min(), 2 * ground.max()], atol=np.ptp(ground) / 2)

    def test_a_scan_can_be_aborted(self):
        plain = str(make(self.folder / "plain.tif", Z, nodata=-9999))
        gdal.BuildVRT(str(self.folder / "plain.vrt"), [plain]).FlushCache()
        source = reader(self.folder / "plain.vrt")
        source.GetClientSideObject().AddObserver(
            "ProgressEvent", lambda caller, _: caller.SetAbortExecute(1))
        with self.assertReports("aborted"):
            self.show(source)
            simple.Render(self.view)

    def test_a_cube_larger_than_any_memory(self):
        with netCDF4.Dataset(self.folder / "cube.nc", "w") as file:
            for name, size in (("time", 2), ("z", 200000), ("y", 240), ("x", 320)):
                file.createDimension(name, size)
                file.createVariable(name, "f8", name)[:] = 30 * np.arange(size)
            file["time"].units = "days since 2000-01-01"
            values = file.createVariable("h", "f4", ("time", "z", "y", "x"),
                                         chunksizes=(1, 1, 240, 320))
            values[0, 0], values[1, 0] = Z[:240, :320], Z[240:480, :320]
        self.show(reader(self.folder / "cube.nc"))
        self.look_down(0, 0, 30)
        first = self.picture()
        self.view.ViewTime = 30
        self.assertFalse(is_background(first[1:-1, 1:-1]).any())
        self.assertGreater(np.abs(self.picture() - first).mean(), 5)


class WithAServer(ViewCase):
    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(server())

    def test_a_frame_has_all_its_tiles(self):
        dem = with_overviews(self.folder / "dem.tif")
        self.look_down(WEST + 12000, SOUTH + 12000, 30)
        pictures = []
        for whole in (True, False):
            support.clear_pipeline()
            source = reader(dem)
            if whole:
                source.UpdatePipeline()
            display = self.show(source, **LOOK)
            display.LookupTable.RGBPoints = [0, 0.4, 0.8, 1, 6000, 1, 0.8, 0.4]
            pictures.append(self.picture())
        self.assertIn("overview", display.HillshadeInUse)
        np.testing.assert_array_equal(*pictures)


support.main()
