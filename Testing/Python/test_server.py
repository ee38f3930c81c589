"""Against pvserver, where the grid stays on the server."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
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


with server():
    support.main()
