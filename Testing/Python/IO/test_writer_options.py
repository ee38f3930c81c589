# ranks: 1 2
"""Overviews, levels of grey and series of GeoTIFFs, checked with GDAL."""
import os

import numpy as np
from osgeo import gdal
from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate
from paraview import simple

import pieces
import support
from rasters import NORTH_UP, heights, lon_lat, make, make_netcdf, reader, reference
from shapes import hills

os.environ["HILLSHADE_STREAM_NODES"] = "200000"
Z = (30 * hills(520, 600) + 500).astype("f")
Z[101:140, 33:90] = -9999


def blocks(values):
    """Each square of four pixels, along a last axis."""
    return np.stack([values[..., j::2, i::2] for j in (0, 1) for i in (0, 1)], -1)


class WriterCase(support.Case):
    def setUp(self):
        super().setUp()
        self.dem = make(self.folder / "dem.tif", Z, nodata=-9999)
        self.out = self.folder / "out.tif"

    def save(self, source, **properties):
        simple.SaveData(str(self.out), source, **properties)
        return gdal.Open(str(self.out))


class Overviews(WriterCase):
    def cog(self, source, **properties):
        plain = self.save(source, **properties).ReadAsArray()
        written = self.save(source, Overviews=1, **properties)
        self.assertEqual(validate(written, full_check=True)[:2], ([], []))
        self.assertEqual(written.GetMetadataItem("LAYOUT", "IMAGE_STRUCTURE"), "COG")
        self.assertEqual(written.GetGeoTransform(), NORTH_UP)
        self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "32611")
        self.assertEqual(written.GetRasterBand(1).GetOverviewCount(), 2)
        np.testing.assert_array_equal(written.ReadAsArray(), plain)
        self.assertEqual(set(self.folder.iterdir()), {self.dem, self.out})
        halved = gdal.OpenEx(str(self.out), open_options=["OVERVIEW_LEVEL=0"]).ReadAsArray()
        return blocks(plain), halved

    def test_holes_do_not_darken_their_rims(self):
        relief = simple.Hillshade(reader(self.dem), GenerateShade=1)
        fours, halved = self.cog(relief)
        means = np.ma.array(fours[:3], mask=[fours[3] == 0] * 3).mean(-1)
        np.testing.assert_allclose(halved[:3], means.filled(0), atol=0.51)
        fours, halved = self.cog(relief, GreyBits=16)
        np.testing.assert_allclose(halved, np.ma.masked_equal(fours, 0).mean(-1).filled(0), atol=1)

    def test_numbers(self):
        fours, halved = self.cog(reader(self.dem), Compression="Off")
        np.testing.assert_allclose(halved, np.ma.masked_invalid(fours).mean(-1).filled(np.nan),
                                   rtol=1e-6)

    def test_a_streamed_grid_is_never_whole_in_memory(self):
        dem, rows = reader(self.dem), []
        dem.GetClientSideObject().AddObserver("EndEvent", lambda caller, _: rows.append(
            caller.GetOutputDataObject(0).GetNumberOfPoints() / Z.shape[1]))
        self.assertEqual(validate(self.save(simple.Hillshade(dem), Overviews=1))[:2], ([], []))
        self.assertLess(np.max(rows), 0.6 * len(Z))

    def test_a_crs_that_geotiff_has_no_keys_for(self):
        crs = "+proj=eqearth +lon_0=10 +datum=WGS84"
        written = self.save(reader(make(self.folder / "a.tif", heights(), crs=crs)), Overviews=1)
        self.assertTrue(written.GetSpatialRef().IsSame(reference(crs)))

    def test_an_abort_leaves_the_old_file(self):
        self.out.write_bytes(b"precious")
        writer = simple.CreateWriter(str(self.out), reader(self.dem), Overviews=1)
        writer.GetClientSideObject().AddObserver(
            "ProgressEvent", lambda caller, _: caller.SetAbortExecute(caller.GetProgress() > 0.45))
        with self.assertReports("aborted"):
            writer.UpdatePipeline()
        self.assertEqual(self.out.read_bytes(), b"precious")
        self.assertEqual(set(self.folder.iterdir()), {self.dem, self.out})


