# ranks: 2
"""Fits over time, and layers of curvilinear cubes, look the same on any number of ranks."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import serial_run
from series import RIPPLE, X, Y, wave, write_series
from shapes import add, curvilinear, image
from support import point_array, write_vti


class Ranks(serial_run.Compared):
    def expect_colors(self, relief, name):
        surface = simple.RemoveGhostInformation(simple.ExtractSurface(relief))
        surface.UpdatePipeline(2)
        whole = simple.servermanager.Fetch(surface)
        _, order = np.unique(vtk_to_numpy(whole.GetPoints().GetData()), axis=0, return_index=True)
        colors = point_array(whole, "hillshade")[order].astype(int)
        # A mesh's survey also samples its ghosts, so its contrast may differ a little.
        np.testing.assert_allclose(colors, self.serial(colors, name), atol=2, err_msg=name)

    def test_series(self):
        grids = simple.XMLImageDataReader(
            FileName=write_series(wave("vtkImageData"), self.folder, "vti"))
        ground = simple.XMLImageDataReader(FileName=[write_vti(image(X), self.folder / "x.vti")])
        self.expect_colors(simple.Hillshade(simple.ExtractSurface(grids), Contrast="Stretched"),
                           "mesh")
        self.expect_colors(simple.Hillshade(ground, Drape=grids), "drape")

    def test_a_curvilinear_cube(self):
        depths = np.arange(3.)[:, None, None]
        cube = curvilinear(X + 0.2 * Y, Y, depths)
        cube.SetDimensions(60, 40, 3)
        add(cube.GetPointData(), "heat", RIPPLE * (1 + depths), active=True)
        reader = simple.XMLStructuredGridReader(FileName=write_series([cube], self.folder, "vts"))
        for axis in "ZY":
            self.expect_colors(simple.HillshadeLayer(reader, Axis=axis, Layer=2), axis)


serial_run.main()
