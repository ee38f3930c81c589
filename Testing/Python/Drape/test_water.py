"""A drape over the terrain's own colours: a flood on an image, or on the terrain's own nodes."""
import numpy as np
from paraview import simple, smstate
from vtkmodules.util.numpy_support import vtk_to_numpy

import rasters
import series
import shapes
import support
from frames import press_button
from pictures import ViewCase
from series import X, Y
from shapes import colors_of, image, source_of
from support import output_of

# A plane that rises toward the north-east, and water up to a level.
BED = (0.6 * X + 0.8 * Y).astype("f")
LAND, WATER = [0, 0, 1, 0, 100, 1, 1, 0], [0, 0, 0, 1, 100, 0, 0, 1]
OVER = {"DrapeOver": "Terrain", "DrapeThreshold": 0.05}
# How far each pixel is above the shore of the level 30.3, looking at (20, 16) with 20 to a cell.
BEYOND = 0.6 * (20 + np.arange(320) / 20) + 0.8 * (16 + np.arange(240)[:, None] / 20) - 30.25


def depth_at(level):
    return np.maximum(level - BED, 0)


def flooded(kind="vtkImageData", level=30):
    data = series.as_kind(kind, BED, "bed")
    shapes.add(data.GetPointData(), "depth", depth_at(level))
    return data


def expected(wet, opacity=1):
    """With the maps LAND and WATER."""
    land = np.stack([2.55 * BED, 255 + 0 * BED, 0 * BED], -1)
    share = (wet * opacity)[..., None]
    return ((1 - share) * land + share * [0, 0, 255]).reshape(-1, 3)


def painted(relief):
    relief.ColorMap.RGBPoints, relief.TerrainColorMap.RGBPoints = WATER, LAND
    return relief


def for_display(properties):
    return {"Hillshade" + name: value for name, value in properties.items()}


