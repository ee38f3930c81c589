"""The Lidar Reader, against files that numpy writes."""
import os
import pathlib
import struct
import unittest
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from osgeo import gdal, osr
from paraview import simple

import support
from las_files import (HAS_READER, NO_READER, OFFSET, compressed, geo_keys, heights_of, points_of,
                       scattered, write_las)
from support import SAMPLES, output_of, point_array

gdal.UseExceptions()
RANDOM = np.random.default_rng(5)


def text_of(source, name, index=0):
    array = output_of(source).GetFieldData().GetAbstractArray(name)
    return array.GetValue(index) if array else ""


def wkt_of(name):
    crs = osr.SpatialReference()
    crs.SetFromUserInput(name)
    return {2112: crs.ExportToWkt().encode() + b"\0"}


class Case(support.Case):
    def las(self, xyz, name="a.las", **options):
        return write_las(self.folder / name, xyz, **options)


class Points(Case):
    def test_each_format_gives_what_was_written(self):
        xyz = scattered(2500)
        for kind in (0, 1, 2, 3, 6, 7):
            written = {"classes": RANDOM.choice([1, 2, 6, 31 if kind < 6 else 200], len(xyz)),
                       "intensity": RANDOM.integers(0, 65536, len(xyz)),
                       "returns": RANDOM.integers(1, 6 if kind < 6 else 16, len(xyz)),
                       "rgb": RANDOM.integers(0, 256 if kind == 2 else 65536, xyz.shape)}
            path = self.las(xyz, kind=kind, **written)
            for name in (path, compressed(path, 700)):
                with self.subTest(name, kind=kind):
                    reader = simple.OpenDataFile(name)
                    assert_array_equal(points_of(reader), xyz)
                    data = output_of(reader)
                    self.assertEqual(data.GetNumberOfVerts(), len(xyz))
                    assert_array_equal(data.GetBounds(), np.ravel([xyz.min(0), xyz.max(0)], "F"))
                    assert_array_equal(point_array(data, "Elevation"), xyz[:, 2])
                    assert_array_equal(point_array(data, "Classification"), written["classes"])
                    assert_array_equal(point_array(data, "Intensity"), written["intensity"])
                    assert_array_equal(point_array(data, "ReturnNumber"), written["returns"])
                    self.assertEqual(data.GetPointData().HasArray("Colors"), kind in (2, 3, 7))
                    if kind in (2, 3, 7):
                        assert_array_equal(point_array(data, "Colors"),
                                           written["rgb"] >> (0 if kind == 2 else 8))

    def test_noise_and_withheld_points_are_left_out_unless_asked_for(self):
        xyz = scattered(600)
        classes, withheld = RANDOM.choice([1, 2, 7, 18], 600), RANDOM.integers(0, 2, 600)
        for kind in (1, 6):
            reader = simple.LidarReader(
                FileName=compressed(self.las(xyz, kind=kind, classes=classes, withheld=withheld)))
            assert_array_equal(points_of(reader), xyz[(classes < 7) & (withheld == 0)])
            reader.Classes, reader.KeepWithheld = [2, 7], 1
            assert_array_equal(points_of(reader), xyz[(classes == 2) | (classes == 7)])
            reader.Classes = [9]
            self.assertEqual(len(points_of(reader)), 0)
        with self.assertReports("from 0 to 255"):
            reader.Classes = [256]
            reader.UpdatePipeline()

    def test_threads_and_pieces_keep_the_order_of_a_list(self):
        parts = [scattered(count, count) for count in (110000, 0, 900)]
        paths = [compressed(self.las(parts[0], kind=6), 12000), self.las(parts[1], "b.las"),
                 self.las(parts[2], "c.las", kind=2, offset=OFFSET + 7)]
        for threads in "13":
            with mock.patch.dict(os.environ, VTK_SMP_MAX_THREADS=threads):
                reader = simple.LidarReader(FileName=paths)
                assert_allclose(points_of(reader), np.concatenate(parts), rtol=0, atol=1e-8)
        algorithm, shares = reader.GetClientSideObject(), []
        for piece in range(3):
            algorithm.UpdatePiece(piece, 3, 0)
            shares.append(point_array(algorithm.GetOutput(), "Elevation").copy())
        self.assertLess(max(map(len, shares)), 50000)
        assert_allclose(np.concatenate(shares), np.concatenate(parts)[:, 2], rtol=0, atol=1e-8)


