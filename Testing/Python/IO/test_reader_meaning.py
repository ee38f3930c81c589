"""What files say of their place, their direction and their voids, against GDAL and PROJ."""
import itertools

import netCDF4
import numpy as np
from osgeo import gdal, osr
from paraview import simple

import support
from rasters import (assert_matches_gdal, heights, lon_lat, make, make_netcdf, positions_of, read,
                     reader, reference, texts, values_of)

AXES = lon_lat(np.arange(4.0), np.arange(3.0))
MAP = np.arange(12, dtype="float32").reshape(3, 4)
WGS84 = {"semi_major_axis": 6378137.0, "inverse_flattening": 298.257223563}


def degrees_of(crs, x, y):
    return osr.CoordinateTransformation(reference(crs), reference("EPSG:4326")).TransformPoint(
        float(x), float(y))[:2]


def first_cell_in_degrees(path):
    """The cell in the south-west, as GDAL places it."""
    dataset = gdal.Open(str(path))
    place = gdal.ApplyGeoTransform(dataset.GetGeoTransform(), 0.5, dataset.RasterYSize - 0.5)
    return degrees_of(dataset.GetSpatialRef().ExportToWkt(["FORMAT=WKT2"]), *place)


class Case(support.Case):
    def netcdf(self, variables, form="NETCDF4"):
        return make_netcdf(self.folder / f"{len(list(self.folder.iterdir()))}.nc", variables, form)


class Places(Case):
    def mapped(self, x, y, unit, mapping, kind="projection_{}_coordinate", names="xy"):
        axes = {axis: (axis, values, {"units": unit, "standard_name": kind.format(name)})
                for axis, values, name in zip("xy", (x, y), names)}
        return self.netcdf({**axes, "map": ("", np.int32(0), mapping),
                            "z": ("y x", MAP, {"grid_mapping": "map"})})

    def assert_placed(self, path, expected):
        grid = read(path)
        np.testing.assert_allclose(
            degrees_of(texts(grid, "CRS")[0], *positions_of(grid)[0, 0, 0, :2]), expected)
        simple.SaveData(f"{path}.tif", reader(path))
        np.testing.assert_allclose(first_cell_in_degrees(f"{path}.tif"), expected)

    def test_a_false_easting_is_in_the_unit_of_the_axes(self):
        for unit, meters in (("km", 1000), ("kilometers", 1000), ("US_survey_foot", 1200 / 3937)):
            with self.subTest(unit):
                path = self.mapped((6e5 + 100 * np.arange(4)) / meters,
                                   (5e6 + 100 * np.arange(3)) / meters, unit, {
                    "grid_mapping_name": "transverse_mercator", "false_easting": 5e5 / meters,
                    "false_northing": 0.0, "scale_factor_at_central_meridian": 0.9996,
                    "longitude_of_central_meridian": 9.0, "latitude_of_projection_origin": 0.0,
                    **WGS84})
                self.assert_placed(path, degrees_of("EPSG:32632", 6e5, 5e6))

    def test_scanning_angles_of_a_satellite(self):
        for unit, radians in (("rad", 1), ("microradian", 1e-6)):
            path = self.mapped((0.02 + 1e-4 * np.arange(4)) / radians,
                               (0.05 + 1e-4 * np.arange(3)) / radians, unit, {
                "grid_mapping_name": "geostationary", "perspective_point_height": 35786023.0,
                "longitude_of_projection_origin": -75.0, "sweep_angle_axis": "y", **WGS84})
            self.assert_placed(path, first_cell_in_degrees(path))

    def test_a_rotated_pole(self):
        for shape in ({}, {"earth_radius": 6371229.0}):
            grid = read(self.mapped(np.arange(4.0), np.arange(3.0), "degrees", {
                "grid_mapping_name": "rotated_latitude_longitude", **shape,
                "grid_north_pole_latitude": 39.25, "grid_north_pole_longitude": -162.0},
                "grid_{}", ("longitude", "latitude")))
            # The grid's origin is a quarter turn from its pole, across the true one.
            for name in ("CRS", "MAP_PROJECTION"):
                np.testing.assert_allclose(degrees_of(texts(grid, name)[0], 0, 2), (18, 52.75))


