"""AMR sets with cell heights keep their boxes, so that ParaView's own displays draw them whole."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import (
    vtkAMRBox, vtkAMRUtilities, vtkMultiBlockDataSet, vtkNonOverlappingAMR, vtkOverlappingAMR)

import support
from meshes import cell_block
from pictures import ViewCase, is_background
from shapes import lambert, source_of

EAST, NORTH = 0.5, -0.25
# It has new methods, and warns of the old ones.
IS_VTK_9_6 = hasattr(vtkOverlappingAMR, "GetDataSetAsImageData")


def block(west, south, columns, rows, step):
    """Cells of a plane."""
    return cell_block(west, south, columns, rows, step, lambda x, y: EAST * x + NORTH * y)


def initialize(amr, counts):
    amr.Initialize(*([counts] if IS_VTK_9_6 else [len(counts), counts]))


def box_of(amr, level, index):
    return (amr.GetDataSetAsImageData if IS_VTK_9_6 else amr.GetDataSet)(level, index)


def overlapping():
    amr = vtkOverlappingAMR()
    initialize(amr, [2, 1])
    amr.SetOrigin([0, 0, 0])
    amr.SetGridDescription(5)  # the XY plane
    for level, index, grid in ((0, 0, block(0, 0, 20, 30, 8)), (0, 1, block(160, 0, 20, 30, 8)),
                               (1, 0, block(80, 80, 30, 20, 4))):
        amr.SetSpacing(level, grid.GetSpacing())
        amr.SetAMRBox(level, index, vtkAMRBox(grid.GetOrigin(), grid.GetDimensions(),
                                              grid.GetSpacing(), [0, 0, 0], 5))
        amr.SetDataSet(level, index, grid)
    vtkAMRUtilities.BlankCells(amr)
    return amr


def side_by_side():
    amr = vtkNonOverlappingAMR()
    initialize(amr, [1, 1])
    amr.SetDataSet(0, 0, block(0, 0, 20, 30, 8))
    amr.SetDataSet(1, 0, block(160, 0, 40, 60, 4))
    return amr


class Amr(ViewCase):
    def test_the_picture_is_whole_and_lit(self):
        self.look_down(0.5, 0.5)
        cases = [(overlapping, ["POINTS"])]
        if not IS_VTK_9_6:  # there, Surface draws no such set after any filter, Calculator included
            cases.append((side_by_side, ["POINTS", "CELLS"]))
        for make, places in cases:
            relief = simple.Hillshade(source_of(make()), Contrast="Natural")
            relief.ColorMap.RGBPoints = [-1e3, 1, 1, 1, 1e3, 1, 1, 1]
            display = simple.Show(relief, self.view)
            support.configure(display, Representation="Surface", Ambient=1, Diffuse=0)
            for place in places:
                simple.ColorBy(display, (place, "hillshade"))
                display.MapScalars = 0
                picture = self.picture()
                self.assertFalse(is_background(picture).any())
                np.testing.assert_allclose(picture, 255 * (0.25 + 0.75 * lambert(EAST, NORTH)),
                                           atol=2)
            simple.Hide(relief, self.view)

    def test_the_representation_draws_every_level(self):
        for make in (overlapping, side_by_side):
            source = source_of(make())
            relief = simple.Hillshade(source, Contrast="Natural")
            relief.ColorMap.RGBPoints = [-1e3, 1, 1, 1, 1e3, 1, 1, 1]
            live = self.show(source, HillshadeContrast="Natural", HillshadeVerticalExaggeration=1,
                             Visibility=0)
            simple.ColorBy(live, None)
            baked = simple.Show(relief, self.view, Visibility=0)
            self.assertEqual((baked.Representation, baked.HillshadeColors), ("Hillshade", "Baked"))
            self.look_down(0.5, 0.5)
            for display, geometry in ((live, "Relief"), (baked, "Flat")):
                support.configure(display, Visibility=1, HillshadeGeometry=geometry)
                np.testing.assert_allclose(self.picture(),
                                           255 * (0.25 + 0.75 * lambert(EAST, NORTH)), atol=2)
                display.Visibility = 0

    def test_cells_under_a_finer_level_are_not_drawn(self):
        amr = overlapping()
        coarse = vtk_to_numpy(box_of(amr, 0, 0).GetCellData().GetArray("z")).reshape(30, 20)
        coarse[10:20, 10:] += 50
        display = self.show(source_of(amr), HillshadeContrast="Natural", HillshadeGeometry="Relief",
                            HillshadeVerticalExaggeration=1, HillshadeCastShadows=1)
        simple.ColorBy(display, None)
        self.look_down(0.5, 0.5)
        np.testing.assert_allclose(self.picture(), 255 * (0.25 + 0.75 * lambert(EAST, NORTH)),
                                   atol=2)

    def test_other_grids_with_ghost_flags_are_drawn(self):
        self.look_down(8.5, 8.5, 0.4)
        cells = block(0, 0, 20, 30, 8)
        cells.BlankCell(599)
        group = vtkMultiBlockDataSet()
        group.SetBlock(0, cells)
        group.SetBlock(1, block(160, 0, 20, 30, 8))
        for data in (cells, group):
            relief = simple.Hillshade(source_of(data), Contrast="Natural")
            relief.ColorMap.RGBPoints = [-1e3, 1, 1, 1, 1e3, 1, 1, 1]
            display = simple.Show(relief, self.view, Representation="Surface", Ambient=1, Diffuse=0)
            simple.ColorBy(display, ("POINTS", "hillshade"))
            display.MapScalars = 0
            np.testing.assert_allclose(self.picture(), 255 * (0.25 + 0.75 * lambert(EAST, NORTH)),
                                       atol=2)
            display.Visibility = 0

    def test_the_gaussian_pulse_covers_what_its_input_does(self):
        pulse = simple.AMRGaussianPulseSource(Dimension=2)
        self.look_down(-2.3, -2.3, 0.025)
        covered = []
        for source, array in ((pulse, ("CELLS", "Gaussian-Pulse")),
                              (simple.Hillshade(pulse), ("POINTS", "hillshade"))):
            display = simple.Show(source, self.view, Representation="Surface")
            simple.ColorBy(display, array)
            display.MapScalars = 0
            covered.append(~is_background(self.picture()))
            display.Visibility = 0
        self.assertTrue(covered[0].any())
        np.testing.assert_array_equal(*covered)

    def test_every_filter_keeps_the_boxes(self):
        for make in (overlapping, side_by_side):
            amr = make()
            source = source_of(amr)
            for apply in (simple.Hillshade, simple.TerrainAttributes, simple.PointCloudLighting,
                          simple.TerrainTextureCoordinates):
                result = apply(source)
                fine = box_of(support.output_of(result), 1, 0)
                self.assertEqual(fine.GetBounds(), box_of(amr, 1, 0).GetBounds())
                self.assertEqual(fine.CheckAttributes(), 0)
                simple.Show(result, self.view).Representation = "Surface"
                self.picture()
            pairs = vtk_to_numpy(fine.GetPointData().GetTCoords())
            self.assertEqual(pairs.shape, (fine.GetNumberOfPoints(), 2))
            self.assertGreater(np.ptp(pairs), 0)
            slopes = box_of(support.output_of(simple.TerrainAttributes(source)), 1, 0)
            np.testing.assert_allclose(vtk_to_numpy(slopes.GetCellData().GetArray("slope")),
                                       np.degrees(np.arctan(np.hypot(EAST, NORTH))), atol=1e-3)
            self.assertEqual(box_of(amr, 1, 0).GetPointData().GetNumberOfArrays(), 0)
            self.assertIsNone(box_of(amr, 1, 0).GetCellData().GetArray("slope"))


support.main()
