"""By date, each node has its own sun, and shadows follow the Earth's curve."""
import shutil
import subprocess
import unittest

import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from planets import EARTH, ROTATED, Map, declare, sun_at
from point_clouds import array_of
from shapes import add, colors_of, curvilinear, hills, image, lambert, lattice, shade_of, source_of

TIME = "2026-05-11T14:00"
RADIUS = 6371e3
LONGITUDE, LATITUDE = np.meshgrid(np.arange(-179.0, 180, 2), np.arange(-89.0, 90, 2))


def world(z):
    return declare(image(z, (2, 2), (-179, -89)), "EPSG:4326")


class Places(support.Case):
    @unittest.skipUnless(shutil.which("gmt"), "GMT is not installed")
    def test_two_dozen_suns_are_those_of_gmt(self):
        random = np.random.default_rng(2)
        relief = simple.Hillshade(source_of(image(np.zeros((2, 2)))))
        for _ in range(24):
            minute = random.integers(240, 1200)
            time = np.datetime64("1975-01-01T00:00") + random.integers(25000) * 1440 + minute
            place = [180 - minute / 4 + random.choice([-1, 1]) * random.uniform(25, 50),
                     random.uniform(-50, 50)]
            printed = subprocess.check_output(
                ["gmt", "solar", f"-I{place[0]}/{place[1]}+d{time}:00", "-C"], cwd=self.folder)
            wanted = np.array(printed.split(), float)[[2, 8]]
            support.configure(relief, SunTime=str(time), SunLocation=place)
            relief.UpdatePipeline()
            np.testing.assert_allclose(list(relief.SunInUse), wanted, atol=0.03)

    def test_each_node_has_the_sun_of_its_place_and_its_north(self):
        for crs, place, step, body in (
                ("EPSG:27572", (3, 47), 2e4, EARTH), ("EPSG:31281", (10.5, 47), 1e4, EARTH),
                ("EPSG:4807", (3, 47), 0.3, EARTH), (ROTATED, (-20, 60), 0.5, "+R=6371229"),
                ("EPSG:3413", (20, 75), 5e4, EARTH), ("EPSG:4326", (-60, -20), 1, EARTH)):
            with self.subTest(crs):
                chart = Map(crs, place, step, body=body)
                source = source_of(chart.grid(0.3 * chart.around(*place)[0]))
                angles = simple.TerrainAttributes(source)
                rise = np.tan(np.radians(array_of(angles, "slope")))
                down = np.radians(array_of(angles, "aspect"))
                azimuth, elevation = (angle.ravel() for angle in chart.suns(TIME))
                relief = simple.Hillshade(source, SunTime=TIME, GenerateShade=1, Contrast="Natural")
                np.testing.assert_allclose(
                    array_of(relief, "shade"),
                    lambert(-rise * np.sin(down), -rise * np.cos(down), azimuth, elevation),
                    atol=1e-3)
                np.testing.assert_allclose(list(relief.SunLocationInUse), place, atol=0.01)

    def test_every_style_shades_a_node_as_one_sun_would(self):
        source = source_of(world(1e5 * hills(180, 90)))
        for style in ("Lambert", "Grdimage", "Grdgradient", "Linear", "Multidirectional",
                      "Combined", "Igor"):
            with self.subTest(style):
                own = shade_of(source, Style=style, SunTime=TIME, Specular=0.2)
                for node in (50 * 180 + 100, 70 * 180 + 60, 30 * 180 + 75):
                    one = shade_of(source, Style=style, SunTime=TIME, Specular=0.2,
                                   SunLocation=[LONGITUDE.flat[node], LATITUDE.flat[node]])
                    self.assertAlmostEqual(own[node], one[node], delta=2e-3)
                night = sun_at(TIME, LONGITUDE, LATITUDE)[1].ravel() < -0.5
                np.testing.assert_allclose(own[night], -1 if "Grd" in style else 0, atol=1e-6)

    def test_a_layer_has_a_sun_at_each_node(self):
        wanted = np.maximum(np.sin(np.radians(sun_at(TIME, LONGITUDE, LATITUDE)[1])), 0)
        cube = source_of(world(np.zeros((3, 90, 180))))
        layer = simple.HillshadeLayer(cube, Layer=1, Style="Lambert", Contrast="Natural",
                                      SunTime=TIME, GenerateShade=1)
        np.testing.assert_allclose(array_of(layer, "shade"), wanted.ravel(), atol=2e-3)

    def test_a_world_map_and_a_globe_show_day_and_night(self):
        wanted = np.maximum(np.sin(np.radians(sun_at(TIME, LONGITUDE, LATITUDE)[1])), 0).ravel()
        east, north = np.radians(LONGITUDE), np.radians(LATITUDE)
        globe = curvilinear(np.cos(north) * np.cos(east), np.cos(north) * np.sin(east),
                            np.sin(north))
        add(globe.GetPointData(), "z", 0 * east, active=True)
        for data in (world(0 * east), globe):
            relief = simple.Hillshade(source_of(data), SunTime=TIME, GenerateShade=1, CastShadows=1)
            np.testing.assert_allclose(array_of(relief, "shade"), wanted, atol=2e-3)
            self.assertLess(np.mean((array_of(relief, "shadow") == 0) != (wanted > 0)), 0.01)
        self.assertEqual(np.ptp(shade_of(world(0 * east), SunTime=TIME, SunLocation=[0, 0])), 0)