class Georeference(Case):
    def test_keys_and_wkt_give_the_crs_and_the_units(self):
        utm = {1024: 1, 3072: 32611}
        custom = {1024: 1, 2048: 4326, 3072: 32767, 3074: 32767, 3075: 1, 3076: 9001, 3080: 0.0,
                  3081: 1.0, 3082: 2.0, 3083: 1.0, 3092: 3.0}
        feet = "US survey foot"
        for options, proj, units in (
                ({"records": geo_keys(utm)}, "+zone=11", ["metre", "metre"]),
                ({"records": geo_keys({**utm, 4096: 5703, 4099: 9002})}, "+zone=11",
                 ["metre", "foot"]),
                ({"records": geo_keys({1024: 1, 3072: 2227})}, "+units=us-ft", [feet, feet]),
                ({"records": geo_keys(custom, [-100.5, 0, 3e5, 0.9999])}, "+lon_0=-100.5",
                 ["metre", "metre"]),
                ({"records": wkt_of("EPSG:2227+5703"), "kind": 6}, "+proj=lcc", [feet, "metre"]),
                ({"records": wkt_of("EPSG:32611"), "kind": 6, "after_points": True}, "+zone=11",
                 ["metre", "metre"]),
                ({"records": wkt_of("EPSG:4326")}, "", ["", ""]),
                ({}, "", ["", ""])):
            with self.subTest(proj=proj, units=units):
                reader = simple.LidarReader(FileName=self.las(scattered(9), **options))
                self.assertIn(proj, text_of(reader, "MAP_PROJECTION"))
                self.assertEqual(bool(text_of(reader, "CRS")), bool(proj))
                self.assertEqual(
                    [text_of(reader, "AXIS_UNITS"), text_of(reader, "Elevation_units")], units)

    def test_heights_in_feet_give_true_slopes_and_the_geotiff_keeps_them(self):
        xyz = scattered(4000)
        xyz[:, 2] = (xyz[:, 0] - OFFSET[0]) / 0.3048
        reader = simple.LidarReader(FileName=self.las(
            xyz, records=geo_keys({1024: 1, 3072: 32611, 4099: 9002})))
        dem = simple.GridPoints(reader)
        path = str(self.folder / "dem.tif")
        simple.SaveData(path, dem)
        saved = gdal.Open(path)
        self.assertEqual(saved.GetSpatialRef().GetUTMZone(), 11)
        self.assertEqual(saved.GetGeoTransform(), (500000, 4, 0, 4100200, 0, -4))
        assert_array_equal(saved.ReadAsArray()[::-1], heights_of(dem)[2])
        for source in (dem, simple.TerrainReader(FileName=path)):
            slope = point_array(output_of(simple.TerrainAttributes(source)), "slope")
            assert_allclose(slope[np.isfinite(slope)], 45, atol=0.05)
        lit = simple.PointCloudLighting(reader, SunAzimuth=270, SunElevation=45, GenerateShade=1,
                                        Softness=0, Specular=0)
        self.assertGreater(np.median(point_array(output_of(lit), "shade")), 0.99)

    def test_tiles_must_agree(self):
        paths = [self.las(scattered(9), f"{index}.las", records=records) for index, records in
                 enumerate([{}, wkt_of("EPSG:32611"), geo_keys({1024: 1, 3072: 32611}),
                            wkt_of("EPSG:32612")])]
        self.assertIn("+zone=11", text_of(simple.LidarReader(FileName=paths[:3]), "MAP_PROJECTION"))
        with self.assertReports("3.las", "1.las", "CRS"):
            self.assertEqual(len(points_of(simple.LidarReader(FileName=paths))), 0)


