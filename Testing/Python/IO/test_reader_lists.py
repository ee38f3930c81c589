"""Lists of files, against the whole that they were cut from."""
import itertools

import numpy as np
from osgeo import gdal, osr
from paraview import simple

import support
from rasters import (NORTH_UP, assert_matches_gdal, heights, lon_lat, make, make_netcdf,
                     positions_of, read, reader, reference, texts, values_of)

Z = heights(40, 50, "float32")


class Case(support.Case):
    def fresh(self, extension="tif"):
        return self.folder / f"{len(list(self.folder.iterdir()))}.{extension}"

    def cut(self, values, rows, columns, from_south=False, extension="tif", **options):
        left, top = gdal.ApplyGeoTransform(NORTH_UP, int(columns[0]), int(rows[from_south]))
        part = values[..., slice(*rows), slice(*columns)]
        return make(self.fresh(extension), np.flip(part, -2).copy() if from_south else part,
                    (left, 30, 0, top, 0, 30 if from_south else -30), **options)


class Tiles(Case):
    def test_random_cuts_steps_and_extents(self):
        random = np.random.default_rng(4)
        whole = make(self.fresh(), Z)
        for case in range(12):
            row, column, overlap = random.integers(1, 39), random.integers(1, 49), case % 2
            spans = list(itertools.product(((0, row + overlap), (row, 40)),
                                           ((0, column + overlap), (column, 50))))
            paths = [self.cut(Z, *spans[index], from_south=place > 1)
                     for place, index in enumerate(random.permutation(4))]
            step = int(random.choice([1, 1, 2, 7]))
            extent = [int(end) for count in Z[::step, ::step].shape[::-1]
                      for end in sorted(random.integers(0, count, 2))] + [0, 0]
            found, expected = (reader(path, SamplingStep=step).GetClientSideObject()
                               for path in (paths, whole))
            for algorithm in (found, expected):
                algorithm.UpdateExtent(extent)
            for view in (values_of, positions_of):
                np.testing.assert_array_equal(view(found.GetOutputDataObject(0)),
                                              view(expected.GetOutputDataObject(0)))

    def test_gaps_overlaps_formats_and_units(self):
        holed = np.where(Z < 30, -1, Z)
        paths = [self.cut(holed, (0, 30), (0, 30), nodata=-1, unit="m"),
                 self.cut((Z + 1) / 0.3048, (20, 40), (20, 50), unit="ft"),
                 self.cut(Z, (0, 5), (45, 50), extension="nc", driver="netCDF")]
        expected = np.full_like(Z, np.nan)
        expected[20:, 20:], expected[:5, 45:] = Z[20:, 20:] + 1, Z[:5, 45:]
        np.copyto(expected[:30, :30], Z[:30, :30], where=Z[:30, :30] >= 30)
        grid = support.output_of(simple.OpenDataFile([str(path) for path in paths]))
        np.testing.assert_allclose(values_of(grid)[0, ::-1], expected, rtol=1e-6)
        self.assertIn("3 tiles", texts(grid, "READER_NOTES")[0])

    def test_axes_in_feet_under_a_crs_in_survey_feet(self):
        """Were they taken at their word, the coarse tile would move 12 feet."""
        x, y = 6e6 + 20 * np.arange(30.), 2e6 + 20 * np.arange(20.)
        coarse = make_netcdf(self.fresh("nc"), {
            "x": ("x", x, {"units": "feet"}), "y": ("y", y, {"units": "feet"}),
            "crs": ("", 0, {"crs_wkt": reference("EPSG:2227").ExportToWkt()}),
            "z": ("y x", np.tile(x - 6e6, (20, 1)), {"grid_mapping": "crs"})})
        fine = make(self.fresh(), Z[:2, :2], (6e6, 7, 0, 2e6, 0, -7), "EPSG:2227")
        grid = read([fine, coarse])
        np.testing.assert_allclose(values_of(grid)[0, 9, 5:-5],
                                   positions_of(grid)[0, 9, 5:-5, 0] - 6e6, atol=0.05)

    def test_shadows_cross_the_joins_and_one_file_is_saved(self):
        whole = make(self.fresh(), Z)
        tiles = reader([self.cut(Z, (0, 40), columns) for columns in ((0, 20), (20, 50))])
        found, expected = (support.output_of(simple.Hillshade(source, CastShadows=1))
                           for source in (tiles, reader(whole)))
        np.testing.assert_array_equal(values_of(found, "hillshade"),
                                      values_of(expected, "hillshade"))
        simple.SaveData(str(self.folder / "all.tif"), tiles)
        assert_matches_gdal(read(whole), self.folder / "all.tif")

    def test_colours(self):
        colors = np.stack([heights(40, 50, "uint8", seed) for seed in range(3)])
        paths = [self.cut(colors, rows, columns, options=["PHOTOMETRIC=RGB"])
                 for rows, columns in (((0, 40), (0, 20)), ((0, 30), (20, 50)))]
        expected = np.dstack([*colors, np.full(Z.shape, 255)])
        expected[30:, 20:] = 0
        np.testing.assert_array_equal(values_of(read(paths))[0, ::-1], expected)
        coarse = make(self.fresh(), np.full((3, 5, 15), 77, "uint8"),
                      (500600, 60, 0, 4099100, 0, -60), options=["PHOTOMETRIC=RGB"])
        expected[30:, 20:] = 77, 77, 77, 255
        np.testing.assert_array_equal(values_of(read(paths + [coarse]))[0, ::-1], expected)

    def test_across_the_date_line(self):
        paths = [make(self.fresh(), Z + index, (left, 0.02, 0, 1, 0, -0.02), "EPSG:4326")
                 for index, left in enumerate((-180, 179))]
        grid = read(paths)
        np.testing.assert_allclose(grid.GetBounds()[:2], (179.01, 180.99))
        np.testing.assert_array_equal(values_of(grid)[0, ::-1], np.hstack([Z + 1, Z]))

    def test_a_bad_file_is_named(self):
        good = self.cut(Z, (0, 40), (0, 20))
        short = self.cut(Z, (0, 40), (20, 50))
        short.write_bytes(short.read_bytes()[:-500])
        for bad, cause in ((self.folder / "gone.tif", "no such file"), (short, "incomplete"),
                           (make(self.fresh(), Z, None, None), "no position")):
            with self.subTest(cause), self.assertReports(f"Cannot read '{bad}'", cause):
                self.assertEqual(read([good, bad]).GetNumberOfPoints(), 0)


