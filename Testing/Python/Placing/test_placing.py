"""Vector files and tables, Place On Terrain and Terrain Profile, against OGR, PROJ and GMT."""
import http.server
import io
import json
import os
import pathlib
import re
import subprocess
import threading
import zipfile
from unittest import mock

import numpy as np
from osgeo import gdal, ogr
from paraview import servermanager, simple

import support
from rasters import lon_lat, make, make_netcdf, reader, reference, texts
from shapes import hills
from vectors import (SOUTH, STEP, UTM, WEST, Placed, at, bilinear, dem, listed, place, transformed,
                     write)

Z = (2000 + 30 * hills(90, 70, slope=0.6)).astype(float)
WGS84 = "EPSG:4326"
RING = at((10, 10), (60, 12.5), (35, 30), (55.2, 60), (8, 50), (10, 10))
HOLE = at((15, 20), (25, 20), (22, 41.3), (15, 20))


def gmt(*arguments, points):
    done = subprocess.run(["gmt", *arguments, "--FORMAT_FLOAT_OUT=%.15g", "--GMT_HISTORY=false"],
                          input="".join(f"{x!r} {y!r}\n" for x, y in points[:, :2].tolist()),
                          text=True, check=True, capture_output=True)
    return np.loadtxt(io.StringIO(done.stdout))[:, -1]


def geodesic_lengths(degrees):
    """From the first point, by way of the others."""
    return gmt("mapproject", "-G+ue+a", "-je", "-fg", points=degrees)


class Case(support.Case):
    def setUp(self):
        super().setUp()
        self.dem = reader(dem(self.folder / "dem.tif", Z))
        self.count = 0

    def file(self, features, suffix=".gpkg", **options):
        self.count += 1
        return write(self.folder / f"f{self.count}{suffix}", features, **options)

    def assert_on_ground(self, placed, z=Z, atol=1e-6, **lattice):
        np.testing.assert_allclose(placed["ground_height"], bilinear(z, placed.points, **lattice),
                                   atol=atol)


