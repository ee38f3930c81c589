"""The reader on netCDF files, against the arrays that went into them."""
import itertools
import os
import subprocess

import netCDF4
import numpy as np
from paraview import simple

import support
from rasters import (assert_matches_gdal, heights, is_offered, lon_lat, make, make_netcdf,
                     positions_of, read, reader, reference, texts, values_of)

AXES = lon_lat(np.arange(4.0), np.arange(3.0))
MAP = np.arange(12, dtype="float32").reshape(3, 4)


class NetCdf(support.Case):
    def make(self, variables, form="NETCDF4"):
        return make_netcdf(self.folder / f"{len(list(self.folder.iterdir()))}.nc", variables, form)

    def test_any_order_and_direction_of_axes(self):
        random = np.random.default_rng(5)
        units = {"lon": "degrees_east", "lat": "degrees_north", "depth": "km",
                 "time": "days since 2000-01-01"}
        for case, order in enumerate(itertools.permutations(units)):
            axes = {name: np.cumsum(random.uniform(1, 1 + (case % 3 == 0), random.integers(3, 9)))
                    [::random.choice([-1, 1])] for name in order}
            weights = {"lon": 1, "lat": 100, "depth": 1e4, "time": 1e6}
            cube = sum(np.meshgrid(*(axes[name] * weights[name] for name in order), indexing="ij"))
            variables = {name: (name, axes[name], {"units": units[name]}) for name in order}
            variables["vs"] = (" ".join(order), cube, {"chunks": (2, 3, 2, 3)} if case % 2 else {})
            with self.subTest(order):
                step = int(random.integers(1, 4))
                source = reader(self.make(variables), SamplingStep=step)
                np.testing.assert_array_equal(source.TimestepValues, sorted(axes["time"]))
                grid = support.output_of(source, axes["time"][1] + 0.1)
                self.assertEqual(grid.IsA("vtkImageData"), case % 3 != 0)
                points = positions_of(grid)
                np.testing.assert_allclose(points[0, 0, :, 0], sorted(axes["lon"][::step]))
                np.testing.assert_allclose(points[:, 0, 0, 2], sorted(axes["depth"]))
                np.testing.assert_allclose(values_of(grid, "vs"),
                                           points @ (1, 100, 1e4) + 1e6 * axes["time"][1])
                self.assertEqual(texts(grid, "AXIS_UNITS"), list(units.values())[:3])
                self.assertEqual(texts(grid, "AXIS_NAMES"), ["longitude", "latitude", "depth"])

    def test_one_layer_along_each_axis(self):
        cube = np.random.default_rng(1).random((5, 3, 4))
        path = self.make({**AXES, "level": ("level", [0.0, 1, 3, 7, 20], {}),
                          "v": ("level lat lon", cube, {})}, "NETCDF3_CLASSIC")
        algorithm = reader(path).GetClientSideObject()
        for extent, layer in (((2, 2, 0, 2, 0, 4), cube[:, :, 2:3]),
                              ((0, 3, 1, 1, 0, 4), cube[:, 1:2]),
                              ((0, 3, 0, 2, 3, 3), cube[3:4])):
            algorithm.UpdateExtent(extent)
            np.testing.assert_array_equal(values_of(algorithm.GetOutputDataObject(0)), layer)
        self.assertEqual(algorithm.GetOutputDataObject(0).GetBounds(), (0, 3, 0, 2, 7, 7))

    def test_packing_and_missing_values_agree_with_the_netcdf_library(self):
        stored = np.int16([[-32767, -999, -5, 0], [1, 2, 300, 4], [5, 6, 7, 32000]])
        for form, attributes in itertools.product(("NETCDF4", "NETCDF3_CLASSIC"), (
                {}, {"_FillValue": -999, "missing_value": np.int16([-32767, 4])},
                {"_FillValue": 0, "scale_factor": 0.5, "add_offset": 10.0},
                {"valid_range": np.int16([-5, 300])}, {"valid_min": np.int16(1)},
                {"_Unsigned": "true", "_FillValue": -999})):
            with self.subTest(form=form, attributes=attributes):
                path = self.make({**AXES, "z": ("lat lon", stored, attributes)}, form)
                with netCDF4.Dataset(path) as file:
                    expected = file["z"][:].astype(float).filled(np.nan)
                np.testing.assert_array_equal(values_of(read(path))[0], expected)

    def test_signed_bytes(self):
        path = self.make({**AXES, "z": ("lat lon", np.int8(MAP - 6), {"_FillValue": -6})},
                         "NETCDF3_CLASSIC")
        np.testing.assert_array_equal(values_of(read(path))[0], np.where(MAP, MAP - 6, np.nan))

    def test_variables(self):
        path = self.make({**AXES, "error": ("lat lon", MAP + 1, {}),
                          "lon_bounds": ("lon two", np.zeros((4, 2)), {}),
                          "elevation": ("lat lon", MAP, {"units": "km"}),
                          "model/vs": ("lat lon", MAP + 2, {})})
        source = reader(path)
        self.assertEqual(list(source.GetProperty("VariableInfo")),
                         ["elevation", "error", "model/vs"])
        self.assertEqual(texts(support.output_of(source), "elevation_units"), ["km"])
        self.assertFalse(source.TimestepValues)
        source.Variable = "model/vs"
        np.testing.assert_array_equal(values_of(support.output_of(source), "vs")[0], MAP + 2)

    def test_a_saved_state_keeps_the_choices(self):
        reader(self.make({**AXES, "z": ("lat lon", MAP, {}), "w": ("lat lon", -MAP, {})}),
               Variable="w", SamplingStep=2)
        simple.SaveState(str(self.folder / "a.pvsm"))
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "a.pvsm"))
        (source,) = simple.GetSources().values()
        np.testing.assert_array_equal(values_of(support.output_of(source))[0], -MAP[::2, ::2])

    def test_longitudes_continue_across_the_date_line(self):
        path = self.make({**lon_lat([170.0, 175, -180, -175], [0.0, 1, 2]),
                          "z": ("lat lon", MAP, {})})
        np.testing.assert_array_equal(positions_of(read(path))[0, 0, :, 0], [170, 175, 180, 185])

    def test_coordinates_rounded_to_float_are_even(self):
        longitudes = np.float32(170 + np.arange(4) / 3600)
        path = self.make({**lon_lat(longitudes, [0.0, 1, 2]), "z": ("lat lon", MAP, {})})
        self.assertTrue(read(path).IsA("vtkImageData"))

    def test_curvilinear_grid_despite_index_coordinates(self):
        longitudes, latitudes = MAP ** 1.5, MAP - MAP[::-1] ** 0.5
        path = self.make({"i": ("i", np.arange(4), {}), "j": ("j", np.arange(3), {}),
                          "nav_lon": ("j i", np.where(MAP == 5, np.nan, longitudes), {}),
                          "nav_lat": ("j i", latitudes, {"units": "degrees_north"}),
                          "depth": ("depth", [5.0, 50], {}),
                          "heat": ("depth j i", np.stack([MAP, -MAP]), {})})
        grid = read(path)
        self.assertTrue(grid.IsA("vtkStructuredGrid"))
        np.testing.assert_array_equal(values_of(grid, "heat"), [MAP, -MAP])
        expected = np.stack([longitudes, latitudes, np.full_like(MAP, 50)], axis=-1)
        np.testing.assert_array_equal(positions_of(grid)[1][MAP != 5], expected[MAP != 5])
        self.assertEqual([node for node in range(24) if not grid.IsPointVisible(node)], [5, 17])
        self.assertEqual(texts(grid, "AXIS_UNITS"), ["degrees_east", "degrees_north", ""])

    def test_projected_grid_keeps_its_crs(self):
        path = make(self.folder / "a.nc", heights(), driver="netCDF", options=["WRITE_LONLAT=YES"])
        grid = read(path)
        self.assertTrue(grid.IsA("vtkImageData"))
        self.assertTrue(reference(texts(grid, "CRS")[0]).IsSame(reference("EPSG:32611")))

    def test_both_registrations_of_gmt(self):
        for registration, bounds in (("-rg", (170, 190, 0, 10)), ("-rp", (171, 189, 1, 9))):
            path = self.folder / f"{registration}.grd"
            subprocess.run(["gmt", "grdmath", "-R170/190/0/10", "-I2", "-fg", registration,
                            "X", "Y", "MUL", "=", str(path)], cwd=self.folder, check=True)
            grid = read(path)
            self.assertEqual(grid.GetBounds()[:4], bounds)
            np.testing.assert_array_equal(values_of(grid), positions_of(grid)[..., :2].prod(-1))
            assert_matches_gdal(grid, path)

    def test_a_mesh_is_left_to_other_readers(self):
        path = self.make({"time": ("time", [0.0, 1, 2], {}), "lon": ("cell", np.arange(4.0), {}),
                          "lat": ("cell", np.arange(4.0), {}), "heat": ("time cell", MAP, {})})
        self.assertFalse(is_offered(path))
        with self.assertReports(path.name, "none of its variables is a grid"):
            self.assertEqual(read(path).GetNumberOfPoints(), 0)

    def test_a_layered_mesh_with_numbered_faces_is_left_too(self):
        self.assertFalse(is_offered(self.make({
            "face": ("face", np.arange(4), {}), "layer": ("layer", np.arange(3), {}),
            "salt": ("layer face", MAP, {"mesh": "mesh2d", "location": "face"})})))

    def test_what_is_not_a_grid_is_refused(self):
        for cause, variables in {
                "neither rise nor fall": {**lon_lat([0.0, 1, 2, 3], [0.0, 2, 1]),
                                          "z": ("lat lon", MAP, {})},
                "'member' besides": {**AXES,
                                     "z": ("member depth lat lon", [[MAP] * 2] * 2, {})}}.items():
            path = self.make(variables)
            self.assertFalse(is_offered(path))
            with self.assertReports(cause):
                self.assertEqual(read(path).GetNumberOfPoints(), 0)

    def test_the_default_variable_is_one_that_can_be_read(self):
        path = self.make({**AXES, "z": ("member depth lat lon", [[MAP] * 2] * 2, {}),
                          "mask": ("lat lon", MAP, {})})
        grid = support.output_of(simple.OpenDataFile(str(path)))
        np.testing.assert_array_equal(values_of(grid, "mask")[0], MAP)

    def test_the_bed_of_a_run_that_has_no_records_yet(self):
        path = self.make({**AXES, "time": ("time", np.zeros(0), {"units": "days since 2000-1-1"}),
                          "level": ("time lat lon", np.zeros((0, 3, 4)), {}),
                          "bed": ("lat lon", MAP, {})})
        np.testing.assert_array_equal(values_of(read(path), "bed")[0], MAP)

    def test_a_script_can_exit_while_a_reader_outlives_its_session(self):
        path = self.make({**AXES, "z": ("lat lon", MAP, {})})
        script = self.folder / "script.py"
        script.write_text(f"from paraview.simple import *\nr = TerrainReader(FileName='{path}')\n"
                          "r.UpdatePipeline()\nResetSession()\nraise SystemExit(3)")
        program = os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython")
        done = subprocess.run([program, script], env=support.outside_mpi(), timeout=120)
        self.assertEqual(done.returncode, 3)


support.main()
