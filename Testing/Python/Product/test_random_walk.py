"""After any sequence of edits, pictures and arrays are those of a fresh pipeline.

HILLSHADE_WALKS=FIRST:END takes the walks with those seeds, in place of the usual few.
"""
import contextlib
import os

import support
from random_walk import Walker
from walk_files import write_files

SEEDS = range(*map(int, os.environ.get("HILLSHADE_WALKS", "0:8").split(":")))
EDITS = 25
# What walks have found.
SCRIPTS = {
    "a filter that fails leaves nothing on show below it": """
        dem = TerrainReader(FileName='utm.tif'); relief = Hillshade(dem); show(relief)
        below = Calculator(Calculator(relief, Function='1'), Function='2'); show(below)
        aim(); check_picture()
        relief.Gain = -1; check_picture(); check_output(below)
        dem.FileName = 'small.tif'; relief.Gain = 1; check_picture(); check_output(below)""",
    "a new fit reaches the frame after Reset Camera": """
        dem = TerrainReader(FileName='utm.tif'); show(Hillshade(dem)); aim()
        dem.FileName = 'world.tif'; aim(); check_picture()""",
    "features go with their file": """
        dem = TerrainReader(FileName='utm.tif'); roads = VectorReader(FileName='roads.gpkg')
        show(dem); Show(PlaceOnTerrain(roads, Terrain=dem), view); aim()
        roads.FileName = 'absent.gpkg'; check_picture()""",
    "features do not follow a hidden terrain": """
        dem = TerrainReader(FileName='utm.tif'); roads = VectorReader(FileName='roads.gpkg')
        Show(PlaceOnTerrain(roads, Terrain=dem), view); show(dem); aim()
        Hide(dem, view); check_picture(); show(dem); check_picture()""",
    "a cube is its own drape, however much of it was read": """
        cube = TerrainReader(FileName='cube.nc'); show(cube); layer = HillshadeLayer(cube)
        show(layer); aim(); layer.Drape = cube; display(cube).HillshadeDrape = cube
        check_picture(); check_output(layer)""",
    "another cube is no drape, however much of it was read": """
        cube = TerrainReader(FileName='small.tif'); made = Calculator(cube, Function='coordsX')
        show(made); cube.FileName = 'cube.nc'; cube.Variable = ''; aim()
        display(made).HillshadeDrape = cube; check_picture()
        display(made).HillshadeDrape = None; check_picture()""",
}


class Walks(support.Case):
    @classmethod
    def setUpClass(cls):
        cls.walker = Walker()
        cls.addClassCleanup(cls.walker.close)

    def setUp(self):
        super().setUp()
        write_files(self.folder)
        self.enterContext(contextlib.chdir(self.folder))

    def tearDown(self):
        self.walker.begin()
        super().tearDown()

    def expect_no_fault(self, lines):
        done, fault = self.walker.follow(lines)
        if fault:
            done, fault = self.walker.shrunk(done, fault)
            self.fail("\n".join([fault, "Support/random_walk.py runs this script:", *done]))

    def test_known_scripts(self):
        for name, script in SCRIPTS.items():
            with self.subTest(name):
                self.expect_no_fault(line.strip() for line in script.strip().splitlines())
                self.assertTrue(self.walker.sees_ground)

    def test_random_edits(self):
        before = self.walker.pictures_of_ground
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.expect_no_fault(self.walker.lines(seed, EDITS))
        self.assertGreater(self.walker.pictures_of_ground - before, 4 * (len(SEEDS) - 2))

    def test_a_stale_picture_is_found_and_its_script_shrunk(self):
        needed = ["dem = TerrainReader(FileName='utm.tif'); show(dem); aim()",
                  # This edit is never sent.
                  "display(dem).SMProxy.GetProperty('HillshadeSunAzimuth').SetElement(0, 90)",
                  "check_picture()"]
        lines = [needed[0], "display(dem).HillshadeGain = 3", *needed[1:]]
        self.assertEqual(self.walker.shrunk(*self.walker.follow(lines))[0], needed)


support.main()