class Files(Case):
    def test_each_format_has_its_crs_attributes_and_holes(self):
        shape = "MULTIPOLYGON(((1.1 42,2 42,2 43,1.1 42),(1.7 42.1,1.9 42.1,1.9 42.3,1.7 42.1))," \
                "((3 42,4 42,4.123456789 43,3 42)))"
        for suffix in (".shp", ".gpkg", ".geojson", ".kml", ".fgb"):
            with self.subTest(suffix):
                path = self.file([(shape, {"Name": "Vall d'Àneu"})], suffix, crs=WGS84)
                read = Placed(simple.OpenDataFile(path))
                self.assertEqual(reference(texts(read.data, "CRS")[0]).GetSemiMajor(), 6378137)
                self.assertEqual(read["Name"], ["Vall d'Àneu"] * 3)
                self.assertEqual(list(read["polygon_id"]), [0, 0, 1])
                self.assertAlmostEqual(read.points[:, 0].max(), 4.123456789, 12)

    def test_each_file_has_one_reader_and_tables_keep_theirs(self):
        factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
        factory.UpdateAvailableReaders()

        def readers(path):
            found = factory.GetReaders(str(path), servermanager.ActiveConnection.Session)
            return [found.GetString(index) for index in range(2, found.GetLength(), 3)]
        for suffix in (".shp", ".gpkg", ".geojson", ".kml"):
            path = self.file(["POINT(1 2)"], suffix, crs=WGS84)
            self.assertEqual(readers(path), ["Vector Reader"])
        (self.folder / "a.csv").write_text("lon,lat\n1,2\n")
        self.assertEqual(readers(self.folder / "a.csv")[0], "CSV Reader")
        self.assertNotIn("Vector Reader", readers(self.folder / "a.csv"))
        both = make(self.folder / "both.gpkg", Z.astype("f"), driver="GPKG")
        write(both, ["POINT(1 2)"])
        self.assertEqual(readers(both), ["Terrain Reader"])

    def test_layers_join_in_the_first_crs(self):
        path = self.folder / "two.gpkg"
        write(path, [("LINESTRING" + at((0, 0), (5, 5)), {"id": 2 ** 60 + 1})], layer="roads")
        write(path, [("POINT(1.8 42.45)", {"name": "hut"})], WGS84, "huts")
        read = Placed(simple.OpenDataFile(str(path)))
        self.assertEqual((read["layer"], read["name"]), (["huts", "roads"], ["hut", ""]))
        np.testing.assert_allclose(read.points[2:, :2], transformed([[1.8, 42.45]], WGS84, UTM))
        roads = Placed(simple.OpenDataFile(str(path), Layers=["roads"]))
        self.assertEqual(list(roads["id"]), [2 ** 60 + 1])
        # As a state file would set it: Python on ParaView 6 drops the names that it does not know.
        stale = simple.OpenDataFile(str(path))
        stale.SMProxy.GetProperty("Layers").SetElements(["road", "1"])
        with self.assertReports("no layer 'road'", "'huts'"):
            stale.SMProxy.UpdateVTKObjects()
            stale.UpdatePipeline()

    def test_a_track_comes_once_with_its_heights(self):
        path = self.folder / "walk.gpx"
        path.write_text('<?xml version="1.0"?><gpx version="1.1" creator="test"><trk><trkseg>'
                        '<trkpt lat="42" lon="1"><ele>900</ele></trkpt>'
                        '<trkpt lat="42.1" lon="1"><ele>950</ele></trkpt></trkseg></trk></gpx>')
        read = Placed(simple.OpenDataFile(str(path)))
        self.assertEqual(read.points.tolist(), [[1, 42, 900], [1, 42.1, 950]])

    def test_encodings_and_archives(self):
        path = pathlib.Path(self.file([("POINT(1 2)", {"name": "Эльбрус"})], ".shp",
                                      options=["ENCODING=CP1251"]))
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            for part in self.folder.glob(path.stem + ".*"):
                archive.write(part, part.name)
        self.assertEqual(Placed(simple.OpenDataFile(archive.filename))["name"], ["Эльбрус"])
        path.with_suffix(".cpg").unlink()
        self.assertEqual(Placed(simple.OpenDataFile(str(path), Encoding="CP1251"))["name"],
                         ["Эльбрус"])
        self.assertEqual(texts(Placed(simple.OpenDataFile(str(path))).data, "READER_NOTES"),
                         ["text read as CP1252"])

    def test_damage_is_reported(self):
        path = pathlib.Path(self.file(["LINESTRING" + RING] * 9, ".shp"))
        path.write_bytes(path.read_bytes()[:-200])
        with self.assertReports("Cannot read", "damaged or incomplete"):
            simple.OpenDataFile(str(path)).UpdatePipeline()

    def test_nothing_is_fetched(self):
        asked = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)
        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/a"
        for name, text in {
            "crs.geojson": json.dumps({"type": "FeatureCollection", "features": [],
                                       "crs": {"type": "link", "properties": {"href": address}}}),
            "vrt.geojson": f'<OGRVRTDataSource><OGRVRTLayer name="a"><SrcDataSource>{address}'
                           "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>",
            "link.kml": f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document><NetworkLink><Link>'
                        f"<href>{address}</href></Link></NetworkLink></Document></kml>"}.items():
            (self.folder / name).write_text(text)
            with self.assertReports():
                simple.OpenDataFile(str(self.folder / name)).UpdatePipeline()
        with self.assertReports("no such file"):
            simple.VectorReader(FileName=address + ".geojson").UpdatePipeline()
        self.assertEqual(asked, [])


