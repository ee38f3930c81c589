"""PointCloudLighting against known answers."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import support
from point_clouds import array_of, ball, cloud, lit, reflected, sheet, sun, town, unit
from shapes import colors_of, image, source_of
from support import output_of


def lights_of(source, time):
    source.UpdatePipeline(time)
    return np.reshape(source.LightsInUse, (-1, 3))


class Light(support.Case):
    def test_the_colours_follow_the_formula(self):
        random = np.random.default_rng(0)
        normals, rgb = random.normal(size=(3000, 3)), random.integers(256, size=(3000, 3))
        source = lit(ball(3000), {"rgb": rgb.astype(np.uint8), "Normals": normals},
                     SunAzimuth=100, SunElevation=30, Ambient=0.1, Specular=0.6)
        shade = reflected(unit(normals), sun(100, 30), specular=0.6)
        np.testing.assert_allclose(array_of(source, "shade"), shade, atol=0.01)
        self.assertTrue(source.InUse.startswith("Data normals"))
        warm, cool = np.array([1, 0.86, 0.66]), np.array([0.7, 0.85, 1])
        source.Specular = 0
        shade = reflected(unit(normals), sun(100, 30), specular=0)[:, None]
        for mood, lamp, floor in (("Neutral", 1, 1), ("Warm", warm, warm), ("Cool", cool, cool),
                                  ("Mixed", np.array([1, 0.8, 0.5]), cool)):
            source.Mood = mood
            np.testing.assert_allclose(colors_of(source)[:, :3],
                                       rgb * (0.1 * floor + 0.9 * lamp * shade), atol=1.2)

    def test_estimated_and_outward_normals(self):
        x, y = np.random.default_rng(1).uniform(-50, 50, (2, 5000))
        slope = lit(np.stack([x + 5e5, y + 4e6, 0.3 * x - 0.5 * y], -1))
        np.testing.assert_allclose(array_of(slope, "shade"),
                                   reflected(unit([-0.3, 0.5, 1]), sun()), atol=0.005)
        self.assertTrue(slope.InUse.startswith("Estimated normals"))
        points = ball(1000)
        points = np.vstack([points, -points])
        np.testing.assert_allclose(array_of(lit(points + 7, Normals="Outward"), "shade"),
                                   reflected(unit(points), sun()), atol=0.005)

    def test_walls_face_away_from_their_house(self):
        wall = sheet(30)[:, [2, 0, 1]] + np.random.default_rng(2).normal(0, 0.003, (900, 3))
        ground = sheet(150, -1, 10) - [3, 0, 0]
        ground = ground[np.abs(ground[:, :2]).max(1) > 1]
        house = np.vstack([wall - [1, 0, 0], wall + [1, 0, 0], sheet(30, 1), ground])
        shade = array_of(lit(house, SunAzimuth=270, SunElevation=10), "shade")
        middle = np.abs(wall[:, 2]) < 0.7
        self.assertGreater(shade[:900][middle].min(), 0.9)
        self.assertLess(shade[900:1800][middle].max(), 0.05)

    def test_a_light_at_a_position_fades_inverse_linearly(self):
        points = sheet(40) * 300
        radius = np.hypot(300, 300)
        source = lit(points, Source="Selection", LightPosition=[90, 0, 0], Falloff=2)
        lamp = np.array([90, 0, 0.15 * radius])
        np.testing.assert_allclose(lights_of(source, 0), [lamp], atol=1e-4)
        distance = np.linalg.norm(lamp - points, axis=1) / radius
        first = reflected(np.array([0, 0, 1]), unit(lamp - points)) / (1 + 2 * distance)
        np.testing.assert_allclose(array_of(source, "shade"), first, atol=0.002)
        source.LightPosition = [90, 0, 0, -90, 0, 0]
        np.testing.assert_allclose(array_of(source, "shade").reshape(40, 40), np.maximum(
            first.reshape(40, 40), first.reshape(40, 40)[:, ::-1]), atol=0.002)

    def test_a_script_aims_the_camera_light_and_the_spotlight(self):
        points = sheet(80)
        source = lit(points, Source="Camera", LightDirection=[3, 0, -4], Specular=0, Softness=0)
        np.testing.assert_allclose(array_of(source, "shade"), 0.8, atol=0.002)
        support.configure(source, Source="Pointer", LightPosition=[0, 0, 10])
        for x in (0.3, 0.305, 0.31):  # less than the spacing of the points
            source.LightDirection = [x, 0, -10]
            shade = array_of(source, "shade")
            self.assertAlmostEqual(np.average(points[:, 0], weights=shade), x, delta=0.001)
        aside = np.hypot(points[:, 0] - 0.31, points[:, 1]) / (0.25 * np.sqrt(2))
        self.assertEqual(shade[aside > 1.02].max(), 0)
        self.assertGreater(shade[aside < 0.5].min(), 0.75)


class Shadows(support.Case):
    def test_a_slab_lets_through_what_its_density_says(self):
        below = sheet(20, -1, 3.4)
        for count in (2000, 8000, 32000):
            slab = np.random.default_rng(count).uniform([-3, -3, 0], [3, 3, 0.5], (count, 3))
            source = lit(np.vstack([below, slab]), CastShadows=1, PointRadius=0.025)
            for elevation in (90, 50):
                source.SunElevation = elevation
                depth = -np.log(1 - array_of(source, "shadow")[:len(below)]).mean()
                wanted = count / 36 * np.pi * 0.025 ** 2 / np.sin(np.radians(elevation))
                self.assertAlmostEqual(depth / wanted, 1, delta=4 / np.sqrt(count))  # its noise

    def test_a_cluster_dims_the_one_behind_it(self):
        points = np.vstack([ball(3000, (-3, 0, 0)), ball(3000, (3, 0, 0), seed=1)])
        source = lit(points, CastShadows=1, SunElevation=0, ShadowDensity=0.25)
        depths = []
        for azimuth in (0, 270, 90):
            source.SunAzimuth = azimuth
            depths.append(-np.log(1 - array_of(source, "shadow")).reshape(2, -1).mean(1))
        alone, from_west, from_east = depths
        np.testing.assert_allclose([from_west[0], from_east[1]], alone, rtol=0.1)
        # The mean chord through a point of a ball is 3/2 of its radius.
        area = np.pi * float(source.InUse.split()[-1]) ** 2
        np.testing.assert_allclose([from_west[1] - alone[1], from_east[0] - alone[0]],
                                   1.5 * area * 0.25 * 3000 / (4 / 3 * np.pi), rtol=0.15)

    def test_a_ray_ends_at_its_light(self):
        points = np.vstack([sheet(70), sheet(70, 1)])
        source = lit(points, CastShadows=1, Source="Selection", Standoff=0,
                     LightPosition=[0, 0, 0.5])
        self.assertEqual(array_of(source, "shadow").max(), 0)
        source.LightPosition = [0, 0, 3]
        shadow = array_of(source, "shadow")
        self.assertGreater(shadow[:4900].min(), 0.8)
        self.assertEqual(shadow[4900:].max(), 0)

    def test_lone_points_and_open_surfaces_do_not_shadow_themselves(self):
        hills = sheet(120)
        hills[:, 2] = 0.03 * np.sin(5 * hills[:, 0]) * np.cos(4 * hills[:, 1])
        for points, elevation in ((np.eye(3), 70), (sheet(60), 1), (hills, 15)):
            for normals in ("Estimated", "Outward"):
                source = lit(points, CastShadows=1, SunAzimuth=20, SunElevation=elevation,
                             Normals=normals)
                self.assertEqual(array_of(source, "shadow").max(), 0)

    def test_a_shadow_leaves_the_ambient_light(self):
        points = np.vstack([sheet(40, width=1.6), sheet(90, 0.6)])
        source = lit(points, {"rgb": np.full((len(points), 3), 200, np.uint8)}, CastShadows=1,
                     SunElevation=90, ShadowDensity=5)
        np.testing.assert_array_equal(colors_of(source)[:1600], [[50, 50, 50, 255]] * 1600)

    def test_strays_change_nothing(self):
        points = town(20000)
        source = lit(points, {"h": points[:, 2]}, CastShadows=1)
        wanted, sizes = colors_of(source), source.InUse
        support.clear_pipeline()
        points = np.vstack([points, [[0, 0, 0], [321200, 4298200, -3e38], [321200, 4298200, 9e3]]])
        source = lit(points, {"h": points[:, 2]}, CastShadows=1)
        np.testing.assert_array_equal(colors_of(source)[:-3], wanted)
        self.assertEqual(source.InUse, sizes)


class Motion(support.Case):
    POINTS = np.vstack([ball(1000), np.eye(3), -np.eye(3)]) * [4, 2, 1] + 10
    TIMES = np.arange(0, 40, 0.25)

    def path(self, kind, times=TIMES, **properties):
        source = lit(self.POINTS, Source=kind, **properties)
        return np.stack([lights_of(source, time) for time in times]) - 10

    def test_an_orbit_keeps_its_radius_and_never_repeats(self):
        path = self.path("Orbit", LightCount=3, OrbitRadius=2)
        self.assertEqual(path.shape[1:], (3, 3))
        np.testing.assert_allclose(np.linalg.norm(path, axis=-1), 8, rtol=1e-9)
        self.assertGreater(np.abs(path[1:] - path[0]).max((1, 2)).min(), 0.5)

    def test_drift_stays_inside_and_bounce_turns_at_the_bounds(self):
        drift = self.path("Drift") / [4, 2, 1]
        self.assertLess(np.linalg.norm(drift, axis=-1).max(), 1)
        self.assertGreater(np.ptp(drift, axis=0).min(), 0.8)
        bounce = self.path("Bounce", self.TIMES / 10) / [4, 2, 1]
        np.testing.assert_allclose(np.abs(bounce).max(0), 0.985, atol=0.015)
        steps = np.abs(np.diff(bounce, axis=0))
        self.assertGreater(np.isclose(steps, steps.max(0)).mean(), 0.9, "at a constant speed")

    def test_a_frame_depends_on_its_time_alone(self):
        for kind in ("Orbit", "Drift", "Bounce"):
            played, fresh = (lit(self.POINTS, Source=kind, CastShadows=1) for _ in range(2))
            frames = [colors_of(played, time) for time in (0, 0.5, 7.25)]
            self.assertTrue((frames[1] != frames[2]).any())
            fresh.ColorMap = played.ColorMap
            np.testing.assert_array_equal(colors_of(fresh, 7.25), frames[2])
            np.testing.assert_array_equal(colors_of(played, 0.5), frames[1])


class Inputs(support.Case):
    def test_empty_single_and_coincident_clouds(self):
        for points in (np.zeros((0, 3)), np.ones((1, 3)), np.ones((5000, 3))):
            source = lit(points, CastShadows=1, LightPosition=[1, 1, 1])
            for source.Source in source.Source.Available:
                for source.Normals in ("Estimated", "Outward"):
                    colors = colors_of(source).reshape(-1, 4)
                    self.assertEqual(len(colors), len(points))
                    self.assertTrue((colors == colors[:1]).all() and (colors > 0).all())
                    self.assertFalse(array_of(source, "shadow").any())

    def test_points_that_are_not_finite_are_left_out(self):
        points = town(3000)
        wanted = colors_of(lit(points, CastShadows=1))
        support.clear_pipeline()
        bad = [[np.nan, 0, 130], [0, np.inf, 130], [0, 0, np.nan]]
        source = lit(np.vstack([bad, points]), CastShadows=1)
        np.testing.assert_array_equal(colors_of(source), np.vstack([np.zeros((3, 4)), wanted]))
        self.assertTrue(np.isnan(array_of(source, "shadow")[:3]).all())
        self.assertFalse(colors_of(lit(np.array(bad), CastShadows=1)).any())

    def test_the_input_is_passed_on_and_blocks_are_one_cloud(self):
        points = town(4000)
        whole = lit(points, {"h": points[:, 2]}, CastShadows=1)
        given, output = output_of(whole.Input), output_of(whole)
        self.assertIs(output.GetPointData().GetScalars(), given.GetPointData().GetScalars())
        self.assertFalse(given.GetPointData().HasArray("hillshade"))
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, cloud(points[:1500], h=points[:1500, 2]))
        blocks.SetBlock(1, cloud(points[:0]))
        blocks.SetBlock(3, cloud(points[1500:], h=points[1500:, 2]))
        parts = output_of(simple.PointCloudLighting(source_of(blocks), CastShadows=1))
        self.assertFalse(blocks.GetBlock(0).GetPointData().HasArray("hillshade"))
        np.testing.assert_array_equal(
            np.vstack([support.point_array(parts.GetBlock(k), "hillshade") for k in (0, 3)]),
            colors_of(whole))

    def test_any_dataset_has_points(self):
        source = simple.PointCloudLighting(source_of(image(np.ones((9, 9)))), GenerateShade=1)
        np.testing.assert_allclose(array_of(source, "shade"),
                                   reflected(np.array([0, 0, 1]), sun()), atol=0.002)

    def test_new_points_are_lit_anew(self):
        turned = simple.Transform(source_of(cloud(sheet(20))))
        source = simple.PointCloudLighting(turned, GenerateShade=1, Specular=0, Softness=0,
                                           SunElevation=90)
        np.testing.assert_allclose(array_of(source, "shade"), 1, atol=0.002)
        turned.Transform.Rotate = [60, 0, 0]
        np.testing.assert_allclose(array_of(source, "shade"), 0.5, atol=0.002)

    def test_the_colours_are_those_of_a_fitted_map(self):
        points = town(2000)
        source = lit(points, {"intensity": points[:, 0] % 7, "h": points[:, 2]}, Ambient=1)
        for name, values in (("intensity", points[:, 0] % 7), ("h", points[:, 2])):
            if name == "h":
                source.ColorArray = ["POINTS", name]
            table = simple.GetColorTransferFunction(name)
            self.assertEqual(source.ColorMap, table)
            np.testing.assert_allclose([table.RGBPoints[0], table.RGBPoints[-4]],
                                       [values.min(), values.max()])
            at, *channels = np.reshape(table.RGBPoints, (-1, 4)).T
            wanted = np.stack([np.interp(values, at, channel) for channel in channels], -1)
            np.testing.assert_allclose(colors_of(source)[:, :3], 255 * wanted, atol=2)
        table.RGBPoints = [0, 1, 0, 0, 1000, 1, 0, 0]
        self.assertTrue((colors_of(source) == [255, 0, 0, 255]).all())

    def test_faults_are_named(self):
        for words, properties in (
                ("no normals", {"Normals": "Data"}), ("'rain'", {"ColorArray": "rain"}),
                ("Ambient is 2", {"Ambient": 2}), ("LightCount is 0", {"LightCount": 0}),
                ("LightDirection", {"Source": "Camera", "LightDirection": [0, 0, 0]}),
                ("at most 32", {"Source": "Selection", "LightPosition": [0] * 99}),
                ("LightPosition", {"Source": "Pointer", "LightPosition": [0, np.nan, 0]})):
            source = lit(sheet(5), **properties)
            with self.assertReports(words):
                source.UpdatePipeline()


support.main()