class Filter(support.Case):
    def test_every_way_to_give_the_water(self):
        depth = depth_at(30)
        depth[0, :2] = 0.05, np.nan
        for kind in ("vtkImageData", "vtkStructuredGrid", "vtkUnstructuredGrid"):
            both = series.as_kind(kind, BED, "bed")
            shapes.add(both.GetPointData(), "depth", depth)
            both = source_of(both)
            ways = [{"DrapeArray": "depth"}, {"Drape": both, "DrapeArray": "depth"},
                    {"Drape": source_of(series.as_kind(kind, depth, "bed"))},
                    {"Drape": source_of(image(depth))}]
            for make in (simple.Hillshade, simple.HillshadeLayer)[:1 if "Un" in kind else 2]:
                for way in ways:
                    with self.subTest(kind=kind, way=way):
                        relief = painted(make(both, Style="Off", **OVER, **way))
                        np.testing.assert_allclose(colors_of(relief)[:, :3],
                                                   expected(depth > np.float32(0.05)), atol=1.5)

    def test_opacity_blends_over_the_terrain_only(self):
        relief = painted(simple.Hillshade(source_of(flooded()), Style="Off", DrapeArray="depth",
                                          **OVER))
        relief.ColorMap.EnableOpacityMapping = 1
        relief.ColorMap.ScalarOpacityFunction.Points = [0, 0.2, 0.5, 0, 100, 1, 0.5, 0]
        depth = depth_at(30)
        np.testing.assert_allclose(colors_of(relief)[:, :3],
                                   expected(depth > 0.05, 0.2 + 0.008 * depth), atol=2.5)
        relief.DrapeOver = "Grey"
        self.assertEqual({*map(tuple, colors_of(relief))}, {(0, 0, 255, 255), (208, 208, 208, 255)})

    def test_a_transparent_image_over_another_array(self):
        pixels = np.zeros(BED.shape + (4,), np.uint8)
        pixels[..., 2], pixels[..., 3] = 255, 4 * X
        photo = image(BED)
        shapes.add(photo.GetPointData(), "rgba", pixels, 4, active=True)
        dem = image(-BED)
        shapes.add(dem.GetPointData(), "rain", BED)
        relief = simple.Hillshade(source_of(dem), Style="Off", ColorArray="rain",
                                  Drape=source_of(photo), DrapeOver="Terrain")
        relief.TerrainColorMap.RGBPoints = LAND
        np.testing.assert_allclose(colors_of(relief)[:, :3], expected(4 * X / 255), atol=1.5)

    def test_cells_keep_their_own_values(self):
        mesh = series.as_kind("vtkPolyData", BED, "bed")
        wet = np.arange(mesh.GetNumberOfCells()) % 3 == 0
        shapes.add(mesh.GetCellData(), "depth", np.where(wet, 2.0, -9999))
        relief = painted(simple.Hillshade(source_of(mesh), Style="Off", DrapeArray="depth",
                                          DrapeOver="Terrain"))
        cells = vtk_to_numpy(output_of(relief).GetCellData().GetArray("hillshade"))
        corners = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
        land = expected(0 * BED)[corners].mean(1)
        land[wet] = 0, 0, 255
        np.testing.assert_allclose(cells[:, :3], land, atol=1.5)

    def test_one_fit_over_time(self):
        for kind in ("vtkImageData", "vtkUnstructuredGrid"):
            flood = series.series_of([flooded(kind, level) for level in (0, 10, 40, 20, 5)])
            for terrain, drape in ((flood, {}), (source_of(flooded(kind)), {"Drape": flood})):
                relief = simple.Hillshade(terrain, DrapeArray="depth", **OVER, **drape)
                for time in (0, 3):
                    blue = colors_of(relief, time)[:, 2] > 1.3 * colors_of(relief, time)[:, 0]
                    self.assertEqual(blue.sum(), (depth_at([0, 10, 40, 20][time]) > 0.05).sum())
                    np.testing.assert_allclose(relief.ColorMap.RGBPoints[::4][::4], [0.05, 40])
                self.assertAlmostEqual(relief.TerrainColorMap.RGBPoints[-4], BED.max(), 4)
            support.clear_pipeline()

    def test_the_reader_is_asked_for_the_variable(self):
        dem = rasters.reader(rasters.make_netcdf(self.folder / "run.nc", {
            "x": ("x", X[0], {}), "y": ("y", Y[:, 0], {}), "elevation": ("y x", BED, {}),
            "h": ("y x", depth_at(30), {})}))
        relief = painted(simple.Hillshade(dem, Style="Off", DrapeArray="h", **OVER))
        np.testing.assert_allclose(colors_of(relief)[:, :3], expected(BED < 29.95), atol=1.5)

    def test_faults_are_named(self):
        mesh = source_of(flooded("vtkPolyData"))
        for properties, words in (
                ({"DrapeArray": "dept"}, "no array named 'dept'"),
                ({"DrapeArray": "depth", "DrapeThreshold": [1, 2]}, "one number"),
                ({"Drape": source_of(shapes.triangles(X + 1, Y, 0))}, "own points and cells")):
            with self.assertReports(words):
                simple.Hillshade(mesh, **{**OVER, **properties}).UpdatePipeline()