class Tables(Case):
    def table(self, text, encoding="utf-8", **properties):
        self.count += 1
        path = self.folder / f"t{self.count}.csv"
        path.write_bytes(text.encode(encoding))
        return place(str(path), self.dem, **properties)

    def test_as_people_save_and_type_them(self):
        wanted = transformed([[1.8, 42.45]], WGS84, UTM)
        for text, encoding in (
                ("name,lon,lat\nPic Négre,1.8,42.45\n", "utf-8"),
                ("Latitude (deg), Longitude (deg), name\r\n42.45, 1.8, Pic Négre\r\n", "utf-8-sig"),
                ("Summits;;\n\nname;LAT;LONG\nPic Négre;42,45;1,8\n;;\n", "utf-8"),
                ("name\tlng\tlat\nPic Négre\t1°48'E\t42°27'00\"N\nlost\t\tNA\n", "utf-8"),
                ('name,x,y\n"Pic Négre","1,80",42.45\n', "utf-8"),
                ("name,easting,northing\nPic Négre,%.4f,%.4f\n" % tuple(wanted[0]), "utf-8")):
            with self.subTest(text):
                placed = Placed(self.table(text, encoding))
                np.testing.assert_allclose(placed.points[:, :2], wanted, atol=1e-3)
                self.assertEqual(placed["name"], ["Pic Négre"])

    def test_a_name_may_start_as_a_comment_does(self):
        text = "name,lon,lat\n#1 Well,1.8,42.45\n# Dry,1.8,42.45\n#surveyed, in May\nP,1.8,42.45\n"
        self.assertEqual(Placed(self.table(text))["name"], ["#1 Well", "P"])

    def test_an_attribute_that_may_have_thousands_stays_text(self):
        for text, wanted in (("lon;lat;z\n1,8;42,45;3.404\n", "3.404"),
                             ("lon;lat;z;name\n1.8;42.45;3.404;P, N\n", 3.404)):
            self.assertEqual(Placed(self.table(text))["z"][0], wanted)

    def test_ambiguities_are_named(self):
        for text, *words in (("name,a,b\nP,1.8,42.45\n", "XColumn", "'a', 'b'"),
                             ("lon,long,lat\n1.8,1.9,42.45\n", "'lon' and 'long'"),
                             ("name,lon,lat\nP,1,8,42,45\n", "Line 2 has 5 values under 3"),
                             ('x,y\n"401,000",4700100\n', "'401,000'", "thousands"),
                             ("x;y\n401.000;4.700.100,5\n", "'401.000'", "thousands"),
                             ("x,y\n,4700100\n", "No row has both"),
                             ("lon,lat\n1.8,42.45\n1.8,42.4S5\n", "Line 3", "'42.4S5'")):
            with self.subTest(text), self.assertReports(*words):
                self.table(text).UpdatePipeline()

    def test_earthquakes_at_depth(self):
        text = "a,b,depth\n1.8,42.45,7.5\n1.0,42,12\n"
        quakes = self.table(text, XColumn="a", YColumn="b", Heights="Own", ZArray="depth",
                            ZScale=-1000, CRS=WGS84)
        placed = Placed(quakes)
        self.assertEqual(list(placed.points[:, 2]), [-7500, -12000])
        self.assertEqual(list(np.isnan(placed["ground_height"])), [False, True])
        quakes.Heights = "Ground"
        self.assertEqual(len(Placed(quakes).points), 1)
        self.assertIn("points left out: 1", quakes.InUse)