def plane(x, y):
    return 0.1 * (x - 500000) + 0.03 * (y - 4100000)


class Resampling(Case):
    def tile(self, transform, crs="EPSG:32611", size=20):
        left, across, _, top, _, down = transform
        centres = np.arange(size) + 0.5
        points = np.stack(np.meshgrid(left + across * centres, top + down * centres), -1)
        to_utm = osr.CoordinateTransformation(reference(crs), reference("EPSG:32611"))
        x, y, _ = np.transpose(to_utm.TransformPoints(points.reshape(-1, 2).tolist()))
        return make(self.fresh(), plane(x, y).reshape(size, size), transform, crs)

    def test_coarser_tiles_join_on_the_finest_grid(self):
        grid = read([self.tile((500000 + 1200 * index, 60, 0, 4100000, 0, -60)) for index in (1, 2)]
                    + [self.tile(NORTH_UP, size=40)])
        self.assertEqual(grid.GetDimensions(), (120, 40, 1))
        error = np.abs(values_of(grid) - plane(*np.moveaxis(positions_of(grid), -1, 0)[:2]))[0]
        # Beyond the outermost centres, the coarse heights stay level.
        self.assertLess(np.delete(error[1:-1, :-1], 40, axis=1).max(), 1e-6)
        self.assertLess(error.max(), 2)
        self.assertIn("2 of them are resampled to the grid of 2.tif",
                      texts(grid, "READER_NOTES")[1])

    def test_another_crs(self):
        paths = [self.tile(NORTH_UP), self.tile((-116.996, 4e-4, 0, 37.046, 0, -4e-4), "EPSG:4326")]
        grid = read(paths)
        error = np.abs(values_of(grid) - plane(*np.moveaxis(positions_of(grid), -1, 0)[:2]))[0]
        self.assertGreater(np.isfinite(error).sum(), 850)
        self.assertLess(np.nanpercentile(error, 85), 0.01)
        algorithm = reader(paths).GetClientSideObject()
        algorithm.UpdateExtent([15, 30, 3, 20, 0, 0])
        np.testing.assert_array_equal(values_of(algorithm.GetOutputDataObject(0)),
                                      values_of(grid)[:, 3:21, 15:31])


