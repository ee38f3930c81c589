"""The output of models: their axes, their terrain, their times and further variables."""
import itertools

import netCDF4
import numpy as np
from paraview import simple

import support
from rasters import (lon_lat, make_netcdf, positions_of, read, reader, reference, texts, values_of)

AXES = lon_lat(np.arange(4.0), np.arange(3.0))
MAP = np.arange(12, dtype="float32").reshape(3, 4)
X, Y = np.meshgrid(np.arange(4.0), np.arange(3.0)) + 0.01 * MAP
CUBE = np.random.default_rng(0).random((2, 5, 3, 4))
ROMS = {"ocean_time": ("ocean_time", [0.0, 3600], {"units": "seconds since 2001-02-03"}),
        "s_rho": ("s_rho", np.linspace(-0.9, -0.1, 5), {}),
        "angle": ("eta_rho xi_rho", MAP / 100, {"units": "radians"}),
        "lon_rho": ("eta_rho xi_rho", X, {"units": "degree_east"}),
        "lat_rho": ("eta_rho xi_rho", Y, {"units": "degree_north"}),
        "lon_u": ("eta_u xi_u", X[:, 1:], {"units": "degree_east"}),
        "lat_u": ("eta_u xi_u", Y[:, 1:], {"units": "degree_north"}),
        "u": ("eta_u xi_u", MAP[:, 1:], {}),
        "zeta": ("ocean_time eta_rho xi_rho", CUBE[:, 0], {"units": "meter"}),
        "h": ("eta_rho xi_rho", MAP, {"units": "meter"}),
        "temp": ("ocean_time s_rho eta_rho xi_rho", CUBE, {"units": "Celsius"})}


class Case(support.Case):
    def make(self, variables):
        return make_netcdf(self.folder / f"{len(list(self.folder.iterdir()))}.nc", variables)


class Axes(Case):
    def test_the_default_is_the_terrain(self):
        for name, attributes in (("b", {"standard_name": "bedrock_altitude"}), ("topg", {}),
                                 ("q", {"long_name": "Terrain height"}), ("r", {"units": "m"})):
            grid = read(self.make({**AXES, "angle": ("lat lon", MAP, {}),
                                   "elev_error": ("lat lon", MAP, {"units": "m"}),
                                   name: ("lat lon", MAP, attributes)}))
            self.assertEqual(grid.GetPointData().GetScalars().GetName(), name)

    def test_two_dimensional_axes_in_metres(self):
        source = reader(self.make({
            "x": ("n m", 100 * X, {"units": "m"}), "y": ("n m", 100 * Y, {"units": "m"}),
            "crs": ("", np.int32(0), {"epsg_code": "EPSG:32633"}), "zb": ("n m", MAP, {})}))
        grid = support.output_of(source)
        self.assertEqual(list(source.GetProperty("VariableInfo")), ["zb"])
        np.testing.assert_array_equal(positions_of(grid)[0, ..., :2], 100 * np.stack([X, Y], -1))
        self.assertEqual(texts(grid, "AXIS_UNITS"), ["m", "m", ""])
        self.assertTrue(reference(texts(grid, "CRS")[0]).IsSame(reference("EPSG:32633")))

    def test_coordinates_wherever_cf_allows_them(self):
        east, north = [10.0, 11, 12, 13], [50.0, 51, 52]
        for label, variables in {
                "auxiliary": {"i": ("i", np.arange(4), {}), "j": ("j", np.arange(3), {}),
                              "a": ("i", east, {"units": "degrees_east"}),
                              "b": ("j", north, {"units": "degrees_north"}),
                              "z": ("j i", MAP, {"coordinates": "a b"})},
                "degreeE": {"p": ("p", east, {"units": "degreeE"}),
                            "q": ("q", north, {"units": "degreeN"}), "z": ("p q", MAP.T, {})},
                "child": {"g/lon": ("lon", east, {"units": "degrees_east"}),
                          "g/lat": ("lat", north, {"units": "degrees_north"}),
                          "g/z": ("lat lon", MAP, {})},
                "sibling": {"g/lon": ("i", east, {}), "g/lat": ("j", north, {}),
                            "h/z": ("i j", MAP.T, {"coordinates": "/g/lon /g/lat"})}}.items():
            with self.subTest(label):
                grid = read(self.make(variables))
                self.assertEqual(grid.GetBounds(), (10, 13, 50, 52, 0, 0))
                np.testing.assert_array_equal(values_of(grid)[0], MAP)
                self.assertEqual(texts(grid, "AXIS_NAMES"), ["longitude", "latitude", ""])

    def test_wrf(self):
        dates = np.array([list(f"2005-09-{day}_06:00:00") for day in (21, 22)], "S1")
        plane = "Time south_north west_east"
        source = reader(self.make({
            "Times": ("Time DateStrLen", dates, {}), "T2": (plane, [MAP, MAP], {"units": "K"}),
            "CLAT": (plane, [-Y, -Y], {"units": "degree_north"}),
            "XLAT": (plane, [Y, Y], {"units": "degree_north"}),
            "XLONG": (plane, [X, X], {"units": "degree_east"}),
            "HGT": (plane, [MAP, MAP + 1], {"units": "m"})}))
        self.assertEqual(list(source.TimestepValues), [0, 24])
        self.assertEqual(list(source.GetProperty("TimestepDates")),
                         ["2005-09-21 06:00", "2005-09-22 06:00"])
        grid = support.output_of(source, 24)
        np.testing.assert_array_equal(values_of(grid, "HGT")[0], MAP + 1)
        np.testing.assert_array_equal(positions_of(grid)[0, ..., :2], np.stack([X, Y], -1))

    def test_a_curvilinear_cube_gives_the_extent_that_is_asked(self):
        algorithm = reader(self.make(ROMS), Variable="temp").GetClientSideObject()
        algorithm.UpdateTimeStep(3600, -1, 1, 0, (1, 3, 0, 2, 2, 2))
        grid = algorithm.GetOutputDataObject(0)
        np.testing.assert_array_equal(values_of(grid)[0], CUBE[1, 2, :, 1:])
        np.testing.assert_allclose(positions_of(grid)[0], np.stack([X, Y, 0 * X - 0.5], -1)[:, 1:])


