# ranks: 3
"""On several MPI ranks, the result is that of one."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLPPolyDataReader

import support
from pictures import ViewCase, is_background
from shapes import add, hills, image, lambert
from support import point_array

# Gentle in the west and rough in the east, so that no piece has the statistics of the whole.
Z = (hills(400, 300) * np.where(np.arange(400) < 200, 0.01, 0.1) + 50).astype("f")


class Ranks(ViewCase):
    def reader(self, data):
        return simple.XMLImageDataReader(FileName=[support.write_vti(data, self.folder / "z.vti")])

    def expect_seamless(self, relief, offset=0.0):
        """Every node that any rank owns has the shade of the whole grid, at the common stretch."""
        pieces = vtkXMLPPolyDataReader()
        pieces.SetFileName(str(self.folder / "owned.pvtp"))
        owned = simple.RemoveGhostInformation(simple.ExtractSurface(relief))
        simple.SaveData(pieces.GetFileName(), owned, DataMode="Binary")
        pieces.Update()
        self.assertEqual(pieces.GetNumberOfPieces(), 3)
        cells = pieces.GetOutput()
        x, y, _ = np.round(vtk_to_numpy(cells.GetPoints().GetData()) - offset).astype(int).T
        self.assertEqual(len(set(zip(x, y))), Z.size)
        q, p = np.gradient(Z * float(relief.InUse.split("x")[-1]))
        np.testing.assert_allclose(point_array(cells, "shade"), lambert(p, q)[y, x], atol=2e-3)

    def test_point_heights(self):
        relief = simple.Hillshade(self.reader(image(Z)), GenerateShade=1)
        self.expect_seamless(relief)
        self.assertEqual((relief.ColorMap.RGBPoints[0], relief.ColorMap.RGBPoints[-4]),
                         (Z.min(), Z.max()))

    def test_cell_heights(self):
        cells = vtkImageData()
        cells.SetDimensions(401, 301, 1)
        add(cells.GetCellData(), "z", Z, active=True)
        self.expect_seamless(simple.Hillshade(self.reader(cells), GenerateShade=1), 0.5)

    def test_a_warped_surface(self):
        warped = simple.WarpByScalar(self.reader(image(Z)), Scalars=["POINTS", "z"])
        self.expect_seamless(simple.Hillshade(warped, GenerateShade=1))

    def test_an_error_stops_every_rank(self):
        relief = simple.Hillshade(self.reader(image(Z)), Elevation="rain")
        with self.assertReports("'rain'"):
            relief.UpdatePipeline()

    def test_the_picture_has_no_seam(self):
        display = self.show(self.reader(image(Z)), HillshadeVerticalExaggeration=10)
        simple.ColorBy(display, None)
        self.look_down(40, 30)
        q, p = np.gradient(10 * Z)
        wanted = 255 * (0.25 + 0.75 * lambert(p, q))[30:270, 40:360]
        for geometry in ("Flat", "Relief"):
            display.HillshadeGeometry = geometry
            np.testing.assert_allclose(self.picture()[..., 1], wanted, atol=1.5)
        display.Opacity = 0.5
        self.assertFalse(is_background(self.picture()).any())
        np.testing.assert_allclose(self.picture()[..., 1], wanted / 2, atol=2)


support.main()
