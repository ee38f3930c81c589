"""The first look of fields that are not heights."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from series import series_of, wave
import shapes
from shapes import add_text, colors_of, hills, image, source_of

GROUND = hills(80, 60)
CUBE = np.stack([hills(80, 60, seed) for seed in range(3)])


def color_at(color_map, value):
    color = [0, 0, 0]
    color_map.GetClientSideObject().GetColor(value, color)
    return np.array(color)


def hue_error(layer, time=None):
    """The furthest that a shaded colour, scaled back to its brightness, is from the legend's."""
    shaded = colors_of(layer, time)[:, :3]
    layer.Style = "Off"
    legend = colors_of(layer, time)[:, :3]
    brightness = shaded.max(1, keepdims=True) / legend.max(1, keepdims=True)
    return np.abs(shaded / brightness - legend).max(), brightness


class Fields(ViewCase):
    def test_shading_keeps_hue_and_saturation(self):
        for source, preset in ((series_of(wave("vtkImageData")), "Cool to Warm"),
                               (source_of(image(CUBE)), None), (source_of(image(CUBE + 99)), None)):
            layer = simple.HillshadeLayer(source)
            if preset:
                layer.ColorMap.ApplyPreset(preset, True)
            self.assertEqual(self.show(source).HillshadeStyle, layer.Style)
            error, brightness = hue_error(layer, 1)
            self.assertLessEqual(error, 3)
            self.assertLess(brightness.min(), 0.6)
            self.assertGreater(brightness.max(), 1.1)
            layer.Style = "Grdimage"
            self.assertGreater(hue_error(layer, 1)[0], 30)

    def expect_diverging(self, color_map):
        self.assertEqual(color_map.RGBPoints[0], -color_map.RGBPoints[-4])
        for _ in range(2):
            low, zero, high = (color_at(color_map, value) for value in (-1e9, 0, 1e9))
            self.assertLess(np.ptp(zero), 0.03)
            self.assertEqual((low.argmax(), high.argmax()), (2, 0))
            color_map.RescaleTransferFunction(-1, 30)

    def test_signed_fields_are_neutral_at_zero(self):
        values = GROUND + 0.3 * GROUND.max()
        self.expect_diverging(simple.HillshadeLayer(source_of(image(CUBE + 1))).ColorMap)
        anomaly = add_text(image(values, name="gravity"), "gravity_units", "mGal")
        self.expect_diverging(simple.Hillshade(source_of(anomaly)).ColorMap)
        data = image(GROUND + 99)
        shapes.add(data.GetPointData(), "change", values)
        display = self.show(source_of(data))
        simple.ColorBy(display, ("POINTS", "change"))
        self.expect_diverging(display.LookupTable)


class Attributes(ViewCase):
    def test_each_has_its_own_map(self):
        attributes = simple.TerrainAttributes(source_of(image(GROUND)))
        display = simple.Show(attributes, self.view)
        self.assertEqual(display.Representation, "Hillshade")
        self.assertEqual(display.ColorArrayName[1], "slope")

        def stops(name):
            simple.ColorBy(display, ("POINTS", name))
            return np.reshape(display.LookupTable.RGBPoints, (-1, 4))
        slope = np.reshape(display.LookupTable.RGBPoints, (-1, 4))
        self.assertEqual(slope[0, 0], 0)
        self.assertTrue((np.diff(slope[:, 1:] @ [0.3, 0.6, 0.1]) < 0).all())
        aspect = stops("aspect")
        np.testing.assert_array_equal(aspect[-1] - aspect[0], [360, 0, 0, 0])
        for name in ("sky_view", "openness"):
            greys = stops(name)
            self.assertEqual(np.ptp(greys[:, 1:], axis=1).max(), 0)
            values = support.point_array(support.output_of(attributes), name)
            np.testing.assert_allclose(greys[[0, -1], 0], np.percentile(values, [1, 99]), rtol=0.01)

    def test_the_first_one_that_is_on_is_shaded_by_the_same_heights(self):
        data = image(0 * GROUND, name="mask")
        shapes.add(data.GetPointData(), "bed", GROUND)
        attributes = simple.TerrainAttributes(source_of(data), Elevation="bed", Slope=0)
        display = simple.Show(attributes, self.view)
        self.assertEqual((display.ColorArrayName[1], display.HillshadeElevation[1]),
                         ("sky_view", "bed"))


support.main()
