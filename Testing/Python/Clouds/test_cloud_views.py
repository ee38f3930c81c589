"""Point clouds in a view: how they are drawn, and the lights that follow the view."""
import runpy

import numpy as np
from paraview import simple
from PIL import Image

import support
from pictures import ViewCase, is_background
from planets import declare
from point_clouds import array_of, ball, cloud, lit, sheet, sun, town, unit
from shapes import colors_of, source_of

# On every tenth pixel, at various heights.
X, Y = np.mgrid[10:310:10, 10:230:10].reshape(2, -1)
DOTS = np.stack([X, Y, 20 * np.sin(X / 30) * np.cos(Y / 40)], -1)


class Drawing(ViewCase):
    def test_a_cloud_in_degrees_has_its_true_shape(self):
        # The published lengths of a degree at 60 degrees north.
        degrees = [10, 60, 0] + DOTS / [55800, 111412, 1]
        for data in (cloud(degrees), declare(cloud(degrees), "EPSG:4326")):
            self.show(simple.PointCloudLighting(source_of(data)), HillshadeCorrectAspect=1)
            simple.Render(self.view)
            scale = self.view.GetActiveCamera().GetModelTransformMatrix().GetElement(0, 0)
            sides = np.diff(self.view.GetRenderer().ComputeVisiblePropBounds())[::2]
            np.testing.assert_allclose(sides * [scale, 1, 1] * 111412, np.ptp(DOTS, 0), rtol=0.01)
            support.clear_pipeline()

    def test_the_picture_is_the_array_and_the_legend_its_map(self):
        self.look_down()
        for vertices in (False, True):
            source = simple.PointCloudLighting(source_of(cloud(DOTS, vertices, h=DOTS[:, 2])))
            display = simple.Show(source, self.view)
            self.assertEqual((display.Representation, display.HillshadeColors),
                             ("Hillshade", "Baked"))
            self.assertEqual((display.ColorArrayName[1], display.LookupTable),
                             ("h", source.ColorMap))
            for source.SunAzimuth in (315, 100):
                np.testing.assert_array_equal(self.picture()[Y, X], colors_of(source)[:, :3])
            simple.Hide(source, self.view)

    def test_point_size(self):
        self.look_down()
        display = simple.Show(lit(DOTS), self.view)
        for display.PointSize in (1, 5):
            self.assertEqual((~is_background(self.picture())).sum(),
                             len(DOTS) * display.PointSize ** 2)

    def test_points_stay_where_they_are_and_missing_ones_are_not_drawn(self):
        points = np.vstack([ball(500, hollow=True) * 80, [[np.nan, 0, 0]]])
        source = lit(points, {"h": np.where(points[:, 0] > 0, np.nan, points[:, 1])})
        simple.Show(source, self.view)
        self.look_down(-160, -120)
        drawn = ~is_background(self.picture())
        self.assertTrue(drawn[:, :160].any() and not drawn[:, 163:].any())
        np.testing.assert_allclose(self.view.GetRenderer().ComputeVisiblePropBounds()[4:],
                                   [points[:-1, 2].min(), points[:-1, 2].max()])

    def test_a_cloud_that_starts_empty_has_its_heights_later(self):
        kept = simple.MaskPoints(source_of(cloud(DOTS)), OnRatio=1, Offset=len(DOTS))
        display = simple.Show(simple.PointCloudLighting(kept), self.view)
        self.assertEqual(kept.GetDataInformation().GetNumberOfPoints(), 0)
        kept.Offset = 0
        for display.HillshadeVerticalExaggeration in (1, 3):
            simple.Render(self.view)
            self.assertAlmostEqual(self.view.GetRenderer().ComputeVisiblePropBounds()[5],
                                   DOTS[:, 2].max() * display.HillshadeVerticalExaggeration, 3)
        self.assertEqual(display.HillshadeColors, "Baked")

    def test_an_unlit_cloud_shows_its_plain_colours(self):
        rgb = np.random.default_rng(0).integers(250, size=(len(DOTS), 3)).astype(np.uint8)
        self.show(source_of(cloud(DOTS, True, rgb=rgb)))
        self.look_down()
        np.testing.assert_array_equal(self.picture()[Y, X], rgb)

    def test_the_view_time_moves_the_lights(self):
        source = lit(DOTS, Source="Orbit")
        simple.Show(source, self.view)
        self.look_down()
        first = self.picture()
        self.view.ViewTime = 0.7
        later = self.picture()
        self.assertTrue((first != later).any())
        alone = simple.PointCloudLighting(source.Input, Source="Orbit")
        np.testing.assert_array_equal(later[Y, X], colors_of(alone, 0.7)[:, :3])

    def test_the_example_lights_each_quarter(self):
        given, picture = str(self.folder / "town.vtp"), str(self.folder / "four.png")
        simple.SaveData(given, source_of(cloud(town(9000))), DataMode="Binary")
        with self.assertReports("four.png"):
            runpy.run_path(str(support.ROOT / "Examples/point_cloud.py"))["main"](picture, given)
        with Image.open(picture) as saved:
            quarters = np.asarray(saved.convert("L")).reshape(2, 550, 2, 800)[:, 100:500, :, 50:750]
        self.assertGreater((quarters > 110).sum((1, 3)).min(), 1000)


