"""What one view drops leaves the picture of another as it was."""
import numpy as np
from paraview import simple

import point_clouds
import support
from pictures import ViewCase, is_background
from shapes import hills, image, lattice, source_of, triangles

X, Y = lattice(30, 20)
KINDS = {"grid": image,
         "mesh": lambda heights: triangles(X + 0.2 * np.sin(Y), Y, heights),
         "cloud": lambda heights: point_clouds.cloud(
             np.stack([X, Y, heights], -1).reshape(-1, 3), Elevation=heights.ravel())}


class TwoViews(ViewCase):
    def test_a_new_shape_in_one_view(self):
        for place in range(6):
            simple.Show(simple.Sphere(Center=[place, 0, 0]), self.view)
        simple.ResetCamera(self.view)
        for kind, make in KINDS.items():
            with self.subTest(kind):
                # In a new view, its buffers have the same numbers as those of the spheres.
                other = self.new_view()
                display = simple.Show(source_of(make(hills(30, 20))), other,
                                      Representation="Hillshade")
                support.configure(display, HillshadeGeometry="Relief", HillshadeBase=1)
                simple.ResetCamera(other)
                simple.Render(other)
                before = self.picture()
                self.assertLess(is_background(before).mean(), 0.95)
                display.HillshadeVerticalExaggeration = 3
                simple.Render(other)
                np.testing.assert_array_equal(self.picture(), before)


support.main()
