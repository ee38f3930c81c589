"""Daylight against known answers and a slow reference."""
import numpy as np
from paraview import simple

import shapes
import support
from frames import press_button
from pictures import ViewCase
from radiosity import daylight, decoded, encoded
from series import series_of
from shapes import add_text, colors_of, hills, image, lambert, lattice, source_of
from support import output_of, point_array

NEUTRAL = {"SunColor": [1, 1, 1], "SkyColor": [1, 1, 1]}
SOFT = {"SunElevation": 25, "ShadowSoftness": 15}


def shade_of(data, shape=None, **properties):
    return shapes.shade_of(data, Style="Daylight", **{"Coordinates": "Cartesian", **properties}
                           ).reshape(shape or data.GetDimensions()[1::-1])


class Formula(support.Case):
    def test_level_ground_has_the_colours_of_the_legend(self):
        data = image(np.full((9, 300), 7.0))
        shapes.add(data.GetPointData(), "ramp", lattice(300, 9)[0])
        source = source_of(data)
        plain = colors_of(simple.Hillshade(source, ColorArray="ramp", Style="Off"))
        for elevation, ambient, width in ((45, 0.25, 0), (10, 0.6, 20), (90, 0, 5), (30, 1, 30)):
            relief = simple.Hillshade(
                source, ColorArray="ramp", Style="Daylight", GenerateShade=1, Haze=0.7,
                SunElevation=elevation, Ambient=ambient, ShadowSoftness=width)
            np.testing.assert_array_equal(colors_of(relief), plain)
            np.testing.assert_allclose(point_array(output_of(relief), "shade"), 1, atol=1e-3)

    def test_a_plane_sees_no_ground(self):
        x, y = lattice(40, 30)
        for p, q in ((0.5, -0.2), (-0.3, 0.6), (1.5, 0)):
            wanted = (0.75 * lambert(p, q) / np.sin(np.radians(45))
                      + 0.25 * (1 + 1 / np.sqrt(1 + p * p + q * q)) / 2)
            np.testing.assert_allclose(shade_of(image(p * x + q * y)), wanted, atol=0.004)

    def test_the_sky_of_a_v_shaped_valley(self):
        # In two dimensions, the sky between two angles from the normal is half their sines' gap.
        x = lattice(41, 401)[0] - 20
        for slope in (0.4, 1):
            to_far_rim = np.arctan2(20 + abs(x), slope * (20 - abs(x))) - np.arctan(slope)
            wanted = np.where(x == 0, np.cos(np.arctan(slope)), (1 + np.sin(to_far_rim)) / 2)
            shade = shade_of(image(slope * abs(x)), Ambient=1, Bounce=0)
            np.testing.assert_allclose(shade[200], wanted[200], atol=0.012)

    def test_the_slow_reference(self):
        random = np.random.default_rng(21)
        for seed in range(3):
            z = hills(44, 36, seed, slope=0.6, shortest=10).astype(float)
            light = dict(zip(("SunAzimuth", "SunElevation", "ShadowSoftness", "Ambient", "Bounce"),
                             random.uniform([0, 20, 4, 0.15, 0.3], [360, 50, 25, 0.5, 0.8])))
            error = encoded(0.6 * shade_of(image(z), **light)) - encoded(
                0.6 * daylight(z, *light.values()))
            self.assertLess(np.sqrt(np.mean(error ** 2)), 2.5, light)

    def test_a_shadow_is_soft_at_its_sides(self):
        z = np.zeros((61, 90))
        z[20:41, 5:10] = 60
        relief = simple.Hillshade(source_of(image(z)), Style="Daylight", GenerateShade=1,
                                  Coordinates="Cartesian", SunAzimuth=270, **SOFT)
        across = point_array(output_of(relief), "shadow").reshape(z.shape)[:31, 60]
        # At 50 cells, a sun of 15 degrees spreads the edge over 14.
        self.assertEqual((across[10], across[30]), (0, 1))
        self.assertGreaterEqual(np.count_nonzero((across > 0.03) & (across < 0.97)), 11)
        self.assertLess(np.diff(across).max(), 0.35)
        self.assertAlmostEqual((across[19] + across[20]) / 2, 0.5, delta=0.1)

    def test_pixels_are_lit_in_linear_light(self):
        source = source_of(image(hills(120, 100, slope=0.8)))
        plain = colors_of(simple.Hillshade(source, Style="Off"))[:, :3]
        relief = simple.Hillshade(source, Style="Daylight", GenerateShade=1, **SOFT, **NEUTRAL)
        shade, pixels = point_array(output_of(relief), "shade"), colors_of(relief)[:, :3]
        wanted = encoded(decoded(plain) * shade[:, None])
        np.testing.assert_allclose(pixels[shade <= 1], wanted[shade <= 1], atol=1)
        bright = shade > 1.05
        self.assertTrue((plain[bright] <= pixels[bright]).all())
        self.assertTrue((pixels[bright] <= wanted[bright] + 1).all())
        self.assertGreater((pixels - plain)[bright].mean(), 3)
        # The default sun is warm and its shadows are cool.
        support.configure(relief, SunColor=[1, 0.96, 0.9], SkyColor=[0.86, 0.92, 1])
        warmth = (colors_of(relief)[:, :3] - pixels) @ [1, 0, -1]
        self.assertLess(warmth[shade < 0.5].mean(), -5)
        self.assertGreater(warmth[bright].mean(), 0)

    def test_haze_flattens_low_ground_alone(self):
        z = hills(120, 100, slope=0.8).ravel()
        source = source_of(image(z.reshape(100, 120)))
        plain, clear, hazy = (
            colors_of(simple.Hillshade(source, Style=style, Haze=haze))[:, 1]
            for style, haze in (("Off", 0), ("Daylight", 0), ("Daylight", 1)))
        low, high = z < np.quantile(z, 0.03), z > np.quantile(z, 0.97)
        self.assertLess(abs(hazy - plain)[low].mean(), 0.6 * abs(clear - plain)[low].mean())
        self.assertLess(abs(hazy - clear)[high].mean(), 1)

    def test_other_forms_of_the_same_ground(self):
        z = hills(70, 50, slope=0.6, shortest=12).astype(float)
        x, y = lattice(70, 50)
        wanted = shade_of(image(z), **SOFT)
        degree = 6378137 * np.pi / 180
        graded = shapes.triangles(*(np.pad(a, (0, 1), "edge") for a in (x, y, z)))
        for node in range(51):
            graded.GetPoints().SetPoint(71 * node + 70, 4e4, np.minimum(node, 49), z.min())
        forms = {
            "north first": (shade_of(image(z[::-1], (1, -1)), **SOFT)[::-1], 0.001),
            "depths": (shade_of(image(-z), PositiveDown=1, **SOFT), 0.001),
            "exaggerated": (shade_of(image(z / 4 + 1e7), VerticalExaggeration=4, **SOFT), 0.001),
            "degrees": (shade_of(image(z, (1 / degree, 1.0067 / degree)), Coordinates="Geographic",
                                 **SOFT), 0.003),
            "mesh": (shade_of(shapes.triangles(x, y, z), z.shape, **SOFT), 0.025),
            "graded": (shade_of(graded, (51, 71), **SOFT)[:-1, :-1], 0.06)}
        for name, (shade, tolerance) in forms.items():
            self.assertLess(abs(shade - wanted)[2:-2, 2:-2].mean(), tolerance, name)

    def test_holes_neither_grow_nor_darken_their_rims(self):
        z = np.zeros((700, 600))
        z[300:341, 200:277] = z[::97, ::89] = np.nan
        np.testing.assert_allclose(shade_of(image(z), **SOFT), z + 1, atol=1e-3)
        self.assertTrue(np.isnan(shade_of(image(z * np.nan))).all())
        np.testing.assert_allclose(shade_of(image(np.zeros((1, 9)))), 1, atol=1e-3)

    def test_day_and_night_on_a_world_map(self):
        world = add_text(image(np.zeros((91, 181)), (2, 2), (-180, -90)), "MAP_PROJECTION",
                         "+proj=longlat +datum=WGS84")
        shade = shade_of(world, SunTime="2026-03-20T12:07", Coordinates="Auto")[45]
        np.testing.assert_allclose(shade[52:129], 1, atol=2e-3)
        np.testing.assert_allclose(shade[:40], 0.25, atol=2e-3)

    def test_a_colour_out_of_range(self):
        relief = simple.Hillshade(source_of(image(hills(9, 9))), Style="Daylight",
                                  SunColor=[255, 240, 200])
        with self.assertReports("SunColor is 255"):
            relief.UpdatePipeline()


