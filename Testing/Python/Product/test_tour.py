"""Work on other data gives the same results with the plugin as without, also after a DEM."""
import json
import os
import subprocess

import numpy as np
from paraview import simple
from PIL import Image

import rasters
import support

STEPPED = [-1, 0, 0, 1, -1e-10, 0, 1, 1, 0, 1, 1, 0, 3, 1, 0, 0]
MINE = {"Name": "Mine", "ColorSpace": "RGB", "RGBPoints": [0, 1, 0, 0, 1, 0, 0, 1]}
SETTINGS = {"sources": {"SphereSource": {"ThetaResolution": 12}},
            "TransferFunctionPresets": {"CustomPresets": json.dumps([MINE])}}


class Tour(support.Case):
    def take(self, name, dem, **variables):
        results = self.folder / name
        settings = results / "ParaView/ParaView-UserSettings.json"
        settings.parent.mkdir(parents=True)
        settings.write_text(json.dumps(SETTINGS))
        done = subprocess.run(
            [os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython"),
             support.ROOT / "Testing/Python/Support/tour.py", self.folder, results, dem],
            env={**support.outside_mpi(), "XDG_CONFIG_HOME": str(results), **variables},
            capture_output=True, text=True, timeout=500)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotRegex(done.stderr, r"ERR\||WARN\|")
        return results, json.loads((results / "facts.json").read_text()), settings.read_text()

    def test_the_tour(self):
        (self.folder / "stepped.json").write_text(
            json.dumps([{"Name": "Stepped", "ColorSpace": "RGB", "RGBPoints": STEPPED}]))
        grid = simple.Wavelet(WholeExtent=[0, 3, 0, 2, 0, 0])
        plane = simple.Elevation(grid, HighPoint=[3, 0, 0])
        for name, source in (("vti", plane), ("vtk", simple.Cone()), ("stl", simple.Cylinder())):
            simple.SaveData(str(self.folder / f"stock.{name}"), source)
        dem = rasters.make(self.folder / "dem.tif", 10 * rasters.heights() - 300, unit="m")

        ours, our_facts, our_settings = self.take("with", dem)
        stock, facts, settings = self.take("without", "none", PV_PLUGIN_PATH="")
        self.assertEqual(our_settings, settings)
        self.assertEqual(our_facts, facts)
        pictures = sorted(stock.glob("*.png"))
        self.assertEqual(len(pictures), 22)
        for path in pictures:
            with self.subTest(path.name), Image.open(path) as a, Image.open(ours / path.name) as b:
                self.assertGreater(len(a.getcolors(1 << 16)), 20)
                np.testing.assert_array_equal(np.asarray(b), np.asarray(a))


support.main()
