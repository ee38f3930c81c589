"""What a reader or a filter has inferred can be read as soon as it has run."""
import contextlib

from paraview import simple

import support
from las_files import HAS_READER
from walk_files import write_files


class InUse(support.Case):
    def test_it_follows_an_update(self):
        write_files(self.folder)
        self.enterContext(contextlib.chdir(self.folder))
        dem = simple.TerrainReader(FileName="utm.tif")
        mesh = simple.XMLPolyDataReader(FileName="mesh0.vtp")
        gridded = simple.GridPoints(mesh, CellSize=50)
        for source in (
                gridded, simple.PointCloudLighting(mesh), simple.Hillshade(dem),
                simple.HillshadeLayer(dem), simple.TerrainAttributes(dem),
                simple.TerrainTextureCoordinates(dem), simple.TerrainProfile(dem),
                simple.PlaceOnTerrain(simple.VectorReader(FileName="roads.gpkg"), Terrain=dem),
                *([simple.LidarReader(FileName="dense.las")] if HAS_READER else [])):
            source.UpdatePipeline()
            self.assertTrue(str(source.InUse), source.GetXMLName())
        gridded.CellSize = 70
        gridded.UpdatePipeline()
        self.assertIn("cells of 70", gridded.InUse)


support.main()