class Series(Case):
    def assert_steps(self, source, times, maps):
        self.assertEqual(list(source.TimestepValues), times)
        for time, expected in zip(times, maps):
            np.testing.assert_array_equal(values_of(support.output_of(source, time))[0, ::-1],
                                          expected)

    def test_one_footprint_is_a_series_and_a_state_keeps_it(self):
        paths = [make(self.fresh(), Z + step) for step in range(3)]
        self.assertFalse(reader(paths, FilesAre="Tiles").TimestepValues)
        support.clear_pipeline()
        reader(paths)
        simple.SaveState(str(self.folder / "a.pvsm"))
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "a.pvsm"))
        (source,) = simple.GetSources().values()
        self.assert_steps(source, [0, 1, 2], [Z, Z + 1, Z + 2])
        source.FileName = str(paths[1])
        assert_matches_gdal(support.output_of(source), paths[1])

    def test_tiles_over_time(self):
        paths = [self.cut(Z + step, (0, 40), columns)
                 for step in range(2) for columns in ((0, 20), (20, 50))]
        self.assert_steps(reader(paths), [0, 1], [Z, Z + 1])

    def test_surveys_of_different_extents(self):
        paths = [self.cut(Z, (0, 40), (0, 30)), self.cut(Z + 1, (0, 40), (20, 50))]
        columns = np.arange(50)
        self.assert_steps(reader(paths, FilesAre="TimeSteps"), [0, 1],
                          [np.where(columns < 30, Z, np.nan),
                           np.where(columns >= 20, Z + 1, np.nan)])

    def netcdf(self, unit, times, offsets, axes=None):
        return make_netcdf(self.fresh("nc"), {
            **(axes or lon_lat(np.arange(50.0), -np.arange(40.0))),
            "time": ("time", np.float64(times), {"units": unit}),
            "z": ("time lat lon", [Z + offset for offset in offsets], {})})

    def test_netcdf_files_are_ordered_by_their_dates(self):
        source = reader([self.netcdf("days since 2000-03-01", [0, 1], [2, 3]),
                         self.netcdf("hours since 2000-02-28", [0, 24, 48], [0, 1, 9])])
        self.assert_steps(source, [-2, -1, 0, 1], [Z + offset for offset in range(4)])
        self.assertEqual(source.GetProperty("TimestepDates")[1], "2000-02-29")

    def test_equal_times_are_numbered(self):
        paths = [self.netcdf("days since 2000-01-01", [5], [offset]) for offset in range(2)]
        self.assert_steps(reader(paths), [0, 1], [Z, Z + 1])

    def test_curvilinear_files(self):
        def axes(shift):
            return {"x": ("lat lon", Z + shift, {"units": "degrees_east"}),
                    "y": ("lat lon", Z / 2, {"units": "degrees_north"})}
        paths = [self.netcdf("days since 2000-01-01", [day], [day], axes(shift))
                 for day, shift in ((1, 0), (2, 0), (3, 50))]
        grid = support.output_of(reader(paths[:2]), 2)
        np.testing.assert_array_equal(values_of(grid)[0], Z + 2)
        np.testing.assert_array_equal(positions_of(grid)[0, ..., 0], Z)
        with self.assertReports(f"Cannot read '{paths[2]}'", "its grid is not that of"):
            read(paths)


support.main()
