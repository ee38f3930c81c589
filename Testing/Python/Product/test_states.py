"""State files and GeoTIFFs of each release open whole, with the colours that they had."""
import gzip
import re
import unittest

import numpy as np
from osgeo import gdal_array
from paraview import simple

import support
from manual_files import COLOR_STOPS, CUBE, DEM, IMAGE, POINTS, STEP, FolderCase
from las_files import HAS_READER, NO_READER, heights_of
from marching import marched_shadow
from point_clouds import reflected, sun, unit
from rasters import reader, texts
from saved_states import FIGURES, SCENES, STATES, colors_on_show, resolved, write_cloud
from shapes import lambert
from vectors import Placed, bilinear

Q, P = np.gradient(DEM.astype(float), STEP)
SHADE = lambert(2 * P, 2 * Q, 70, 30)
MAPPED = np.stack([np.interp(DEM, list(COLOR_STOPS), channel)
                   for channel in zip(*COLOR_STOPS.values())], -1)


def array_of(source, name):
    values = support.point_array(support.output_of(simple.FindSource(source)), name)
    return values.reshape(DEM.shape + values.shape[1:]) if len(values) == DEM.size else values


def text_of(scene):
    return gzip.decompress((STATES / f"{scene}.pvsm.gz").read_bytes()).decode()


def lit(colors, shade):
    return colors * (0.1 + 0.9 * shade[..., None])


