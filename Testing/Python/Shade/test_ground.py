"""Slopes, shadows and horizons are those of the ground, whatever the map."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import support
from planets import EARTH, MARS, ROTATED, Map, declare
from point_clouds import array_of, cloud
from shapes import add, add_text, curvilinear, hills, image, lattice, source_of, triangles
from support import output_of, point_array

RISE = np.tan(np.radians(30))
# Each with a place, a step of some tens of metres, and its planet.
MAPS = [
    ("EPSG:3395", (10, 60), 60, EARTH), ("EPSG:3857", (10, 60), 60, EARTH),
    ("EPSG:4087", (10, 60), 60, EARTH), ("EPSG:4807", (3, 47), 5e-4, EARTH),
    ("EPSG:3413", (20, 50), 30, EARTH), ("EPSG:3031", (100, -89.9999), 30, EARTH),
    ("EPSG:6933", (-70, 65), 30, EARTH), ("EPSG:3035", (45, 68), 30, EARTH),
    ("EPSG:5070", (-150, 62), 30, EARTH), ("EPSG:32611", (-100, 30), 30, EARTH),
    ("EPSG:2229", (-118, 50), 100, EARTH), ("+proj=sinu +ellps=WGS84", (140, 55), 30, EARTH),
    ("+proj=moll +R=6371000", (-120, -50), 30, "+R=6371000"),
    (ROTATED, (10, 60), 5e-4, "+R=6371229"),
    (f"+proj=longlat {MARS}", (137, 60), 1e-3, MARS),
    ("+proj=eqc +lat_ts=15 +R=3396190", (137, 60), 30, "+R=3396190"),
    (f"+proj=stere +lat_0=90 {MARS}", (30, 60), 30, MARS),
]


def measured(data, name, **properties):
    source = source_of(data)
    wanted = {"SearchRadius": 3, **properties}
    return point_array(output_of(simple.TerrainAttributes(source, **wanted)), name).copy()


def in_meters(data):
    return add_text(data, "z_units", "m")


class AnyCrs(support.Case):
    def test_a_plane_keeps_its_slope_on_grids_and_meshes(self):
        random = np.random.default_rng(1)
        for crs, place, step, body in MAPS:
            with self.subTest(crs):
                chart = Map(crs, place, step, body=body)
                east, north = chart.around(*place)
                turn = random.uniform(0, 2 * np.pi)
                z = RISE * (east * np.sin(turn) + north * np.cos(turn))
                mesh = (triangles if turn > np.pi else curvilinear)(chart.x, chart.y, 0)
                add(mesh.GetPointData(), "z", z, active=True)
                for data in (chart.grid(z), declare(mesh, crs)):
                    np.testing.assert_allclose(measured(in_meters(data), "slope"), 30, atol=0.02)
                # Aspects count from the way that +y runs on the ground.
                ahead = np.arctan2(east[11, 10] - east[9, 10], north[11, 10] - north[9, 10])
                aspect = measured(in_meters(chart.grid(z)), "aspect")[220]
                self.assertAlmostEqual(aspect, np.degrees(turn - ahead + np.pi) % 360, delta=0.05)

    def test_a_cone_keeps_its_slope_across_a_continent(self):
        for crs, place in (("EPSG:3395", (10, 60)), ("EPSG:3413", (0, 80)),
                           ("+proj=sinu +ellps=WGS84", (70, 35))):
            with self.subTest(crs):
                chart = Map(crs, place, 25e3, (161, 121))
                z = RISE * np.hypot(*chart.around(place[0] - 60, place[1] - 50))
                slope = measured(chart.grid(z), "slope").reshape(z.shape)
                np.testing.assert_allclose(slope[1:-1, 1:-1], 30, atol=0.02)

    def test_shadows_and_horizons_have_their_lengths_on_the_ground(self):
        for crs, place, step, body in (MAPS[0], MAPS[2], MAPS[11]):
            with self.subTest(crs):
                chart = Map(crs, place, step, (101, 101), body)
                east, north = chart.around(*place)
                ahead = np.arctan2(east[51, 50] - east[49, 50], north[51, 50] - north[49, 50])
                toward = east * np.sin(ahead + 1) + north * np.cos(ahead + 1)
                data = chart.grid(RISE * toward)
                for elevation, shadow in ((29.7, 1), (30.3, 0)):
                    relief = simple.Hillshade(source_of(data), CastShadows=1, GenerateShade=1,
                                              SunAzimuth=np.degrees(1), SunElevation=elevation)
                    self.assertEqual(array_of(relief, "shadow")[5100], shadow)
                    self.assertIn("Projected at a scale of", relief.InUse)
                horizons = np.arctan(RISE * np.cos(np.arange(16) * np.pi / 8 - 1))
                for radius in (5, 0):
                    self.assertAlmostEqual(measured(data, "sky_view", SearchRadius=radius)[5100],
                                           1 - np.sin(np.maximum(horizons, 0)).mean(), delta=1e-3)

    def test_typed_coordinates_take_the_map_as_it_stands(self):
        chart = Map("EPSG:3395", (10, 60), 60)
        np.testing.assert_allclose(
            measured(chart.grid(RISE * chart.x), "slope", Coordinates="Cartesian"), 30, atol=0.01)


class Blocks(support.Case):
    def expect_each_as_alone(self, *blocks):
        group = vtkMultiBlockDataSet()
        for number, block in enumerate(blocks):
            group.SetBlock(number, block)
        made = output_of(simple.TerrainAttributes(source_of(group), SearchRadius=3))
        for number, block in enumerate(blocks):
            for name in ("slope", "sky_view"):
                np.testing.assert_allclose(point_array(made.GetBlock(number), name),
                                           measured(block, name), atol=1e-4)

    def test_utm_beside_degrees(self):
        z = 30 * hills(21, 21)
        utm, degrees = Map("EPSG:32611", (-117, 37), 30), Map("EPSG:4326", (-117, 37), 3e-4)
        self.expect_each_as_alone(utm.grid(z), degrees.grid(z))
        self.expect_each_as_alone(image(z, (3e-4, 3e-4), (-117, 37)), utm.grid(z))

    def test_feet_beside_meters(self):
        z = 30 * hills(21, 21)
        west, east = (declare(image(z, (30, 30), (x, 4e6)), "EPSG:32611") for x in (5e5, 500630))
        self.expect_each_as_alone(in_meters(west), add_text(east, "z_units", "ft"))


class Undeclared(support.Case):
    def words_for(self, data, **properties):
        relief = simple.Hillshade(source_of(data), **properties)
        relief.UpdatePipeline()
        return relief.InUse.split(",")[0]

    def test_a_plain_is_in_degrees(self):
        x, _ = lattice(50, 50)
        self.assertEqual(self.words_for(image(x * 0.06, (0.01, 0.01), (4, 52))), "Geographic")

    def test_level_water_in_arc_seconds_is_in_degrees(self):
        self.assertEqual(self.words_for(image(np.zeros((9, 9)), (1 / 1200,) * 2, (4, 52))),
                         "Geographic")

    def test_a_mesh_has_one_answer_for_all_its_arrays(self):
        x, y = lattice(30, 30)
        mesh = triangles(-77 + x / 20, 34 + y / 20, 0)
        add(mesh.GetPointData(), "h", 10 * x)
        add(mesh.GetPointData(), "zeta", y / 1000)
        for name in ("h", "zeta"):
            self.assertEqual(self.words_for(mesh, Elevation=["POINTS", name]), "Geographic")

    def test_models_stay_in_their_own_units(self):
        for step, origin in ((0.01, (0, 0)), (0.1, (-2, -2)), (1, (30, 20)), (0.1, (100, 100)),
                             (1 / 39, (1, 1)), (0.05, (10, 4)), (0.1, (40, 30))):
            self.assertEqual(
                self.words_for(image(step * hills(40, 40), (step, step), origin)), "Cartesian")

    def test_a_flume_stays_in_meters_whatever_it_holds(self):
        along, across = (index / 60 for index in lattice(121, 31))
        for x, y in ((10 + along, across), (10 + along, across - 0.25), (across, 10 + along)):
            mesh = triangles(x, y, 0)
            add(mesh.GetPointData(), "z", 9 * along, active=True)
            corner = (x.min(), y.min())
            for data in (mesh, image(9 * along, (1 / 60,) * 2, corner)):
                self.assertEqual(self.words_for(data), "Cartesian")


class Clouds(support.Case):
    def test_degrees_are_lit_as_meters(self):
        meters = np.random.default_rng(0).uniform(-50, 50, (4000, 3))
        meters[:, 2] = 10 * np.sin(meters[:, 0] / 9) * np.cos(meters[:, 1] / 13)
        # The published lengths of a degree at 60 degrees north.
        per_unit, middle = np.array([55800.0, 111412.3, 1]), np.array([10, 60, 0])
        degrees = middle + meters / per_unit
        for lights in ([], [20, -30, 40]):
            def lit(data, lights):
                placed = {"Source": "Selection", "LightPosition": lights} if lights else {}
                return simple.PointCloudLighting(source_of(data), GenerateShade=1, **placed)

            wanted = array_of(lit(cloud(meters), lights), "shade")
            for data in (cloud(degrees), declare(cloud(degrees), "EPSG:4326")):
                found = lit(data, lights and list(middle + lights / per_unit))
                self.assertLess(np.abs(array_of(found, "shade") - wanted).mean(), 1e-3)
                self.assertIn("Geographic", found.InUse)


support.main()