class Display(ViewCase):
    def test_it_has_the_pixels_of_the_filter(self):
        source = source_of(image(hills(320, 240, slope=0.7)))
        display = self.show(source, HillshadeStyle="Daylight", HillshadeShadowSoftness=15)
        self.look_down()
        relief = simple.Hillshade(source, Style="Daylight", ShadowSoftness=15,
                                  ColorMap=display.LookupTable)
        wanted = colors_of(relief)[:, :3].reshape(240, 320, 3)
        self.assertLessEqual(abs(self.picture() - wanted)[1:-1, 1:-1].max(), 1)

    def test_each_time_step_has_its_own_shadows_and_bounced_light(self):
        steps = [image(hills(60, 40, seed, slope=0.8)) for seed in range(5)]
        light = {"Style": "Daylight", "Contrast": "Natural", "VerticalExaggeration": 1, **SOFT}
        source = series_of(steps)
        display = self.show(source, **{"Hillshade" + key: light[key] for key in light})
        relief = simple.Hillshade(source, ColorMap=display.LookupTable, GenerateShade=1, **light)
        self.look_down()
        for time in (3, 0, 3):
            np.testing.assert_allclose(point_array(output_of(relief, time), "shade"),
                                       shade_of(steps[time], **SOFT).ravel(), atol=1e-3)
            self.view.ViewTime = time
            wanted = colors_of(relief, time)[:, :3].reshape(40, 60, 3)
            self.assertLessEqual(abs(self.picture()[:40, :60] - wanted)[1:-1, 1:-1].max(), 1)

    def test_a_second_dataset_in_the_view_changes_nothing(self):
        light = {"HillshadeStyle": "Daylight", "HillshadeSunAzimuth": 90, "HillshadeHaze": 0.5,
                 "HillshadeSunElevation": 15}
        self.show(source_of(image(hills(150, 240, slope=0.7))), **light)
        self.look_down()
        alone = self.picture()[:, :150]
        self.show(source_of(image(900 + hills(150, 240, 1, slope=2), origin=(152, 0))), **light)
        both = self.picture()
        np.testing.assert_array_equal(both[:, :150], alone)
        self.assertGreater(both[:, 155:300, 1].std(), 20)

    def test_a_draft_is_near_the_picture_that_follows_it(self):
        display = self.show(source_of(image(hills(1600, 1200, slope=0.7, shortest=20))),
                            HillshadeStyle="Daylight", HillshadeShadowSoftness=15,
                            HillshadeSunElevation=25)
        self.look_down(2, 2, 5)
        pictures = []
        for draft in (0, 1, 0):
            display.SMProxy.GetProperty("HillshadeDraft").SetElement(0, draft)
            display.UpdateVTKObjects()
            pictures.append(self.picture())
        self.assertTrue(0 < abs(pictures[1] - pictures[0]).mean() < 4)
        np.testing.assert_array_equal(pictures[0], pictures[2])

    def test_the_button_chooses_it_for_heights_alone(self):
        z = hills(40, 30)
        for data, given, style in ((image(z), {}, "Daylight"),
                                   (image([z, -z], name="speed"), {}, "Brightness"),
                                   (image(z), {"HillshadeCastShadows": 1}, "Lambert"),
                                   (image(z), {"HillshadeStyle": "Igor"}, "Igor")):
            support.clear_pipeline()
            display = self.show(source_of(data), HillshadeSunAzimuth=100, **given)
            press_button(display, self.view)
            self.assertEqual((display.HillshadeStyle, display.HillshadeSunAzimuth), (style, 100))

    def test_looks_replace_each_other_wholly(self):
        display = self.show(source_of(image(hills(320, 240, slope=0.7))))
        self.look_down()
        pictures = []
        for look in ("Daylight", "Evening", "Swiss Atlas", "Plain Grey", "Daylight"):
            simple.servermanager.misc.ShadedRelief(Display=display, Look=look).ApplyLook()
            pictures.append(self.picture()[1:-1, 1:-1])
        self.assertEqual(len({picture.tobytes() for picture in pictures}), 4)
        np.testing.assert_array_equal(pictures[0], pictures[4])
        self.assertEqual(np.ptp(pictures[3], axis=-1).max(), 0)


support.main()
