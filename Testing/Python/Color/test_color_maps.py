"""How colour maps are chosen, kept, saved and traced."""
import numpy as np
from paraview import simple, smstate, smtrace
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

import support
from pictures import ViewCase
from shapes import add, add_text, colors_of, hills, image, source_of

HILLS = 10 * hills(40, 30).astype(float) + 500


def span(color_map):
    return color_map.RGBPoints[0], color_map.RGBPoints[-4]


class Choice(ViewCase):
    def test_without_a_view_the_colours_are_terrain_over_the_range(self):
        relief = simple.Hillshade(source_of(image(HILLS)), Style="Off")
        self.assertEqual(relief.ColorMap, simple.GetColorTransferFunction("z"))
        np.testing.assert_allclose(span(relief.ColorMap), (HILLS.min(), HILLS.max()))
        colors = colors_of(relief)
        self.assertEqual(colors[HILLS.argmin(), :3].argmax(), 1, "lowlands are green")
        np.testing.assert_allclose(colors[HILLS.argmax()], 255, atol=1)

    def test_seas_are_blue_from_the_coast_down(self):
        def is_blue(z, **properties):
            support.clear_pipeline()
            data = add_text(image([z]), "AXIS_UNITS", "m")
            return list(
                colors_of(simple.Hillshade(source_of(data), Style="Off", **properties))
                [:, :3].argmax(1) == 2)
        self.assertEqual(is_blue([-9000, -0.01, 0.01, 1000]), [True, True, False, False])
        self.assertEqual(is_blue([9000, 0.01, -0.01, -1000], PositiveDown=1),
                         [True, True, False, False])
        self.assertEqual(is_blue([-900., -1]), [True, True])
        self.assertEqual(is_blue([-3., 0, 0, 0, 1, 800]), [True] * 4 + [False] * 2)

    def test_missing_data_is_left_out_of_the_range(self):
        z = HILLS.copy()
        z[0, 0] = -9999
        relief = simple.Hillshade(source_of(image(z)))
        relief.NoDataValue = [-9999]
        simple.Show(relief, self.view)
        np.testing.assert_allclose(span(relief.ColorMap), (z.ravel()[1:].min(), z.max()))

    def test_a_map_that_paraview_made_by_itself_is_untouched(self):
        source = source_of(image(HILLS))
        stock = list(simple.Show(source, self.view).LookupTable.RGBPoints)
        self.assertNotEqual(list(simple.Hillshade(source).ColorMap.RGBPoints), stock)

    def test_the_users_map_is_left_alone(self):
        for edit in (lambda colors: colors.ApplyPreset("Hillshade Grey", True),
                     lambda colors: colors.RescaleTransferFunction(0, 700)):
            colors = simple.GetColorTransferFunction("z")
            edit(colors)
            points = list(colors.RGBPoints)
            simple.Show(simple.Hillshade(source_of(image(HILLS))), self.view)
            self.assertEqual(list(colors.RGBPoints), points)
            support.clear_pipeline()

    def test_edits_bake_again_and_are_kept(self):
        relief = simple.Hillshade(source_of(image(HILLS)), Style="Off")
        colors_of(relief)
        relief.ColorMap.RGBPoints = [0, 1, 0, 0, 1000, 1, 0, 0]
        relief.NoDataValue = [1]
        self.assertTrue((colors_of(relief) == [255, 0, 0, 255]).all())

    def test_the_colours_are_those_of_the_map(self):
        z = np.geomspace(0.1, 1e4, 999)[None]
        colors = simple.GetColorTransferFunction("z")
        colors.ApplyPreset("Turbo", True)
        colors.RescaleTransferFunction(1, 1000)
        colors.UseBelowRangeColor = colors.UseAboveRangeColor = 1
        colors.AboveRangeColor = [1, 0, 1]
        relief = simple.Hillshade(source_of(image(z)), Style="Off")
        for settings in ({
                "Discretize": 0
        }, {
                "UseLogScale": 1
        }, {
                "Discretize": 1,
                "NumberOfTableValues": 7
        }):
            support.configure(colors, **settings)
            wanted = np.zeros((z.size, 3))
            for value, rgb in zip(z[0], wanted):
                colors.GetClientSideObject().GetColor(value, rgb)
            np.testing.assert_allclose(colors_of(relief)[:, :3], 255 * wanted, atol=2)

    def test_a_second_dem_does_not_recolour_the_first(self):
        first = simple.Hillshade(source_of(image(HILLS)))
        simple.Show(first, self.view)
        before = colors_of(first)
        second = simple.Hillshade(source_of(image(HILLS * 5)))
        display = simple.Show(second, self.view)
        live = simple.Show(source_of(image(HILLS / 7)), self.view, Representation="Hillshade")
        np.testing.assert_array_equal(colors_of(first), before)
        self.assertEqual(display.LookupTable, second.ColorMap)
        np.testing.assert_allclose(span(second.ColorMap), (5 * HILLS.min(), 5 * HILLS.max()))
        np.testing.assert_allclose(span(live.LookupTable), (HILLS.min() / 7, HILLS.max() / 7))

    def test_the_map_is_fitted_again_when_the_data_outgrows_it(self):
        for shading in ("no view", "Baked", "Live"):
            scaled = simple.Calculator(source_of(image(HILLS)), Function="z", ResultArrayName="h")
            shown = scaled if shading == "Live" else simple.Hillshade(scaled)
            colors = shown.ColorMap if shading == "no view" else self.show(shown).LookupTable
            update = shown.UpdatePipeline if shading == "no view" else self.picture
            self.look_down()
            before = update()
            for function, factor in (("z + 1", 1), ("9 * z", 9)):
                scaled.Function = function
                after = update()
                np.testing.assert_allclose(span(colors),
                                           (factor * HILLS.min(), factor * HILLS.max()))
            if shading != "no view":
                self.assertLess(after[5:25, 5:35].mean(), before[5:25, 5:35].mean(),
                                "steeper, not white")
            support.clear_pipeline()

    def test_a_live_display_follows_a_new_variable(self):
        scaled = simple.Calculator(source_of(image(HILLS)), Function="z", ResultArrayName="h")
        display = self.show(scaled)
        self.picture()
        support.configure(scaled, Function="z / 1000", ResultArrayName="km")
        self.picture()
        self.assertEqual(display.ColorArrayName[1], "km")
        self.assertGreater(display.HillshadeVerticalExaggeration, 10)
        np.testing.assert_allclose(span(display.LookupTable),
                                   (HILLS.min() / 1000, HILLS.max() / 1000))

    def test_a_fault_mended_upstream_leaves_a_finished_picture(self):
        subset = simple.ExtractSubset(source_of(image(np.stack([HILLS, HILLS]))))
        relief = simple.Hillshade(subset)
        with self.assertReports("3-D volume"):
            display = simple.Show(relief, self.view)
            self.picture()
        subset.VOI[5] = 0
        self.picture()
        self.assertEqual((display.HillshadeColors, display.ColorArrayName[1]), ("Baked", "z"))
        np.testing.assert_allclose(span(display.LookupTable), (HILLS.min(), HILLS.max()))

    def test_the_legend_follows_the_filter(self):
        data = image(HILLS)
        add(data.GetPointData(), "heat", HILLS - 400)
        relief = simple.Hillshade(source_of(data))
        display = simple.Show(relief, self.view)
        self.assertEqual((display.Representation, display.HillshadeColors), ("Hillshade", "Baked"))
        self.assertEqual(display.ColorArrayName[1], "z")
        relief.ColorArray = "heat"
        self.assertEqual((display.ColorArrayName[1], display.HillshadeColors), ("heat", "Baked"))
        self.assertEqual(display.LookupTable, simple.GetColorTransferFunction("heat"))
        simple.ColorBy(display, ("POINTS", "z"))
        self.assertEqual(display.HillshadeColors, "Live")
        display.HillshadeColors = "Baked"
        self.assertEqual(display.ColorArrayName[1], "heat")


