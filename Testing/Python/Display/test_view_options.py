"""Grids under each option of a render view, against the same ground shown as Surface."""
import itertools

import numpy as np
from paraview import simple

import support
from pictures import ViewCase, is_background
from shapes import add, colors_of, hills, image, lattice, source_of, triangles

Z = hills(33, 33, shortest=12) + 2


class Options(ViewCase):
    SIZE = [120, 90]

    def setUp(self):
        super().setUp()
        self.view.UseFXAA = 0
        source = source_of(image(Z))
        self.grid = self.show(source, HillshadeVerticalExaggeration=1)
        colors = colors_of(simple.Hillshade(source)).astype("u1")
        self.stock = {}
        for geometry, z in (("Flat", 0 * Z), ("Relief", Z)):
            mesh = triangles(*lattice(33, 33), z)
            add(mesh.GetPointData(), "colors", colors, 4)
            self.stock[geometry] = simple.Show(source_of(mesh), self.view)
            support.configure(self.stock[geometry], ColorArrayName=["POINTS", "colors"],
                              MapScalars=0, Ambient=1, Diffuse=0)
        simple.Show(simple.Sphere(Center=[10, 12, 4], Radius=5), self.view)
        simple.Show(simple.Box(Center=[22, 20, 4], XLength=6, YLength=6, ZLength=8), self.view,
                    Representation="Wireframe")
        simple.Show(simple.Sphere(Center=[22, 6, 6], Radius=3), self.view, Opacity=0.5)
        support.configure(self.view, CameraPosition=[16, -25, 50], CameraViewUp=[0, 0, 1],
                          CameraFocalPoint=[16, 15, 0])

    def draw(self, geometry, opacity):
        """Our picture, and the stock one."""
        self.grid.HillshadeGeometry = geometry
        for shown in (self.grid, self.stock[geometry]):
            for display in (self.grid, *self.stock.values()):
                support.configure(display, Visibility=display is shown, Opacity=opacity)
            frame = self.view.SMProxy.CaptureWindow(1)
            frame.UnRegister(None)
            pixels = support.vtk_to_numpy(frame.GetPointData().GetScalars())
            yield pixels.reshape(self.SIZE[1], self.SIZE[0], -1)[..., :3].astype(int)

    def test_each_option(self):
        self.view.StereoType = "Anaglyph"
        for option, value in (("UseAmbientOcclusion", 1), ("UseToneMapping", 1), ("UseFXAA", 1),
                              ("HiddenLineRemoval", 1), ("StereoRender", 1), ("Shadows", 1),
                              ("DepthPeeling", 0), ("DepthPeeling", 1)):
            setattr(self.view, option, value)
            for geometry, opacity in itertools.product(self.stock, (1, 0.6)):
                with self.subTest(option=option, value=value, geometry=geometry, opacity=opacity):
                    ours, stock = self.draw(geometry, opacity)
                    self.assertGreater((np.abs(ours - ours[-1, 0]).max(-1) > 20).mean(), 0.3)
                    self.assertLess((np.abs(ours - stock).max(-1) > 12).mean(), 0.02)
            setattr(self.view, option, 1 - value)

    def test_ray_tracing(self):
        if not self.view.GetProperty("BackEnd") or not self.view.GetProperty("BackEnd").Available:
            self.skipTest("ParaView was built without ray tracing")
        self.view.EnableRayTracing = 1
        ours, stock = map(is_background, self.draw("Relief", 1))
        self.assertLess((ours != stock).mean(), 0.02)


support.main()
