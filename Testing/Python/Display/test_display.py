"""The representation's pixels, against the filter's array and against geometry."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonCore import vtkCollection
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet

import support
from pictures import ViewCase, is_background
from shapes import (add, colors_of, curvilinear, hills, image, lattice, rectilinear, source_of,
                    triangles)
from support import output_of, point_array

Z = hills(700, 600)
HOLED = np.where(np.hypot(*np.ogrid[-300:300, -250:450]) < 30, np.nan, Z)


def baked(source, shape=Z.shape, **properties):
    colors = colors_of(simple.Hillshade(source, **properties)).reshape(*shape, 4)
    return np.where(colors[..., 3:] > 0, colors[..., :3], [255, 0, 255])


class Pixels(ViewCase):
    def test_one_pixel_per_node_equals_the_filter(self):
        for origin in ((0, 0), (500000, 5000000)):
            source = source_of(image(HOLED / 4, (0.25, 0.25), origin))
            wanted = baked(source)[150:390, 100:420]
            self.look_down(origin[0] + 25, origin[1] + 37.5, 0.25)
            for shown in (simple.GetActiveSource(), source):
                for geometry in ("Flat", "Relief"):
                    self.show(shown, HillshadeGeometry=geometry)
                    np.testing.assert_allclose(self.picture(), wanted, atol=1)
                simple.Hide(shown, self.view)

    def test_lights_do_not_touch_baked_colours(self):
        x, y = lattice(400, 300)
        for data in (image(Z[:300, :400]), triangles(x, y, Z[:300, :400])):
            wanted = baked(source_of(data), x.shape)[10:250, 10:330]
            self.show(simple.GetActiveSource(), Specular=1)
            self.view.KeyLightIntensity = 0.1
            self.look_down(10, 10)
            np.testing.assert_allclose(self.picture(), wanted, atol=1)
            support.clear_pipeline()

    def test_baked_colours_need_no_heights(self):
        wanted = baked(source_of(image(Z)))[10:250, 10:330]
        self.show(simple.PassArrays(simple.GetActiveSource(), PointDataArrays=["hillshade"]))
        self.look_down(10, 10)
        np.testing.assert_allclose(self.picture(), wanted, atol=1)

    def test_live_edits_do_not_run_the_pipeline(self):
        passing = simple.PassArrays(source_of(image(Z)), PointDataArrays=["z"])
        display = self.show(passing)
        self.look_down(200, 200)
        self.picture()
        stamp = output_of(passing).GetMTime()
        display.LookupTable.ApplyPreset("Hillshade Spectrum", True)
        display.LookupTable.RescaleTransferFunction(-20, 20)
        pictures = []
        looks = ({"SunAzimuth": 100}, {"Style": "Grdimage"}, {"Style": "Off"})
        for look in looks:
            support.configure(display, **{"Hillshade" + name: look[name] for name in look})
            pictures.append(self.picture())
        self.assertEqual(output_of(passing).GetMTime(), stamp)
        for picture, look in zip(pictures, looks):
            wanted = baked(passing, **{"SunAzimuth": 100, **look})
            np.testing.assert_allclose(picture, wanted[200:440, 200:520], atol=1)

    def test_zoomed_out_is_the_mean_of_the_nodes(self):
        source = source_of(image(hills(1400, 1100, shortest=3) + 500))
        wanted = baked(source, (1100, 1400))[4:964, 4:1284].reshape(240, 4, 320, 4, 3).mean((1, 3))
        self.look_down(5.5, 5.5, 4)
        for shown in (simple.GetActiveSource(), source):
            self.show(shown)
            np.testing.assert_allclose(self.picture(), wanted, atol=3)
            simple.Hide(shown, self.view)

    def test_a_large_screenshot_has_full_resolution(self):
        source = source_of(image(Z))
        wanted = baked(source)[10:490, 10:650]
        self.show(source)
        self.look_down(10.5, 10.5, 2)
        np.testing.assert_allclose(self.picture(ImageResolution=[640, 480]), wanted, atol=1)

    def test_a_plane_is_one_colour_at_any_zoom_and_has_no_cracks(self):
        x, _ = lattice(3000, 3000)
        display = self.show(source_of(image(-x.astype("f"))))
        simple.ColorBy(display, None)
        for per_pixel in (0.25, 1.5, 7):
            self.look_down(500, 500, per_pixel)
            np.testing.assert_allclose(self.picture(), 255 * (0.25 + 0.75 * 0.1464), atol=1)

    def test_relief_in_perspective_has_no_cracks(self):
        self.show(source_of(image(hills(3000, 3000))), HillshadeGeometry="Relief")
        for height in (250, 900):
            support.configure(self.view, CameraPosition=[1500, 100,
                                                         height], CameraViewUp=[0, 0, 1],
                              CameraFocalPoint=[1500, 100 + 1.2 * height, 0])
            self.assertFalse(is_background(self.picture()).any())

    def test_a_globe_of_cells_has_no_gap_at_its_seam(self):
        lon, lat = np.meshgrid(np.radians(np.linspace(0, 360, 37)),
                               np.radians(np.arange(-80, 81, 10)))
        globe = curvilinear(100 * np.cos(lat) * np.sin(lon), 100 * np.sin(lat),
                            100 * np.cos(lat) * np.cos(lon))
        # Only the near side has heights, so that the far one cannot fill a gap.
        add(globe.GetCellData(), "z", np.where(np.cos(lon[1:, 1:]) > 0, 5.0, np.nan), active=True)
        self.show(source_of(globe))
        self.look_down(-160, -120)
        self.assertFalse(is_background(self.picture())[80:160, 120:200].any())

    def test_uneven_axes_put_each_node_in_its_place(self):
        x = np.cumsum(np.random.default_rng(1).integers(1, 9, 70))
        source = source_of(rectilinear(Z[:9, :70], x, 40 * np.arange(9)))
        wanted = baked(source, (9, 70), Style="Off")
        self.show(source, HillshadeStyle="Off")
        self.look_down()
        inside = np.flatnonzero(x[:-1] < 320)[1:]
        np.testing.assert_allclose(self.picture()[40, x[inside]], wanted[1, inside], atol=2)

    def test_imagery_shows_as_it_is(self):
        rgb = np.random.default_rng(2).integers(0, 255, (242, 322, 3), np.uint8)
        data = vtkImageData()
        data.SetDimensions(322, 242, 1)
        add(data.GetPointData(), "photo", rgb, 3, active=True)
        self.show(source_of(data))
        self.look_down(1, 1)
        np.testing.assert_array_equal(self.picture(), rgb[1:-1, 1:-1])


class Behaviour(ViewCase):
    def bounds(self):
        simple.Render(self.view)
        bounds = [0.0] * 6
        self.view.GetRenderer().ComputeVisiblePropBounds(bounds)
        return bounds

    def test_geometry_transform_and_reset_camera(self):
        x, y = lattice(30, 20)
        for data in (image(10 + x), triangles(x, y, 10 + x)):
            display = self.show(source_of(data), HillshadeGeometry="Flat")
            np.testing.assert_allclose(self.bounds(), [0, 29, 0, 19, 0, 0])
            support.configure(display, HillshadeGeometry="Relief",
                              HillshadeVerticalExaggeration=2, Scale=[3, 1, 1])
            np.testing.assert_allclose(self.bounds(), [0, 87, 0, 19, 20, 78])
            simple.ResetCamera(self.view)
            np.testing.assert_allclose(list(self.view.CameraFocalPoint), [43.5, 9.5, 49])
            support.clear_pipeline()

    def test_degrees_lift(self):
        self.show(source_of(image(100 * Z[:101, :101], (0.01, 0.01), (10, 59.5))),
                  HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        self.assertAlmostEqual(self.bounds()[5], 100 * Z[:101, :101].max() / 111320, 6)

    def test_the_z_scale_counts_as_exaggeration(self):
        source = source_of(image(Z))
        wanted = baked(source, VerticalExaggeration=3)[10:250, 10:330]
        self.show(source, HillshadeGeometry="Relief", Scale=[1, 1, 3])
        self.look_down(10, 10)
        np.testing.assert_allclose(self.picture(), wanted, atol=1)

    def test_the_first_exaggeration_suits_the_data(self):
        self.assertEqual(self.show(source_of(image(Z))).HillshadeVerticalExaggeration, 1)
        self.assertEqual(self.show(source_of(image(Z / 70))).HillshadeVerticalExaggeration, 50)

    def test_opacity_and_depth(self):
        display = self.show(source_of(image(Z)))
        self.look_down(10, 10)
        opaque = self.picture()
        for z, hidden in ((-50, True), (50, False)):
            ball = simple.Sphere(Center=[100, 100, z], Radius=20)
            simple.Show(ball, self.view)
            self.assertEqual((self.picture() == opaque).all(), hidden)
            simple.Delete(ball)
        display.Opacity = 0.25
        np.testing.assert_allclose(self.picture(), 0.25 * opaque + [191.25, 0, 191.25], atol=2)

    def test_each_view_has_its_own_sun(self):
        source = source_of(image(Z))
        views = {90: self.view, 270: self.new_view()}
        for azimuth, self.view in views.items():
            self.show(source, HillshadeSunAzimuth=azimuth)
        for azimuth, self.view in views.items():
            self.look_down(10, 10)
            np.testing.assert_allclose(self.picture(),
                                       baked(source, SunAzimuth=azimuth)[10:250, 10:330], atol=1)

    def test_the_sun_can_be_animated(self):
        source = source_of(image(Z))
        track = simple.GetAnimationTrack("HillshadeSunAzimuth", proxy=self.show(source))
        track.KeyFrames = [
            simple.CompositeKeyFrame(KeyTime=time, KeyValues=[180 * time]) for time in (0, 1)
        ]
        simple.GetAnimationScene().AnimationTime = 0.5
        self.look_down(10, 10)
        np.testing.assert_allclose(self.picture(),
                                   baked(source, SunAzimuth=90)[10:250, 10:330], atol=1)

    def test_a_bad_setting_is_reported_and_can_be_mended(self):
        display = self.show(source_of(image(Z)), HillshadeAmbient=float("nan"))
        self.look_down(10, 10)
        with self.assertReports("Ambient is nan"):
            self.assertTrue(is_background(self.picture()).all())
        display.HillshadeAmbient = 0.2
        self.assertFalse(is_background(self.picture()).any())


class Hover(ViewCase):
    def pick(self, source, pixel, cells=False):
        """The dataset of what ParaView selects at a pixel."""
        simple.Render(self.view)
        selections = vtkCollection()
        select = self.view.SelectSurfaceCells if cells else self.view.SelectSurfacePoints
        select(pixel + pixel, vtkCollection(), selections, False)
        if selections.GetNumberOfItems() == 0:
            return None
        selection = simple.servermanager._getPyProxy(selections.GetItemAsObject(0))
        return output_of(
            simple.servermanager.filters.ExtractSelection(Input=source, Selection=selection))

    def test_the_exact_node_under_a_coarse_picture(self):
        z = np.arange(4200 * 4100, dtype=np.int32).reshape(4200, 4100)
        source = source_of(image(z))
        self.show(source)
        self.look_down(3, 1800, 10)
        self.assertEqual(list(point_array(self.pick(source, [201, 235]), "z")), [z[4150, 2013]])

    def test_holes_relief_and_cells(self):
        source = source_of(image(HOLED))
        self.show(source, HillshadeGeometry="Relief")
        self.look_down(100.25, 200.25)
        self.assertIsNone(self.pick(source, [150, 100], cells=True))
        self.assertEqual(list(point_array(self.pick(source, [7, 9]), "z")), [Z[209, 107]])
        self.assertEqual(
            self.pick(source, [7, 9], cells=True).GetBounds()[:4], (107, 108, 209, 210))

    def test_a_layer_of_a_cube(self):
        cube = np.arange(5 * 300 * 400.).reshape(5, 300, 400)
        source = source_of(image(cube))
        self.show(source, HillshadeLayer=3)
        self.look_down(10, 10)
        self.assertEqual(list(point_array(self.pick(source, [30, 40]), "z")), [cube[3, 50, 40]])

    def test_blocks_and_meshes(self):
        x, y = lattice(9, 9)
        mesh = triangles(100 + 10 * x, 10 * y, 0 * x)
        add(mesh.GetPointData(), "z", 100 + x + 9 * y, active=True)
        tree = vtkMultiBlockDataSet()
        tree.SetBlock(0, mesh)
        tree.SetBlock(1, image(x + 9 * y, (10, 10)))
        source = source_of(tree)
        self.show(source)
        self.look_down()
        for block, pixel, wanted in ((0, [130, 20], 121), (1, [31, 19], 21)):
            self.assertEqual(list(point_array(self.pick(source, pixel).GetBlock(block), "z")),
                             [wanted])


support.main()
