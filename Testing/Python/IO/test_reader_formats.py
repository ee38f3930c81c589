"""The reader against GDAL, on every format and on every way to place a grid."""
import gzip
import zipfile

import numpy as np
from osgeo import gdal
from paraview import simple

import support
from rasters import (assert_matches_gdal, can_write, cells_under, heights, is_offered, make,
                     positions_of, read, reader, reference, texts, unpacked, values_of)

TILED = ("TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=16", "COMPRESS=LZW")


def tile(size):
    """The place of the one-degree tile N42E001."""
    step = 1 / (size - 1)
    return {"transform": (1 - step / 2, step, 0, 43 + step / 2, 0, -step), "crs": "EPSG:4326"}


class Formats(support.Case):
    def assert_opens(self, path, original=None):
        source = simple.OpenDataFile(str(path))
        self.assertEqual(type(source).__name__, "TerrainReader")
        grid = support.output_of(source)
        self.assertGreater(min(grid.GetSpacing()), 0)
        assert_matches_gdal(grid, original or path)

    def test_each_format_is_opened_by_its_extension(self):
        for name, driver in {"a.tif": "GTiff", "B.TIFF": "COG", "c.IMG": "HFA", "d.asc": "AAIGrid",
                             "e.grd": "GSAG", "f.GRD": "GSBG", "g.grd": "GS7BG", "h.Xyz": "XYZ",
                             "i.nc": "netCDF", "j.CDF": "netCDF", "k.grd": "netCDF",
                             "vallée d'Ordesa #2 (é).tif": "GTiff"}.items():
            with self.subTest(name):
                # GDAL 3.12 writes Surfer 7 grids only if they are square.
                z = heights(*([23, 23] if driver == "GS7BG" else []), dtype="float32")
                self.assert_opens(make(self.folder / name, z, driver=driver))

    def test_tiles_plain_and_compressed(self):
        for name, driver, size in (("N42E001.HGT", "SRTMHGT", 1201), ("n42.dt0", "DTED", 121),
                                   ("n42.dem", "USGSDEM", 121)):
            if not can_write(driver):
                continue
            path = make(self.folder / name, heights(size, size), driver=driver, **tile(size))
            self.assert_opens(path)
            if driver != "DTED":
                packed = self.folder / (name + ".GZ")
                packed.write_bytes(gzip.compress(path.read_bytes(), 1))
                before = set(self.folder.iterdir())
                self.assert_opens(packed, path)
                self.assertEqual(set(self.folder.iterdir()), before)
        with zipfile.ZipFile(self.folder / "N42E001.SRTMGL3.hgt.ZIP", "w") as archive:
            archive.write(self.folder / "N42E001.HGT", "tiles/N42E001.hgt")
            archive.writestr("readme.txt", "One tile.")
        self.assert_opens(archive.filename, self.folder / "N42E001.HGT")

    def test_mosaic_with_a_gap(self):
        parts = [str(make(self.folder / f"{index}.tif", heights(seed=index), nodata=-1,
                          transform=(1200 * index, 30, 0, 300 * index, 0, -30)))
                 for index in range(3)]
        gdal.BuildVRT(str(self.folder / "all.vrt"), parts)
        self.assert_opens(self.folder / "all.vrt")
        self.assertTrue(np.isnan(values_of(read(self.folder / "all.vrt"))).any())

    def test_mosaic_of_netcdf_variables(self):
        path = make(self.folder / "a.nc", heights(), driver="netCDF")
        gdal.BuildVRT(str(self.folder / "all.vrt"), [f'NETCDF:"{path}":Band1'])
        self.assert_opens(self.folder / "all.vrt", path)

    def test_other_data_is_left_to_other_readers(self):
        (self.folder / "water.xyz").write_text("3\nwater\nO 0 0 0\nH 1 0 0\nH 0 1 0\n")
        make(self.folder / "photo.tif", heights(), transform=None, crs=None)
        make(self.folder / "map.tif", heights())
        (self.folder / "cloud.xyz.csv").write_text("x,y,z\n0,0,1\n3,1,4\n1,5,9\n")
        make(self.folder / "radar.tif", heights(dtype="complex64"))
        for name in ("other.dem", "other.grd", "other.nc", "other.img", "other.vrt"):
            (self.folder / name).write_text("a format that we do not know\n")
        short = make(self.folder / "short.nc", heights(), driver="netCDF")
        short.write_bytes(short.read_bytes()[:-100])
        (self.folder / "mesh.dem.vtu").write_text("<VTKFile/>")
        self.assertEqual([path.name for path in self.folder.iterdir() if is_offered(path)],
                         ["map.tif"])

    def test_a_world_file_in_another_letter_case(self):
        (self.folder / "dem.tfw").write_text("2\n0\n0\n-2\n100\n50\n")
        path = make(self.folder / "DEM.TIF", heights(), transform=None, crs=None)
        self.assertEqual(read(path).GetBounds(), (100, 160, 6, 50, 0, 0))

    def test_a_picture_without_a_place_is_upright(self):
        grid = read(make(self.folder / "a.tif", heights(), transform=None, crs=None))
        np.testing.assert_array_equal(values_of(grid)[0], heights()[::-1])
        self.assertEqual(grid.GetBounds(), (0, 30, 0, 22, 0, 0))
        self.assertEqual(grid.GetFieldData().GetNumberOfArrays(), 0)


