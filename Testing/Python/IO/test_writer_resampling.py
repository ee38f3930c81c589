"""Meshes and curvilinear grids as GeoTIFFs, checked against the plane that they lie in."""
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkCellArray

import support
from rasters import heights, lon_lat, make, make_netcdf, reader
from shapes import add, add_text, curvilinear, lattice, source_of, triangles


def plane(x, y):
    return 100 + 0.5 * x - 0.25 * y


def centres(file):
    left, width, _, top, _, height = file.GetGeoTransform()
    return np.meshgrid(left + width * (np.arange(file.RasterXSize) + 0.5),
                       top + height * (np.arange(file.RasterYSize) + 0.5))


def with_values(data, values):
    add(data.GetPointData(), "z", values, active=True)
    return data


class Resampling(support.Case):
    def save(self, source, **properties):
        simple.SaveData(str(self.folder / "out.tif"), source, Resample=1, **properties)
        return gdal.Open(str(self.folder / "out.tif"))

    def test_turned_lattices_fill_their_outline_and_no_more(self):
        random = np.random.default_rng(3)
        for case in range(8):
            columns, rows = random.integers(2, 12, 2)
            i, j = np.meshgrid(np.arange(columns) * 1., np.arange(rows) * 1.)
            for index in (i, j):
                index[1:-1, 1:-1] += random.uniform(-0.2, 0.2, index[1:-1, 1:-1].shape)
            turn = 30 * np.exp(1j * random.uniform(0, 7))
            places = 5e5 + 4e6j + turn * (i + 1j * j)
            x, y = places.real, places.imag
            data = with_values((triangles if case % 2 else curvilinear)(x, y, 0), plane(x, y))
            written = self.save(source_of(add_text(data, "CRS", "EPSG:32611")),
                                CellSize=(0, 0, 7.5, 0.7)[case % 4])
            x, y = centres(written)
            index = (x + 1j * y - 5e5 - 4e6j) / turn
            inside = ((index.real >= 0) & (index.real <= columns - 1)
                      & (index.imag >= 0) & (index.imag <= rows - 1))
            np.testing.assert_allclose(written.ReadAsArray(), np.where(inside, plane(x, y), np.nan))
            self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "32611")
            self.assertEqual(written.GetGeoTransform()[1], (30, 21, 7.5, 0.7)[case % 4])

    def test_a_hole_keeps_its_size_and_adds_no_black(self):
        z = np.full((9, 9), 50.)
        z[3:6, 2:6] = np.nan
        source = source_of(with_values(curvilinear(*lattice(9, 9), 0), z))
        missing = np.isnan(self.save(source, CellSize=0.05).ReadAsArray())
        self.assertAlmostEqual(missing.sum() * 0.05 ** 2, 12, delta=0.3)
        colors = self.save(simple.Hillshade(source), CellSize=0.05).ReadAsArray()
        np.testing.assert_array_equal(colors[3], np.where(missing, 0, 255))
        self.assertEqual(len(np.unique(colors[:, ~missing], axis=1).T), 1)

    def test_cells_keep_their_values_and_concave_ones_their_shape(self):
        mesh = triangles(np.array([[0., 4], [4, 2]]), np.array([[0., 0], [4, 0.6]]), 0)
        polygons = vtkCellArray()
        polygons.InsertNextCell(4, (0, 1, 2, 3))
        mesh.SetPolys(polygons)
        add(mesh.GetCellData(), "class", np.array([7], "u1"))
        found = self.save(source_of(mesh), Array="class", CellSize=0.02).ReadAsArray()
        self.assertEqual(set(found[~np.isnan(found)]), {7})
        self.assertAlmostEqual((found == 7).sum() * 0.02 ** 2, 5.2, delta=0.05)

    def test_uneven_axes_and_other_cell_sizes(self):
        x, y = np.array([0., 1, 2, 4]), np.array([0., 1, 5])
        uneven = reader(make_netcdf(self.folder / "a.nc", {
            **lon_lat(x, y), "z": ("lat lon", plane(*np.meshgrid(x, y)), {})}))
        written = self.save(uneven, CellSize=0.5)
        np.testing.assert_allclose(written.ReadAsArray(), plane(*centres(written)))
        self.assertEqual(written.GetSpatialRef().GetAuthorityCode(None), "4326")
        image = reader(make(self.folder / "a.tif", heights()))
        np.testing.assert_array_equal(self.save(image).ReadAsArray(), heights())
        self.assertEqual(self.save(image, CellSize=100).GetGeoTransform()[1], 100)

    def test_faces_across_the_date_line_do_not_span_the_map(self):
        x, y = np.meshgrid([160., 170, 178, -178, -170], [0., 10])
        data = add_text(with_values(curvilinear(x, y, 0), x % 360), "AXIS_UNITS", "degrees_east")
        written = self.save(source_of(data), CellSize=1)
        x = centres(written)[0] % 360
        np.testing.assert_allclose(written.ReadAsArray(), np.where(abs(x - 175) < 15, x, np.nan))

    def test_a_grid_around_the_globe_has_no_seam(self):
        x, y = np.meshgrid((np.arange(12) * 30. + 100) % 360, [0., 10])
        data = add_text(with_values(curvilinear(x, y, 0), y), "AXIS_UNITS", "degrees_east")
        written = self.save(source_of(data), CellSize=2)
        np.testing.assert_allclose(written.ReadAsArray(), centres(written)[1])

    def test_what_cannot_be_drawn_is_refused(self):
        x, y = lattice()
        mesh = source_of(with_values(triangles(x, y, 0), x))
        for cause, source, properties in (
                ("Turn on Resample", mesh, {"Resample": 0}),
                ("globe", simple.Elevation(simple.Sphere()), {}),
                ("one horizontal layer", simple.Wavelet(), {"CellSize": 1}),
                ("no faces", source_of(with_values(triangles(x, 0 * y, y), x)), {}),
                ("CellSize larger", mesh, {"CellSize": 1e-9}),
                ("CellSize smaller", mesh, {"CellSize": 1e3}),
                ("above 0", mesh, {"CellSize": -1})):
            with self.subTest(cause), self.assertReports("Cannot write", cause):
                simple.SaveData(str(self.folder / "out.tif"), source,
                                **{"Resample": 1, **properties})
        self.assertFalse((self.folder / "out.tif").exists())


support.main()
