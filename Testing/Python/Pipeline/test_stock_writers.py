"""Saving a reader or a filter that has failed leaves the earlier file as it was."""
from paraview import simple

import rasters
import support
import vectors


class StockWriters(support.Case):
    def expect_kept(self, source, extension, owner, name, bad):
        """`source` fails while the property `name` of `owner` is `bad`."""
        path = self.folder / f"saved.{extension}"
        simple.SaveData(str(path), source)
        saved, good = path.read_bytes(), list(owner.GetProperty(name))
        with self.assertReports("ERROR"):
            setattr(owner, name, bad)
            simple.SaveData(str(path), source)
        self.assertEqual(path.read_bytes(), saved, f"{source.GetXMLName()} as {extension}")
        setattr(owner, name, good)
        path.unlink()
        simple.SaveData(str(path), source)
        self.assertEqual(path.read_bytes(), saved)

    def test_filters(self):
        wavelet = simple.Wavelet(WholeExtent=[0, 20, 0, 20, 0, 0])
        for make, extension in ((simple.Hillshade, "vti"), (simple.Hillshade, "csv"),
                                (simple.TerrainAttributes, "vtk"), (simple.FillVoids, "vti")):
            self.expect_kept(make(wavelet), extension, wavelet, "WholeExtent", [0, 20, 0, 20, 0, 5])

    def test_readers_and_placing(self):
        dem = rasters.reader(vectors.dem(self.folder / "dem.tif", rasters.heights()))
        vectors.write(self.folder / "road.gpkg", ["LINESTRING " + vectors.at((1, 1), (4, 3))])
        road = simple.VectorReader(FileName=str(self.folder / "road.gpkg"))
        placed = simple.PlaceOnTerrain(road, Terrain=dem)
        self.expect_kept(placed, "vtp", placed, "CRS", "no such system")
        self.expect_kept(road, "vtp", road, "FileName", str(self.folder / "gone.gpkg"))
        self.expect_kept(dem, "vti", dem, "FileName", str(self.folder / "gone.tif"))


support.main()