class Depths(Case):
    def test_netcdf_attributes(self):
        for attributes, expected in (({"positive": "down"}, ["down"]), ({}, None),
                                     ({"standard_name": "sea_floor_depth_below_geoid"}, ["down"]),
                                     ({"long_name": "bathymetry at RHO-points"}, ["down"])):
            path = self.netcdf({**AXES, "h": ("lat lon", MAP, attributes)})
            self.assertEqual(texts(read(path), "h_positive"), expected)
            gdal.Translate(f"{path}.tif", str(path))
            self.assertEqual(texts(read(f"{path}.tif"), "Elevation_positive"), expected)

    def test_vertical_crs(self):
        for code, positive, unit in ((5715, ["down"], "metre"), (6360, None, "US survey foot"),
                                     (6358, ["down"], "US survey foot")):
            for extension, driver, name in (("tif", "GTiff", "Elevation"),
                                            ("vrt", "VRT", "Elevation"),
                                            ("nc", "netCDF", "Band1")):
                path = self.folder / f"{code}.{extension}"
                gdal.Translate(str(path), str(make(self.folder / "plain.tif", heights())),
                               format=driver, outputSRS=f"EPSG:32611+{code}")
                with self.subTest(path.name):
                    self.assertEqual(texts(read(path), f"{name}_positive"), positive)
                    self.assertEqual(texts(read(path), f"{name}_units"), [unit])


class Voids(Case):
    def test_rounded_tags(self):
        for index, (void, tag) in enumerate((
                (np.finfo("float32").min, -3.402823e+38), (np.finfo("float32").min, -3.40282e+38),
                (np.finfo("float32").max, 3.4e+38), (-3.4e38, -3.4e38), (1.70141e38, 1.701410e38),
                (-9999.9, -9999.9))):
            stored = np.float32([[void, -9999, 0]])
            grid = read(make(self.folder / f"{index}.tif", stored, nodata=tag))
            np.testing.assert_array_equal(values_of(grid).ravel(), [np.nan, -9999, 0])

    def test_alpha_bands(self):
        for dtype, nodata in itertools.product(("float32", "int16", "uint16", "float64"),
                                               (None, 7)):
            path = self.folder / f"{dtype}{nodata}.tif"
            gdal.Warp(str(path), str(make(self.folder / "a.tif", heights(dtype=dtype))),
                      dstSRS="EPSG:32612", dstAlpha=True)
            if nodata:
                dataset = gdal.Open(str(path), gdal.GA_Update)
                dataset.GetRasterBand(1).SetNoDataValue(nodata)
                del dataset
            stored, alpha = gdal.Open(str(path)).ReadAsArray()
            self.assertTrue((alpha == 0).any())
            expected = np.where((alpha > 0) & (stored != nodata), stored, np.nan)
            np.testing.assert_array_equal(values_of(read(path))[0, ::-1], expected)

    def test_attributes_that_hide_nothing(self):
        for dtype, attributes in itertools.product(("int16", "float32"), (
                {"valid_min": np.float32(1e20), "valid_max": np.float32(-1e20)},
                {"add_offset": np.float32(270), "valid_range": np.float32([200, 330])},
                {"missing_value": "none"})):
            path = self.netcdf({**AXES, "z": ("lat lon", MAP.astype(dtype), attributes)})
            np.testing.assert_array_equal(values_of(read(path))[0],
                                          MAP + attributes.get("add_offset", 0))

    def test_unsigned_integers(self):
        path = self.netcdf({**AXES, "z": ("lat lon", np.int32(MAP - 2), {
            "_Unsigned": "true", "_FillValue": -1})}, "NETCDF3_CLASSIC")
        np.testing.assert_array_equal(values_of(read(path))[0, 0], [2**32 - 2, np.nan, 0, 1])


class Ends(Case):
    def assert_needs_its_end(self, path, lost):
        self.assertGreater(read(path).GetNumberOfPoints(), 0)
        path.write_bytes(path.read_bytes()[:-lost])
        with self.subTest(path.name), self.assertReports("incomplete"):
            self.assertEqual(read(path).GetNumberOfPoints(), 0)

    def test_classic_netcdf(self):
        for form, count in itertools.product(("CLASSIC", "64BIT_OFFSET", "64BIT_DATA"), range(3)):
            path = self.netcdf({**AXES, "odd": ("lat", np.int8([1, 2, 3]), {}),
                                "z": ("lat lon", MAP, {})}, "NETCDF3_" + form)
            with netCDF4.Dataset(path, "a") as file:
                file.createDimension("time", None)
                for name, dtype in (("a", "i2"), ("b", "f4"))[2 - count:]:
                    file.createVariable(name, dtype, ("time", "lat"))[:] = np.ones((5, 3))
            self.assert_needs_its_end(path, 1)

    def test_text(self):
        void = np.where(np.arange(31) > 20, -9999, heights())
        for name, driver, values, options in (
                ("a.asc", "AAIGrid", heights(dtype="float32"), ["DECIMAL_PRECISION=2"]),
                ("b.asc", "AAIGrid", heights() + 1000, []), ("c.asc", "AAIGrid", void, []),
                ("d.xyz", "XYZ", heights() + 1000, [])):
            path = make(self.folder / name, values, driver=driver, options=options, nodata=-9999)
            path.write_text(path.read_text().rstrip())
            assert_matches_gdal(read(path), path)
            self.assert_needs_its_end(path, 2)


support.main()