class States(FolderCase):
    def expect_properties(self, name, proxy, properties):
        for key, value in resolved(properties).items():
            found = getattr(proxy, key)
            if key == "FileName" and isinstance(value, str) and not isinstance(found, str):
                value = [value]
            self.assertEqual(list(found) if isinstance(value, list) else found, value,
                             f"{key} of {name}")

    def expect_whole(self, scene):
        sources, views = SCENES[scene]
        (self.folder / "state.pvsm").write_text(text_of(scene), encoding="utf-8")
        simple.LoadState("state.pvsm")
        found = colors_on_show(sources, views)

        self.assertEqual({name for name, _ in simple.GetSources()}, set(sources))
        for name, (_, properties) in sources.items():
            self.expect_properties(name, simple.FindSource(name), properties)
        for name, (source, properties) in views.items():
            display = simple.GetRepresentation(simple.FindSource(source), simple.FindView(name))
            self.expect_properties(name, display, {"Representation": "Hillshade", **properties})
        for name, (_, displays) in FIGURES.get(scene, {}).items():
            view = simple.FindView(name)
            simple.Render(view)
            for source, properties in displays.items():
                display = simple.GetRepresentation(simple.FindSource(source), view)
                self.expect_properties(source, display, {"Visibility": 1, **properties})
        with np.load(STATES / f"{scene}.npz") as saved:
            self.assertEqual(set(found), set(saved))
            for name, colors in found.items():
                with self.subTest(name):
                    # Another renderer may put an edge a pixel away, and a ray may graze a ridge.
                    wrong = (np.abs(colors.astype(int) - saved[name]) > 2).any(-1)
                    self.assertLessEqual(wrong.mean(), 0.01)
        return found

    def expect_first_results(self, scene):
        found = self.expect_whole(scene)
        np.testing.assert_allclose(array_of("relief", "shade"), SHADE, atol=1e-3)
        np.testing.assert_allclose(array_of("relief", "hillshade")[..., :3], lit(MAPPED, SHADE),
                                   atol=2)
        for name in ("baked", "live"):
            np.testing.assert_allclose(found[name][::-1][1:-1, 1:-1],
                                       lit(MAPPED, SHADE)[1:-1, 1:-1], atol=2, err_msg=name)
        np.testing.assert_array_equal(array_of("layer", "speed"), CUBE[12, 4:21, 4:25].ravel())
        np.testing.assert_array_equal(array_of("glossy", "hillshade")[..., 3] == 0, DEM == 1200)

        # The links between the proxies are alive too.
        simple.FindSource("relief").ColorMap.RGBPoints = [0, 1, 1, 1, 1, 1, 1, 1]
        for name, picture in colors_on_show([], ["baked", "live"]).items():
            np.testing.assert_allclose(picture[::-1][1:-1, 1:-1, :1], lit(255, SHADE)[1:-1, 1:-1],
                                       atol=2, err_msg=name)

    def test_release_0_1_0(self):
        self.expect_first_results("release-0.1.0")

    def test_every_proxy(self):
        self.expect_first_results("every-proxy")
        shadow = array_of("draped", "shadow")
        self.assertGreater((shadow == marched_shadow(2 * DEM, STEP, STEP, 70, 30)).mean(), 0.99)
        simple.SaveData("draped.tif", simple.FindSource("draped"))
        np.testing.assert_allclose(np.moveaxis(gdal_array.LoadFile("draped.tif")[:3, ::-1], 0, -1),
                                   lit(IMAGE, SHADE * (1 - shadow)), atol=2)

        slope = np.degrees(np.arctan(np.hypot(P, Q)))
        np.testing.assert_allclose(array_of("steepness", "slope"), slope, atol=0.01)
        np.testing.assert_allclose(array_of("attributes", "slope"),
                                   np.degrees(np.arctan(0.3048 * np.hypot(P, Q))), atol=0.01)
        rises = [0.3048 * (np.roll(DEM, by, axis) - DEM) / STEP
                 for by in (1, -1) for axis in (0, 1)]
        sky = np.mean(1 - np.sin(np.arctan(np.maximum(rises, 0))), 0)
        np.testing.assert_allclose(array_of("attributes", "sky_view")[1:-1, 1:-1], sky[1:-1, 1:-1],
                                   atol=1e-3)
        wanted = np.stack([((DEM - 1000) // 100 + 0.5) / 8, np.clip((slope - 5) / 40, 0, 1)], -1)
        np.testing.assert_allclose(array_of("texture", "TextureCoordinates"), wanted, atol=1e-3)

        outward = unit(POINTS - (POINTS.min(0) + POINTS.max(0)) / 2)
        np.testing.assert_allclose(
            array_of("sunlit", "shade").ravel(),
            reflected(outward, sun(100, 25), softness=0.4, specular=0.3, power=4), atol=0.01)
        # 16:00 UTC on the June solstice, when the sun is about two minutes late.
        latitude, declination, hour = np.radians([37, 23.44, 15 * (16 - 12 - 2 / 60) - 117])
        east = -np.cos(declination) * np.sin(hour)
        north, up = np.array([[np.cos(latitude), -np.sin(latitude)],
                              [np.sin(latitude), np.cos(latitude)]]) @ [
            np.sin(declination), np.cos(declination) * np.cos(hour)]
        np.testing.assert_allclose(simple.FindSource("dated").SunInUse,
                                   np.degrees([np.arctan2(east, north), np.arcsin(up)]), atol=0.1)

    @unittest.skipUnless(HAS_READER, NO_READER.removeprefix("SKIPPED: "))
    def test_release_0_3_0(self):
        write_cloud(self.folder)
        self.expect_whole("release-0.3.0")
        np.testing.assert_array_equal(array_of("west.tif*", "Elevation"), DEM)
        np.testing.assert_array_equal(array_of("filled", "filled"), DEM == DEM[20, 30])
        means = np.lib.stride_tricks.sliding_window_view(DEM, (5, 5)).mean((2, 3))
        np.testing.assert_allclose(array_of("measures", "local_relief")[2:-2, 2:-2],
                                   DEM[2:-2, 2:-2] - means, atol=0.01)
        np.testing.assert_allclose(heights_of(simple.FindSource("gridded"))[2], DEM, atol=0.01)
        for name in ("placed", "profile"):
            points = Placed(simple.FindSource(name)).points
            self.assertGreater(len(points), 60)
            np.testing.assert_allclose(array_of(name, "ground_height"),
                                       bilinear(DEM, points, 500015, 4098575, STEP), atol=0.01)

    def test_each_proxy_that_a_state_can_hold_is_in_one(self):
        # ParaView 5.11, which saves the states, cannot read UGRID. Two readers are stored under
        # their names with an A, and the representation as a part of each display.
        stored = {"AUgridTerrainReader", "TerrainReader", "LidarReader", "HillshadeRepresentation"}
        for scene in SCENES:
            stored.update(re.findall(r'<Proxy group="\w+" type="(\w+)"', text_of(scene)))
            self.assertNotRegex(text_of(scene), r'value="/\w+/', "a path of the machine")
        defined = {name for folder in ("Filters", "IO", "Representations", "Plugin")
                   for path in (support.ROOT / folder).rglob("*.xml*")
                   for group in re.findall(r'name="(?:sources|filters|representations)">(.*?)'
                                           '</ProxyGroup>', path.read_text(), re.DOTALL)
                   for name in re.findall(r'<\w*Proxy name="(\w+)"[^>]*class=', group)}
        self.assertGreaterEqual(len(defined), 19)
        self.assertEqual(defined - stored, set(), "add a scene to saved_states.py, and save it")

    def test_geotiffs_of_release_0_2_0(self):
        for name, source, wanted, tolerance in (
                ("relief", "dem.tif", lit(MAPPED, SHADE).reshape(-1, 3), 2),
                ("shade", "dem.tif", np.where(DEM == 1200, np.nan, SHADE).ravel(), 0.03),
                ("speed", "cube.nc", CUBE[12].ravel(), 0)):
            data, original = (support.output_of(reader(path))
                              for path in (STATES / f"release-0.2.0-{name}.tif", source))
            values = support.point_array(data, data.GetPointData().GetScalars().GetName())
            np.testing.assert_allclose(values[..., :3] if name == "relief" else values, wanted,
                                       atol=tolerance, err_msg=name)
            np.testing.assert_allclose(data.GetBounds()[:4], original.GetBounds()[:4])
            self.assertIn("+zone=11" if source == "dem.tif" else "longlat",
                          texts(data, "MAP_PROJECTION")[0])


support.main()
