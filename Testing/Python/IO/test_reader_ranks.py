# ranks: 2
"""Lists of files on several MPI ranks."""
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import support
from rasters import heights, make, reader

Z = heights(40, 90, "float32")


class Ranks(support.Case):
    def tiles(self):
        return [make(self.folder / f"{left}.tif", Z[:, left:left + 30].copy(),
                     (500000 + 30 * left, 30, 0, 4100000, 0, -30)) for left in (0, 30, 60)]

    def test_resampled_tiles_are_the_same_as_on_one_rank(self):
        paths = self.tiles() + [make(self.folder / "far.tif", Z,
                                     (-116.99, 4e-4, 0, 37.04, 0, -4e-4), "EPSG:4326")]
        simple.SaveData(str(self.folder / "out.tif"), reader(paths))
        written = gdal.Open(str(self.folder / "out.tif")).ReadAsArray()
        np.testing.assert_array_equal(written[:40, :90], Z)
        alone = reader(paths).GetClientSideObject()
        alone.UpdatePiece(0, 1, 0)
        whole = vtk_to_numpy(alone.GetOutputDataObject(0).GetPointData().GetScalars())
        np.testing.assert_array_equal(written[::-1].ravel(), whole)

    def test_a_short_tile_on_one_rank_empties_all(self):
        paths = self.tiles()
        paths[2].write_bytes(paths[2].read_bytes()[:-500])
        with self.assertReports("60.tif", "incomplete"):
            source = reader(paths)
            source.UpdatePipeline()
            self.assertEqual(source.GetDataInformation().GetNumberOfPoints(), 0)


support.main()