class Following(ViewCase):
    def test_the_camera_light_stays_at_the_upper_left(self):
        source = lit(ball(60000, hollow=True), {"rgb": np.full((60000, 3), 200, np.uint8)},
                     Source="Camera", Specular=0)
        display = simple.Show(source, self.view)
        support.configure(self.view, CameraParallelProjection=1, CameraParallelScale=3,
                          CameraFocalPoint=[0, 0, 0], CameraViewUp=[0, 1, 0])
        y, x = (np.mgrid[:240, :320] - np.reshape([119.5, 159.5], (2, 1, 1))) / 40
        inside = x * x + y * y < 0.8
        normals = np.stack([x, y, np.sqrt(np.abs(1 - x * x - y * y))], -1)[inside]
        wanted = 50 + 150 * np.maximum(0, (normals @ sun() + 0.2) / 1.2)
        for position, turn in (([0, 0, 9], 0), ([5, 2, -7], 0), ([-9, 0, 0], 40)):
            self.view.CameraPosition = position
            display.Orientation = [turn, 2 * turn, 0]
            self.assertLess(np.median(np.abs(self.picture()[inside][:, 0] - wanted)), 3)

    def move_pointer(self, x, y):
        interactor = self.view.GetInteractor()
        interactor.SetEventInformation(x, y)
        interactor.InvokeEvent("MouseMoveEvent")

    def test_the_spotlight_follows_the_pointer(self):
        points = sheet(300, width=300)
        source = lit(points, {"rgb": np.full((len(points), 3), 200, np.uint8)}, Source="Pointer")
        self.view.MakeRenderWindowInteractor(True)
        display = simple.Show(source, self.view)
        setattr(display, "Translation" if display.GetProperty("Translation") else "Position",
                [20, 0, 0])
        simple.Render(self.view)
        support.configure(self.view, CameraPosition=[20, 0, 400], CameraFocalPoint=[20, 0, 0],
                          CameraViewUp=[0, 1, 0], CameraParallelScale=110)

        def middle_of_light():
            return np.argwhere(self.picture()[..., 1] > 120).mean(0)[::-1]
        np.testing.assert_allclose(middle_of_light(), [159.5, 119.5], atol=1)
        for self.view.CameraParallelProjection in (0, 1):
            for x, y in ((100, 80), (103, 81), (220, 150)):
                before = array_of(source, "shade")
                self.move_pointer(x, y)
                self.assertTrue((array_of(source, "shade") != before).any(), "it draws by itself")
                np.testing.assert_allclose(middle_of_light(), [x, y], atol=1.5)
        support.configure(source, LightPosition=[0, 0, 400], LightDirection=[0, 0, -1])
        np.testing.assert_allclose(middle_of_light(), [159.5, 119.5], atol=1)
        self.move_pointer(100, 80)
        np.testing.assert_allclose(middle_of_light(), [100, 80], atol=1.5)

    def test_lights_stand_off_the_selected_points(self):
        source = lit(DOTS, Source="Selection")
        simple.Show(source, self.view)
        self.look_down()
        self.picture()
        self.assertFalse(array_of(source, "shade").any())
        simple.SelectSurfacePoints(Rectangle=[95, 45, 115, 55], View=self.view)
        chosen = DOTS[(Y == 50) & ((X == 100) | (X == 110))][::-1]
        radius = np.linalg.norm(DOTS - (DOTS.min(0) + DOTS.max(0)) / 2, axis=1).max()
        for toward_viewer in ([0, 0, 1], [0.6, 0, 0.8]):
            self.view.CameraPosition = self.view.CameraFocalPoint + 900 * unit(toward_viewer)
            simple.Render(self.view)
            np.testing.assert_allclose(np.reshape(source.LightsInUse, (-1, 3)),
                                       chosen + 0.15 * radius * unit(toward_viewer), atol=1e-3)
        simple.QuerySelect("id >= 0", "POINT", Source=source)
        simple.Render(self.view)
        lights = np.reshape(source.LightPosition, (-1, 3))
        self.assertEqual(len(lights), 32)
        self.assertLess(np.linalg.norm(DOTS[:, None] - lights, axis=2).min(1).max(), 50)
        told = []
        source.SMProxy.GetProperty("LightPosition").AddObserver(
            "UncheckedPropertyModifiedEvent", lambda *_: told.append(True))
        simple.ClearSelection(source)
        self.assertTrue(told, "a panel would keep the old lights")
        self.assertFalse(array_of(source, "shade").any())

    def test_a_state_file_gives_the_same_picture(self):
        points = town(5000)
        simple.SaveData(str(self.folder / "town.vtp"), source_of(cloud(points, h=points[:, 2])),
                        DataMode="Binary")
        support.clear_pipeline()
        source = simple.PointCloudLighting(simple.OpenDataFile(str(self.folder / "town.vtp")),
                                           Source="Camera", Mood="Warm", CastShadows=1)
        simple.Show(source, self.view)
        simple.ResetCamera(self.view)
        wanted = self.picture()
        simple.SaveState(str(self.folder / "town.pvsm"))
        support.clear_pipeline()
        simple.Delete(self.view)
        simple.LoadState(str(self.folder / "town.pvsm"))
        self.view = simple.GetRenderViews()[0]
        np.testing.assert_array_equal(self.picture(), wanted)
        self.view.GetActiveCamera().Roll(180)
        simple.Render(self.view)
        np.testing.assert_allclose(simple.FindSource("PointCloudLighting1").LightDirection,
                                   sun() * [1, 1, -1], atol=1e-6)


support.main()
