"""Cast shadows, horizons and the sun by date, against known answers and ray marching."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import shapes
import support
from marching import away_from_edges, marched_shadow
from pictures import ViewCase
from shapes import add_text, colors_of, hills, image, lattice, source_of
from support import output_of, point_array

Z = hills(160, 120, slope=0.5)


def shadow_of(data, shape=None, **properties):
    relief = simple.Hillshade(source_of(data), CastShadows=1, GenerateShade=1, **properties)
    return point_array(output_of(relief), "shadow").reshape(shape
                                                            or data.GetDimensions()[1::-1]).copy()


def attributes_of(data, name, **properties):
    return point_array(output_of(simple.TerrainAttributes(source_of(data), **properties)),
                       name).copy()


class Shadows(support.Case):
    def test_a_pillar_shades_the_three_cells_away_from_the_sun(self):
        # Far from the first node, the lines of a sweep pass between the nodes.
        for size, at in ((11, 5), (600, 290)):
            z = np.zeros((size, size))
            z[at, at] = 3.5
            relief = simple.Hillshade(source_of(image(z)), CastShadows=1, GenerateShade=1)
            for azimuth, (east, north) in {
                    0: (0, -1),
                    90: (-1, 0),
                    180: (0, 1),
                    270: (1, 0)
            }.items():
                wanted = sorted((at + north * k) * size + at + east * k for k in (1, 2, 3))
                for nudge in (-0.1, 0, 0.1):
                    relief.SunAzimuth = azimuth + nudge
                    found = np.flatnonzero(point_array(output_of(relief), "shadow"))
                    self.assertEqual(list(found), wanted)

    def test_lengths_in_degrees_depths_and_exaggeration(self):
        wall = np.where(lattice(30, 5)[0] == 2, 1000.0, 0)
        for z, cells, properties in ((wall, 8, {}), (wall, 17, {"VerticalExaggeration": 2}),
                                     (-wall, 8, {"PositiveDown": 1}), (wall + 1e12, 8, {}),
                                     (wall, 8, {"Contrast": "Stretched", "Style": "Grdimage"})):
            shadow = shadow_of(image(z, (0.001, 0.001)), SunAzimuth=270, Coordinates="Geographic",
                               **properties)
            np.testing.assert_array_equal(
                shadow, np.tile([0] * 3 + [1] * cells + [0] * (27 - cells), (5, 1)))

    def test_missing_data_casts_no_shadow(self):
        for marker in (-9999, 9999, np.nan):
            z = np.pad(np.full((20, 20), 50.0), 3, constant_values=marker)
            shadow = shadow_of(image(z), SunElevation=2, SunAzimuth=300, NoDataValue=[marker])
            np.testing.assert_array_equal(shadow, np.where(z == 50, 0, np.nan))

    def test_the_sun_below_the_horizon_and_overhead(self):
        self.assertEqual(shadow_of(image(Z), SunElevation=-0.5).min(), 1)
        self.assertEqual(shadow_of(image(Z), SunElevation=90).max(), 0)

    def test_both_blends(self):
        source = source_of(image(Z))
        sky = attributes_of(image(Z), "sky_view")
        for style in ("Off", "Igor", "Grdimage"):
            relief = simple.Hillshade(source, Style=style, GenerateShade=1, SunElevation=15)
            relief.Ambient = 0.25 if style == "Grdimage" else 1
            plain = colors_of(relief)[:, :3]
            support.configure(relief, Ambient=0.25, CastShadows=1, ShadowSoftness=8,
                              SkyShading=0.8)
            shade, shadow = (point_array(output_of(relief), name) for name in ("shade", "shadow"))
            self.assertGreater(np.mean((shadow > 0.1) & (shadow < 0.9)), 0.05)
            lit = (1 if style == "Grdimage" else shade) * (1 - shadow)
            factor = (0.25 + 0.75 * lit) * (1 - 0.8 * (1 - sky))
            np.testing.assert_allclose(colors_of(relief)[:, :3], plain * factor[:, None], atol=1.5)

    def test_meshes_and_uneven_grids(self):
        x, y = lattice(160, 120)
        smooth = hills(160, 120, slope=0.5, shortest=15)
        truth = marched_shadow(smooth, 1, 1, 290, 14)
        turn = np.radians(25)
        east, north = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
        columns = np.delete(np.arange(160), np.arange(100, 159, 4))
        for data, azimuth, kept in (
                (shapes.triangles(x, y, smooth), 290, slice(None)),
                (shapes.curvilinear(7 * east + 5e5, 7 * north + 4e6, 7 * smooth), 315, slice(None)),
                (shapes.rectilinear(smooth[:, columns], columns, range(120)), 290, columns)):
            same = shadow_of(data, truth[:, kept].shape, SunAzimuth=azimuth,
                             SunElevation=14) == truth[:, kept]
            self.assertGreater(same.mean(), 0.975)
            self.assertGreater(same[away_from_edges(truth)[:, kept]].mean(), 0.999)
        sky = attributes_of(shapes.triangles(x, y, smooth), "sky_view") - attributes_of(
            image(smooth), "sky_view")
        self.assertLess(np.abs(sky).mean(), 0.01)

    def test_a_globe_is_shadowed_as_its_map_is(self):
        lon, lat = np.meshgrid(np.arange(0.5, 360), np.arange(-59.5, 60))
        z = 3e5 * np.sin(np.radians(11 * lat)) * np.cos(np.radians(13 * lon + 30))
        sun = {"SunAzimuth": 280, "SunElevation": 10}
        truth = shadow_of(image(z, origin=(0.5, -59.5)), Coordinates="Geographic", **sun)
        lon, lat = np.radians(lon), np.radians(lat)
        globe = shapes.curvilinear(
            np.cos(lat) * np.cos(lon),
            np.cos(lat) * np.sin(lon), np.sin(lat))
        shapes.add(globe.GetPointData(), "z", z, active=True)
        self.assertGreater(truth.mean(), 0.3)
        self.assertGreater(np.mean(shadow_of(globe, z.shape, **sun) == truth), 0.98)

    def test_blocks_that_touch_are_one_terrain(self):
        tree = vtkMultiBlockDataSet()
        cuts = [np.s_[:50, :70], np.s_[:50, 70:], np.s_[49:, :31], np.s_[49:, 30:]]
        for index, cut in enumerate(cuts):
            tree.SetBlock(index, image(Z[cut], origin=(cut[1].start or 0, cut[0].start or 0)))
        look = {
            "CastShadows": 1,
            "SunElevation": 8,
            "SkyShading": 1,
            "Style": "Grdgradient",
            "Gradient": "Horn"
        }
        whole = simple.Hillshade(source_of(image(Z)), **look)
        blocks = output_of(simple.Hillshade(source_of(tree), ColorMap=whole.ColorMap, **look))
        for index, cut in enumerate(cuts):
            np.testing.assert_array_equal(point_array(blocks.GetBlock(index), "hillshade"),
                                          colors_of(whole).reshape(120, 160, 4)[cut].reshape(-1, 4))

    def test_a_layer_has_the_shadows_of_its_full_resolution(self):
        layer = simple.HillshadeLayer(source_of(image(np.stack([-Z, Z])[:, :118, :157])), Layer=1,
                                      CastShadows=1, GenerateShade=1, SunElevation=12,
                                      Region=[30, 90, 0, 200])
        np.testing.assert_array_equal(
            point_array(output_of(layer), "shadow"),
            shadow_of(image(Z[:118, :157]), SunElevation=12)[:, 30:91].ravel())


class Horizons(support.Case):
    def test_no_border_is_lost(self):
        self.assertEqual(list(attributes_of(image(np.zeros((5, 5))), "sky_view")), [1] * 25)
        self.assertEqual(list(attributes_of(image(np.zeros((5, 5))), "openness")), [90] * 25)

    def test_the_far_horizon(self):
        for profile in ([0, 0, 1, 0, 0, 10], [0, 0, 1] + [0] * 497 + [1000]):
            openness = attributes_of(image(np.array([profile], float)), "openness", Directions=4,
                                     SearchRadius=0)
            self.assertAlmostEqual(np.tan(np.radians(4 * (90 - openness[0]))), 2, 2)

    def test_bad_searches_are_named(self):
        for properties in ({"Directions": 0}, {"SearchRadius": -1}):
            with self.assertReports(*properties):
                simple.TerrainAttributes(source_of(image(Z)), **properties).UpdatePipeline()


class SunByDate(support.Case):
    TIME = "2003-10-17T19:30:30"  # the example of NREL's solar position algorithm

    def sun_of(self, data, **properties):
        relief = simple.Hillshade(source_of(data), **{"SunTime": self.TIME, **properties})
        relief.UpdatePipeline()
        return list(relief.SunInUse)

    def test_the_place_is_typed_or_the_middle_of_the_map(self):
        wanted = [194.340, 39.888]
        np.testing.assert_allclose(self.sun_of(image(Z), SunLocation=[-105.1786, 39.7425]), wanted,
                                   atol=0.02)
        degrees = image(Z[:3, :3], (0.01, 0.01), (-105.1886, 39.7325))
        np.testing.assert_allclose(
            self.sun_of(degrees, Coordinates="Geographic", SunTime="2003-10-17 00:00",
                        SunHours=19.5083), wanted, atol=0.02)

    def test_faults_are_named(self):
        for words, properties in (("SunLocation", {}), ("latitude", {"SunLocation": [40, -105]}),
                                  ("'noon'", {"SunTime": "noon", "SunLocation": [0, 0]})):
            with self.assertReports(words):
                self.sun_of(image(Z), **properties)

    def test_grid_north(self):
        if not hasattr(simple, "TerrainReader"):
            self.skipTest("the build has no GDAL")
        # On a polar stereographic map of a sphere, true north points at the pole.
        radius = 2 * 6371000 * np.tan(np.radians(45 - 39.7425 / 2))
        turn = np.radians(-105.1786 + 75)
        data = image(Z[:3, :3], origin=(radius * np.sin(turn) - 1, -radius * np.cos(turn) - 1))
        add_text(data, "MAP_PROJECTION", "+proj=stere +lat_0=90 +lon_0=-75 +R=6371000 +units=m")
        np.testing.assert_allclose(self.sun_of(data), [194.340 + 30.1786, 39.888], atol=0.02)


class Display(ViewCase):
    def test_live_pixels_are_the_filters_at_every_zoom(self):
        z = hills(1280, 960, slope=0.6)
        source = source_of(image(z))
        display = self.show(source, HillshadeVerticalExaggeration=1)
        relief = simple.Hillshade(source, ColorMap=display.LookupTable)
        looks = [{
            "CastShadows": 1,
            "SunElevation": 12
        }, {
            "SunAzimuth": 100,
            "SkyShading": 0.7
        }, {
            "CastShadows": 0,
            "SunElevation": 40
        }]
        styles = ("Grdgradient", "Linear", "Multidirectional", "Combined", "Igor", "Slope")
        for look in looks + [{"Style": style} for style in styles]:
            support.configure(relief, **look)
            support.configure(display,
                              **{"Hillshade" + name: value
                                 for name, value in look.items()})
            baked = colors_of(relief).reshape(960, 1280, 4)[..., :3]
            self.look_down(500, 400)
            np.testing.assert_allclose(self.picture(), baked[400:640, 500:820], atol=1)
            self.look_down(1.5, 1.5, 4)
            self.assertAlmostEqual(self.picture().mean(), baked.mean(), delta=2, msg=look)


support.main()
