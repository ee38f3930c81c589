"""Cells keep their own colours under smooth shading, and blocks of any size join."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import support
from meshes import cell_block
from pictures import ViewCase, is_background
from shapes import add, curvilinear, lambert, lattice, shade_of, source_of, triangles
from support import output_of, point_array

X, Y = (20 * axis for axis in lattice(17, 13))
CLASSES = 2.0 * np.random.default_rng(1).integers(0, 2, (12, 16))
CLASSES[2:5, 2:5] = 0
RED_GREEN_BLUE = [0, 1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1]


def bowl(x, y):
    return ((x - 160) ** 2 + (y - 120) ** 2) / 800


def light_on_bowl():
    """At the middles of the pixels."""
    x, y = (axis + 0.5 for axis in lattice(320, 240))
    return 255 * (0.25 + 0.75 * lambert((x - 160) / 400, (y - 120) / 400))


def classified(data, per_square=1, classes=CLASSES):
    add(data.GetCellData(), "kind", np.repeat(classes.ravel(), per_square))
    return data


def group(*blocks):
    tree = vtkMultiBlockDataSet()
    for index, block in enumerate(blocks):
        tree.SetBlock(index, block)
    return tree


class CellFields(ViewCase):
    def both_displays(self, data, array, colors):
        """Yields with a Live display shown, and then with a Baked one."""
        source = source_of(data)
        self.look_down(0.5, 0.5)
        live = self.show(source, HillshadeContrast="Natural", HillshadeVerticalExaggeration=1)
        simple.ColorBy(live, ("CELLS", array))
        support.configure(live.LookupTable, ColorSpace="RGB", RGBPoints=colors)
        yield live
        live.Visibility = 0
        self.relief = simple.Hillshade(source, Contrast="Natural", ColorArray=["CELLS", array],
                                       ColorMap=live.LookupTable)
        baked = self.show(self.relief)
        self.assertEqual(baked.HillshadeColors, "Baked")
        yield baked
        support.clear_pipeline()

    def test_classes_are_never_blended(self):
        with_heights = curvilinear(X, Y, bowl(X, Y))
        add(with_heights.GetPointData(), "z", bowl(X, Y), active=True)
        kind = np.kron(CLASSES, np.ones((20, 20)))
        wanted = np.stack([kind == 0, kind == 1, kind == 2], -1) * light_on_bowl()[..., None]
        for data in (classified(triangles(X, Y, bowl(X, Y)), 2), classified(with_heights),
                     classified(curvilinear(X, Y, bowl(X, Y)))):
            for _ in self.both_displays(data, "kind", RED_GREEN_BLUE):
                picture = self.picture()
                np.testing.assert_array_equal(picture > 0, wanted > 0)
                inner = np.s_[40:-40, 40:-40]  # slopes are one-sided on the border
                np.testing.assert_allclose(picture[inner], wanted[inner], atol=3)

    def test_the_filter_gives_a_cell_array_beside_the_point_array(self):
        lone = np.zeros(CLASSES.shape)
        lone[5, 5] = 2
        relief = simple.Hillshade(source_of(classified(triangles(X, Y, 0.5 * X), 2, lone)),
                                  Contrast="Natural")
        self.assertEqual((relief.ColorMap.RGBPoints[0], relief.ColorMap.RGBPoints[-4]), (0, 2))
        support.configure(relief.ColorMap, ColorSpace="RGB", RGBPoints=RED_GREEN_BLUE)
        output = output_of(relief)
        self.assertEqual(point_array(output, "hillshade").shape, (X.size, 4))
        kind, lit = np.repeat(lone.ravel(), 2), 0.25 + 0.75 * lambert(0.5, 0)
        np.testing.assert_allclose(
            vtk_to_numpy(output.GetCellData().GetArray("hillshade")),
            255 * np.stack([lit * (kind == 0), 0 * kind, lit * (kind == 2), kind >= 0], -1), atol=2)
        again = simple.Hillshade(simple.Elevation(relief))
        self.assertIsNone(output_of(again).GetCellData().GetArray("hillshade"))

    def test_moved_centres_are_drawn_where_they_are(self):
        relief = simple.Hillshade(source_of(classified(curvilinear(X, Y, bowl(X, Y)))))
        moved = simple.Transform(relief)
        moved.Transform.Translate = [100, 0, 0]
        self.show(moved)
        self.look_down(0.5, 0.5)
        self.assertEqual(np.flatnonzero(~is_background(self.picture())[100])[0], 110)

    def test_edges(self):
        display = self.show(source_of(curvilinear(X, Y, bowl(X, Y))), EdgeColor=[0, 0, 1],
                            LineWidth=3)
        simple.ColorBy(display, None)
        self.look_down(0.5, 0.5)
        for edges in (0, 1):
            display.HillshadeEdges = edges
            blue = np.ptp(self.picture(), axis=-1) > 100
            self.assertEqual(list(blue[50, [100, 110, 120]]), [edges, 0, edges])

    def test_blocks_of_mixed_spacing_have_no_gap_and_no_seam(self):
        blocks = group(cell_block(0, 0, 8, 15, 16, bowl), cell_block(128, 0, 48, 32, 4, bowl),
                       cell_block(128, 128, 24, 14, 8, bowl))
        for display in self.both_displays(blocks, "z", [0, 1, 1, 1, 99, 1, 1, 1]):
            self.look_down(0.5, 0.5)
            picture = self.picture()
            self.assertFalse(is_background(picture).any())
            np.testing.assert_allclose(picture[24:-24, 24:-24, 0], light_on_bowl()[24:-24, 24:-24],
                                       atol=3)
            support.configure(display, HillshadeGeometry="Relief",
                              HillshadeVerticalExaggeration=20)
            for east, north in ((500, 200), (-500, -200)):
                support.configure(self.view, CameraParallelScale=30, CameraViewUp=[0, 0, 1],
                                  CameraFocalPoint=[128, 120, 25],
                                  CameraPosition=[128 + east, 120 + north, 9000])
                self.assertFalse(is_background(self.picture()).any())

    def test_large_blocks_of_mixed_spacing_have_no_gap(self):
        blocks = group(cell_block(0, 0, 8, 15, 16, bowl), cell_block(128, 0, 2100, 2100, 2, bowl))
        for display in self.both_displays(blocks, "z", [0, 1, 1, 1, 99, 1, 1, 1]):
            display.HillshadeGeometry = "Relief" if display.HillshadeColors == "Live" else "Flat"
            self.assertFalse(is_background(self.picture()).any())

    def test_curvilinear_pieces_that_abut_are_shaded_as_one(self):
        x, y = X + 0.001 * Y ** 2, Y + 5 * np.sin(X / 50)
        z = 10 * np.random.default_rng(2).normal(size=X.shape)
        cuts = [np.s_[:6, :9], np.s_[:6, 9:], np.s_[6:, :4], np.s_[6:, 4:]]
        blocks = source_of(group(*(curvilinear(x[cut], y[cut], z[cut]) for cut in cuts)))
        for gradient in ("Central", "Horn"):
            whole = shade_of(curvilinear(x, y, z), Gradient=gradient).reshape(X.shape)
            shaded = output_of(simple.Hillshade(blocks, Contrast="Natural", GenerateShade=1,
                                                Gradient=gradient))
            for index, cut in enumerate(cuts):
                np.testing.assert_allclose(point_array(shaded.GetBlock(index), "shade"),
                                           whole[cut].ravel(), atol=1e-5)


support.main()
