"""Terrain borrows ParaView's colour maps: it gives them back, and spares those of other data."""
import numpy as np
from paraview import servermanager, simple, smstate

import rasters
import support
from pictures import ViewCase

HEIGHTS = 10 * rasters.heights() + 500


def span(colors):
    return colors.RGBPoints[0], colors.RGBPoints[-4]


def tints(colors):
    return np.reshape(colors.RGBPoints, (-1, 4))[:, 1:].tolist()


def look(colors):
    return {"points": np.float32(colors.RGBPoints).tolist(),
            "opacity": list(colors.ScalarOpacityFunction.Points),
            **{name: str(colors.GetPropertyValue(name)) for name in (
                "ColorSpace", "Discretize", "AutomaticRescaleRangeMode", "ScalarRangeInitialized")}}


def sphere_with_heights():
    sphere = simple.Sphere()
    sphere.UpdatePipeline()  # or ParaView 6 finds no bounds for the filter's defaults
    return simple.Elevation(sphere, LowPoint=[0, 0, 0], HighPoint=[0, 0, 1])


def delete_sources():
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)


class Release(ViewCase):
    @classmethod
    def setUpClass(cls):
        """A sphere's colours before any terrain was open."""
        view = simple.CreateRenderView()
        cls.stock = look(simple.Show(sphere_with_heights(), view).LookupTable)
        support.clear_pipeline()
        simple.Delete(view)

    def sphere(self):
        return simple.Show(sphere_with_heights(), self.view)

    def dem(self, heights=HEIGHTS):
        path = rasters.make(self.folder / f"{heights.max()}.tif", heights, unit="m")
        return simple.TerrainReader(FileName=str(path))

    def expect_stock(self):
        self.assertEqual(look(self.sphere().LookupTable), self.stock)

    def test_the_last_user_releases_the_map(self):
        dem = self.dem()
        colors = simple.Show(dem, self.view).LookupTable
        fitted = look(colors)
        relief = simple.Hillshade(dem)
        simple.RenameSource("other", relief)
        simple.Delete(simple.GetRepresentation(dem, self.view))
        self.assertEqual(look(colors), fitted)
        sphere = self.sphere()
        simple.Delete(relief)
        self.assertEqual(look(sphere.LookupTable), self.stock)

    def test_after_loading_a_state(self):
        path = str(self.folder / "state.pvsm")
        simple.Show(self.dem(), self.view)
        simple.SaveState(path)
        script = smstate.get_state()
        for load in (lambda: simple.LoadState(path), lambda: exec(script, {})):
            support.clear_pipeline()
            load()
            self.view = simple.GetRenderViews()[-1]
            self.assertEqual(simple.GetColorTransferFunction("Elevation").RGBPoints[-4],
                             HEIGHTS.max())
            delete_sources()
            self.expect_stock()

    def test_colouring_by_another_array_and_back(self):
        data = simple.Calculator(self.dem(), Function="1", ResultArrayName="one")
        display = self.show(data, HillshadeElevation=["POINTS", "Elevation"])
        simple.ColorBy(display, ("POINTS", "Elevation"))
        colors = display.LookupTable
        fitted = look(colors)
        simple.ColorBy(display, ("POINTS", "one"))
        self.assertEqual(str(colors.AutomaticRescaleRangeMode),
                         self.stock["AutomaticRescaleRangeMode"])
        simple.ColorBy(display, ("POINTS", "Elevation"))
        self.assertEqual(look(display.LookupTable), fitted)

    def test_the_users_colours_stay_and_follow_the_next_data(self):
        colors = simple.Show(self.dem(), self.view).LookupTable
        colors.ApplyPreset("Hillshade Grey", True)
        grey = tints(colors)
        delete_sources()
        self.sphere()
        self.assertEqual((tints(colors), span(colors)),
                         (grey, (self.stock["points"][0], self.stock["points"][-4])))
        delete_sources()
        colors.ScalarRangeInitialized = 0
        simple.Show(self.dem(HEIGHTS * 2), self.view)
        self.assertEqual((tints(colors), span(colors), colors.AutomaticRescaleRangeMode),
                         (grey, (2 * HEIGHTS.min(), 2 * HEIGHTS.max()), "Never"))

    def test_the_users_range_stays(self):
        colors = simple.Show(self.dem(), self.view).LookupTable
        land = tints(colors)
        colors.RescaleTransferFunction(10, 3000)
        delete_sources()
        self.assertEqual((span(colors), len(colors.RGBPoints), look(colors)["ColorSpace"]),
                         ((10, 3000), len(self.stock["points"]), self.stock["ColorSpace"]))
        self.assertNotEqual(colors.AutomaticRescaleRangeMode, "Never")
        simple.Show(self.dem(HEIGHTS * 2), self.view)
        self.assertEqual((tints(colors), span(colors)), (land, (10, 3000)))

    def test_an_imported_table_stays_whole(self):
        colors = simple.Show(self.dem(), self.view).LookupTable
        (self.folder / "table.cpt").write_text("-80 navy 0 0/99/200\n0 green 60 white\n")
        colors.ColorTableFile = str(self.folder / "table.cpt")
        imported = look(colors)
        delete_sources()
        self.assertEqual(look(colors), imported)
        colors.RescaleTransferFunction(-1, 9)
        self.assertAlmostEqual(colors.RGBPoints[8], 0)

    def test_the_legend_goes_back_but_for_edits(self):
        for length in (None, 0.7):
            display = simple.Show(self.dem(), self.view)
            display.SetScalarBarVisibility(self.view, True)
            bar = simple.GetScalarBar(display.LookupTable, self.view)
            before = [bar.Title, bar.RangeLabelFormat, length or bar.ScalarBarLength]
            servermanager.misc.ShadedRelief(Display=display, View=self.view).Apply()
            self.assertEqual(bar.Title, "Elevation (m)")
            bar.ScalarBarLength = length or bar.ScalarBarLength
            delete_sources()
            self.assertEqual([bar.Title, bar.RangeLabelFormat, bar.ScalarBarLength], before)

    def test_a_dem_leaves_other_data_in_its_colours(self):
        sphere = self.sphere()
        dem = self.dem()
        display = simple.Show(dem, self.view)
        relief = simple.Hillshade(dem)
        simple.Show(relief, self.view)
        cut = simple.Show(simple.ExtractSurface(dem), self.view)
        self.picture()
        self.assertEqual(look(sphere.LookupTable), self.stock)
        self.assertEqual(span(display.LookupTable), (HEIGHTS.min(), HEIGHTS.max()))
        self.assertEqual([relief.ColorMap, cut.LookupTable], [display.LookupTable] * 2)

    def test_so_does_a_surface_that_is_shaded_later(self):
        sphere = self.sphere()
        hill = simple.Elevation(simple.Plane(), HighPoint=[1, 0, 0], ScalarRange=[100, 900])
        display = simple.Show(hill, self.view)
        display.SetRepresentationType("Hillshade")
        np.testing.assert_allclose(sphere.LookupTable.RGBPoints, self.stock["points"], 1e-6)
        self.assertNotEqual(display.LookupTable, sphere.LookupTable)


support.main()
