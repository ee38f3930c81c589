# ranks: 2
"""On any number of ranks, however the data is cut, the result is that of a serial run."""
import hashlib
import unittest

import numpy as np
from paraview import simple

import pieces
import serial_run
from features import FEATURES, MORE_FEATURES, each_applied
from pieces import COLUMNS, EXTENT, ROWS, Z, joined
from rasters import lon_lat, make, make_netcdf, reader
from shapes import image, source_of

ALL = {**FEATURES, **MORE_FEATURES}
METRES = (500000, 1, 0, 4100000, 0, -1)
RANKS = pieces.ranks()[1]


def some(*names):
    return {name: ALL[name] for name in names}


class Cluster(serial_run.Compared):
    def expect_features(self, source, features=ALL):
        for name, result, array in each_applied(source, features):
            with self.subTest(name):
                self.assertSerial(joined(result, array), name)

    def expect_file(self, source, *key, **options):
        simple.SaveData(str(self.folder / "out.tif"), source, **options)
        self.assertSerial(hashlib.sha256((self.folder / "out.tif").read_bytes()).hexdigest(), *key)

    def test_a_file(self):
        dem = reader(make(self.folder / "a.tif", Z[::-1], METRES))
        self.expect_features(dem)
        self.assertLess(pieces.largest_share(dem, "Elevation"), 1.1 * Z.size / RANKS)

    def test_a_file_around_the_globe(self):
        turn = (-180, 360 / COLUMNS, 0, 42, 0, -0.4)
        self.expect_features(reader(make(self.folder / "a.tif", 3e4 * Z, turn, "EPSG:4326")),
                             some("stretched Horn", "shadows", "sky view", "unlimited sky view"))

    def test_uneven_pieces_without_ghosts_and_an_empty_rank(self):
        source = pieces.source(pieces.uneven_image, "vtkImageData", EXTENT)
        self.expect_features(source, some("stretched Horn", "Grdgradient", "equalised", "shadows",
                                          "soft shadows", "sky view", "unlimited sky view"))
        self.expect_file(simple.Hillshade(source))

    def test_a_reader_that_loads_on_the_first_rank(self):
        dem = simple.GDALRasterReader(FileName=[str(make(self.folder / "a.tif", Z, METRES))])
        self.expect_features(dem, some("defaults", "shadows"))
        self.expect_file(simple.Hillshade(dem))

    def test_grid_blocks_that_touch(self):
        source = source_of(image(Z)) if serial_run.RECORD \
            else pieces.source(pieces.image_blocks, "vtkMultiblockDataSet")
        self.expect_features(source, some("stretched Horn", "Grdgradient", "shadows", "sky view"))

    def test_one_geotiff(self):
        dem = reader(make(self.folder / "a.tif", np.tile(Z, (3, 3)), METRES))
        self.expect_file(simple.Hillshade(dem), "colours")
        self.expect_file(dem, "heights", Compression="Off")

    def test_layers(self):
        cube = reader(make_netcdf(self.folder / "a.nc", {
            **lon_lat(np.arange(COLUMNS) * 360 / COLUMNS, np.arange(ROWS) * -0.4 + 40),
            "depth": ("depth", [0.0, 1, 9], {}), "v": ("depth lat lon", [Z, 2 * Z, -Z], {})}))
        uneven = pieces.source(pieces.uneven_image, "vtkImageData", EXTENT)
        for number, (source, properties) in enumerate((
                (cube, {"Layer": 1}), (cube, {"Layer": 2, "Fit": "Layer", "MaxPixels": 5000}),
                (cube, {"Region": [10, 60, -5, 20]}), (cube, {"Axis": "Y", "Layer": 7}),
                (cube, {"MaxPixels": 2}), (uneven, {"MaxPixels": 20000}))):
            layer = simple.HillshadeLayer(source, **properties)
            self.assertSerial(joined(layer, "hillshade"), number)
            self.assertSerial(layer.LayerCoordinate + layer.InUse, number, "words")
        self.expect_file(layer)
        layer = simple.HillshadeLayer(cube)
        self.assertLess(pieces.largest_share(layer, "v"), 1.1 * Z.size / RANKS)
        self.assertLess(cube.GetClientSideObject().GetOutputDataObject(0).GetNumberOfPoints(),
                        1.1 * Z.size / RANKS)

    def expect_close(self, source, whole, *key):
        for gradient in ("Central", "Horn"):
            def colors(data):
                return joined(simple.Hillshade(data, Gradient=gradient), "hillshade").astype(int)
            wanted = self.serial(colors(whole()) if serial_run.RECORD else None, gradient, *key)
            np.testing.assert_allclose(colors(source), wanted, atol=1, err_msg=str(key))

    def test_meshes_without_ghosts(self):
        for fill, kind, extent in (
                (pieces.uneven_mesh, "vtkPolyData", None),
                (pieces.uneven_cells, "vtkPolyData", None),
                (pieces.uneven_globe, "vtkStructuredGrid", (0, COLUMNS - 1, 0, 41, 0, 0))):
            source = pieces.source(fill, kind, extent)
            self.expect_close(source, lambda: source, fill.__name__)

    def test_mesh_blocks_that_touch(self):
        self.expect_close(pieces.source(pieces.mesh_blocks, "vtkMultiblockDataSet"),
                          lambda: source_of(pieces.mesh_of(np.s_[:, :])))

    def test_a_fault_on_one_rank_stops_them_all(self):
        source = pieces.source(pieces.lacks_heights_on_the_last_rank, "vtkImageData", EXTENT)
        for apply in (simple.Hillshade, simple.HillshadeLayer):
            with self.assertReports("no array of numbers named 'z'"):
                apply(source, Elevation="z").UpdatePipeline()

    def test_a_lost_piece_leaves_no_file(self):
        source = pieces.source(pieces.empty_on_the_last_rank, "vtkImageData", EXTENT)
        for apply in (simple.Hillshade, simple.HillshadeLayer):
            with self.assertReports("absent" if RANKS > 1 else "ERROR"):
                simple.SaveData(str(self.folder / "out.tif"), apply(source))
        self.assertEqual(list(self.folder.iterdir()), [])

    @unittest.skipIf(RANKS == 1, "one rank agrees with itself")
    def test_a_cube_that_one_rank_cannot_open(self):
        cube = pieces.source(pieces.uneven_image, "vtkImageData",
                             "(0, -1) * 3 if __import__('pieces').is_last_rank() else (0, 9) * 3")
        with self.assertReports("disagree"):
            simple.HillshadeLayer(cube).UpdatePipeline()

    def test_an_abort_on_one_rank_empties_them_all(self):
        relief = simple.Hillshade(reader(make(self.folder / "a.tif", Z, METRES)))
        relief.GetClientSideObject().AddObserver(
            "ProgressEvent", lambda caller, _: caller.SetAbortExecute(1))
        relief.UpdatePipeline()
        self.assertEqual(relief.GetDataInformation().GetNumberOfPoints(), 0)


serial_run.main()
