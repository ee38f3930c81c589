# ranks: 2
"""Graded meshes, volumes and blocks of mixed spacing on several ranks are as on one."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkIOXML import (vtkXMLMultiBlockDataReader, vtkXMLMultiBlockDataWriter,
                                 vtkXMLStructuredGridWriter)

import serial_run
from meshes import GRADED, building, cell_block, hexahedra
from pictures import ViewCase, is_background
from shapes import curvilinear, hills, lattice, triangles
from support import point_array


def waves(x, y):
    return 9 * np.sin(x / 30) * np.cos(y / 40)


def leaves(tree):
    walk = tree.NewIterator()
    walk.InitTraversal()
    while not walk.IsDoneWithTraversal():
        if walk.GetCurrentDataObject().GetNumberOfPoints() > 0:
            yield walk.GetCurrentDataObject()
        walk.GoToNextItem()


class MeshRanks(serial_run.Compared, ViewCase):
    def reader(self, *blocks):
        """Each rank reads some of the blocks."""
        tree = vtkMultiBlockDataSet()
        for index, block in enumerate(blocks):
            tree.SetBlock(index, block)
        writer = vtkXMLMultiBlockDataWriter()
        writer.SetFileName(str(self.folder / "blocks.vtm"))
        writer.SetInputData(tree)
        writer.Write()
        return simple.XMLMultiBlockDataReader(FileName=[writer.GetFileName()])

    def values(self, source, name):
        saved = vtkXMLMultiBlockDataReader()
        saved.SetFileName(str(self.folder / f"{name}.vtm"))
        simple.SaveData(saved.GetFileName(), source)
        saved.Update()
        return np.concatenate([point_array(block, name) for block in leaves(saved.GetOutput())])

    def test_shadows_and_horizons_cross_ranks(self):
        x, y = np.meshgrid(GRADED, GRADED)
        halves = self.reader(*(triangles(x[cut], y[cut], building(x, y)[cut])
                               for cut in (np.s_[:, :56], np.s_[:, 55:])))
        shadow = self.values(simple.Hillshade(halves, CastShadows=1, GenerateShade=1,
                                              SunAzimuth=280, SunElevation=20, ShadowSoftness=4),
                             "shadow")
        self.assertGreater(shadow.sum(), 250)
        self.assertSerial(shadow, "shadow")
        self.assertSerial(self.values(simple.TerrainAttributes(halves, Directions=4), "openness"))

    def test_a_layer_on_another_rank_buries(self):
        x, y = np.meshgrid(np.arange(0., 99, 10), np.arange(0., 99, 10))
        z = waves(x, y)
        relief = simple.Hillshade(self.reader(hexahedra(x, y, [z - 9, z - 4]),
                                              hexahedra(x, y, [z - 4, z])), GenerateShade=1)
        self.assertSerial(self.values(relief, "shade"))
        self.assertEqual(relief.GetDataInformation().GetNumberOfCells(), 81)
        self.assertIn("top surface", relief.InUse)

    def test_ghosts_do_not_change_the_contrast(self):
        x, y = lattice(40, 30)
        writer = vtkXMLStructuredGridWriter()
        writer.SetFileName(str(self.folder / "surface.vts"))
        writer.SetInputData(curvilinear(x + 0.2 * y, y, hills(40, 30, shortest=3)))
        writer.Write()
        relief = simple.Hillshade(simple.XMLStructuredGridReader(FileName=[writer.GetFileName()]),
                                  Contrast="Stretched")
        relief.UpdatePipeline()
        self.assertIn("stretched", relief.InUse)
        self.assertSerial(str(relief.InUse))

    def test_mixed_blocks_meet(self):
        self.show(self.reader(cell_block(0, 0, 20, 30, 8, waves),
                              cell_block(160, 0, 40, 60, 4, waves)), HillshadeGeometry="Relief")
        self.look_down(0.5, 0.5)
        picture = self.picture()
        self.assertFalse(is_background(picture).any())
        np.testing.assert_allclose(picture, self.serial(picture), atol=8)


serial_run.main()
