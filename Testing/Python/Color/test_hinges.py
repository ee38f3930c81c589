"""The coast stays at 0 however a land and sea map is rescaled."""
import numpy as np
from paraview import simple, smstate
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

import support
from pictures import ViewCase
from shapes import add_text, colors_of, image, source_of

LAND_AND_SEA = "Hillshade Land and Sea"
HEIGHTS = [-900, -0.01, 0, 0.01, 4000]


def color_at(colors, value):
    rgb = [0.0] * 3
    colors.GetClientSideObject().GetColor(value, rgb)
    return np.round(255 * np.array(rgb))


def is_blue(colors, *values):
    return [color_at(colors, value).argmax() == 2 for value in values]


class Hinges(ViewCase):
    def relief(self):
        writer = vtkXMLImageDataWriter()
        writer.SetFileName(str(self.folder / "z.vti"))
        writer.SetInputData(image([HEIGHTS] * 2))
        writer.SetDataModeToBinary()
        writer.Write()
        return simple.Hillshade(simple.XMLImageDataReader(FileName=[writer.GetFileName()]),
                                Style="Off")

    def expect_coast(self, colors, low, high):
        np.testing.assert_allclose([colors.RGBPoints[0], colors.RGBPoints[-4]], [low, high])
        self.assertEqual(is_blue(colors, low, -0.01, 0, 0.01), [True, True, False, False])

    def test_any_series_of_ranges(self):
        relief = self.relief()
        colors = relief.ColorMap
        halfway = color_at(colors, -450), color_at(colors, 2000)
        for low, high in 10**np.random.default_rng(2).uniform(0, 5, (20, 2)) * [-1, 1]:
            colors.RescaleTransferFunction(low, high)
            self.expect_coast(colors, low, high)
            np.testing.assert_allclose([color_at(colors, low / 2), color_at(colors, high / 2)],
                                       halfway, atol=1)
        self.assertEqual(list(colors_of(relief)[1:4, :3].argmax(1)), [2, 1, 1])

    def test_rescaling_to_the_data(self):
        display = simple.Show(self.relief(), self.view)
        display.LookupTable.RescaleTransferFunction(-5000, 10)
        display.RescaleTransferFunctionToDataRange(False, True)
        self.expect_coast(display.LookupTable, -900, 4000)

    def test_the_preset_on_any_map(self):
        colors = simple.GetColorTransferFunction("other")
        colors.Discretize = 0
        colors.ApplyPreset(LAND_AND_SEA, True)  # over 0 to 1, where there is no sea
        colors.RescaleTransferFunction(-100, 3000)
        self.expect_coast(colors, -100, 3000)
        colors.ApplyPreset("Hillshade Grey", True)
        colors.ApplyPreset(LAND_AND_SEA, True)
        self.expect_coast(colors, -100, 3000)
        colors.ApplyPreset(LAND_AND_SEA, False)
        self.expect_coast(colors, -8000, 6000)

    def test_a_range_on_one_side_takes_that_side_and_can_come_back(self):
        colors = self.relief().ColorMap
        colors.RescaleTransferFunction(100, 3000)
        self.assertEqual(is_blue(colors, 50, 100, 500), [False] * 3)
        colors.RescaleTransferFunction(-3000, 0)
        self.assertEqual(is_blue(colors, -3000, -1, 0), [True] * 3)
        colors.RescaleTransferFunction(-7, 20)
        self.expect_coast(colors, -7, 20)

    def test_a_sea_stored_as_0_stays_sea(self):
        data = add_text(image([[0., 0, 0, 1, 800]] * 2), "AXIS_UNITS", "m")
        colors = simple.Hillshade(source_of(data)).ColorMap
        for low, high in ((0, 800), (0, 50), (-500, 3000), (10, 20), (0, 100)):
            colors.RescaleTransferFunction(low, high)
            self.assertEqual(is_blue(colors, 0, 0.1), [low <= 0, False], (low, high))

    def test_inverting_and_depths(self):
        colors = self.relief().ColorMap
        colors.InvertTransferFunction()
        self.assertEqual(is_blue(colors, -0.01, 0.01), [False, True])
        colors.RescaleTransferFunction(-10, 9000)
        self.assertEqual(is_blue(colors, -0.01, 0.01), [False, True])

    def test_edits_stay(self):
        colors = self.relief().ColorMap
        points = list(colors.RGBPoints)
        points[-3:] = [1, 0, 0]
        colors.RGBPoints = points
        colors.RescaleTransferFunction(-50, 60)
        self.expect_coast(colors, -50, 60)
        np.testing.assert_array_equal(color_at(colors, 60), [255, 0, 0])
        flooded = np.reshape(colors.RGBPoints, (-1, 4))
        flooded[4:6, 0] += 2
        colors.RGBPoints = flooded.ravel().tolist()
        self.assertEqual(is_blue(colors, 1.9, 2.1), [True, False])

    def test_other_maps_rescale_in_proportion(self):
        colors = self.relief().ColorMap
        for preset in ("Hillshade Land", "Cool to Warm"):
            colors.ApplyPreset(LAND_AND_SEA, True)
            colors.RescaleTransferFunction(1, 2)
            colors.ApplyPreset(preset, True)
            middle = color_at(colors, 1.5)
            for low, high in ((-1, 1), (-1, 3)):
                colors.RescaleTransferFunction(low, high)
                np.testing.assert_allclose(color_at(colors, (low + high) / 2), middle, atol=1)

    def test_imported_tables(self):
        colors = self.relief().ColorMap
        for text in ("# HARD_HINGE\n# RANGE = -80/60\n-1 navy 0 0/99/200\n0 green 1 white\n",
                     "-80 navy 0 0/99/200\n0 green 60 white\n"):
            (self.folder / "table.cpt").write_text(text)
            colors.ColorTableFile = str(self.folder / "table.cpt")
            colors.RescaleTransferFunction(-5, 700)
            self.expect_coast(colors, -5, 700)
        (self.folder / "table.cpt").write_text("# SOFT_HINGE\n-1 blue 0 white\n0 white 1 red\n")
        colors.ColorTableFile = str(self.folder / "table.cpt")
        colors.RescaleTransferFunction(-5, 700)
        np.testing.assert_array_equal(color_at(colors, 0), 255)

    def test_after_loading_state(self):
        for low in (-300, 200):
            relief = self.relief()
            simple.Show(relief, self.view)
            relief.ColorMap.RescaleTransferFunction(low, 700)
            path = self.folder / "state.pvsm"
            simple.SaveState(str(path))
            script = smstate.get_state()
            unannotated = self.folder / "plain.pvsm"
            unannotated.write_text(path.read_text().replace("Hillshade.Hinged", "other"))
            loads = [lambda: simple.LoadState(str(path)), lambda: exec(script, {})]
            for load in loads + [lambda: simple.LoadState(str(unannotated))] * (low < 0):
                support.clear_pipeline()
                load()
                colors = simple.GetColorTransferFunction("z")
                colors.RescaleTransferFunction(-4000, 100)
                self.expect_coast(colors, -4000, 100)
            support.clear_pipeline()
            self.view = self.new_view()


support.main()
