"""The stretch of the styles for faint relief on the levels of a large file."""
import os

import numpy as np

import support
from pictures import ViewCase
from rasters import NORTH_UP, make, reader
from shapes import hills

os.environ["HILLSHADE_STREAM_NODES"] = "200000"


class Levels(ViewCase):
    SIZE = [200, 150]

    def contrasts(self, z, **look):
        """From afar: of the file in memory, and by levels."""
        dem = make(self.folder / "dem.tif", z.astype("f"))
        whole, found = reader(dem), []
        whole.UpdatePipeline()
        for source in (whole, reader(dem)):
            display = self.show(source, **look)
            display.LookupTable.RGBPoints = [-1e4, 1, 1, 1, 1e4, 1, 1, 1]
            self.look_down(NORTH_UP[0] + 60, NORTH_UP[3] + 60 - 30 * len(z), 120)
            found.append(self.picture()[1:-1, 1:174].std())
            display.Visibility = 0
        self.assertIn("overview", display.HillshadeInUse)
        return found

    def test_a_coarse_level_has_the_stretch_of_the_finest(self):
        # The stretch comes from stripes that are too fine to be seen from afar.
        z = hills(700, 640, shortest=40) + 8 * (np.arange(700) % 2)
        whole, by_levels = self.contrasts(z, HillshadeStyle="Texture")
        self.assertAlmostEqual(by_levels / whole, 1, delta=0.25)

    def test_a_level_that_is_too_coarse_for_the_radius_is_not_all_black_and_white(self):
        whole, by_levels = self.contrasts(hills(700, 640, shortest=40),
                                          HillshadeStyle="LocalRelief", HillshadeReliefRadius=1)
        self.assertAlmostEqual(by_levels / whole, 1, delta=0.25)


support.main()
