"""The examples of finished figures, on the samples."""
from paraview import simple

import figures
import support


class Figures(support.Case):
    def tearDown(self):
        super().tearDown()
        for view in simple.GetViews():
            simple.Delete(view)

    def check_map(self, name):
        figures.check_map(name, support.SAMPLES / "dem/N42E001.hgt.zip",
                          support.SAMPLES / "vector/ne_50m_rivers_lake_centerlines.shp",
                          self.folder)

    def test_the_journal_map(self):
        self.check_map("journal_map.py")

    def test_the_block_diagram(self):
        self.check_map("block_diagram.py")

    def test_the_flood_film(self):
        figures.check_film(self.folder)


support.main(needs_samples=True)
