# ranks: 1 3
"""Grid Points against formulas, and on ranks and threads against one process."""
import os
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import serial_run
from las_files import HAS_READER, OFFSET, heights_of, write_las
from point_clouds import cloud
from shapes import source_of
from support import configure

gdal.UseExceptions()


def plane(x, y):
    return 2000 + 0.3 * (x - OFFSET[0]) - 0.7 * (y - OFFSET[1])


def hill(x, y):
    return 300 + 8 * np.sin((x - OFFSET[0]) / 30) * np.cos((y - OFFSET[1]) / 25)


def survey(ground, count=40000):
    """An L of 200 by 150 with a wood, a lake without returns, and a roof across the edge."""
    random = np.random.default_rng(3)
    x, y = random.uniform(0, [200, 150], (count, 2)).T
    kept = ((x < 130) | (y < 90)) & (np.hypot(x - 50, y - 110) > 10)
    x, y = x[kept], y[kept]
    roof = (abs(x - 100) < 10) & (y < 15)
    tree = (np.hypot(x - 60, y - 50) < 25) & (random.random(len(x)) < 0.97)
    x, y = x + OFFSET[0], y + OFFSET[1]
    classes = np.select([roof, tree], [6, 5], 2).astype("B")
    classes[::999] = 7
    above = np.select([classes == 7, roof, tree], [90, 9, random.uniform(2, 20, len(x))])
    return np.stack([x, y, ground(x, y) + above], -1), classes


class Case(serial_run.Compared):
    def source(self, xyz, classes=None, name="points.vtp"):
        writer = vtkXMLPolyDataWriter()
        writer.SetFileName(str(self.folder / name))
        writer.SetInputData(cloud(xyz, **({} if classes is None else {"Classification": classes})))
        writer.SetDataModeToBinary()
        writer.Write()
        return simple.OpenDataFile(writer.GetFileName())


class Ranks(Case):
    def assertSerialDem(self, source, *key):
        for surface in ("Ground", "Top"):
            dem = simple.GridPoints(source, Surface=surface)
            simple.SaveData(str(self.folder / "dem.tif"), dem)
            self.assertSerial(gdal.Open(str(self.folder / "dem.tif")).ReadAsArray(), surface, *key)
            self.assertSerial(dem.GetDataInformation().GetBounds(), surface, "bounds", *key)
        self.assertSerial(simple.Hillshade(dem).PointData["hillshade"].GetRange(1), *key)

    def test_shuffled_pieces(self):
        xyz, classes = survey(hill)
        for rank in range(3):
            self.source(xyz[rank::3], classes[rank::3], f"{rank}.vtp")
        pieces = "".join(f'<Piece Source="{rank}.vtp"/>' for rank in range(3))
        (self.folder / "all.pvtp").write_text(
            '<VTKFile type="PPolyData"><PPolyData><PPointData>'
            '<PDataArray type="UInt8" Name="Classification"/></PPointData><PPoints>'
            '<PDataArray type="Float64" NumberOfComponents="3"/></PPoints>'
            f'{pieces}</PPolyData></VTKFile>')
        self.assertSerialDem(simple.OpenDataFile(str(self.folder / "all.pvtp")))

    def test_a_lidar_file_that_leaves_a_rank_empty(self):
        if not HAS_READER:
            self.skipTest("needs LASzip")
        xyz, classes = survey(hill, 90000)
        reader = simple.LidarReader(FileName=write_las(self.folder / "a.las", xyz, classes=classes))
        self.assertSerialDem(reader)
        self.assertEqual(reader.GetDataInformation().GetNumberOfPoints(), np.sum(classes != 7))


