# ranks: 3
"""A cloud on several MPI ranks has the bytes that it has in one process."""
import os
import subprocess
import sys

import numpy as np
from paraview import simple
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter, vtkXMLPPolyDataReader

import support
from pictures import ViewCase, is_background
from point_clouds import cloud, town
from support import output_of, point_array

POINTS = town(30000)
SETTINGS = ({"CastShadows": 1, "SunElevation": 25},
            {"CastShadows": 1, "Source": "Bounce", "Normals": "Outward", "Mood": "Mixed"})
SHARES = {
    "shuffled": [slice(0, None, 3), slice(1, None, 3), slice(2, None, 3)],
    "overlapping, one empty": [POINTS[:, 0] < 321210, slice(0), POINTS[:, 0] > 321190]}


def serial(folder):
    reader = simple.OpenDataFile(folder + "/whole.vtp")
    np.save(folder + "/serial.npy", [
        point_array(output_of(simple.PointCloudLighting(reader, **settings), 0.4), "hillshade")
        for settings in SETTINGS])


class Ranks(ViewCase):
    def write(self, name, share):
        ids = np.arange(len(POINTS), dtype=float)[share]
        writer = vtkXMLPolyDataWriter()
        writer.SetFileName(str(self.folder / name))
        writer.SetInputData(cloud(POINTS[share], True, id=ids) if len(ids) else cloud(POINTS[:0]))
        writer.SetDataModeToBinary()
        writer.Write()
        return f'<Piece Source="{name}"/>'

    def reader(self, shares):
        pieces = "".join(self.write(f"{rank}.vtp", share) for rank, share in enumerate(shares))
        (self.folder / "pieces.pvtp").write_text(
            '<VTKFile type="PPolyData"><PPolyData><PPointData Scalars="id">'
            '<PDataArray type="Float64" Name="id"/></PPointData><PPoints>'
            '<PDataArray type="Float64" NumberOfComponents="3"/></PPoints>'
            f'{pieces}</PPolyData></VTKFile>')
        return simple.OpenDataFile(str(self.folder / "pieces.pvtp"))

    def test_the_bytes_are_the_serial_ones(self):
        self.write("whole.vtp", slice(None))
        # Without this process's MPI variables, which would make the child a rank of ours.
        subprocess.run(
            [os.environ["HILLSHADE_PARAVIEW_BIN"] + "/pvpython", __file__, self.folder], check=True,
            env={name: value for name, value in os.environ.items()
                 if name == "OMPI_MCA_btl" or not name.startswith(("OMPI_", "PMIX_", "ORTE_"))})
        for name, shares in SHARES.items():
            reader = self.reader(shares)
            for settings, wanted in zip(SETTINGS, np.load(self.folder / "serial.npy")):
                source = simple.PointCloudLighting(reader, **settings)
                self.assertEqual(output_of(source, 0.4).GetNumberOfPoints(), len(POINTS[shares[0]]))
                result = vtkXMLPPolyDataReader()
                result.SetFileName(str(self.folder / "lit.pvtp"))
                simple.GetAnimationScene().TimeKeeper.Time = 0.4
                simple.SaveData(result.GetFileName(), source, DataMode="Binary")
                result.Update()
                ids = point_array(result.GetOutput(), "id").astype(int)
                self.assertEqual(len(set(ids)), len(POINTS))
                np.testing.assert_array_equal(point_array(result.GetOutput(), "hillshade"),
                                              wanted[ids], name)
            support.clear_pipeline()

    def test_selected_points_come_from_every_rank_and_all_are_drawn(self):
        source = simple.PointCloudLighting(self.reader(SHARES["shuffled"]), Source="Selection")
        simple.Show(source, self.view)
        self.look_down(321000, 4298000, 2)
        simple.SelectThresholds([9, 11], "id", "POINT", Source=source)
        self.assertEqual(sorted(map(tuple, np.reshape(source.LightPosition, (-1, 3)))),
                         sorted(map(tuple, POINTS[9:12])))
        x, y = np.round((POINTS[:, :2] - [321000, 4298000]) / 2).astype(int).T
        self.assertLess(is_background(self.picture())[y, x].mean(), 0.02)

    def test_a_fault_stops_every_rank(self):
        source = simple.PointCloudLighting(self.reader(SHARES["overlapping, one empty"]),
                                           Normals="Data")
        with self.assertReports("no normals"):
            source.UpdatePipeline()


if sys.argv[1:]:
    serial(sys.argv[1])
else:
    support.main()
