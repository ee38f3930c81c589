"""Contour bands, equalised colours and slope colours, with their legends."""
import numpy as np
from paraview import servermanager, simple, smstate
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

import support
from pictures import ViewCase
from shapes import (add, add_text, colors_of, curvilinear, hills, image, lattice, source_of,
                    triangles)
from support import output_of, point_array

HILLS = hills(200, 150).astype(float)
# From 0 to 1000, and mostly low.
Z = 1000 * ((HILLS - HILLS.min()) / np.ptp(HILLS)) ** 3


def ramp(name="z", low=0, high=1000):
    """A map whose red tells the value that it was asked for."""
    colors = simple.GetColorTransferFunction(name)
    support.configure(colors, RGBPoints=[low, 0, 0.5, 0, high, 1, 0.5, 0], ColorSpace="RGB")
    colors.AutomaticRescaleRangeMode = "Never"
    return colors


def reds(data, **properties):
    return colors_of(simple.Hillshade(source_of(data), Style="Off", **properties))[:, 0]


def ranks_of(values):
    return np.argsort(np.argsort(values.ravel())) / (values.size - 1)


def slopes_of(z, step):
    return np.degrees(np.arctan(np.hypot(*np.gradient(z, step))))


class Baked(support.Case):
    def test_bands_have_their_middles_colour_and_edges_at_multiples(self):
        ramp(low=-130, high=1000)
        edges = np.arange(-100., 1000, 100)
        z = np.concatenate([edges, np.nextafter(edges, -np.inf), Z.ravel() * 0.999])
        middles = np.maximum(np.floor(z / 100) * 100 + 50, -130)
        np.testing.assert_allclose(reds(image([z]), ContourInterval=100),
                                   255 * (middles + 130) / 1130, atol=1.1)

    def test_out_of_range_colours_stay(self):
        support.configure(ramp(), UseAboveRangeColor=1, AboveRangeColor=[0, 0, 0])
        np.testing.assert_allclose(reds(image([[-50, 0, 950, 1001.]]), ContourInterval=300),
                                   [38, 38, 255, 0], atol=1)

    def test_equalised_colours_are_ranks(self):
        ramp()
        ramp("Elevation")  # of heights that have no array
        x, y = lattice(200, 150)
        big = np.random.default_rng(0).exponential(100, (700, 900)).clip(0, 1000)
        for data, z in ((image(Z), Z), (triangles(x, y, Z), Z), (image(big), big)):
            np.testing.assert_allclose(reds(data, EqualizeColors=1), 255 * ranks_of(z), atol=3)

    def test_missing_data_takes_no_share(self):
        ramp()
        z = np.where(Z < 100, 5, Z)
        kept = z.ravel() != 5
        np.testing.assert_allclose(reds(image(z), EqualizeColors=1, NoDataValue=[5])[kept],
                                   255 * ranks_of(z.ravel()[kept]), atol=3)

    def test_the_coast_stays(self):
        for z, sea in ((Z - 300, Z < 300), (np.maximum(Z - 100, 0), Z <= 100)):
            for options in ({"EqualizeColors": 1}, {"ContourInterval": 100},
                            {"EqualizeColors": 1, "ContourInterval": 100}):
                support.clear_pipeline()
                source = source_of(add_text(image(z), "AXIS_UNITS", "m"))
                red, _, blue, _ = colors_of(simple.Hillshade(source, Style="Off", **options)).T
                np.testing.assert_array_equal(blue > red + 20, sea.ravel())

    def test_level_ground_and_no_data_at_all(self):
        for value in (7., np.nan):
            relief = simple.Hillshade(source_of(image(np.full((4, 4), value))), EqualizeColors=1,
                                      ContourInterval=1e-300)
            for relief.ColorBySlope in (0, 1):
                self.assertEqual(len(np.unique(colors_of(relief), axis=0)), 1)

    def test_a_negative_interval_is_refused(self):
        with self.assertReports("ContourInterval is -5"):
            simple.Hillshade(source_of(image(Z)), ContourInterval=-5).UpdatePipeline()

    def test_slope(self):
        ramp("slope", 0, 90)
        x, y = lattice(200, 150)
        for data in (image(Z, (30, 30)), curvilinear(30 * x, 30 * y, Z)):
            relief = simple.Hillshade(source_of(data), Style="Off", ColorBySlope=1,
                                      VerticalExaggeration=3)
            slopes = point_array(output_of(relief), "slope")
            np.testing.assert_allclose(colors_of(relief)[:, 0], slopes * 255 / 90, atol=1.1)
            np.testing.assert_allclose(slopes.reshape(Z.shape)[1:-1, 1:-1],
                                       slopes_of(Z, 30)[1:-1, 1:-1], atol=0.01)

    def test_an_input_named_slope_is_untouched(self):
        output = output_of(simple.Hillshade(source_of(image(Z, name="slope")), ColorBySlope=1))
        np.testing.assert_array_equal(point_array(output, "slope"), Z.ravel())
        np.testing.assert_allclose(point_array(output, "ground_slope"), slopes_of(Z, 1).ravel(),
                                   atol=0.01)

    def test_the_layers_of_a_cube_share_one_equalisation(self):
        ramp()
        cube = np.stack([Z / 2, 500 + Z / 2])
        layer = simple.HillshadeLayer(source_of(image(cube)), Style="Off", EqualizeColors=1)
        for layer.Layer in (0, 1):
            np.testing.assert_allclose(colors_of(layer)[:, 0],
                                       255 * (layer.Layer + ranks_of(Z)) / 2, atol=5)

    def test_a_layer_that_refits_recolours_no_other(self):
        source = source_of(image(np.stack([Z, 3 * Z - 500])))
        steady, later = simple.HillshadeLayer(source), simple.HillshadeLayer(source, Layer=1)
        before = colors_of(steady)
        refitting = simple.HillshadeLayer(source, Fit="Layer")
        later.Fit = "Layer"
        for layer, span in ((refitting, [0, 1000]), (later, [-500, 2500])):
            layer.UpdatePipeline()
            np.testing.assert_allclose(
                layer.ColorMap.RGBPoints[::len(layer.ColorMap.RGBPoints) - 4], span)
        np.testing.assert_array_equal(colors_of(steady), before)
        np.testing.assert_array_equal(colors_of(simple.HillshadeLayer(source)), before)

    def test_a_coast_stays_when_each_layer_is_fitted(self):
        cube = np.array([[[-100., -1, 1, 900]] * 2, [[-900, -1, 1, 100]] * 2,
                         [[1, 2, 3, 900]] * 2, [[-900, -3, -2, -1]] * 2])
        layer = simple.HillshadeLayer(source_of(image(cube)), Style="Off", Fit="Layer")
        layer.ColorMap.ApplyPreset("Hillshade Land and Sea", True)
        for layer.Layer in (0, 1, 2, 0, 3, 1, 3, 2):
            sea = cube[layer.Layer, 0, 1:3] < 0
            self.assertEqual(list(colors_of(layer)[1:3, :3].argmax(1)), list(1 + sea))


