# ranks: 3
"""Texture coordinates have the same bytes on several ranks as in a process of its own."""
import os
import pathlib
import subprocess
import sys

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter, vtkXMLPPolyDataReader

import support
from shapes import add, hills, image
from support import point_array

# It rises to the east, so that no piece has the range of the whole.
Z = 30 * hills(131, 77) + 8 * np.arange(131, dtype="f")
Z[np.random.default_rng(5).random(Z.shape) < 0.005] = np.nan


def results(folder, name):
    """The bits of S and T by case, in the order of the grid's nodes."""
    reader = simple.XMLImageDataReader(FileName=[str(folder / "z.vti")])
    surface = simple.WarpByScalar(reader, Scalars=["POINTS", "whole"])
    found = {}
    for case, source, properties in (
            ("grid", reader, {"Mode": "HeightSlope"}),
            ("horn", reader, {"Mode": "SlopeAspect", "Gradient": "Horn"}),
            ("mesh", surface, {"Mode": "HeightSlope"})):
        mapped = simple.TerrainTextureCoordinates(source, Elevation="z", **properties)
        pieces = vtkXMLPPolyDataReader()
        pieces.SetFileName(str(folder / f"{name}_{case}.pvtp"))
        owned = simple.RemoveGhostInformation(simple.ExtractSurface(mapped))
        simple.SaveData(pieces.GetFileName(), owned, DataMode="Binary")
        pieces.Update()
        x, y, _ = np.round(vtk_to_numpy(pieces.GetOutput().GetPoints().GetData()).T / 30)
        pairs = np.nan_to_num(point_array(pieces.GetOutput(), "TextureCoordinates"), nan=-1)
        # A node that two pieces share stays twice if they differ.
        found[case] = np.unique(np.column_stack([y, x, pairs.view("u4")]), axis=0)
        found["pieces"] = pieces.GetNumberOfPieces()
    return found


class Ranks(support.Case):
    def test_the_bytes_are_those_of_one_process(self):
        data = image(Z, (30, 30))
        add(data.GetPointData(), "whole", np.nan_to_num(Z))
        writer = vtkXMLImageDataWriter()
        writer.SetFileName(str(self.folder / "z.vti"))
        writer.SetInputData(data)
        writer.SetDataModeToBinary()
        writer.Write()
        # Without this process's MPI variables, which would make the child a rank of ours.
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("OMPI_", "PMIX_", "ORTE_", "PRTE_"))}
        subprocess.run([os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython"),
                        "--disable-registry", __file__, self.folder], env=environment, check=True)
        together = results(self.folder, "together")
        self.assertGreater(together.pop("pieces"), 1)
        with np.load(self.folder / "alone.npz") as alone:
            for case, bits in together.items():
                self.assertEqual(len(alone[case]), Z.size)
                np.testing.assert_array_equal(bits, alone[case], case)


if len(sys.argv) > 1:
    np.savez(pathlib.Path(sys.argv[1], "alone.npz"), **results(pathlib.Path(sys.argv[1]), "alone"))
else:
    support.main()