class RoundTrips(ViewCase):
    def build(self):
        """A baked map beside a live one that has its own colour map."""
        readers = []
        for index, scale in enumerate((1, 0.01)):
            writer = vtkXMLImageDataWriter()
            writer.SetFileName(str(self.folder / f"{index}.vti"))
            writer.SetInputData(image(HILLS * scale, (5, 5), (250 * index, 0)))
            writer.SetDataModeToBinary()
            writer.Write()
            readers.append(simple.XMLImageDataReader(FileName=[writer.GetFileName()]))
        relief = simple.Hillshade(readers[0], SunAzimuth=100, Style="Grdimage",
                                  NoDataValue=[HILLS[3, 3]])
        relief.ColorMap.ApplyPreset("Hillshade Bathymetry", True)
        simple.Show(relief, self.view)
        live = simple.Show(readers[1], self.view)
        live.SetRepresentationType("Hillshade")
        self.assertGreater(live.HillshadeVerticalExaggeration, 1)
        support.configure(live, HillshadeVerticalExaggeration=1, HillshadeContrast="Natural",
                          HillshadeSunElevation=20)
        return self.look()

    def look(self):
        self.look_down(-10, -80, 1.5)
        return self.picture()

    def test_state_file(self):
        before = self.build()
        simple.SaveState(str(self.folder / "state.pvsm"))
        after = self.replay(f"from paraview.simple import *; LoadState('{self.folder}/state.pvsm')")
        np.testing.assert_array_equal(after, before)

    def test_python_state(self):
        before = self.build()
        np.testing.assert_allclose(self.replay(smstate.get_state()), before, atol=1)

    def test_trace(self):
        smtrace.start_trace()
        relief = simple.Hillshade(simple.Wavelet(WholeExtent=[0, 20, 0, 20, 0, 0]), SunAzimuth=10)
        simple.Show(relief, self.view)
        before = colors_of(relief)
        script = smtrace.stop_trace()
        self.replay(script)
        np.testing.assert_array_equal(colors_of(simple.FindSource("Hillshade1")), before)


support.main()