class Legends(ViewCase):
    SIZE = [400, 300]

    def legend(self, display):
        """The colours of the scalar bar as it is drawn, from its low end up."""
        display.SetScalarBarVisibility(self.view, True)
        support.configure(
            simple.GetScalarBar(display.LookupTable, self.view), WindowLocation="Any Location",
            Position=[0.8, 0.05], ScalarBarLength=0.9, ScalarBarThickness=30, DrawTickMarks=0,
            DrawTickLabels=0, AddRangeLabels=0)
        self.look_down(per_pixel=display.Input.GetDataInformation().GetBounds()[1] / 199)
        column = self.picture()[:, 330]
        return column[column[:, 2] < 40]

    def expect_true(self, display, values, baked, high=1000):
        """Each node's colour is on the bar, within two pixels of its value."""
        bar = self.legend(display)
        self.assertGreater(len(bar), 250)
        place = values.ravel() / high * len(bar)
        below, above = (bar[np.clip(place + shift, 0, len(bar) - 1).astype(int), 0]
                        for shift in (-2, 2))
        red = baked.ravel()
        self.assertTrue(((below - 2 <= red) & (red <= above + 2))[place > 2].all())

    def test_the_legend_has_the_baked_and_the_live_colours(self):
        points = list(ramp().RGBPoints)
        source = source_of(image(Z))
        relief = simple.Hillshade(source, Style="Off")
        for shown, prefix in ((relief, ""), (source, "Hillshade")):
            display = self.show(shown, HillshadeStyle="Off")
            for interval, equalize in ((200, 0), (0, 1), (125, 1), (0, 0)):
                support.configure(relief, ContourInterval=interval, EqualizeColors=equalize)
                if prefix:
                    display.HillshadeContourInterval = interval
                    display.HillshadeEqualizeColors = equalize
                baked = colors_of(relief)[:, 0].reshape(Z.shape)
                self.expect_true(display, Z, baked)
                np.testing.assert_allclose(self.picture()[1:149, 1:199, 0], baked[1:-1, 1:-1],
                                           atol=1)
                self.assertEqual(list(display.LookupTable.RGBPoints), points)
            simple.Hide(shown, self.view)

    def test_edits_of_the_map_show_in_both(self):
        colors = ramp()
        relief = simple.Hillshade(source_of(image(Z)), Style="Off", ContourInterval=250)
        display = self.show(relief)
        self.legend(display)
        colors.RGBPoints = [0, 0, 0.5, 0, 1000, 0.4, 0.5, 0]
        self.assertEqual(colors_of(relief)[Z.argmin(), 0], 13)
        self.expect_true(display, Z, colors_of(relief)[:, 0])

    def test_another_representation_gets_the_plain_legend_back(self):
        ramp()
        display = self.show(source_of(image(Z)), HillshadeContourInterval=500)
        self.assertLess(len(set(self.legend(display)[:, 0])), 10)
        display.SetRepresentationType("Surface")
        self.assertGreater(len(set(self.legend(display)[:, 0])), 200)

    def visible_legends(self):
        simple.Render(self.view)
        return [(bar.Title + bar.ComponentTitle) for bar in self.view.Representations
                if bar.GetXMLName() == "ScalarBarWidgetRepresentation" and bar.Visibility]

    def test_slope_and_drapes_borrow_the_legend_and_give_the_users_map_back(self):
        ramp("slope", 0, 90)
        photo = image(Z, (30, 30))
        add(photo.GetPointData(), "rgb", np.zeros(Z.shape + (3,), np.uint8), 3, active=True)
        source, photo = source_of(image(Z, (30, 30))), source_of(photo)
        field = source_of(image(Z + 5, (30, 30), name="age"))
        mine = ramp("mine")
        relief = simple.Hillshade(source, Style="Off", ColorMap=mine)
        for shown in (relief, source):
            display = self.show(shown)
            owner, prefix = (relief, "") if shown == relief else (display, "Hillshade")
            display.LookupTable = mine
            self.legend(display)
            support.configure(owner, **{prefix + "ColorBySlope": 1})
            self.assertEqual(self.visible_legends(), ["slope"])
            if shown == relief:
                self.expect_true(display, slopes_of(Z, 30), colors_of(relief)[:, 0], 90)
            for name, value, legends in (("Drape", field, ["slope"]), ("ColorBySlope", 0, ["age"]),
                                         ("Drape", photo, []), ("Drape", None, ["z"])):
                support.configure(owner, **{prefix + name: value})
                self.assertEqual(self.visible_legends(), legends, name)
            self.assertEqual((display.LookupTable, display.ColorArrayName[1]), (mine, "z"))
            simple.Hide(shown, self.view)

    def test_a_live_slope_is_an_array_like_any_other(self):
        display = self.show(source_of(image(Z, (30, 30))), HillshadeColorBySlope=1)
        simple.Render(self.view)
        display.RescaleTransferFunctionToDataRange(False, True)
        self.assertAlmostEqual(display.LookupTable.RGBPoints[-4], slopes_of(Z, 30).max(), 2)
        simple.ColorBy(display, ("POINTS", "z"))
        self.assertEqual(display.HillshadeColorBySlope, 0)

    def test_a_new_display_examines_its_data_once(self):
        for options in ({}, {"HillshadeColorBySlope": 1, "HillshadeCorrectAspect": 1}):
            display = simple.Show(source_of(image(Z)), self.view, **options)
            pushed = []

            def note(_proxy, _event, name):
                pushed.append(name)
            note.CallDataType = "string0"
            inner = display.SMProxy.GetProperty("HillshadeColors").GetParent()
            inner.AddObserver("UpdatePropertyEvent", note)
            display.SetRepresentationType("Hillshade")
            simple.Render(self.view)
            self.assertEqual(pushed.count("Summarize"), 1)