class Placing(Case):
    def test_a_line_is_reprojected_clipped_cut_and_measured(self):
        degrees = np.array([[1.7, 42.44], [1.8, 42.455], [1.81, 42.45], [1.9, 42.46]])
        placed = Placed(place(self.file(["LINESTRING" + listed(degrees)], crs=WGS84), self.dem))
        self.assert_on_ground(placed)
        np.testing.assert_array_equal(placed.points[:, 2], placed["ground_height"])
        self.assertEqual(list(placed.points[[0, -1], 0]), [WEST, WEST + 89 * STEP])
        self.assertLessEqual(np.abs(np.diff(placed.points[:, :2], axis=0)).max(), STEP)
        back = transformed(placed.points, UTM, WGS84)
        np.testing.assert_allclose(back[:, 1], np.interp(back[:, 0], *degrees.T), atol=1e-7)
        np.testing.assert_allclose(placed["distance"],
                                   geodesic_lengths(np.vstack([degrees[0], back]))[1:], rtol=1e-5)

    def test_many_points_are_reprojected_to_a_hundred_thousandth_of_a_cell(self):
        random = np.random.default_rng(6)
        pacific = "EPSG:3832"
        world = reader(dem(self.folder / "world.tif", Z, -178, -69, 1e-3, WGS84))
        # The second terrain's x jumps at the date line, where nothing can be interpolated.
        for terrain, crs, target, low, high, cell in (
                (self.dem, WGS84, UTM, (1.5, 42.2), (2.1, 42.8), STEP),
                (world, pacific, WGS84, (3.3e6, -10.7e6), (3.6e6, -10.68e6), 1e-3)):
            points = random.uniform(low, high, (40000, 2))
            path = self.file(["MULTIPOINT" + listed(points)], crs=crs)
            off = Placed(place(path, terrain, Heights="Own")).points[:, :2] - transformed(
                points, crs, target)
            self.assertLess(np.abs((off + 180) % 360 - 180).max(), 1e-5 * cell)

    def test_random_polygons_keep_their_area_and_their_holes(self):
        random = np.random.default_rng(5)
        shapes = [f"POLYGON({RING},{HOLE})"]
        for count in (5, 40, 3000):
            turn = np.sort(random.uniform(0, 2 * np.pi, count))
            reach = random.uniform(20, 60, count) if count < 99 else 3 + np.sin(90 * turn) / 2
            nodes = np.c_[45 + reach * np.cos(turn), 35 + reach * np.sin(turn)].tolist()
            shapes.append(f"POLYGON({at(*nodes, nodes[0])})")
        frame = ogr.CreateGeometryFromWkt(
            f"POLYGON({at((0, 0), (89, 0), (89, 69), (0, 69), (0, 0))})")
        for shape in shapes:
            placed = Placed(place(self.file([(shape, {"kind": 7})]), self.dem))
            wanted = ogr.CreateGeometryFromWkt(shape).Intersection(frame).Area()
            self.assertAlmostEqual(placed.area() / wanted, 1, 8)
            self.assertLessEqual(np.ptp(placed.triangles()[..., :2], axis=1).max(), STEP + 1e-6)
            self.assert_on_ground(placed)
            self.assertEqual(set(placed["kind"]), {7})

    def test_any_output_keeps_its_values(self):
        contours = Placed(place(simple.Contour(self.dem, Isosurfaces=[2000]), self.dem))
        np.testing.assert_allclose(contours["ground_height"], 2000, atol=0.2)
        plane = simple.Plane(Origin=[WEST + 100, SOUTH + 100, 5],
                             Point1=[WEST + 900, SOUTH + 100, 85],
                             Point2=[WEST + 100, SOUTH + 700, 5])
        field = simple.Calculator(plane, Function=f"coordsY - {SOUTH}")
        placed = Placed(place(simple.GroupDatasets(field), self.dem, Heights="AboveGround"))
        x, y, z = (placed.points - [WEST, SOUTH, 0]).T
        np.testing.assert_allclose(placed["Result"], y, atol=1e-6)
        np.testing.assert_allclose(z - placed["ground_height"], x / 10 - 5, atol=1e-6)
        self.assertAlmostEqual(placed.area(), 800 * 600, 3)

    def test_every_kind_of_terrain(self):
        row, column = np.indices(Z.shape)
        tilted = reader(dem(self.folder / "plane.tif", 100. + 3 * column + 5 * row))
        line = simple.OpenDataFile(self.file(["LINESTRING" + at((3, 3), (80, 60), (4.5, 66))]))
        halves = [simple.ExtractSubset(tilted, VOI=[*ends, 0, 69, 0, 0])
                  for ends in ((0, 40), (41, 89))]
        tilted.UpdatePipeline()
        curved = simple.WarpByScalar(tilted)
        for terrain in (curved, simple.Triangulate(simple.ExtractSurface(tilted)),
                        simple.GroupDatasets(Input=halves), simple.PointDatatoCellData(tilted)):
            placed = Placed(place(line, terrain))
            self.assertEqual(len(placed.lines()), 1)
            self.assert_on_ground(placed, 100. + 3 * column + 5 * row, atol=1e-3)

    def test_uneven_depths_over_time_and_across_the_date_line(self):
        lon, lat = 170 + np.arange(20.) ** 1.1, np.arange(10.)
        depth = np.array([(1 + day) * (lon + 2 * lat[:, None]) for day in (0, 1)])
        terrain = reader(make_netcdf(self.folder / "sea.nc", {
            "time": ("time", [0., 1], {"units": "days since 2000-01-01"}), **lon_lat(lon, lat),
            "depth": ("time lat lon", depth, {"units": "m", "positive": "down"})}))
        track = place(self.file(["LINESTRING(175 2,-172 7)"], crs=WGS84), terrain)
        for day in (0, 1):
            x, y, z = Placed(track, day).points.T
            self.assertEqual((x[0], x[-1]), (175, 188))
            np.testing.assert_allclose(z, -(1 + day) * (x + 2 * y))

    def test_a_hole_breaks_a_line(self):
        holed = Z.copy()
        holed[:, 40:45] = -9999
        placed = Placed(place(self.file(["LINESTRING" + at((0, 9), (89, 9))]),
                              reader(dem(self.folder / "holed.tif", holed))))
        self.assertEqual([list((placed.points[ids[[0, -1]], 0] - WEST) / STEP)
                          for ids in placed.lines()], [[0, 39.5], [44.5, 89]])

    def test_no_overlap_gives_both_extents(self):
        with self.assertReports("x 100 to 101, y 5 to 6",
                                "x 400000 to 402670, y 4700000 to 4702070"):
            place(self.file(["LINESTRING(100 5,101 6)"], crs=WGS84), self.dem).UpdatePipeline()

    @mock.patch.dict(os.environ, HILLSHADE_STREAM_NODES="100000")
    def test_a_large_file_is_read_only_under_the_features(self):
        z = (2000 + 30 * hills(2100, 1500, waves=4)).astype("f")
        path = dem(self.folder / "large.tif", z, options=["TILED=YES"])
        gdal.Open(path, gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4, 8, 16, 32])
        source = simple.OpenDataFile(self.file(["LINESTRING" + at((400, 500), (600, 530))]))

        def bytes_read():
            return int(re.findall(r"rchar: (\d+)", pathlib.Path("/proc/self/io").read_text())[0])
        before = bytes_read()
        placed = Placed(place(source, reader(path)))
        self.assertLess(bytes_read() - before, z.nbytes * 0.7)
        self.assert_on_ground(placed, z.astype(float))