class Formulas(Case):
    def test_a_plane_is_kept_in_all_gaps_and_the_outside_is_missing(self):
        source = self.source(*survey(plane))
        for size, used in ((0, 0.8), (0.3, 0.3), (5, 5)):
            x, y, z = heights_of(simple.GridPoints(source, CellSize=size))
            assert_allclose([x[0, 1] - x[0, 0], y[1, 0] - y[0, 0]], used)
            assert_allclose(z[np.isfinite(z)], plane(x, y)[np.isfinite(z)], rtol=0, atol=1e-3)
            x, y = x - OFFSET[0], y - OFFSET[1]
            self.assertTrue(np.isnan(z[(x > 131) & (y > 91)]).all())
            inside = (x > 2) & (y > 2) & ((x < 128) & (y < 148) | (x < 198) & (y < 88))
            self.assertTrue(np.isfinite(z[inside]).all())

    def test_a_hill_is_bridged_without_kinks(self):
        x, y, z = heights_of(simple.GridPoints(self.source(*survey(hill)), CellSize=1))
        off = z - hill(x, y)
        self.assertLess(np.nanmedian(abs(off)), 0.002)
        self.assertLess(np.nanmax(abs(off[20:140, 10:120])), 0.25)
        self.assertLess(np.nanmax(abs(np.diff(off[20:140, 10:120], 2))), 0.06)

    def test_the_top_is_the_highest_return_of_each_cell(self):
        xyz, classes = survey(hill)
        dem = simple.GridPoints(self.source(xyz, classes), CellSize=2, Surface="Top")
        x, _, z = heights_of(dem)
        xyz = xyz[classes != 7]
        highest = np.full(x.shape, np.nan)
        np.fmax.at(highest, tuple(((xyz - OFFSET)[:, 1::-1] // 2).astype(int).T), xyz[:, 2])
        assert_allclose(z[np.isfinite(highest)], highest[np.isfinite(highest)], rtol=0, atol=1e-4)

    def test_threads_and_order_change_nothing(self):
        xyz, classes = survey(hill, 200000)
        results = []
        for threads, order in (("1", 1), ("3", -1)):
            with mock.patch.dict(os.environ, VTK_SMP_MAX_THREADS=threads):
                source = source_of(cloud(xyz[::order], Classification=classes[::order]))
                results.append(heights_of(simple.GridPoints(source, CellSize=0.3))[2])
        assert_array_equal(*results)

    def test_few_points_and_points_in_a_line(self):
        for points in ([[3, 4, 5]], [[3, 4, 5]] * 3, [[0, 0, 5], [9, 9, 5], [np.nan, 0, 0]],
                       [[index, 0, 5] for index in range(50)]):
            z = heights_of(simple.GridPoints(source_of(cloud(np.array(points, float)))))[2]
            assert_allclose([np.nanmin(z), np.nanmax(z)], 5)

    def test_the_grid_covers_all_times(self):
        xyz = survey(plane, 3000)[0]
        xyz[:, 2] = 7
        names = [self.source(xyz + [400 * step, 0, step], name=f"t{step}.vtp").FileName[0]
                 for step in range(2)]
        dem = simple.GridPoints(simple.OpenDataFile(names), CellSize=4)
        for step in (1, 0):
            x, _, z = heights_of(dem, step)
            self.assertEqual(x.shape[1], 150)
            assert_allclose(z[np.isfinite(z)], 7 + step)
            assert_allclose(x[np.isfinite(z)].min() - OFFSET[0], 400 * step + 2)

    def test_faults_name_their_remedy_and_can_be_mended(self):
        xyz, classes = survey(hill, 3000)
        dem = simple.GridPoints(self.source(xyz, np.ones_like(classes)))
        shaded = simple.GroupDatasets(dem)
        for properties, words in (({}, ("ground class", "Top")),
                                  ({"Surface": "Top", "CellSize": 1e-5}, ("memory", "CellSize")),
                                  ({"CellSize": -1}, ("CellSize must",))):
            with self.assertReports(*words):
                configure(dem, **properties)
                shaded.UpdatePipeline()
        for size, nodes in ((5, 1200), (10, 300)):
            dem.CellSize = size
            shaded.UpdatePipeline()
            self.assertEqual(shaded.GetDataInformation().GetNumberOfPoints(), nodes)


# The formulas need the whole grid on one rank.
if serial_run.RECORD or simple.servermanager.ActiveConnection.GetNumberOfDataPartitions() > 1:
    del Formulas
else:
    del Ranks
serial_run.main()
