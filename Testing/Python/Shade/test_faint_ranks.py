# ranks: 2
"""Blocks and ranks change no byte of the styles for faint relief, and little on a mesh."""
import numpy as np
from paraview import simple

import pieces
import support

LOOKS = [{"Style": style} for style in ("LocalRelief", "LocalDominance", "Texture", "Multiscale")]


def shades(fill, looks):
    source = simple.ProgrammableSource(
        OutputDataSetType="vtkMultiblockDataSet",
        ScriptRequestInformation="self.GetOutputInformation(0).Set("
                                 "self.CAN_HANDLE_PIECE_REQUEST(), 1)",
        Script=f"import ground_pieces, numpy, pieces\n({fill})(self.GetOutputDataObject(0))")
    return [pieces.joined(simple.Hillshade(source, Contrast="Natural", **look), "hillshade")
            for look in looks]


class Pieces(support.Case):
    def test_one_grid_or_many(self):
        looks = LOOKS + [{"Generalization": 3, "Style": "Texture"}]
        whole = shades("ground_pieces.whole", looks)
        for fill in ("ground_pieces.halves", "ground_pieces.tiles"):
            for found, wanted, look in zip(shades(fill, looks), whole, looks):
                np.testing.assert_array_equal(found, wanted, str(look))

    def test_one_mesh_or_many(self):
        looks = LOOKS[:3] + [{"Generalization": 3}]
        whole = shades("lambda to: pieces.deal([pieces.mesh_of(numpy.s_[:60, :100])], to)", looks)
        for found, wanted, look in zip(shades("pieces.mesh_blocks", looks), whole, looks):
            self.assertLess(abs(found.astype(int) - wanted).mean(), 0.5, look)


support.main()