class Profiles(Case):
    def test_a_geodesic_against_gmt(self):
        path = dem(self.folder / "degrees.tif", Z.astype("f"), -20, 40, 0.5, WGS84)
        profile = Placed(
            simple.TerrainProfile(reader(path), Point1=[-18, 55], Point2=[22.3, 66, 0]))
        direct = geodesic_lengths(profile.points[[0, -1]])[-1]
        self.assertAlmostEqual(profile["distance"][-1] / direct, 1, 9)
        np.testing.assert_allclose(profile["distance"], geodesic_lengths(profile.points), rtol=1e-7)
        np.testing.assert_allclose(profile["ground_height"],
                                   gmt("grdtrack", f"-G{path}", "-nl", points=profile.points),
                                   atol=1e-2)

    def test_distances_on_a_stretched_map_and_the_chart(self):
        path = dem(self.folder / "mercator.tif", Z, 0, 8e6, 1000, "EPSG:3857")
        source = simple.TerrainProfile(reader(path), Point1=[-5000, 8.01e6], Point2=[8e4, 8.06e6])
        profile = Placed(source)
        np.testing.assert_allclose(
            profile["distance_km"] * 1000,
            geodesic_lengths(transformed(profile.points, "EPSG:3857", WGS84)), rtol=1e-6)
        np.testing.assert_array_equal(np.isnan(profile["ground_height"]), profile.points[:, 0] < 0)
        view = simple.CreateView("XYChartView")
        self.addCleanup(simple.Delete, view)
        chart = simple.Show(source, view)
        self.assertEqual((chart.XArrayName, list(chart.SeriesVisibility), view.LeftAxisTitle),
                         ("distance_km", ["ground_height"], "Height (m)"))
        with self.assertReports("meets no data", "x 0 to 89000"):
            support.configure(source, Point1=[0, 0], Point2=[5, 5])
            source.UpdatePipeline()

    def test_the_section_of_a_cube(self):
        depth, lat, lon = np.array([0., 10, 30, 70]), 40 + np.arange(9.), 5 + np.arange(12.)
        speed = depth[:, None, None] / 10 + 2 * lat[:, None] + lon
        cube = reader(make_netcdf(self.folder / "cube.nc", {
            "depth": ("depth", depth, {"units": "km", "positive": "down"}), **lon_lat(lon, lat),
            "speed": ("depth lat lon", speed, {})}))
        for source in (cube, simple.Transform(cube)):
            section = Placed(simple.TerrainProfile(source, Point1=[6, 41], Point2=[15, 47]))
            x, y, z = section.points.T
            np.testing.assert_allclose(np.unique(z.round(3)), -1000 * depth[::-1])
            np.testing.assert_allclose(section["speed"], -z / 1e4 + 2 * y + x, rtol=1e-6)

    def test_a_section_passes_over_columns_that_have_no_position(self):
        lon, lat = np.meshgrid(5 + np.arange(12.), 40 + np.arange(9.))
        speed = np.stack([2 * lat + lon] * 2)
        lon[4, :2] = np.nan
        cube = reader(make_netcdf(self.folder / "cube.nc", {
            "depth": ("depth", [0., 10], {"units": "m", "positive": "down"}),
            "lon": ("j i", lon, {"units": "degrees_east"}), "speed": ("depth j i", speed, {}),
            "lat": ("j i", lat, {"units": "degrees_north"})}))
        section = Placed(simple.TerrainProfile(cube, Point1=[9.5, 41], Point2=[9.5, 47]))
        x, y, _ = section.points.T
        np.testing.assert_allclose(section["speed"], 2 * y + x, rtol=1e-6)

    def test_each_array_of_a_section_loses_its_fill_values(self):
        ones = np.ones((2, 3, 4), "i2")
        cube = simple.NetCDFReader(SphericalCoordinates=0, FileName=str(make_netcdf(
            self.folder / "cube.nc", {
                "depth": ("depth", [0., 10], {}), **lon_lat(np.arange(4.), np.arange(3.)),
                **{name: ("depth lat lon", ones * np.int16([1, 1, 1, -7]), {"_FillValue": -7})
                   for name in "uv"}})))
        section = Placed(simple.TerrainProfile(cube, Point1=[0, 1], Point2=[3, 1]))
        np.testing.assert_allclose([np.nanmin(section[name]) for name in "uv"], 1)


support.main()