class Values(support.Case):
    def test_random_placements_types_steps_and_extents(self):
        random = np.random.default_rng(3)
        for case in range(60):
            dtype = random.choice(["uint8", "int16", "uint16", "int32", "float32", "float64"])
            stored = heights(*random.integers(1, 700 if case < 6 else 70, 2), dtype, case)
            stored[random.random(stored.shape) < 0.1] = 7
            steps = np.diag(random.choice([-3.0, -0.5, 2.0, 30.0], 2))
            steps += (case % 3 == 0) * random.uniform(-0.4, 0.4, (2, 2))
            path = make(self.folder / f"{case}.tif", stored, (9e5, *steps[0], -40, *steps[1]),
                        options=TILED if case % 2 else (), nodata=7,
                        scale=random.choice([1, -0.25]), offset=random.choice([0, 100.0]))
            with self.subTest(case):
                whole = read(path)
                assert_matches_gdal(whole, path)
                self.assertGreater(whole.GetDirectionMatrix().Determinant(), 0)
                self.check_part(path, int(random.choice([1, 2, 3, 17, 40])), random)

    def check_part(self, path, step, random):
        dataset = gdal.Open(str(path))
        expected = unpacked(dataset.GetRasterBand(1))
        counts = expected[::step, ::step].shape[::-1]
        extent = [int(end) for count in counts for end in sorted(random.integers(0, count, 2))]
        algorithm = reader(path, SamplingStep=step).GetClientSideObject()
        algorithm.UpdateExtent(extent + [0, 0])
        part = algorithm.GetOutputDataObject(0)
        self.assertEqual(list(part.GetExtent()[:4]), extent)
        cells = cells_under(part, dataset)
        self.assertFalse(np.any(np.array(cells) % step))
        np.testing.assert_allclose(values_of(part)[0], expected[cells], rtol=2e-7)

    def test_large_file_on_several_threads(self):
        path = make(self.folder / "a.tif", heights(1500, 1300), options=["TILED=YES"], nodata=5)
        assert_matches_gdal(read(path), path)

    def test_only_the_requested_part_is_decoded(self):
        path = make(self.folder / "a.tif", heights(400, 400), options=TILED)
        path.write_bytes(path.read_bytes()[:-20000])
        algorithm = reader(path).GetClientSideObject()
        algorithm.UpdateExtent([0, 399, 200, 399, 0, 0])
        np.testing.assert_array_equal(values_of(algorithm.GetOutputDataObject(0))[0],
                                      heights(400, 400)[199::-1])

    def test_pieces_have_ghosts(self):
        path = make(self.folder / "a.tif", heights())
        algorithm = reader(path).GetClientSideObject()
        owned = np.zeros(heights().shape, bool)
        for piece in range(3):
            algorithm.UpdatePiece(piece, 3, 1)
            part = algorithm.GetOutputDataObject(0)
            cells = cells_under(part, gdal.Open(str(path)))
            np.testing.assert_array_equal(values_of(part)[0], heights()[cells])
            ghosts = values_of(part, "vtkGhostType")[0] > 0
            self.assertTrue(ghosts.any() and ghosts.size < 0.6 * owned.size)
            owned[cells] |= ~ghosts
        self.assertTrue(owned.all())

    def test_the_step_uses_overviews_at_their_own_place(self):
        path = make(self.folder / "a.tif", heights(101, 203, "float32"), nodata=-1, scale=2)
        gdal.Open(str(path)).BuildOverviews("AVERAGE", [2, 4])
        for step, level, rest in ((2, 0, 1), (4, 1, 1), (6, 0, 3), (8, 1, 2)):
            overview = gdal.OpenEx(str(path), open_options=[f"OVERVIEW_LEVEL={level}"])
            grid = read(path, SamplingStep=step)
            cells_under(grid, overview)
            np.testing.assert_array_equal(values_of(grid)[0, ::-1],
                                          2 * overview.ReadAsArray()[::rest, ::rest])

    def test_no_digits_are_lost(self):
        for stored, offset, dtype in ((np.int16([[1, 2]]), 0, "float32"),
                                      (np.int32([[2**24 + 1, 2]]), 0, "float64"),
                                      (np.int16([[1, 2]]), 1e9, "float64")):
            values = values_of(read(make(self.folder / f"{offset}{dtype}.tif", stored,
                                         offset=offset)))[0]
            self.assertEqual(values.dtype, dtype)
            np.testing.assert_array_equal(values, stored + float(offset))

    def test_signed_bytes(self):
        path = make(self.folder / "a.tif", np.uint8([[255, 128, 5]]), nodata=-128,
                    options=["PIXELTYPE=SIGNEDBYTE"])
        np.testing.assert_array_equal(values_of(read(path)).ravel(), [-1, np.nan, 5])

    def test_a_mask_hides_heights(self):
        for dtype in ("int16", "float64"):
            path = make(self.folder / f"{dtype}.tif", heights(dtype=dtype))
            dataset = gdal.Open(str(path), gdal.GA_Update)
            dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
            dataset.GetRasterBand(1).GetMaskBand().WriteArray(np.uint8(heights() > 50) * 255)
            del dataset
            np.testing.assert_array_equal(np.isnan(values_of(read(path))[0, ::-1]), heights() <= 50)

    def test_bands_are_variables(self):
        path = make(self.folder / "a.tif", np.stack([heights(seed=seed) for seed in range(3)]))
        self.assertEqual(list(reader(path).GetProperty("VariableInfo")),
                         ["Band 1", "Band 2", "Band 3"])
        assert_matches_gdal(read(path, Variable="Band 2"), path, band=2, name="Elevation")

    def test_crs_and_units(self):
        grid = read(make(self.folder / "feet.tif", heights(), crs="EPSG:2226", unit="ft"))
        self.assertTrue(reference(texts(grid, "CRS")[0]).IsSame(reference("EPSG:2226")))
        self.assertIn("+units=us-ft", texts(grid, "MAP_PROJECTION")[0])
        self.assertEqual(texts(grid, "AXIS_UNITS"), ["US survey foot", "US survey foot", ""])
        self.assertEqual(texts(grid, "Elevation_units"), ["ft"])
        grid = read(make(self.folder / "degrees.tif", heights(), (170, 1, 0, 0, 0, -1),
                         "EPSG:4326"))
        self.assertEqual(texts(grid, "AXIS_UNITS"), ["degrees_east", "degrees_north", ""])
        self.assertEqual(texts(grid, "AXIS_NAMES"), ["longitude", "latitude", ""])
        self.assertEqual(positions_of(grid)[..., 0].max(), 200.5)

    def test_a_rewritten_file_is_read_anew(self):
        source = reader(make(self.folder / "a.tif", heights()))
        source.UpdatePipeline()
        path = make(self.folder / "a.tif", heights(5, 6, seed=1))
        simple.ReloadFiles(source)
        assert_matches_gdal(support.output_of(source), path)

    def test_the_default_display_shows_the_heights(self):
        display = simple.Show(reader(make(self.folder / "a.tif", heights())))
        self.assertEqual(list(display.ColorArrayName), ["POINTS", "Elevation"])


