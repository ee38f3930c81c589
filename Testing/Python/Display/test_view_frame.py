"""All that a view shows is in one frame, in which a lon/lat map has its true shape."""
import numpy as np
from paraview import simple, smstate
from vtkmodules.vtkRenderingUI import vtkGenericRenderWindowInteractor

import support
from frames import (SOUTH, SUMMITS, WEST, box_of, marker, middle_of, pick, pixel_of, press_button,
                    tile)
from pictures import ViewCase, is_background
from shapes import hills, image, source_of


class MapCase(ViewCase):
    def map(self, source=None, **properties):
        display = self.show(source or tile(), HillshadeStyle="Off", **properties)
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        return display

    def box(self):
        return box_of(~is_background(self.picture()))

    def shape(self):
        left, bottom, right, top = self.box()
        return (right - left) / (top - bottom)

    def expect_register(self, x, y):
        """By the map's own edges, with no help from the camera."""
        left, bottom, right, top = self.box()
        wanted = [left + (right - left) * (x - WEST), bottom + (top - bottom) * (y - SOUTH)]
        np.testing.assert_allclose(middle_of((self.picture() == 0).all(-1)), wanted, atol=1.5)
        np.testing.assert_allclose(pick(self.view, np.add(wanted, [0, 6]))[:2],
                                   [x, y + 6 / (top - bottom)], atol=0.015)


class Frame(MapCase):
    def test_stock_displays_and_picks_are_in_register(self):
        display = self.map()
        marker(self.view, *SUMMITS[1])
        self.assertAlmostEqual(self.shape(), 0.5, delta=0.01)
        self.expect_register(*SUMMITS[1])
        self.assertEqual(list(display.Scale), [1, 1, 1])
        display.HillshadeCorrectAspect = 0
        simple.ResetCamera(self.view)
        self.assertAlmostEqual(self.shape(), 1, delta=0.01)
        self.expect_register(*SUMMITS[1])

    def test_the_focal_point_is_a_place_in_the_data(self):
        self.map()
        marker(self.view, *SUMMITS[0])
        support.configure(self.view, CameraFocalPoint=[*SUMMITS[0], 0],
                          CameraPosition=[*SUMMITS[0], 3])
        np.testing.assert_allclose(middle_of((self.picture() == 0).all(-1)), [160, 120], atol=1)

    def test_the_axes_grid_has_data_coordinates(self):
        self.map()
        self.view.AxesGrid.Visibility = 1
        simple.Render(self.view)
        np.testing.assert_allclose(self.view.AxesGrid.GetClientSideObject().GetGridBounds()[:4],
                                   [WEST, WEST + 1, SOUTH, SOUTH + 1], atol=1e-3)

    def test_two_tiles_are_one_map(self):
        self.map()
        self.map(tile(south=SOUTH - 1))
        simple.ResetCamera(self.view)
        left, bottom, right, top = self.box()
        self.assertAlmostEqual(self.shape(), np.cos(np.radians(SOUTH)) / 2, delta=0.01)
        self.assertFalse(is_background(self.picture())[bottom:top, left:right].any())

    def test_reset_camera_frames_the_true_shape(self):
        self.view.ViewSize = [100, 240]
        display = self.map()
        for zoom in (lambda: self.view.ResetCamera(True), lambda: self.view.ZoomTo(display, True)):
            support.configure(self.view, CameraFocalPoint=[90, 50, 0],
                              CameraPosition=[90, 50, 1])
            simple.Render(self.view)
            zoom()
            np.testing.assert_allclose(self.box()[::2], [5, 95], atol=2)
        simple.ResetCamera(self.view)
        np.testing.assert_allclose(self.view.CameraFocalPoint[:2], [100.5, 60])
        self.assertAlmostEqual(self.view.CameraParallelScale, np.hypot(0.5, 1) / 2 * 2.4)

    def test_stock_surfaces_are_lit_as_without_the_scale(self):
        self.map()
        ball = simple.Transform(simple.Sphere(Radius=0.2, ThetaResolution=60, PhiResolution=60))
        ball.Transform.Scale, ball.Transform.Translate = [2, 1, 1], [100.5, 60, 0.5]
        simple.Show(ball, self.view)
        support.configure(self.view, CameraFocalPoint=[100.5, 60, 0],
                          CameraPosition=[100.5, 60, 3], CameraParallelScale=0.1)
        found = self.picture()
        for source in simple.GetSources().values():
            simple.Hide(source, self.view)
        ball.Transform.Scale = [1, 1, 1]
        simple.Show(ball, self.view)
        np.testing.assert_allclose(found, self.picture(), atol=3)

    def test_other_work_is_not_scaled(self):
        source = tile()
        self.map(source)
        outline = simple.Outline(source)
        simple.Show(outline, self.view)
        simple.Hide(source, self.view)
        self.assertAlmostEqual(self.shape(), 0.5, delta=0.02)
        simple.Hide(outline, self.view)
        simple.Show(simple.Plane(), self.view)
        simple.ResetCamera(self.view)
        self.assertAlmostEqual(self.shape(), 1, delta=0.01)

    def test_a_projected_map_keeps_its_shape_beside_a_lon_lat_one(self):
        degrees = self.map()
        self.map(source_of(image(hills(50, 50), origin=(5e5, 4e6))))
        self.assertAlmostEqual(self.shape(), 1, delta=0.01)
        press_button(degrees, self.view)
        degrees.SetScalarBarVisibility(self.view, False)
        self.assertAlmostEqual(self.shape(), 0.5, delta=0.01)

    def test_linked_views_share_the_frame(self):
        source = tile()
        self.map(source)
        first, self.view = self.view, self.new_view()
        simple.Show(source, self.view, Representation="Surface")
        simple.AddCameraLink(first, self.view, "link")
        self.addCleanup(simple.RemoveCameraLink, "link")
        simple.Render(first)
        found = self.box()
        self.view = first
        np.testing.assert_allclose(found, self.box(), atol=1)

    def test_picks_on_relief_give_the_ground_under_the_pointer(self):
        self.map(HillshadeGeometry="Relief", HillshadeVerticalExaggeration=5)
        simple.Render(self.view)
        for x, y in SUMMITS:
            found = pick(self.view, pixel_of(self.view, x, y, 5 * 3100 / 111320) - [0, 2])
            np.testing.assert_allclose(found, [x, y, 0], atol=0.03)