class Grey(WriterCase):
    def test_the_bytes_are_gdaldems(self):
        relief = simple.Hillshade(reader(self.dem), Gradient="Horn", Contrast="Natural",
                                  GenerateShade=1)
        theirs = gdal.DEMProcessing("", str(self.dem), "hillshade", format="MEM").ReadAsArray()
        shade = self.save(relief, Array="shade").ReadAsArray().astype(float)
        for bits, compression in ((8, "Off"), (16, "Deflate"), (16, "Off"), (8, "Deflate")):
            written = self.save(relief, GreyBits=bits, Compression=compression)
            band = written.GetRasterBand(1)
            grey = band.ReadAsArray()
            self.assertEqual((written.RasterCount, grey.dtype, band.GetNoDataValue(),
                              band.GetColorInterpretation()),
                             (1, f"uint{bits}", 0, gdal.GCI_GrayIndex))
            np.testing.assert_allclose(grey, np.nan_to_num(1 + (2 ** bits - 2) * shade), atol=0.5)
        np.testing.assert_array_equal(grey == 0, Z == -9999)
        np.testing.assert_allclose(grey[theirs > 0], theirs[theirs > 0] * 1., atol=1)
        self.assertGreater((grey == theirs)[theirs > 0].mean(), 0.95)

    def test_a_range_for_any_array(self):
        dem = reader(make(self.folder / "a.tif", np.array([[-5., 100, 227, 354, 900]] * 2)))
        written = self.save(dem, Array="Elevation", GreyBits=8, GreyRange=[100, 354])
        np.testing.assert_array_equal(written.ReadAsArray()[0], [1, 1, 128, 255, 255])

    def test_what_has_no_grey_is_refused(self):
        dem = reader(self.dem)
        signed = simple.Hillshade(dem, Style="Grdimage", GenerateShade=1)
        for cause, source, properties in (
                ("GenerateShade", simple.Hillshade(dem), {}), ("-1 and 1", signed, {}),
                ("holds colours", signed, {"Array": "hillshade"}),
                ("a higher one", signed, {"GreyRange": [1, 1]})):
            with self.subTest(cause), self.assertReports(cause):
                simple.SaveData(str(self.out), source, GreyBits=8, **properties)
        self.assertFalse(self.out.exists())


class Series(WriterCase):
    def series(self, steps):
        rows, columns = steps.shape[1:]
        return reader(make_netcdf(self.folder / "a.nc", {
            **lon_lat(np.arange(columns) / 100, np.arange(rows) / 100),
            "time": ("time", 0.5 + 3 * np.arange(len(steps)), {}),
            "z": ("time lat lon", steps, {})}))

    def test_a_file_for_each_step(self):
        steps = np.stack([heights(20, 30, seed=seed) for seed in range(11)])
        source = self.series(steps)
        simple.CreateWriter(str(self.out), source).UpdatePipeline(6.5)
        simple.SaveData(str(self.folder / "v1.2.tif"), source, WriteTimeSteps=1)
        files = sorted(self.folder.glob("v1*"))
        self.assertEqual([file.name for file in files], [f"v1.2_{n:04}.tif" for n in range(11)])
        for number, file in enumerate(files):
            written = gdal.Open(str(file))
            np.testing.assert_array_equal(written.ReadAsArray()[::-1], steps[number])
            self.assertEqual(float(written.GetMetadataItem("TIME")), 0.5 + 3 * number)
        np.testing.assert_array_equal(self.save(source).ReadAsArray()[::-1], steps[2])

    def test_each_file_is_that_of_its_time(self):
        relief = simple.Hillshade(self.series(np.stack([np.abs(Z), np.abs(Z[::-1])])))
        simple.SaveData(str(self.out), relief, WriteTimeSteps=1)
        files = [(self.folder / f"out_000{n}.tif") for n in (0, 1)]
        pictures = [gdal.Open(str(file)).ReadAsArray() for file in files]
        self.assertTrue((pictures[0] != pictures[1]).any())
        for time, picture in zip((0.5, 3.5), pictures):
            relief.UpdatePipeline(time)
            simple.CreateWriter(str(self.out), relief).UpdatePipeline(time)
            np.testing.assert_allclose(gdal.Open(str(self.out)).ReadAsArray() * 1., picture, atol=1)

    def test_data_without_time_keeps_the_name(self):
        self.assertEqual(self.save(reader(self.dem), WriteTimeSteps=1).RasterYSize, len(Z))

    def test_a_step_that_fails_ends_the_series(self):
        source = pieces.source(pieces.quad_on_the_last_rank_at_time_1, "vtkPolyData")
        source.Script = "import pieces\npieces.quad_on_the_last_rank_at_time_1(self)"
        source.ScriptRequestInformation += (
            "info.Set(self.GetExecutive().TIME_STEPS(), (0, 1, 2), 3)\n"
            "info.Set(self.GetExecutive().TIME_RANGE(), (0, 2), 2)\n")
        with self.assertReports("ERROR"):
            simple.SaveData(str(self.out), simple.Subdivide(source), WriteTimeSteps=1, Resample=1)
        self.assertEqual([file.name for file in self.folder.glob("out*")], ["out_0000.tif"])


support.main()
