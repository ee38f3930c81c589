"""Layers of cubes, as images and in the representation."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
import shapes
from shapes import add_text, colors_of, image, rectilinear, shade_of, source_of
from streams import CUBE, requests, streamed
from support import output_of, point_array

NATURAL = {"Style": "Lambert", "Contrast": "Natural", "GenerateShade": 1}


class Images(support.Case):
    def test_a_layer_has_the_colours_of_the_filter(self):
        layer = simple.HillshadeLayer(source_of(image(CUBE)), Layer=5, Contrast="Natural")
        relief = simple.Hillshade(source_of(image(CUBE[5])), Style="Brightness",
                                  ColorMap=layer.ColorMap)
        np.testing.assert_array_equal(colors_of(layer), colors_of(relief))
        np.testing.assert_array_equal(point_array(output_of(layer), "z"), CUBE[5].ravel())

    def test_sections_are_shaded_in_index_space(self):
        source = source_of(image(CUBE, (30, 50, 0.1)))
        for axis, section, bounds in (("Y", CUBE[:, 7], (0, 11970, 350, 350, 0, 1.1)),
                                      ("X", CUBE[:, :, 7], (210, 210, 0, 14950, 0, 1.1))):
            output = output_of(simple.HillshadeLayer(source, Axis=axis, Layer=7, **NATURAL))
            np.testing.assert_allclose(output.GetBounds(), bounds)
            np.testing.assert_allclose(point_array(output, "shade"),
                                       shade_of(image(section), Coordinates="Cartesian"), atol=1e-6)

    def test_the_budget_thins_the_pixels_but_not_the_slopes(self):
        layer = simple.HillshadeLayer(source_of(image(CUBE)), Layer=2, MaxPixels=7500, **NATURAL)
        output = output_of(layer)
        self.assertEqual(output.GetDimensions(), (100, 75, 1))
        np.testing.assert_allclose(output.GetBounds()[:4], (0, 399, 0, 299))
        full = shade_of(image(CUBE[2])).reshape(300, 400)
        rows, columns = np.linspace(0, 299, 75), np.linspace(0, 399, 100)
        nearest = np.ix_(np.floor(rows + 0.5).astype(int), np.floor(columns + 0.5).astype(int))
        np.testing.assert_allclose(point_array(output, "shade"), full[nearest].ravel(), atol=1e-6)
        layer.Region = [50, 120, 200, 1000]
        np.testing.assert_allclose(point_array(output_of(layer), "shade"),
                                   full[200:, 50:121].ravel(), atol=1e-6)

    def test_row_0_is_south_and_the_coordinate_has_its_unit(self):
        data = rectilinear(CUBE[:3, ::-1, ::-1], range(399, -1, -1), range(299, -1, -1), [0, 5, 35])
        add_text(add_text(data, "AXIS_NAMES", "x", "y", "depth"), "AXIS_UNITS", "m", "m", "km")
        layer = simple.HillshadeLayer(source_of(data), Layer=2)
        np.testing.assert_array_equal(point_array(output_of(layer), "z"), CUBE[2].ravel())
        self.assertEqual(layer.LayerCoordinate, "depth = 35 km")

    def test_missing_data_is_transparent(self):
        layer = simple.HillshadeLayer(source_of(image(np.where(CUBE > 5, 99999, CUBE))),
                                      NoDataValue=[99999])
        np.testing.assert_array_equal(colors_of(layer)[:, 3] == 0, CUBE[0].ravel() > 5)
        self.assertLessEqual(layer.ColorMap.RGBPoints[-4], 5)

    def test_fit_to_the_cube_or_to_each_layer(self):
        layer = simple.HillshadeLayer(source_of(image(CUBE)))

        def fit(index):
            layer.Layer = index
            colors = colors_of(layer)
            return layer.InUse, layer.ColorMap.RGBPoints[0], layer.ColorMap.RGBPoints[-4], colors
        self.assertEqual(fit(0)[:3], fit(10)[:3])
        layer.Fit = "Layer"
        self.assertNotEqual(fit(0)[0], fit(10)[0])
        _, low, high, colors = fit(4)
        np.testing.assert_allclose((low, high), (CUBE[4].min(), CUBE[4].max()))
        relief = simple.Hillshade(source_of(image(CUBE[4])), Style="Brightness",
                                  Contrast="Stretched", ColorMap=layer.ColorMap)
        np.testing.assert_allclose(colors, colors_of(relief), atol=2)

    def test_only_the_layer_on_show_is_requested(self):
        layer = simple.HillshadeLayer(streamed())
        layer.UpdatePipeline(0)
        self.assertEqual({extent[5] - extent[4] for extent in requests}, {0})
        self.assertLessEqual(len(requests), 11)
        requests.clear()
        layer.Layer = 6
        np.testing.assert_array_equal(point_array(output_of(layer, 2), "z"), CUBE[8].ravel())
        self.assertEqual(requests, [(0, 399, 0, 299, 6, 6)])

    def test_a_grid_that_changes_with_time_keeps_its_contrast(self):
        layer = simple.HillshadeLayer(streamed(1))
        choices = set()
        for time in range(3):
            np.testing.assert_array_equal(point_array(output_of(layer, time), "z"),
                                          CUBE[time].ravel())
            choices.add(layer.InUse)
        self.assertEqual(len(choices), 1)

    def test_errors(self):
        source = source_of(image(CUBE))
        tilted = image(CUBE[0])
        tilted.SetDirectionMatrix(1, 0, 0, 0, 0.8, -0.6, 0, 0.6, 0.8)
        for layer, words in ((simple.HillshadeLayer(source, Layer=12), "0 to 11"),
                             (simple.HillshadeLayer(source, Layer=-1, Axis="X"), "0 to 399"),
                             (simple.HillshadeLayer(source, Region=[1, 2]), "four"),
                             (simple.HillshadeLayer(source, Region=[-9, -5, 0, 9]), "no node"),
                             (simple.HillshadeLayer(source_of(tilted)), "needs a grid")):
            with self.assertReports(words):
                self.assertEqual(output_of(layer).GetNumberOfPoints(), 0)


class Display(ViewCase):
    def test_a_layer_has_the_same_colours_either_way(self):
        source = source_of(image(CUBE))
        display = self.show(source)
        layer = simple.HillshadeLayer(source)
        self.look_down(20, 30)
        for fit, index in (("Cube", 0), ("Cube", 9), ("Layer", 3)):
            support.configure(display, HillshadeLayer=index, HillshadeFit=fit)
            support.configure(layer, Layer=index, Fit=fit)
            picture = self.picture()
            wanted = colors_of(layer).reshape(300, 400, 4)[30:270, 20:340, :3]
            np.testing.assert_allclose(picture, wanted, atol=2 if fit == "Layer" else 1)
        self.assertEqual(display.HillshadeLayerCoordinate, "z = 3")

    def test_layers_and_times_are_read_one_by_one(self):
        source = streamed()
        display = self.show(source, HillshadeStyle="Off")
        self.look_down(20, 30)
        self.picture()
        requests.clear()
        display.HillshadeLayer, self.view.ViewTime = 4, 2
        picture = self.picture()
        self.assertEqual(requests[0], (0, 399, 0, 299, 4, 4))
        relief = simple.Hillshade(source_of(image(CUBE[6])), Style="Off",
                                  ColorMap=display.LookupTable)
        np.testing.assert_allclose(picture,
                                   colors_of(relief).reshape(300, 400, 4)[30:270, 20:340, :3],
                                   atol=1)
        display.Representation = "Outline"
        simple.Render(self.view)
        self.assertEqual(source.GetDataInformation().GetExtent(), (0, 399, 0, 299, 0, 9))

    def test_colouring_a_layer_by_another_array(self):
        data = image(CUBE)
        shapes.add(data.GetPointData(), "heat", -CUBE)
        layer = simple.HillshadeLayer(source_of(data), ColorArray="heat", Layer=2)
        display = self.show(layer)
        self.assertEqual((display.HillshadeColors, display.ColorArrayName[1]), ("Baked", "heat"))
        self.assertEqual(display.LookupTable, layer.ColorMap)
        np.testing.assert_array_equal(point_array(output_of(layer), "heat"), -CUBE[2].ravel())

    def test_the_legend_follows_each_fitted_layer(self):
        layer = simple.HillshadeLayer(source_of(image(CUBE)), Fit="Layer")
        display = self.show(layer)
        for index in range(4):
            layer.Layer = index
            simple.Render(self.view)
            self.assertAlmostEqual(display.LookupTable.RGBPoints[0], CUBE[index].min(), 4)

    def test_a_grid_that_changes_with_time_can_be_shaded_as_a_mesh(self):
        display = self.show(streamed(1), HillshadeStyle="Lambert", HillshadeHeightFrom="Points")
        simple.ColorBy(display, None)
        self.look_down(20, 30)
        np.testing.assert_allclose(self.picture(), 255 * (0.25 + 0.75 * 0.7071), atol=1)

    def test_a_film_of_the_layers(self):
        layer = simple.HillshadeLayer(source_of(image(CUBE)))
        self.show(layer)
        self.look_down(20, 30)
        track = simple.GetAnimationTrack("Layer", proxy=layer)
        track.KeyFrames = [
            simple.CompositeKeyFrame(KeyTime=time, KeyValues=[2 * time]) for time in (0, 1)
        ]
        support.configure(simple.GetAnimationScene(), PlayMode="Sequence", NumberOfFrames=3,
                          StartTime=0, EndTime=1)
        simple.SaveAnimation(str(self.folder / "film.png"), self.view, FrameWindow=[0, 2])
        self.assertEqual(len({frame.read_bytes() for frame in self.folder.glob("film.*.png")}), 3)

    def test_a_layer_out_of_range(self):
        self.show(source_of(image(CUBE)), HillshadeLayer=40)
        with self.assertReports("0 to 11"):
            simple.Render(self.view)


support.main()