class Curvature(support.Case):
    def shadow_under(self, elevation, **properties):
        """Of a ridge of 4000 m at the equator, at the time when its sun stands so high."""
        minutes = np.datetime64("2026-03-20T17:00:00") + np.arange(5400)
        time = str(min(minutes[::5], key=lambda t: abs(sun_at(str(t), 0, 0)[1] - elevation)))
        x, _ = lattice(601, 21)
        data = declare(image(np.where(x == 300, 4000.0, 0), (500, 500), (-15e4, -5e3)),
                       "+proj=tmerc +R=6371000")
        relief = simple.Hillshade(source_of(data), SunTime=time, CastShadows=1, GenerateShade=1,
                                  **properties)
        return array_of(relief, "shadow").reshape(x.shape)[10], relief.SunInUse[1]

    def test_a_peaks_shadow_is_longer_than_on_a_plane(self):
        for properties in ({}, {"SunLocation": [0, 0]}):
            shadow, elevation = self.shadow_under(3, **properties)
            # A ray keeps its distance from the line through the Earth's centre and the sun.
            angle = np.radians(elevation)
            length = RADIUS * (angle - np.arccos((1 + 4000 / RADIUS) * np.cos(angle)))
            self.assertAlmostEqual(length, 88e3, delta=1e3)
            self.assertAlmostEqual(500 * shadow.sum(), length, delta=0.025 * length)

    def test_a_summit_sees_the_sun_after_the_plain(self):
        for softness in (0, 0.5):
            shadow, _ = self.shadow_under(-1.5, ShadowSoftness=softness)
            self.assertEqual(list(np.flatnonzero(shadow[150:] < 1)), [150])
            self.assertEqual(shadow[300], 0)
        self.assertEqual(self.shadow_under(-2.6)[0].min(), 1)


class Display(ViewCase):
    def test_tiles_of_every_level_have_the_filters_suns(self):
        source = source_of(declare(image(2e3 * hills(1280, 960), (0.125, 0.125), (0, -60)),
                                   "EPSG:4326"))
        display = self.show(source, HillshadeVerticalExaggeration=1, HillshadeSunTime=TIME)
        relief = simple.Hillshade(source, ColorMap=display.LookupTable, SunTime=TIME)
        for shadows in (0, 1):
            relief.CastShadows = display.HillshadeCastShadows = shadows
            baked = colors_of(relief).reshape(960, 1280, 4)[..., :3]
            for cells in (1, 2, 4):
                self.look_down((cells - 1) / 16, -60 + (cells - 1) / 16, cells / 8)
                seen = baked[:240 * cells, :320 * cells].reshape(240, cells, 320, cells, 3)
                self.assertLess(np.abs(self.picture() - seen.mean((1, 3))).mean(), 2)


support.main()