class States(MapCase):
    def saved_map(self):
        path = support.write_vti(support.output_of(tile()), self.folder / "tile.vti")
        support.clear_pipeline()
        display = self.map(simple.XMLImageDataReader(FileName=[path]))
        return display, marker(self.view, *SUMMITS[1])

    def loaders(self):
        path = str(self.folder / "state.pvsm")
        simple.SaveState(path)
        script = smstate.get_state()
        return [lambda: simple.LoadState(path), lambda: exec(script, {})]

    def expect_after(self, loaders, wanted):
        for load in loaders:
            support.clear_pipeline()
            for view in simple.GetViews():
                simple.Delete(view)
            load()
            self.view = simple.GetRenderViews()[0]
            self.view.ViewSize = self.SIZE
            np.testing.assert_allclose(self.box(), wanted, atol=1)
            self.expect_register(*SUMMITS[1])

    def test_states_keep_the_frame(self):
        self.saved_map()
        wanted = self.box()
        self.expect_after(self.loaders(), wanted)

    def test_the_light_follows_the_camera_in_the_first_frame_of_a_state(self):
        display, _ = self.saved_map()
        display.HillshadeFollowCamera = 1
        self.picture()
        load = self.loaders()[0]
        support.clear_pipeline()
        simple.Delete(self.view)
        load()
        self.view = simple.GetRenderViews()[0]
        self.view.CameraViewUp = [1, 0, 0]  # east is up, so the upper left is north-east
        self.view.SMProxy.StillRender()
        self.assertEqual([shown.HillshadeSunAzimuth for shown in self.view.Representations
                          if getattr(shown, "HillshadeFollowCamera", 0)], [45])

    def test_states_with_the_correction_in_the_scale_open_in_register(self):
        for overlay_scale in (1, 0.5):
            display, overlay = self.saved_map()
            wanted = self.box()
            # As 0.2.0 had it, and no frame is drawn before it is saved.
            display.Scale, overlay.Scale = [0.5, 1, 1], [overlay_scale, 1, 1]
            for name in ("CameraFocalPoint", "CameraPosition", "CenterOfRotation"):
                setattr(self.view, name, np.multiply(getattr(self.view, name), [0.5, 1, 1]))
            self.expect_after(self.loaders(), wanted)