class Display(ViewCase):
    def legends(self):
        simple.Render(self.view)
        return {bar.Title: str(bar.WindowLocation) for bar in self.view.Representations
                if bar.GetXMLName() == "ScalarBarWidgetRepresentation" and bar.Visibility}

    def test_the_legend_of_a_drape_has_its_unit(self):
        dem = source_of(shapes.add_text(image(BED, name="bed"), "bed_units", "feet"))
        depths = image(depth_at(30), name="depth")
        flood = source_of(shapes.add_text(depths, "depth_units", "meter"))
        for source, way in ((dem, for_display({"Drape": flood, **OVER})),
                            (simple.Hillshade(dem, Drape=flood, **OVER), {})):
            press_button(self.show(source, **way), self.view)
            self.assertEqual(set(self.legends()), {"bed (ft)", "depth (m)"})
            simple.Hide(source, self.view)
            simple.HideUnusedScalarBars(self.view)

    def test_the_shore_is_sharp_and_straight(self):
        both = source_of(flooded(level=30.3))
        for way in ({"DrapeArray": "depth"}, {"Drape": source_of(image(depth_at(30.3)))}):
            display = self.show(both, **for_display(
                {"Style": "Off", "DrapeArray": "", **OVER, **way}))
            display.LookupTable.RGBPoints = WATER
            display.HillshadeTerrainColorMap.RGBPoints = LAND
            self.look_down(20, 16, 1 / 20)
            picture = self.picture()
            self.assertTrue((picture[BEYOND < -0.08] == [0, 0, 255]).all())
            np.testing.assert_allclose(picture[BEYOND > 0.08][:, :2],
                                       [[2.55 * (30.25 + b), 255] for b in BEYOND[BEYOND > 0.08]],
                                       atol=2)

    def test_the_shore_cuts_the_faces_of_a_mesh(self):
        mesh = series.as_kind("vtkPolyData", BED, "bed")
        shapes.add(mesh.GetPointData(), "depth", 30.3 - BED)
        display = self.show(source_of(mesh), **for_display(
            {"Style": "Off", "DrapeArray": "depth", **OVER}))
        display.LookupTable.RGBPoints = WATER
        display.HillshadeTerrainColorMap.RGBPoints = LAND
        self.look_down(20, 16, 1 / 20)
        blue = self.picture()[..., 2]
        self.assertTrue((blue[BEYOND < -0.01] == 255).all() and (blue[BEYOND > 0.01] == 0).all())

    def test_distant_water_keeps_its_share(self):
        """Every fourth column is deep. Means of the depths would flood them all."""
        dem = image(np.zeros((1024, 1024), "f"))
        shapes.add(dem.GetPointData(), "depth", np.tile(np.float32([9, 0, 0, 0]), (1024, 256)))
        display = self.show(source_of(dem), **for_display(
            {"Style": "Off", "DrapeArray": "depth", **OVER}))
        display.LookupTable.RGBPoints = WATER
        display.HillshadeTerrainColorMap.RGBPoints = LAND
        self.look_down(0, 0, 8)
        np.testing.assert_allclose(self.picture()[50, 50], [0, 191, 64], atol=2)

    def test_both_legends(self):
        display = self.show(source_of(flooded("vtkPolyData")))
        land = display.LookupTable
        display.SetScalarBarVisibility(self.view, True)
        display.HillshadeDrapeArray = "depth"
        self.assertEqual(set(self.legends()), {"depth"})
        display.HillshadeDrapeOver = "Terrain"
        self.assertEqual(set(self.legends()), {"bed", "depth"})
        self.assertEqual(len(set(self.legends().values())), 2)
        self.assertEqual(display.HillshadeTerrainColorMap, land)
        simple.UpdateScalarBars(self.view)
        self.assertEqual(set(self.legends()), {"bed", "depth"})
        display.HillshadeTerrainLegend = 0
        self.assertEqual(set(self.legends()), {"depth"})
        display.HillshadeTerrainLegend = 1
        for display.HillshadeStyle, count in (("ThreeSuns", 0), ("Lambert", 2)):
            self.assertEqual(len(self.legends()), count)
        display.SetScalarBarVisibility(self.view, False)
        self.assertEqual(self.legends(), {})
        display.SetScalarBarVisibility(self.view, True)
        self.assertEqual(len(self.legends()), 2)
        display.HillshadeDrapeArray = ""
        self.assertEqual(set(self.legends()), {"bed"})
        self.assertEqual(display.LookupTable, land)

    def look(self):
        self.look_down(-5, -5, 0.25)
        return self.picture()

    def test_states_keep_both_maps(self):
        data = flooded()
        shapes.add(data.GetPointData(), "rain", X)
        path = support.write_vti(data, self.folder / "run.vti")
        display = self.show(simple.XMLImageDataReader(FileName=[path]))
        simple.ColorBy(display, ("POINTS", "rain"))
        display.LookupTable.RGBPoints = LAND
        dry = self.look()
        support.configure(display, **for_display({"DrapeArray": "depth", **OVER}))
        before = self.look()
        np.testing.assert_allclose(before[130:170, 200:240], dry[130:170, 200:240], atol=2)
        self.assertGreater(abs(before - dry).max(), 100)
        state = str(self.folder / "state.pvsm")
        simple.SaveState(state)
        np.testing.assert_array_equal(self.replay(smstate.get_state()), before)
        np.testing.assert_array_equal(
            self.replay(f"from paraview import simple; simple.LoadState({state!r})"), before)


support.main()
