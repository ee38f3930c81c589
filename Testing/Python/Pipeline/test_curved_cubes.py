"""Layers of cubes on curvilinear grids."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase, is_background
from shapes import (add, add_text, colors_of, curvilinear, hills, lattice, rectilinear, shade_of,
                    source_of)
from support import output_of, point_array

I, J = lattice(60, 40)
X, Y = I + 0.2 * J, J + 3 * np.sin(I / 20)
DEPTHS = np.array([-90., -40, -10, 0])
CUBE = np.stack([hills(60, 40, seed) + 20 + seed for seed in range(4)])
NATURAL = {"Style": "Lambert", "Contrast": "Natural", "GenerateShade": 1}


def surface(values, z=0, on_cells=False):
    data = curvilinear(X, Y, z)
    add(data.GetCellData() if on_cells else data.GetPointData(), "heat", values, active=True)
    return data


def cube(values=CUBE, z=DEPTHS[:, None, None], on_cells=False):
    data = surface(values, z, on_cells)
    data.SetDimensions(60, 40, 4)
    add_text(add_text(data, "AXIS_NAMES", "x", "y", "level"), "AXIS_UNITS", "m", "m", "m")
    return source_of(data)


class Layers(support.Case):
    def test_a_layer_is_shaded_as_it_would_be_alone(self):
        for values, on_cells in ((CUBE, False), (CUBE[1:, 1:, 1:], True)):
            layer = simple.HillshadeLayer(cube(values, on_cells=on_cells), **NATURAL)
            for index in (2, 0):
                layer.Layer = index
                output = output_of(layer)
                np.testing.assert_array_equal(point_array(output, "heat"), values[index].ravel())
                np.testing.assert_allclose(point_array(output, "shade"),
                                           shade_of(surface(values[index], 0, on_cells)), atol=1e-5)
                self.assertEqual(output.GetBounds()[4:], (-65, -65) if on_cells else (-90, -90))
            np.testing.assert_allclose(layer.ColorMap.RGBPoints[-4], values.max())

    def test_layers_that_follow_the_sea_floor_keep_their_shape(self):
        z = DEPTHS[:, None, None] * (1 + I / 100)
        layer = simple.HillshadeLayer(cube(z=z), Layer=1)
        np.testing.assert_allclose(output_of(layer).GetBounds()[4:], (z[1].min(), z[1].max()))
        self.assertEqual(layer.LayerCoordinate, "k = 1")

    def test_a_section_is_laid_flat(self):
        layer = simple.HillshadeLayer(cube(), Axis="Y", Layer=7, **NATURAL)
        straight = simple.HillshadeLayer(source_of(rectilinear(CUBE, I[0], J[:, 0], DEPTHS)),
                                         Axis="Y", Layer=7, **NATURAL)
        output = output_of(layer)
        np.testing.assert_array_equal(point_array(output, "heat"), CUBE[:, 7].ravel())
        np.testing.assert_allclose(point_array(output, "shade")[:60],
                                   point_array(output_of(straight), "shade")[:60], atol=1e-5)
        np.testing.assert_allclose(output.GetBounds(), (1.4, 60.4, 8.5, 8.5, -90, 0), atol=0.01)


class Display(ViewCase):
    def test_scrubbing(self):
        source = cube()
        display = self.show(source)
        layer = simple.HillshadeLayer(source)
        self.look_down(0, 0, 0.25)
        words = set()
        for index in (3, 1):
            display.HillshadeLayer = layer.Layer = index
            picture = self.picture()
            words.add(display.HillshadeInUse)
            self.assertGreater((~is_background(picture)).mean(), 0.4)
            at_nodes = picture[np.rint(4 * Y).astype(int), np.rint(4 * X).astype(int)]
            wanted = colors_of(layer).reshape(40, 60, 4)[..., :3]
            self.assertLess(np.abs(at_nodes - wanted)[1:-1, 1:-1].mean(), 4)
        self.assertEqual((len(words), display.HillshadeLayerCoordinate), (1, "level = -40 m"))

    def test_the_layer_source_keeps_each_cell_its_own_color(self):
        classes = np.random.default_rng(1).integers(0, 2, (3, 39, 59)) * 1.
        layer = simple.HillshadeLayer(cube(classes, on_cells=True), Style="Off", Layer=1)
        self.show(layer)
        self.look_down(15, 8, 0.1)
        self.assertEqual(len(np.unique(self.picture().reshape(-1, 3), axis=0)), 2)

    def test_a_selection_is_on_the_layer_on_show(self):
        source = cube(CUBE + 100 * np.arange(4)[:, None, None])
        self.show(source, HillshadeLayer=2)
        simple.ResetCamera(self.view)
        simple.Render(self.view)
        simple.SelectSurfacePoints(Rectangle=[150, 110, 170, 130], View=self.view)
        picked = point_array(output_of(simple.ExtractSelection(source)), "heat")
        self.assertGreater(len(picked), 0)
        np.testing.assert_allclose(picked, 222, atol=30)


support.main()
