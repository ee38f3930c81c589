"""A fit is made again when what it describes is replaced, unless the user has set it."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from shapes import add, hills, image, lattice, source_of

GROUND = hills(80, 60)
X, Y = lattice(80, 60)


def mask_and_topography():
    data = image((GROUND > 0) * 1.0, (1e4, 1e4), name="mask")
    add(data.GetPointData(), "topography", 1e4 * GROUND)
    return source_of(data)


class Refits(ViewCase):
    def test_a_drape_is_swapped(self):
        def drape(factor):
            return source_of(image(factor * X, name="rain"))
        relief = simple.Hillshade(source_of(image(GROUND)), Drape=drape(1))
        display = self.show(relief)
        for factor in (1e4, 1e-3):
            relief.Drape = drape(factor)
            simple.Render(self.view)
            self.assertAlmostEqual(relief.ColorMap.RGBPoints[-4], 79 * factor)
            self.assertEqual(display.LookupTable, relief.ColorMap)
        relief.ColorMap.RescaleTransferFunction(0, 7)
        relief.Drape = drape(50)
        simple.Render(self.view)
        self.assertEqual(relief.ColorMap.RGBPoints[-4], 7)

    def test_a_drape_is_edited_upstream(self):
        rain = simple.Calculator(source_of(image(X, name="x")), ResultArrayName="rain",
                                 Function="x")
        relief = simple.Hillshade(source_of(image(GROUND)), Drape=rain)
        self.show(relief)
        for factor in (1e4, 1e-3):
            rain.Function = f"x * {factor}"
            simple.Render(self.view)
            self.assertAlmostEqual(relief.ColorMap.RGBPoints[-4], 79 * factor)

    def test_a_live_drape_becomes_categorical(self):
        classes = image(2.0 * ((X[:10, :12] + Y[:10, :12]) % 2), (8, 8), name="cover")
        display = self.show(source_of(image(GROUND)), HillshadeDrape=source_of(classes),
                            HillshadeStyle="Off")
        self.look_down(5, 5, 0.2)
        self.picture()
        support.configure(display.LookupTable, InterpretValuesAsCategories=1,
                          Annotations=["0", "a", "1", "b", "2", "c"],
                          IndexedColors=[1, 0, 0, 0, 1, 0, 0, 0, 1])
        picture = self.picture()
        self.assertEqual(picture[..., 1].max(), 0)  # neither class 1 nor the yellow of no class
        self.assertAlmostEqual((picture[..., 0] > 128).mean(), 0.5, delta=0.1)

    def test_the_exaggeration_follows_the_heights(self):
        display = self.show(mask_and_topography())
        self.assertGreater(display.HillshadeVerticalExaggeration, 1e4)
        display.HillshadeElevation = ["POINTS", "topography"]
        self.assertEqual(display.HillshadeVerticalExaggeration, 1)
        display.HillshadeVerticalExaggeration = 3
        display.HillshadeElevation = ["POINTS", "mask"]
        self.assertEqual(display.HillshadeVerticalExaggeration, 3)

    def test_an_inherited_exaggeration_follows_them_too(self):
        source = mask_and_topography()
        self.show(source)
        relief = simple.Hillshade(source)
        display = self.show(relief)
        relief.Elevation = ["POINTS", "topography"]
        simple.Render(self.view)
        self.assertEqual(relief.VerticalExaggeration, 1)
        self.assertEqual(display.HillshadeVerticalExaggeration, 1)

    def test_heights_that_keep_their_name(self):
        heights = simple.Calculator(mask_and_topography(), Function="mask")
        display = self.show(heights)
        heights.Function = "topography"
        simple.Render(self.view)
        self.assertEqual(display.HillshadeVerticalExaggeration, 1)
        np.testing.assert_allclose(display.LookupTable.RGBPoints[-4], 1e4 * GROUND.max(), rtol=1e-5)


support.main()
