# ranks: 3
"""Equalised colours, slope colours and drapes have the bytes of a serial run on any ranks."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import rasters
import serial_run
from pictures import ViewCase
from shapes import hills
from support import configure, point_array


class Ranks(ViewCase, serial_run.Compared):
    def owned_colors(self, relief):
        """In the order of the nodes' positions."""
        surface = simple.RemoveGhostInformation(simple.ExtractSurface(relief))
        whole = simple.servermanager.Fetch(surface)
        _, order = np.unique(vtk_to_numpy(whole.GetPoints().GetData()), axis=0, return_index=True)
        return point_array(whole, "hillshade")[order]

    def results(self):
        def reader(name, values, **place):
            return rasters.reader(rasters.make(self.folder / f"{name}.tif", values, **place))

        # Only the first rank runs this script, but all run a source's.
        simple.ProgrammableSource(
            Script="import os; os.environ['HILLSHADE_STREAM_NODES'] = '500000'").UpdatePipeline()
        dem = reader("dem", 20 * hills(230, 190) * np.linspace(0.2, 1, 230, dtype="f") + 900)
        pixels = np.random.default_rng(0).integers(0, 256, (3, 500, 450), np.uint8)
        photo = reader("photo", pixels, transform=(500700, 10, 0, 4099600, 0, -10))
        field = reader("field", hills(300, 300), crs="EPSG:4326",
                       transform=(-117.01, 3e-4, 0, 37.06, 0, -3e-4))
        large = reader("large", hills(800, 700), transform=(500700, 6, 0, 4099600, 0, -6))
        mesh = simple.WarpByScalar(dem, Scalars=["POINTS", "Elevation"])
        results = {}
        for name, source, options in (
                ("equalised", dem, {"EqualizeColors": 1}),
                ("slope", dem, {"EqualizeColors": 1, "ColorBySlope": 1}),
                ("photo", dem, {"Drape": photo}),
                ("field", dem, {"Drape": field, "EqualizeColors": 1}),
                ("one file", dem, {"Drape": simple.TerrainAttributes(dem), "DrapeArray": "slope"}),
                ("flood", dem, {"Drape": field, "DrapeOver": "Terrain", "DrapeThreshold": 0}),
                ("own array", simple.Calculator(mesh, Function="Elevation-900"),
                 {"Elevation": "Elevation", "DrapeArray": "Result", "DrapeOver": "Terrain",
                  "DrapeThreshold": 0}),
                ("twin", mesh, {"Drape": simple.Calculator(mesh, Function="Elevation-900"),
                                "DrapeOver": "Terrain", "DrapeThreshold": 0}),
                ("large", dem, {"Drape": large}),
                ("mesh", mesh, {"Drape": photo})):
            relief = simple.Hillshade(source, Contrast="Natural", **options)
            results[name] = self.owned_colors(relief)
        display = self.show(dem, HillshadeDrape=photo)
        self.look_down(501855, 4095955, 10)
        for display.HillshadeGeometry in ("Flat", "Relief"):
            results[f"picture {display.HillshadeGeometry}"] = self.picture()
        configure(display, HillshadeCastShadows=1, HillshadeSunElevation=8)
        results["picture with shadows"] = self.picture()
        display.HillshadeDrape = reader("lonlat", pixels, crs="EPSG:4326",
                                        transform=(-116.985, 1e-4, 0, 37.04, 0, -1e-4))
        results["picture reprojected"] = self.picture()
        configure(display, HillshadeDrape=large, HillshadeDrapeOver="Terrain",
                  HillshadeDrapeThreshold=0)
        results["picture of a large flood"] = self.picture()
        return results

    def test_as_on_one_rank(self):
        for name, result in self.results().items():
            with self.subTest(name):
                np.testing.assert_allclose(result, self.serial(result, name),
                                           atol=3 * ("picture" in name))


serial_run.main()
