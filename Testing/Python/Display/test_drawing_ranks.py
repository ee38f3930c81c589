# ranks: 2
"""The globe, contour lines, walls and the sky, when ranks draw a piece each."""
import numpy as np
from paraview import simple

import support
from frames import pixel_of
from pictures import ViewCase, is_background

WORLD = """
import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
output.SetExtent(self.GetOutputInformation(0).Get(self.GetExecutive().UPDATE_EXTENT()))
output.SetOrigin(1, -89, 0)
output.SetSpacing(2, 2, 1)
west, east, south, north = output.GetExtent()[:4]
x, y = np.meshgrid(1 + 2. * np.arange(west, east + 1), 2. * np.arange(south, north + 1) - 89)
z = numpy_to_vtk((100 * y + 900 * np.sin(np.radians(7 * x))).ravel(), 1)
z.SetName("z")
output.GetPointData().SetScalars(z)
"""
EXTENT = """
self.GetOutputInformation(0).Set(self.GetExecutive().WHOLE_EXTENT(), 0, 179, 0, 89, 0, 0)
self.GetOutputInformation(0).Set(self.CAN_PRODUCE_SUB_EXTENT(), 1)
"""


class Pieces(ViewCase):
    def world(self, **properties):
        source = simple.ProgrammableSource(OutputDataSetType="vtkImageData", Script=WORLD,
                                           ScriptRequestInformation=EXTENT)
        source.UpdatePipelineInformation()
        return self.show(source, HillshadeCoordinates="Geographic", **properties)

    def test_a_globe_is_closed_between_the_ranks(self):
        self.world(HillshadeGeometry="Globe", HillshadeVerticalExaggeration=10)
        for toward in ([1, 0.02, 0.3], [-1, 0.02, -0.2], [0.01, 0.02, 1]):
            support.configure(self.view, CameraFocalPoint=[0, 0, 0], CameraViewUp=[0, 1, 0],
                              CameraPosition=[9e6 * along for along in toward])
            self.assertFalse(is_background(self.picture()).any(), toward)

    def test_each_rank_has_lines_labels_and_walls_under_one_sky(self):
        display = self.world(HillshadeGeometry="Relief", HillshadeVerticalExaggeration=100,
                             HillshadeContourLines=2000, HillshadeContourColor=[0, 0, 0],
                             HillshadeBase=1, HillshadeBaseColor=[0, 1, 0], HillshadeSky=1)
        support.configure(self.view, CameraFocalPoint=[180, 0, 0], CameraViewUp=[0, 0, 1],
                          CameraPosition=[180, -400, 500])
        labelled = self.picture()
        self.assertFalse(is_background(labelled).any())
        display.HillshadeContourLabels = 0
        lines = self.picture()
        display.HillshadeContourLines = 0
        plain = self.picture()
        for half in (np.s_[:, :160], np.s_[:, 160:]):
            self.assertGreater((labelled != lines)[half].any(-1).sum(), 30)
            self.assertGreater((lines != plain)[half].any(-1).sum(), 300)
        for x in (90, 179, 181, 270):
            column, row = pixel_of(self.view, x, -89, -14).astype(int)
            self.assertEqual(list(plain[row, column, ::2]), [0, 0])


support.main()