class Times(Case):
    def test_dates_agree_with_the_netcdf_library(self):
        random = np.random.default_rng(2)
        for calendar, (unit, step) in itertools.product(
                ("standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"),
                (("days since 1500-2-28", 0.25), ("hours since 0001-01-01 00:00:0.0", 61),
                 ("seconds since 1999-12-30T23:59:01Z", 1001),
                 ("minutes since 1582-10-04 12:00:00 -06:00", 1))):
            times = step * np.unique(random.integers(0, 300_000, 40)).astype(float)
            source = reader(self.make({
                **AXES, "time": ("time", times, {"units": unit, "calendar": calendar}),
                "z": ("time lat lon", [MAP] * len(times), {})}))
            expected = [str(date).removesuffix(":00").removesuffix(" 00:00")
                        for date in netCDF4.num2date(times, unit, calendar)]
            self.assertEqual(list(source.GetProperty("TimestepDates")), expected, (calendar, unit))
        grid = support.output_of(source)
        self.assertEqual(texts(grid, "time_units") + texts(grid, "time_calendar"), [unit, calendar])


class Extras(Case):
    def test_they_bring_their_times(self):
        source = simple.OpenDataFile(str(self.make(ROMS)))
        self.assertEqual(support.output_of(source).GetPointData().GetNumberOfArrays(), 1)
        source.ExtraVariables = ["zeta", "angle"]
        simple.SaveState(str(self.folder / "a.pvsm"))
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "a.pvsm"))
        (source,) = simple.GetSources().values()
        grid = support.output_of(source, 3600)
        self.assertEqual(list(source.TimestepValues), [0, 3600])
        np.testing.assert_array_equal(values_of(grid)[0], MAP)
        np.testing.assert_array_equal(values_of(grid, "zeta")[0], CUBE[1, 0])
        np.testing.assert_array_equal(values_of(grid, "angle")[0], MAP / 100)
        self.assertEqual(texts(grid, "h_positive") + texts(grid, "zeta_units"), ["down", "meter"])

    def test_over_a_series_of_files(self):
        later = {**ROMS,
                 "ocean_time": ("ocean_time", [2.0, 3], {"units": "hours since 2001-02-03"}),
                 "h": ("eta_rho xi_rho", MAP + 1, {"units": "meter"})}
        source = reader([self.make(ROMS), self.make(later)], ExtraVariables=["zeta"])
        self.assertEqual(list(source.TimestepValues), [0, 3600, 7200, 10800])
        for step in range(4):
            grid = support.output_of(source, 3600 * step)
            np.testing.assert_array_equal(values_of(grid, "h")[0], MAP + step // 2)
            np.testing.assert_array_equal(values_of(grid, "zeta")[0], CUBE[step % 2, 0])

    def test_a_map_is_in_every_layer_of_a_cube(self):
        grid = read(self.make(ROMS), Variable="temp", ExtraVariables=["h"])
        np.testing.assert_array_equal(values_of(grid, "h"), [MAP] * 5)

    def test_another_grid_is_refused(self):
        for name, cause in (("u", "not on the grid of 'h'"), ("temp", "not on the grid"),
                            ("salt", "no grid named 'salt'")):
            with self.assertReports(cause):
                grid = read(self.make(ROMS), ExtraVariables=[name])
                self.assertEqual(grid.GetNumberOfPoints(), 0)


support.main()
