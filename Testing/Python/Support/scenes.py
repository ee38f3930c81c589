"""Scenes whose pictures must not depend on the number of ranks."""
import numpy as np
from paraview import simple

import support
from pictures import is_background
from shapes import hills, image

# Several nodes to a pixel, and rough enough that any other filtering would show.
Z = 2 * hills(1301, 1100, shortest=3)
Z[500:560, 600:700] = np.nan


class Scenes:
    """For a test case that has a view and a serial run."""

    def terrain(self):
        return simple.XMLImageDataReader(
            FileName=[support.write_vti(image(Z), self.folder / "z.vti")])

    def look_across(self):
        support.configure(self.view, CameraParallelProjection=0, CameraViewUp=[0, 0, 1],
                          CameraPosition=[300, -900, 900], CameraFocalPoint=[650, 450, 0])

    def expect_picture(self, name, share):
        """At most that share of the pixels may differ visibly, and none inside may be a crack."""
        picture = self.picture()
        wanted = self.serial(picture, name)
        ground = ~is_background(wanted)
        self.assertGreater(ground.mean(), 0.3)
        differing = (np.abs(picture - wanted).max(-1) > 3).mean()
        self.assertLessEqual(differing, share, name)
        for axis in (0, 1):
            ground = ground & np.roll(ground, 2, axis) & np.roll(ground, -2, axis)
        self.assertFalse((ground & is_background(picture)).any(), name)

    def test_live(self):
        display = self.show(self.terrain(), HillshadeGeometry="Flat", HillshadeContrast="Natural",
                            HillshadeVerticalExaggeration=1)
        self.look_down(per_pixel=5)
        self.expect_picture("from above", 0.001)
        self.look_across()
        self.expect_picture("flat", 0.001)
        display.HillshadeGeometry = "Relief"
        self.expect_picture("relief", 0.02)

    def test_a_cube_whose_pieces_are_mostly_ghosts(self):
        cube = simple.Wavelet(WholeExtent=[0, 40, 0, 30, 0, 50])
        cube.UpdatePipeline()
        self.show(cube, HillshadeLayer=31, Opacity=0.8)
        self.look_down(per_pixel=0.15)
        self.expect_picture("cube", 0.001)

    def test_baked_with_shadows(self):
        self.show(simple.Hillshade(self.terrain(), CastShadows=1, SunElevation=15),
                  HillshadeGeometry="Flat")
        self.look_across()
        self.expect_picture("baked", 0.001)
