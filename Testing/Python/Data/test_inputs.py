"""Every kind of dataset that the filter takes, and what it says to those that it does not."""
import os
from unittest import mock

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkPolyData

import support
from shapes import (add, colors_of, curvilinear, hills, image, lambert, lattice, shade_of,
                    source_of, triangles)
from support import output_of, point_array

X, Y = lattice(12, 9)
HILLS = hills(12, 9).astype(float)


class Datasets(support.Case):
    def test_the_output_is_the_input_plus_colours(self):
        data = image(HILLS)
        add(data.GetPointData(), "other", X)
        points = output_of(simple.Hillshade(source_of(data))).GetPointData()
        self.assertEqual([points.GetArrayName(k) for k in range(points.GetNumberOfArrays())],
                         ["z", "other", "hillshade"])
        self.assertIs(points.GetScalars(), data.GetPointData().GetScalars())
        self.assertEqual(data.GetPointData().GetNumberOfArrays(), 2)

    def test_ranges_are_true_and_follow_changes(self):
        relief = simple.Hillshade(source_of(image(np.where(X == 3, np.nan, HILLS))),
                                  GenerateShade=1)
        colors = colors_of(relief)
        for channel in range(4):
            self.assertEqual(relief.PointData["hillshade"].GetRange(channel),
                             (colors[:, channel].min(), colors[:, channel].max()))
        lengths = np.linalg.norm(colors, axis=1)
        np.testing.assert_allclose(relief.PointData["hillshade"].GetRange(-1), (0, lengths.max()))
        array = output_of(relief).GetPointData().GetArray("shade")
        self.assertEqual(array.GetRange()[1], np.nanmax(vtk_to_numpy(array)))
        array.SetValue(0, 7)
        array.Modified()
        self.assertEqual(array.GetRange()[1], 7)

    def test_a_picture_that_is_still_held_is_not_painted_over(self):
        relief = simple.Hillshade(source_of(image(HILLS)))
        held = point_array(output_of(relief), "hillshade")
        before = held.copy()
        relief.SunAzimuth = 100
        self.assertTrue((colors_of(relief) != before).any())
        np.testing.assert_array_equal(held, before)

    def test_slices_in_any_axis_plane(self):
        for shape in ((9, 1, 12), (9, 12, 1)):
            np.testing.assert_array_equal(shade_of(image(HILLS.reshape(shape))),
                                          shade_of(image(HILLS)))
        cube = source_of(image(np.stack([-X, -X, -X], 1)))
        cut = simple.Slice(cube)
        cut.SliceType.Normal = [0, 1, 0]
        cut.SliceType.Origin = [0, 0.5, 0]
        np.testing.assert_allclose(shade_of(cut), 0.1464, atol=1e-3)

    def test_a_warped_grid_has_the_same_shade(self):
        source = source_of(image(HILLS))
        np.testing.assert_allclose(shade_of(simple.WarpByScalar(source)), shade_of(source),
                                   atol=1e-3)

    def test_meshes_wound_either_way(self):
        for flipped in (None, slice(None), slice(None, None, 3)):
            np.testing.assert_allclose(shade_of(triangles(X, Y, -X, flipped)), 0.1464, atol=1e-3)

    def test_other_cell_types(self):
        surface = source_of(triangles(X, Y, -X))
        for source in (simple.TriangleStrips(surface), simple.AppendDatasets(surface),
                       simple.AppendDatasets(source_of(image(-X)))):
            np.testing.assert_allclose(shade_of(source), 0.1464, atol=1e-3)

    def test_height_from(self):
        mesh = triangles(X, Y, X)
        add(mesh.GetPointData(), "z", -X)
        np.testing.assert_allclose(shade_of(mesh), 0.8536, atol=1e-3)
        np.testing.assert_allclose(shade_of(mesh, HeightFrom="Array"), 0.1464, atol=1e-3)
        np.testing.assert_allclose(shade_of(image(X), HeightFrom="Points"), 0.7071, atol=1e-3)

    def test_a_map_far_from_the_origin_is_no_globe(self):
        np.testing.assert_allclose(shade_of(triangles(X + 5e5, Y + 5e6, 900 - X)), 0.1464,
                                   atol=1e-3)

    def test_a_globe_uses_its_local_vertical(self):
        lon, lat = np.radians(100 + X / 100), np.radians(-50 + Y / 100)
        p = -0.5
        height = p * 6371000 * np.cos(lat.mean()) * (lon - lon.mean())
        unit = np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)
        raised = curvilinear(*(part * (6371000 + height) for part in unit))
        np.testing.assert_allclose(shade_of(raised, Coordinates="Geocentric"), lambert(p, 0),
                                   atol=3e-3)
        shell = curvilinear(*unit)
        add(shell.GetPointData(), "z", height)
        np.testing.assert_allclose(shade_of(shell), lambert(p, 0), atol=3e-3)

    def test_cell_heights_on_a_grid_become_cell_centres(self):
        cells = vtkImageData()
        cells.SetDimensions(13, 10, 1)
        cells.SetSpacing(2, 2, 1)
        add(cells.GetCellData(), "z", 2 * HILLS)
        for properties in ({}, {"Elevation": "z"}):
            relief = simple.Hillshade(source_of(cells), GenerateShade=1, **properties)
            output = output_of(simple.PassArrays(relief, PointDataArrays=["z", "shade"]))
            self.assertEqual(output.GetBounds(), (1, 23, 1, 17, 0, 0))
            np.testing.assert_array_equal(point_array(output, "z"), 2 * HILLS.ravel())
            np.testing.assert_allclose(point_array(output, "shade"), shade_of(image(HILLS)),
                                       atol=1e-6)

    def test_cell_heights_on_a_mesh_are_averaged(self):
        mesh = triangles(X, Y, 0 * X)
        add(mesh.GetCellData(), "z", -(X[:-1, :-1, None] + [2 / 3, 1 / 3]))
        np.testing.assert_allclose(shade_of(mesh).reshape(X.shape)[2:-2, 2:-2], 0.1464, atol=1e-3)

    def test_colour_by_one_array_and_shade_by_another(self):
        data = image(-X)
        add(data.GetPointData(), "rgb", np.tile(np.uint8([200, 100, 40]), (X.size, 1)), 3)
        add(data.GetPointData(), "heat", Y)
        relief = simple.Hillshade(source_of(data), ColorArray="rgb")
        factor = 0.25 + 0.75 * 0.1464
        np.testing.assert_allclose(
            colors_of(relief)[0], [200 * factor, 100 * factor, 40 * factor, 255], atol=1)
        simple.GetColorTransferFunction("heat").RGBPoints = [0, 0, 0, 0, 8, 1, 1, 1]
        relief.ColorArray, relief.Style = "heat", "Off"
        relief.ColorMap.ColorSpace = "RGB"
        np.testing.assert_allclose(colors_of(relief)[:, 0], Y.ravel() * 255 / 8, atol=1.5)

    def test_degenerate_inputs(self):
        self.assertEqual(
            output_of(simple.Hillshade(source_of(vtkPolyData()))).GetNumberOfPoints(), 0)
        self.assertEqual(
            output_of(simple.Hillshade(source_of(vtkImageData()))).GetNumberOfPoints(), 0)
        np.testing.assert_allclose(shade_of(image(-X[:1])), 0.1464, atol=1e-3)
        np.testing.assert_allclose(shade_of(image(Y[:, :1])), 0.1464, atol=1e-3)
        np.testing.assert_allclose(shade_of(image([[5.0]])), 0.7071, atol=1e-3)
        np.testing.assert_allclose(shade_of(image(0 * X + 3), Contrast="Stretched"), 0.7071,
                                   atol=1e-3)
        self.assertFalse(colors_of(simple.Hillshade(source_of(image(np.nan * X)))).any())

    # Only the calling thread reports progress, and another could do all the work before it does.
    @mock.patch.dict(os.environ, VTK_SMP_MAX_THREADS="1")
    def test_progress_and_abort(self):
        relief = simple.Hillshade(source_of(image(np.zeros((3000, 3000), "f"))))
        algorithm, seen = relief.GetClientSideObject(), []

        def abort(*_):
            seen.append(algorithm.GetProgress())
            algorithm.SetAbortExecute(0 < seen[-1] < 1)
        observer = algorithm.AddObserver("ProgressEvent", abort)
        self.assertEqual(output_of(relief).GetNumberOfPoints(), 0)
        self.assertTrue(any(0 < fraction < 1 for fraction in seen))
        algorithm.RemoveObserver(observer)
        relief.SunAzimuth = 0
        self.assertEqual(colors_of(relief)[-1, 3], 255)