class Faults(Case):
    def read(self, content, *words):
        path = self.folder / "bad.laz"
        path.write_bytes(content)
        with self.assertReports(*words):
            self.reader.FileName = str(path)
            self.reader.GetClientSideObject().Modified()
            self.reader.SMProxy.MarkModified(None)
            return points_of(self.reader)

    def setUp(self):
        super().setUp()
        self.reader = simple.LidarReader()

    def files(self):
        for kind in (1, 6):
            path = self.las(scattered(900), kind=kind, records=wkt_of("EPSG:32611"))
            yield from (pathlib.Path(name).read_bytes() for name in (path, compressed(path, 200)))

    def test_what_is_no_lidar_file(self):
        self.read(b"", "bad.laz", "empty")
        self.read(b"x y z\n" * 99, "not a LAS")
        with self.assertReports("no such file"):
            simple.LidarReader(FileName=str(self.folder / "none.laz")).UpdatePipeline()

    def test_a_file_that_is_cut_short_or_counts_too_many(self):
        for content in self.files():
            for length in (100, 240, 400, 700, len(content) // 2, len(content) - 40):
                self.assertEqual(len(self.read(content[:length], "damaged or incomplete")), 0)
            for count in (950, 4_000_000_000):
                more = content[:107] + struct.pack("<I", count) + content[111:]
                self.assertEqual(len(self.read(more, "damaged or incomplete")), 0)

    def test_a_file_too_large_for_memory(self):
        path = self.las(scattered(9), kind=0)
        with open(path, "r+b") as file:
            file.seek(107)
            file.write(struct.pack("<I", 4_000_000_000))
            file.truncate(227 + 20 * 4_000_000_000)
        with self.assertReports("4000000000 points", "memory"):
            self.assertEqual(len(points_of(simple.LidarReader(FileName=path))), 0)

    def test_a_damaged_chunk(self):
        for content in list(self.files())[1::2]:
            for fill in (b"\0", b"\xff"):
                damaged = content[:-5000] + 3000 * fill + content[-2000:]
                self.assertEqual(len(self.read(damaged, "damaged or incomplete")), 0)

    def test_lengths_of_layers_that_overflow(self):
        content = list(self.files())[3]
        start = struct.unpack_from("<I", content, 96)[0] + 8 + 30 + 4
        first, = struct.unpack_from("<I", content, start)
        lengths = struct.pack("<9I", first, 2 ** 32 - first + 8, *7 * [0])
        self.read(content[:start] + lengths + content[start + 36:], "damaged or incomplete")

    def test_random_damage_never_crashes(self):
        for content in self.files():
            for turn in range(int(os.environ.get("HILLSHADE_FUZZ_RUNS", 25))):
                damaged = bytearray(content)
                start = RANDOM.integers(*[(90, 1200), (0, len(content)),
                                          (len(content) - 40, len(content))][turn % 3])
                length = len(damaged[start:start + RANDOM.choice([1, 4, 60])])
                fill = RANDOM.bytes(length) if turn % 2 else b"\xff" * length
                damaged[start:start + length] = fill
                self.assertTrue(np.isfinite(self.read(damaged)).all())


@unittest.skipUnless(SAMPLES.is_dir(), "needs the samples")
class Samples(Case):
    """The figures are those of `pdal info`."""

    def test_counts_bounds_and_units(self):
        for name, count, bounds, unit in (
                ("autzen_trim.laz", 110000,
                 [636001.76, 637179.22, 848935.2, 849497.9, 406.26, 520.51], "foot"),
                ("extra_bytes.laz", 697721,
                 [484649.36, 484999.99, 6632629.73, 6632999.99, 99.65, 120.42], "metre"),
                ("lone-star.copc.laz", 518862,
                 [515368.6022, 515401.043, 4918340.364, 4918381.124, 2322.89625, 2338.5755], "")):
            reader = simple.OpenDataFile(str(SAMPLES / "clouds" / name))
            self.assertEqual(len(points_of(reader)), count)
            assert_allclose(output_of(reader).GetBounds(), bounds, rtol=0, atol=1e-3)
            self.assertEqual(text_of(reader, "Elevation_units"), unit)
        with self.assertReports("ground class", "Top"):
            simple.GridPoints(reader).UpdatePipeline()

    def test_copc_with_a_damaged_table_of_chunks(self):
        content = (SAMPLES / "clouds/lone-star.copc.laz").read_bytes()
        table, = struct.unpack_from("<q", content, struct.unpack_from("<I", content, 96)[0])
        path = self.folder / "bad.laz"
        for place in (4, 9, 12, 20):
            path.write_bytes(content[:table + place] + b"\1" + content[table + place + 1:])
            with self.assertReports("damaged or incomplete"):
                self.assertEqual(len(points_of(simple.LidarReader(FileName=str(path)))), 0)

    def test_the_ground_agrees_with_the_triangles_of_gdal(self):
        reader = simple.LidarReader(FileName=str(SAMPLES / "clouds/autzen_trim.laz"), Classes=[2])
        x, y, ours = heights_of(simple.GridPoints(reader, CellSize=5))
        corner = [x[0, 0] - 2.5, y[0, 0] - 2.5, 0]
        listed = ",".join("[%.2f,%.2f,%.2f]" % tuple(point) for point in points_of(reader) - corner)
        path = self.folder / "points.geojson"
        path.write_text('{"type": "MultiPoint", "coordinates": [%s]}' % listed)
        rows, columns = ours.shape
        made = gdal.Grid("", str(path), format="MEM", algorithm="linear:radius=0:nodata=-1",
                         outputBounds=[0, 0, 5 * columns, 5 * rows], width=columns, height=rows)
        theirs = made.ReadAsArray()[::1 if made.GetGeoTransform()[5] > 0 else -1]
        off = np.abs(ours - theirs)[(theirs > 0) & np.isfinite(ours)]
        self.assertGreater(len(off), 0.6 * ours.size)
        self.assertLess(np.median(off), 0.05, "feet")
        self.assertLess(np.quantile(off, 0.95), 0.5)


if HAS_READER:
    support.main()
else:
    print(NO_READER)
