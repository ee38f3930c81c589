"""Drapes, slope colours and their legends against pvserver."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from servers import server
from support import point_array


class Server(ViewCase):
    def test_drapes_slopes_and_equalised_legends(self):
        dem = simple.Wavelet(WholeExtent=[0, 399, 0, 299, 0, 0])
        field = simple.Wavelet(WholeExtent=[-5, 410, -5, 310, 0, 0], XFreq=20)
        self.look_down(10, 10)
        for options in ({"Drape": field}, {"ColorBySlope": 1}):
            options.update(EqualizeColors=1, Style="Off")
            relief = simple.Hillshade(dem, **options)
            output = simple.servermanager.Fetch(relief)
            wanted = point_array(output, "hillshade").reshape(300, 400, 4)[10:250, 10:330, :3]
            display = self.show(dem, **{"Hillshade" + key: value for key, value in options.items()})
            np.testing.assert_allclose(self.picture(), wanted, atol=1)

            display.SetScalarBarVisibility(self.view, True)
            display.Opacity = 0
            legend = self.picture()
            display.HillshadeEqualizeColors = 0
            self.assertGreater((self.picture() != legend).sum(), 500, "the client's legend follows")
            display.Opacity = 1
            display.SetScalarBarVisibility(self.view, False)


with server():
    support.main()