class Mouse(MapCase):
    def setUp(self):
        super().setUp()
        self.mouse = vtkGenericRenderWindowInteractor()
        self.view.SetupInteractor(self.mouse)
        self.mouse.Initialize()

    def drag(self, button, *pixels):
        simple.Render(self.view)
        self.mouse.SetEventInformation(*pixels[0])
        self.mouse.InvokeEvent(button + "ButtonPressEvent")
        for pixel in pixels[1:]:
            self.mouse.SetEventInformation(*pixel)
            self.mouse.InvokeEvent("MouseMoveEvent")
        self.mouse.InvokeEvent(button + "ButtonReleaseEvent")
        simple.Render(self.view)

    def test_the_map_follows_a_pan(self):
        self.map()
        for mode, button in (("2D", "Left"), ("3D", "Middle")):
            self.view.InteractionMode = mode
            before = self.box()
            self.drag(button, (100, 100), (120, 100), (140, 100))
            np.testing.assert_allclose(self.box() - before, [40, 0, 40, 0], atol=1)
            self.drag(button, (140, 100), (100, 100))

    def test_zooming_keeps_the_place_under_the_pointer(self):
        self.map()
        for mode in ("2D", "3D"):
            self.view.InteractionMode = mode
            simple.Render(self.view)
            pixel = pixel_of(self.view, *SUMMITS[0], 0).round().astype(int)
            other = pixel_of(self.view, *SUMMITS[1], 0)
            self.mouse.SetEventInformation(*pixel, 1)  # with Ctrl
            for _ in range(3):
                self.mouse.InvokeEvent("MouseWheelForwardEvent")
            simple.Render(self.view)
            np.testing.assert_allclose(pixel_of(self.view, *SUMMITS[0], 0), pixel, atol=1.5)
            self.assertGreater(pixel_of(self.view, *SUMMITS[1], 0)[0], other[0] + 10)
            simple.ResetCamera(self.view)

    def test_zoom_to_box(self):
        self.map()
        simple.Render(self.view)
        x, y = pixel_of(self.view, *SUMMITS[1], 0).round().astype(int)
        self.view.GetClientSideObject().SetInteractionMode(3)  # as the toolbar's Zoom To Box does
        self.drag("Left", (x - 20, y - 15), (x + 20, y + 15))
        np.testing.assert_allclose(self.view.CameraFocalPoint[:2], SUMMITS[1], atol=0.02)

    def test_an_orbit_keeps_the_horizon_level_and_the_centre_in_place(self):
        self.map(HillshadeGeometry="Relief")
        centre = [*SUMMITS[0], 0]
        self.view.CenterOfRotation = centre
        simple.Render(self.view)
        pixel, camera = pixel_of(self.view, *centre), self.view.GetActiveCamera()
        steps = np.random.default_rng(1).integers(-40, 40, (12, 2))
        directions = []
        for step in steps:
            self.drag("Left", (160, 120), tuple(step // 2 + (160, 120)), tuple(step + (160, 120)))
            directions.append(camera.GetDirectionOfProjection())
            self.assertAlmostEqual(np.cross(directions[-1], camera.GetViewUp())[2], 0)
            self.assertGreaterEqual(camera.GetViewUp()[2], -1e-9)
            np.testing.assert_allclose(pixel_of(self.view, *centre), pixel, atol=0.1)
        self.assertGreater(np.ptp(directions, axis=0).min(), 0.2)

    def test_an_orbit_turns_the_way_that_paraview_does(self):
        display = self.map(HillshadeGeometry="Relief", HillshadeVerticalExaggeration=0.001)
        for step in ((10, 0), (0, 10)):
            moves = []
            for geometry in ("Relief", "Flat"):
                display.HillshadeGeometry = "Relief"
                press_button(display, self.view)
                display.HillshadeGeometry = geometry
                before = np.array(self.view.CameraPosition)
                self.drag("Left", (160, 120), tuple(np.add(step, (160, 120))))
                moves.append(self.view.CameraPosition - before)
            self.assertGreater(np.dot(*moves) / np.prod(np.linalg.norm(moves, axis=1)), 0.95)


support.main()