class Errors(support.Case):
    def test_a_fault_after_a_fetch(self):
        relief = simple.Hillshade(source_of(image(X)))
        self.assertEqual(simple.servermanager.Fetch(relief).GetNumberOfPoints(), X.size)
        relief.Elevation = "rain"
        with self.assertReports("'rain'"):
            self.assertEqual(output_of(relief).GetNumberOfPoints(), 0)

    def test_stock_filters_below_a_fault_are_empty(self):
        relief = simple.Hillshade(source_of(image(X)))
        relief.UpdatePipeline()
        below = [kind(relief) for kind in (
            simple.Calculator, simple.CellDatatoPointData, simple.Clip, simple.Contour,
            simple.ExtractSubset, simple.Gradient, simple.Threshold, simple.WarpByScalar)]
        relief.Elevation = "rain"
        with self.assertReports("'rain'"):
            for source in below:
                self.assertEqual(output_of(source).GetNumberOfPoints(), 0, source.GetXMLName())

    def refuses(self, data, *words, **properties):
        relief = simple.Hillshade(source_of(data), **properties)
        with self.assertReports(*words):
            self.assertEqual(output_of(relief).GetNumberOfPoints(), 0)
        return relief

    def test_no_heights(self):
        bare = image(X)
        bare.GetPointData().Initialize()
        self.refuses(bare, "no heights", "Elevation")
        self.refuses(triangles(X, Y, 0 * X), "no heights")

    def test_wrong_arrays(self):
        data = image(X)
        add(data.GetPointData(), "wind", np.zeros((X.size, 3)), 3)
        self.refuses(data, "'wind' has 3 components", Elevation="wind")
        self.refuses(data, "no array", "'rain'", ColorArray="rain")
        relief = self.refuses(data, "no array", "'depth'", Elevation="depth")
        relief.Elevation = "z"
        np.testing.assert_array_equal(colors_of(relief),
                                      colors_of(simple.Hillshade(source_of(data))))

    def test_volumes_and_clouds(self):
        cube = image(np.zeros((3, 3, 3)))
        self.refuses(cube, "3-D volume", "Hillshade Layer")
        self.refuses(output_of(simple.PointSource(NumberOfPoints=9, Radius=1)), "Delaunay 2D")

    def test_zero_spacing(self):
        self.refuses(image(X, (1, 0)), "spacing")

    def test_bad_settings(self):
        for name in ("SunAzimuth", "SunElevation", "Ambient", "VerticalExaggeration", "Gain"):
            self.refuses(image(X), name + " is nan", **{name: float("nan")})
        self.refuses(image(X, origin=(0, 4e6)), "not latitudes", Coordinates="Geographic")


support.main()