class Colors(support.Case):
    bands = np.stack([heights(dtype="uint8", seed=seed) for seed in range(4)])

    def assert_colors(self, path, bands, step=1):
        colors = values_of(read(path, SamplingStep=step))[0, ::-1]
        self.assertEqual(colors.dtype, "uint8")
        np.testing.assert_array_equal(colors, np.moveaxis(bands, 0, -1)[::step, ::step])

    def test_rgb_and_rgba(self):
        for count in (3, 4):
            path = make(self.folder / f"{count}.tif", self.bands[:count],
                        options=["PHOTOMETRIC=RGB"] + ["ALPHA=YES"] * (count - 3))
            self.assert_colors(path, self.bands[:count])
            self.assert_colors(path, self.bands[:count], step=3)

    def test_nodata_needs_all_channels(self):
        path = make(self.folder / "a.tif", np.uint8([[[0, 9]], [[0, 0]], [[0, 0]]]), nodata=0,
                    options=["PHOTOMETRIC=RGB"])
        self.assert_colors(path, np.uint8([[[0, 9]], [[0, 0]], [[0, 0]], [[0, 255]]]))

    def test_deep_colors_are_scaled(self):
        path = make(self.folder / "a.tif", np.uint16([[[0, 4000]], [[800, 0]], [[0, 1600]]]),
                    options=["PHOTOMETRIC=RGB"])
        self.assert_colors(path, np.uint8([[[0, 255]], [[51, 0]], [[0, 102]]]))

    def test_palette(self):
        path = make(self.folder / "a.tif", np.uint8([[1, 0]]))
        palette = gdal.ColorTable()
        palette.SetColorEntry(0, (1, 2, 3))
        palette.SetColorEntry(1, (40, 50, 60))
        dataset = gdal.Open(str(path), gdal.GA_Update)
        dataset.GetRasterBand(1).SetColorTable(palette)
        del dataset
        self.assert_colors(path, np.uint8([[[40, 1]], [[50, 2]], [[60, 3]], [[255, 255]]]))
        assert_matches_gdal(read(path, Variable="Elevation"), path)


support.main()