class RoundTrips(ViewCase):
    def reader(self, name, data):
        writer = vtkXMLImageDataWriter()
        writer.SetFileName(str(self.folder / f"{name}.vti"))
        writer.SetInputData(data)
        writer.SetDataModeToBinary()
        writer.Write()
        return simple.XMLImageDataReader(FileName=[writer.GetFileName()], registrationName=name)

    def look(self):
        self.look_down(0, 0, 60)
        return self.picture()

    def build(self):
        dem = self.reader("dem", image(Z, (30, 30)))
        north = self.reader("north", image(Z, (30, 30), (0, 5000), "h"))
        age = self.reader("age", image(Z[::-1], (30, 30), (0, 5000), "age"))
        relief = simple.Hillshade(dem, registrationName="relief", ContourInterval=10)
        relief.ColorMap.ApplyPreset("Hillshade Bathymetry", True)
        relief.ColorBySlope = 1
        self.show(relief).SetScalarBarVisibility(self.view, True)
        self.show(north, HillshadeDrape=age, HillshadeEqualizeColors=1)
        return self.look()

    def test_state_file(self):
        before = self.build()
        simple.SaveState(str(self.folder / "state.pvsm"))
        heights = list(simple.GetColorTransferFunction("z").RGBPoints)
        after = self.replay(f"from paraview.simple import *; LoadState('{self.folder}/state.pvsm')")
        np.testing.assert_array_equal(after, before)
        relief = simple.FindSource("relief")
        relief.ColorBySlope = 0
        np.testing.assert_allclose(relief.ColorMap.RGBPoints, heights)

    def test_python_state(self):
        before = self.build()
        np.testing.assert_allclose(self.replay(smstate.get_state())[:, :200], before[:, :200],
                                   atol=1)

    def test_undo_and_redo(self):
        stack, builder = servermanager.vtkSMUndoStack(), servermanager.vtkSMUndoStackBuilder()
        builder.SetUndoStack(stack)
        manager = servermanager.vtkSMProxyManager.GetProxyManager()
        manager.SetUndoStackBuilder(builder)
        self.addCleanup(manager.SetUndoStackBuilder, None)
        dem = self.reader("dem", image(Z, (30, 30)))
        north = self.reader("north", image(Z, (30, 30), (0, 5000), "h"))
        age = self.reader("age", image(Z[::-1], (30, 30), (0, 5000), "age"))
        relief = simple.Hillshade(dem)
        self.show(relief)
        live = self.show(north)
        pictures = [self.look()]
        for owner, name, value in ((relief, "ColorBySlope", 1), (live, "HillshadeDrape", age),
                                   (relief, "EqualizeColors", 1), (relief, "ColorBySlope", 0),
                                   (live, "HillshadeColorBySlope", 1)):
            builder.Begin(name)
            support.configure(owner, **{name: value})
            builder.EndAndPushToStack()
            pictures.append(self.look())
            self.assertTrue((pictures[-1] != pictures[-2]).any())
        for step, expected in ((stack.Undo, pictures[-2::-1]), (stack.Redo, pictures[1:])):
            for picture in expected:
                step()
                for group in ("sources", "lookup_tables", "representations"):  # as the GUI does
                    servermanager.ProxyManager().UpdateRegisteredProxies(group, 1)
                np.testing.assert_array_equal(self.look(), picture)
        stack.Clear()


support.main()
