"""Against pvserver, where the grid stays on the server."""
import numpy as np
from paraview import simple

import support
from frames import box_of, marker, middle_of, pick, pixel_of, press_button
from pictures import ViewCase, is_background
from servers import server
from support import point_array


class Server(ViewCase):
    def test_baked_live_and_layers(self):
        flat = simple.Wavelet(WholeExtent=[0, 399, 0, 299, 0, 0])
        relief = simple.Hillshade(flat, Contrast="Natural")
        wanted = point_array(simple.servermanager.Fetch(relief), "hillshade").reshape(300, 400, 4)
        self.look_down(10, 10)
        for source in (relief, flat):
            display = self.show(source, HillshadeVerticalExaggeration=1,
                                HillshadeContrast="Natural")
            np.testing.assert_allclose(self.picture(), wanted[10:250, 10:330, :3], atol=1)
            simple.Hide(source, self.view)
        self.assertEqual(display.HillshadeInUse, "Cartesian, natural contrast")
        held_here = [0.0] * 6
        simple.Show(flat, self.view)
        simple.Render(self.view)
        self.view.GetRenderer().ComputeVisiblePropBounds(held_here)
        self.assertGreater(held_here[0], held_here[1], "the client holds no geometry")
        simple.Hide(flat, self.view)

        display = self.show(simple.Wavelet(WholeExtent=[0, 399, 0, 299, 0, 5]))
        first = self.picture()
        display.HillshadeLayer = 4
        self.assertTrue((self.picture() != first).any())
        self.assertEqual(display.HillshadeLayerCoordinate, "z = 4")

    def test_one_frame(self):
        display = self.show(simple.Wavelet(WholeExtent=[100, 140, 50, 70, 0, 0]),
                            HillshadeCoordinates="Geographic", HillshadeStyle="Off")
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        marker(self.view, 130, 55)
        self.view.ResetCamera(True)
        picture = self.picture()
        np.testing.assert_allclose(box_of(~is_background(picture)), [52, 12, 268, 228], atol=2)
        np.testing.assert_allclose(middle_of((picture == 0).all(-1)), [214, 66], atol=2)
        display.HillshadeGeometry = "Relief"
        simple.Render(self.view)
        np.testing.assert_allclose(pick(self.view, [106, 174]), [110, 65, 0], atol=0.6)

    def test_contour_lines(self):
        ramp = simple.Calculator(simple.Wavelet(WholeExtent=[0, 80, 0, 60, 0, 0]),
                                 Function="2 * coordsX + 0.3")
        display = self.show(ramp, HillshadeStyle="Off", HillshadeContourLines=10,
                            HillshadeContourColor=[0, 0, 0], HillshadeContourLabels=0)
        display.ColorArrayName = ["POINTS", ""]
        self.look_down(11, 5, 0.2)
        bare = self.picture()
        inked = np.flatnonzero(bare[100, :, 1] < 200)
        levels = (2 * (11 + 0.2 * inked) + 0.3) / 10
        np.testing.assert_allclose(levels, levels.round(), atol=0.05)
        np.testing.assert_array_equal(np.unique(levels.round()), np.arange(3, 16))
        display.HillshadeContourLabels = 1
        self.assertGreater((self.picture() != bare).any(-1).sum(), 100)

    def test_a_globe(self):
        display = self.show(simple.Wavelet(WholeExtent=[-180, 180, -90, 90, 0, 0]),
                            HillshadeCoordinates="Geographic", HillshadeGeometry="Globe",
                            HillshadeVerticalExaggeration=1, HillshadeStyle="Off")
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        seen = ~is_background(self.picture())
        radius = np.hypot(*(np.argwhere(seen) - np.argwhere(seen).mean(0)).T).max()
        self.assertGreater(radius, 80)
        self.assertAlmostEqual(np.sqrt(seen.sum() / np.pi), radius, delta=1)
        east, north = np.radians([30.5, 10.5])
        place = 6378137 * np.array([np.cos(east), np.sin(east), np.tan(north)]) * np.cos(north)
        np.testing.assert_allclose(pick(self.view, pixel_of(self.view, *place))[:2], [30.5, 10.5],
                                   atol=1.1)


with server():
    support.main()
