# ranks: 2
"""On a projected map by date, blocks and ranks change no byte."""
import numpy as np
from paraview import simple

import ground_pieces
import pieces
import support


class Ground(support.Case):
    def test_one_piece_or_many(self):
        made = []
        for fill in ("whole", "halves", "tiles"):
            source = simple.ProgrammableSource(
                OutputDataSetType="vtkMultiblockDataSet",
                ScriptRequestInformation="self.GetOutputInformation(0).Set("
                                         "self.CAN_HANDLE_PIECE_REQUEST(), 1)",
                Script=f"import ground_pieces\nground_pieces.{fill}(self.GetOutputDataObject(0))")
            relief = simple.Hillshade(source, SunTime=ground_pieces.DUSK, CastShadows=1,
                                      GenerateShade=1, ShadowSoftness=1)
            made.append([pieces.joined(relief, name) for name in ("shade", "shadow")] + [
                pieces.joined(simple.TerrainAttributes(source, SearchRadius=radius, Directions=4),
                              "openness") for radius in (0, 4)])
        self.assertTrue(0.1 < made[0][1].mean() < 0.9)
        for cut in made[1:]:
            for found, wanted in zip(cut, made[0]):
                np.testing.assert_array_equal(found, wanted)


support.main()
