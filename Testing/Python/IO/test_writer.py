"""The GeoTIFF writer, checked with GDAL."""
import json
import resource
import signal
import subprocess

import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData

import support
from rasters import (NORTH_UP, assert_matches_gdal, cells_under, heights, lon_lat, make,
                     make_netcdf, reader, reference, texts, values_of)


def gdalinfo(path):
    return json.loads(subprocess.check_output(["gdalinfo", "-json", str(path)]))


def image_source(values, name="z"):
    image = vtkImageData()
    image.SetDimensions(values.shape[1], values.shape[0], 1)
    array = numpy_to_vtk(values.reshape((-1,) + values.shape[2:]), deep=True)
    array.SetName(name)
    image.GetPointData().SetScalars(array)
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(image)
    return source, image


class Writer(support.Case):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "relief de la vallée.tif"

    def save(self, source, **properties):
        simple.SaveData(str(self.out), source, **properties)
        return gdal.Open(str(self.out))

    def test_read_shade_write(self):
        stored = heights(300, 520)
        stored[5:9, 7] = -1
        for transform in (NORTH_UP, (500000, 24, 18, 4100000, 18, -24)):
            path = make(self.folder / f"{transform[1]}.tif", stored, transform, nodata=-1)
            shaded = simple.Hillshade(reader(path), GenerateShade=1)
            picture = np.moveaxis(self.save(shaded).ReadAsArray(), 0, -1)
            np.testing.assert_array_equal(
                picture, values_of(support.output_of(shaded), "hillshade")[0, ::-1])
            np.testing.assert_array_equal(picture[..., 3] == 0, stored == -1)
            info = gdalinfo(self.out)
            np.testing.assert_allclose(info["geoTransform"], transform, rtol=1e-14)
            self.assertEqual(info["coordinateSystem"], gdalinfo(path)["coordinateSystem"])
            self.assertEqual(info["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"], "DEFLATE")
            bands = [(band["colorInterpretation"], band["block"]) for band in info["bands"]]
            self.assertEqual(bands,
                             [(color, [256, 256]) for color in ("Red", "Green", "Blue", "Alpha")])
            self.save(shaded, Array="shade")
            assert_matches_gdal(support.output_of(shaded), self.out, name="shade")

    def test_numbers_keep_their_digits_holes_and_unit(self):
        for dtype in ("float32", "float64"):
            stored = heights(dtype=dtype)
            stored[3, 4] = -9999
            written = self.save(reader(make(self.folder / f"{dtype}.tif", stored, nodata=-9999,
                                            unit="ft")))
            band = written.GetRasterBand(1)
            np.testing.assert_array_equal(band.ReadAsArray(), np.where(stored < 0, np.nan, stored))
            self.assertTrue(np.isnan(band.GetNoDataValue()))
            self.assertEqual(band.GetUnitType(), "ft")

    def test_random_images_land_on_their_points(self):
        random = np.random.default_rng(8)
        for case in range(24):
            source, image = image_source(heights(*random.integers(1, 40, 2), "int16", case))
            image.SetExtent(np.array(image.GetExtent()) + np.repeat(random.integers(-9, 9, 3), 2))
            image.SetOrigin(random.uniform(-1e4, 1e4, 3))
            image.SetSpacing(random.choice([-2.5, -1, 0.1, 30], 3))
            turn = random.uniform(0, 7) * (case % 2)
            image.SetDirectionMatrix(np.cos(turn), -np.sin(turn), 0, np.sin(turn), np.cos(turn), 0,
                                     0, 0, 1)
            transform = self.save(source).GetGeoTransform()
            assert_matches_gdal(image, self.out)
            self.assertTrue(turn or (transform[1] > 0 > transform[5]))

    def test_hidden_points_are_transparent(self):
        source, image = image_source(np.full((1, 3, 3), 9, "uint8"))
        image.AllocatePointGhostArray().SetValue(1, 2)
        np.testing.assert_array_equal(self.save(source).ReadAsArray()[3], [[255, 0, 255]])

    def test_a_layer_of_an_uneven_cube_in_degrees(self):
        cube = np.stack([heights(3, 4, seed=seed) for seed in range(3)])
        path = make_netcdf(self.folder / "a.nc", {
            **lon_lat([178.0, 180, 182, 184], [0.0, 1, 2]), "depth": ("depth", [0.0, 1, 9], {}),
            "v": ("depth lat lon", cube, {})})
        written = self.save(simple.ExtractSubset(reader(path), VOI=[1, 3, 0, 2, 2, 2]))
        np.testing.assert_array_equal(written.ReadAsArray(), cube[2, ::-1, 1:])
        self.assertEqual(written.GetGeoTransform(), (179, 2, 0, 2.5, 0, -1))
        self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "4326")

    def test_the_chosen_time(self):
        path = make_netcdf(self.folder / "a.nc", {
            **lon_lat([0.0, 1], [0.0, 1]), "time": ("time", [3.0, 4], {}),
            "v": ("time lat lon", [np.zeros((2, 2)), np.ones((2, 2))], {})})
        simple.CreateWriter(str(self.out), reader(path)).UpdatePipeline(4)
        self.assertEqual(gdal.Open(str(self.out)).ReadAsArray().min(), 1)

    def test_axes_in_kilometres_under_a_crs_in_metres(self):
        path = make_netcdf(self.folder / "a.nc", {
            "x": ("x", [500.0, 501], {"units": "km", "standard_name": "projection_x_coordinate"}),
            "y": ("y", [4000.0, 4001], {"units": "km", "standard_name": "projection_y_coordinate"}),
            "crs": ("", 0, {"crs_wkt": reference("EPSG:32611").ExportToWkt()}),
            "z": ("y x", heights(2, 2), {"grid_mapping": "crs"})})
        source = reader(path)
        self.assertEqual(texts(support.output_of(source), "AXIS_UNITS")[0], "km")
        written = self.save(source)
        metres = np.array(written.GetGeoTransform()) * written.GetSpatialRef().GetLinearUnits()
        np.testing.assert_allclose(metres, (499500, 1000, 0, 4001500, 0, -1000))

    def test_cells_from_the_gdal_reader_of_paraview(self):
        if not hasattr(simple, "GDALRasterReader"):
            self.skipTest("this ParaView has no GDAL reader")
        path = make(self.folder / "a.tif", heights(), nodata=5)
        written = self.save(simple.GDALRasterReader(FileName=[str(path)]))
        np.testing.assert_allclose(written.GetGeoTransform(), NORTH_UP)
        np.testing.assert_array_equal(written.ReadAsArray(),
                                      np.where(heights() == 5, np.nan, heights()))
        self.assertTrue(written.GetSpatialRef().IsSame(reference("EPSG:32611")))
        shaded = self.save(simple.Hillshade(simple.GetActiveSource()))
        np.testing.assert_allclose(shaded.GetGeoTransform(), NORTH_UP)
        np.testing.assert_array_equal(shaded.ReadAsArray()[3] == 0, heights() == 5)

    def test_fill_values_from_the_netcdf_reader_of_paraview(self):
        stored = heights(3, 4)
        stored[1, 2] = -32768
        path = make_netcdf(self.folder / "a.nc", {
            **lon_lat([0.0, 1, 2, 3], [0.0, 1, 2]),
            "z": ("lat lon", stored, {"_FillValue": -32768})})
        written = self.save(simple.NetCDFReader(FileName=[str(path)], SphericalCoordinates=0))
        np.testing.assert_array_equal(written.ReadAsArray()[::-1],
                                      np.where(stored < 0, np.nan, stored))
        self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "4326")

    def test_without_compression(self):
        stored = heights(300, 260, "float32")
        written = self.save(image_source(stored)[0], Compression="Off")
        self.assertIsNone(written.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"))
        np.testing.assert_array_equal(written.ReadAsArray()[::-1], stored)

    def test_side_files_of_the_old_file_go(self):
        make(self.out, heights(64, 64))
        old = gdal.Open(str(self.out))
        old.BuildOverviews("NEAREST", [2])
        old.SetGeoTransform((0, 1, 0, 0, 0, -1))
        del old
        self.out.chmod(0o640)
        source = reader(make(self.folder / "a.tif", heights()))
        written = self.save(source)
        self.assertEqual(written.GetFileList(), [str(self.out)])
        cells_under(support.output_of(source), written)
        self.assertEqual(self.out.stat().st_mode & 0o777, 0o640)

    def assert_refused(self, source, cause, **properties):
        self.out.write_bytes(b"precious")
        before = set(self.folder.iterdir())
        with self.assertReports(f"Cannot write '{self.out}'", cause):
            simple.SaveData(str(self.out), source, **properties)
        self.assertEqual(self.out.read_bytes(), b"precious")
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_what_cannot_land_exactly_is_refused(self):
        uneven = make_netcdf(self.folder / "a.nc", {
            **lon_lat([0.0, 1, 2], [0.0, 1, 5]), "z": ("lat lon", heights(3, 3), {})})
        self.assert_refused(reader(uneven), "even spacing, which y")
        self.assert_refused(simple.Wavelet(), "one horizontal layer")
        self.assert_refused(simple.Sphere(), "mesh")
        self.assert_refused(image_source(heights())[0], "no array named 'w'", Array="w")
        self.assert_refused(image_source(np.zeros((2, 2, 3)))[0], "neither one number")
        source, image = image_source(heights())
        image.SetDirectionMatrix(1, 0, 0, 0, 0, -1, 0, 1, 0)
        self.assert_refused(source, "one horizontal layer")

    def test_a_full_disk_leaves_the_old_file(self):
        self.addCleanup(signal.signal, signal.SIGXFSZ,
                        signal.signal(signal.SIGXFSZ, signal.SIG_IGN))
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        for size in (150, 600):
            source, _ = image_source(heights(size, size, "float64"))
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
            try:
                self.assert_refused(source, "disk may be full")
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    def test_a_missing_folder(self):
        with self.assertReports("nowhere/a.tif", "folder does not exist"):
            simple.SaveData(str(self.folder / "nowhere/a.tif"), image_source(heights())[0])


support.main()
