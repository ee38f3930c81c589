# ranks: 3
"""Pieces that abut on different ranks are drawn with no gap."""
import numpy as np
from paraview import simple

import pieces
import support
from pictures import ViewCase, is_background


class Gaps(ViewCase):
    SIZE = [160, 120]

    def test_four_pieces_at_a_corner(self):
        for fill in (pieces.abutting_images, pieces.abutting_curvilinear):
            source = pieces.source(fill, "vtkMultiblockDataSet")
            display = self.show(source, HillshadeVerticalExaggeration=1)
            for geometry, height in (("Relief", 50), ("Flat", 0)):
                display.HillshadeGeometry = geometry
                support.configure(self.view, CameraPosition=[18, 10, height + 30],
                                  CameraFocalPoint=[20, 19, height], CameraViewUp=[0, 0, 1])
                self.assertFalse(is_background(self.picture()).any(), (fill, geometry))
            support.clear_pipeline()

    def test_a_ring_whose_ends_are_on_different_ranks(self):
        extent = (0, pieces.COLUMNS - 1, 0, len(pieces.Z[::5]) - 1, 0, 0)
        self.show(pieces.source(pieces.uneven_globe, "vtkStructuredGrid", extent))
        # From inside, so that the far side cannot fill a gap.
        support.configure(self.view, CameraPosition=[0.5, 0, 0], CameraFocalPoint=[1, 0, 0],
                          CameraViewUp=[0, 0, 1])
        self.assertEqual(np.count_nonzero(is_background(self.picture())), 0)

    def test_an_export_says_that_the_terrain_is_missing(self):
        self.show(pieces.source(pieces.uneven_image, "vtkImageData", pieces.EXTENT))
        with self.assertReports("lacks the terrain", "several ranks"):
            simple.ExportView(str(self.folder / "scene.gltf"), self.view)


support.main()
