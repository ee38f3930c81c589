# ranks: 1 2
"""Blocks on one lattice are written as the grid that they were cut from."""
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkIOXML import vtkXMLMultiBlockDataWriter

import pieces
import support
from rasters import NORTH_UP, heights, make, reader
from shapes import add, add_text, image, rectilinear

Z = heights(530, 600, "float32")


def part(rows, columns, values=Z):
    return image(values[slice(*rows), slice(*columns)], (30, 30),
                 (1000 + 30 * columns[0], 5000 + 30 * rows[0]))


class Blocks(support.Case):
    def dealt(self, *blocks):
        """A multiblock source, whose reader shares the blocks among the ranks."""
        group = vtkMultiBlockDataSet()
        for number, block in enumerate(blocks):
            group.SetBlock(number, block)
        writer = vtkXMLMultiBlockDataWriter()
        writer.SetFileName(str(self.folder / f"{len(simple.GetSources())}.vtm"))
        writer.SetInputData(group)
        writer.SetCompressorTypeToNone()
        writer.EncodeAppendedDataOff()
        writer.Write()
        return simple.XMLMultiBlockDataReader(FileName=[writer.GetFileName()])

    def save(self, source, **properties):
        self.out = self.folder / "out.tif"
        simple.SaveData(str(self.out), source, **properties)
        return self.out.read_bytes()

    def expect(self, source, values):
        self.save(source)
        written = gdal.Open(str(self.out))
        np.testing.assert_array_equal(written.ReadAsArray()[::-1], values)
        self.assertEqual(written.GetGeoTransform(), (985, 30, 0, 4985 + 30 * len(values), 0, -30))

    def test_a_tile_cut_in_two_files_and_shaded(self):
        for number, turn in enumerate((NORTH_UP, (500000, 24, 18, 4100000, 18, -24))):
            south = (turn[0] + 300 * turn[2], *turn[1:3], turn[3] + 300 * turn[5], *turn[4:])
            whole, *halves = (
                reader(make(self.folder / f"{number}{name}.tif", rows, place)) for name, rows, place
                in (("all", Z, turn), ("north", Z[:300], turn), ("south", Z[300:], south)))
            group = simple.GroupDatasets(Input=halves)
            self.assertTrue(self.save(group) == self.save(whole))
            self.assertTrue(self.save(simple.Hillshade(group))
                            == self.save(simple.Hillshade(whole)))

    def test_touching_and_overlapping(self):
        self.expect(self.dealt(part((200, 530), (0, 600)), part((0, 201), (255, 600)),
                               part((0, 200), (0, 1)), part((0, 250), (1, 300))), Z)

    def test_the_first_block_with_a_value_gives_it(self):
        holed = Z.copy()
        holed[20:400, 30:350] = np.nan
        self.expect(self.dealt(part((0, 530), (0, 600), holed), part((0, 530), (0, 600), Z + 1),
                               part((0, 530), (0, 600), Z.astype(float) + 2)),
                    np.where(np.isnan(holed), Z + 1, Z))

    def test_what_lies_between_is_missing(self):
        apart = self.dealt(part((0, 9), (0, 20)), part((520, 530), (590, 600)))
        wanted = np.full_like(Z, np.nan)
        wanted[:9, :20], wanted[520:, 590:] = Z[:9, :20], Z[520:, 590:]
        self.expect(apart, wanted)
        self.save(simple.Hillshade(apart))
        np.testing.assert_array_equal(gdal.Open(str(self.out)).ReadAsArray()[3, ::-1] == 0,
                                      np.isnan(wanted))

    def test_rectilinear_blocks_and_cells(self):
        x, y = 1000 + 30 * np.arange(600), 5000 + 30 * np.arange(530)
        cells = image(np.zeros((31, 601)), (30, 30), (985, 4985 + 30 * 500), "corners")
        add(cells.GetCellData(), "z", Z[500:])
        self.expect(self.dealt(rectilinear(Z[:1], x, y[:1]), rectilinear(Z[1:500], x, y[1:500]),
                               cells), Z)

    def test_what_is_not_one_lattice_is_refused(self):
        first = add_text(add_text(image(Z[:9, :9]), "CRS", "EPSG:32611"), "z_units", "m")
        for cause, other in (
                ("one lattice", image(Z[:5, :5], (2, 2))),
                ("one lattice", image(Z[:5, :5], origin=(20.5, 0))),
                ("differ in z", image(Z[:5, :5], origin=(0, 0, 1))),
                ("too far apart", image(Z[:5, :5], origin=(1e8, 1e8))),
                ("differ in CRS", add_text(image(Z[:5, :5]), "CRS", "EPSG:32612")),
                ("differ in unit", add_text(image(Z[:5, :5]), "z_units", "ft")),
                ("no array named 'z'", image(Z[:5, :5], name="w")),
                ("mesh", pieces.mesh_of(np.s_[:5, :5]))):
            with self.subTest(cause), self.assertReports("Cannot write", cause):
                simple.SaveData(str(self.folder / "out.tif"), self.dealt(first, other), Array="z")
        self.assertFalse((self.folder / "out.tif").exists())


support.main()
