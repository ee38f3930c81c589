"""Images and second fields draped over terrain, against GDAL's warper and known answers."""
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkCommonCore import vtkCollection
from vtkmodules.vtkCommonDataModel import vtkImageData

import rasters
import shapes  # a Python source replaces a global named add
import streams
import support
from pictures import ViewCase, is_background
from shapes import (add_text, colors_of, curvilinear, hills, image, lambert, lattice,
                    rectilinear, source_of, triangles)
from support import output_of, point_array

BACKDROP = 208
Z = 30 * hills(60, 50)


def noise(rows, columns, channels=3):
    return np.random.default_rng(1).integers(0, 256, (rows, columns, channels), np.uint8)


def photo(pixels, spacing=(1, 1), origin=(0, 0)):
    data = image(pixels[..., 0], spacing, origin, "rgb")
    shapes.add(data.GetPointData(), "rgb", pixels, pixels.shape[-1], active=True)
    return data


def drape(dem, over, **properties):
    dem, over = (data if hasattr(data, "SMProxy") else source_of(data) for data in (dem, over))
    return simple.Hillshade(dem, Drape=over, **{"Style": "Off", **properties})


def values_of(relief, name="g"):
    return point_array(output_of(relief), name)


class Filter(support.Case):
    def test_the_same_grid_is_the_colour_array_shaded(self):
        both = image(Z, (30, 30))
        shapes.add(both.GetPointData(), "rgb", noise(50, 60), 3)
        np.testing.assert_array_equal(
            colors_of(drape(image(Z, (30, 30)), photo(noise(50, 60), (30, 30)), Style="Lambert")),
            colors_of(simple.Hillshade(source_of(both), ColorArray="rgb")))

    def test_a_larger_image_stored_the_other_way_round(self):
        pixels = noise(70, 80)
        relief = drape(image(Z), photo(pixels[::-1, ::-1], (-1, -1), (74, 62)))
        np.testing.assert_array_equal(colors_of(relief)[:, :3], pixels[7:57, 5:65].reshape(-1, 3))

    def test_a_finer_image_is_averaged_over_each_cell(self):
        pixels = noise(200, 240)
        means = pixels.reshape(50, 4, 60, 4, 3).mean((1, 3)).reshape(-1, 3)
        x, y = lattice(60, 50)
        for dem in (image(Z, (4, 4)), triangles(4 * x, 4 * y, Z), curvilinear(4 * x, 4 * y, Z)):
            relief = drape(dem, photo(pixels, origin=(-1.5, -1.5)))
            np.testing.assert_allclose(colors_of(relief)[:, :3], means, atol=0.51)

    def test_a_plane_comes_through_any_pair_of_grids(self):
        random = np.random.default_rng(2)

        def placed(size, step):
            data = image(np.zeros((size, size)), random.uniform(0.7, 1.3, 2) * step, name="g")
            turn = random.choice([0, 0, np.pi / 2, random.uniform(0, 6)])
            c, s = np.cos(turn), np.sin(turn)
            data.SetDirectionMatrix(c, -s, 0, s, c, 0, 0, 0, 1)
            data.SetOrigin(-np.array(data.GetCenter()))
            points = np.array([data.GetPoint(k) for k in range(size * size)])
            plane = 3 * points[:, 0] - 2 * points[:, 1]
            shapes.add(data.GetPointData(), "g", plane, active=True)
            return data, plane
        for step in (0.5, 0.5, 1, 1, 3, 3, 10):
            (dem, plane), (field, _) = placed(12, 1), placed(int(36 / step) + 4, step)
            np.testing.assert_allclose(values_of(drape(dem, field), "draped_g"), plane,
                                       atol=0.02 * step if step > 2 else 0.35)

    def test_uneven_axes_and_cell_data(self):
        x, y = np.array([-1, 3, 4.5, 20, 70]), np.array([60, 30, 8, -2.])
        i, j = lattice(60, 50)
        relief = drape(image(Z), rectilinear(x + 2 * y[:, None], x, y, name="g"))
        np.testing.assert_allclose(values_of(relief), (i + 2 * j).ravel(), atol=0.1)
        cells = vtkImageData()
        cells.SetDimensions(61, 51, 1)
        cells.SetOrigin(-0.5, -0.5, 0)
        shapes.add(cells.GetCellData(), "rgb", noise(50, 60), 3)
        np.testing.assert_array_equal(colors_of(drape(image(Z), cells))[:, :3],
                                      noise(50, 60).reshape(-1, 3))

    def test_plain_relief_shows_where_the_drape_has_nothing(self):
        z = Z.copy()
        z[0, 0] = np.nan
        pixels = np.full((50, 30, 4), [8, 8, 8, 255], np.uint8)
        pixels[10:20, :, 3], pixels[20:30, :, 3] = 0, 128
        colors = colors_of(drape(image(z), photo(pixels))).reshape(50, 60, 4)
        self.assertEqual(list(colors[[5, 15, 25], 9, 0]), [8, BACKDROP, 108])
        self.assertTrue((colors[:, 30:, :3] == BACKDROP).all())
        np.testing.assert_array_equal(colors[..., 3] == 255, np.isfinite(z))
        field = np.where(Z > 0, Z, np.nan)[:, :30]
        colors = colors_of(drape(image(Z), image(field, name="g"))).reshape(50, 60, 4)
        self.assertTrue((colors[:, :30][np.isnan(field)] == [BACKDROP] * 3 + [255]).all())

    def test_a_field_gets_its_own_map_and_follows_edits(self):
        field = simple.Calculator(source_of(image(Z)), Function="z + 900", ResultArrayName="g")
        relief = drape(image(Z), field)
        for field.Function, shift in (("z + 900", 900), ("z - 5000", -5000)):
            np.testing.assert_allclose(values_of(relief), Z.ravel() + shift, atol=1e-3)
            self.assertAlmostEqual(relief.ColorMap.RGBPoints[0], Z.min() + shift, 2)
        self.assertEqual(relief.ColorMap, simple.GetColorTransferFunction("g"))
        relief.DrapeArray = "z"
        np.testing.assert_array_equal(values_of(relief, "draped_z"), Z.ravel())

    def test_categories_are_not_mixed(self):
        classes = noise(170, 200)[..., 0] % 2 * 10
        relief = drape(image(Z, (3, 3)), image(classes, name="g"))
        relief.ColorMap.InterpretValuesAsCategories = 1
        np.testing.assert_array_equal(values_of(relief), classes[:150:3, :180:3].ravel())

    def test_a_drape_that_changes_with_time(self):
        relief = drape(image(Z, name="h"), streams.streamed(1))
        for time in (0, 2):
            np.testing.assert_array_equal(point_array(output_of(relief, time), "z"),
                                          streams.CUBE[time, :50, :60].ravel())

    def test_longitudes_wrap_on_a_map_and_on_a_globe(self):
        lon, lat = np.meshgrid(np.arange(360.), np.arange(-90., 91))
        field = add_text(image(np.sin(np.radians(lon)) + lat / 90, origin=(0, -90), name="g"),
                         "AXIS_UNITS", "degrees_east")
        x, y = np.meshgrid(np.arange(60) * 0.5 - 20, np.arange(50) * 0.5 + 10)
        radius = 6371e3 + Z
        a, b = np.radians(x), np.radians(y)
        globe = curvilinear(radius * np.cos(b) * np.cos(a), radius * np.cos(b) * np.sin(a),
                            radius * np.sin(b))
        for dem, coordinates in ((image(Z, (0.5, 0.5), (-20, 10)), "Geographic"),
                                 (globe, "Geocentric")):
            np.testing.assert_allclose(values_of(drape(dem, field, Coordinates=coordinates)),
                                       (np.sin(a) + y / 90).ravel(), atol=0.011)

    def test_a_cube_that_is_its_own_drape_gives_the_same_layer_of_that_array(self):
        heights = np.stack([hills(60, 50, seed) for seed in range(3)])
        rain = np.random.default_rng(0).random(heights.shape)
        data = image(heights)
        shapes.add(data.GetPointData(), "rain", rain)
        cube = source_of(data)
        draped = simple.HillshadeLayer(cube, Layer=1, Drape=cube, DrapeArray="rain")
        np.testing.assert_allclose(values_of(draped, "rain"), rain[1].ravel(), rtol=1e-6)
        named = simple.HillshadeLayer(cube, Layer=1, DrapeArray="rain")
        np.testing.assert_array_equal(colors_of(draped), colors_of(named))

    def test_a_second_cube_is_draped_once_the_two_are_joined(self):
        heights = np.stack([hills(60, 50, seed) for seed in range(3)])
        rain = np.random.default_rng(0).random(heights.shape)
        second = image(rain)
        second.GetPointData().GetScalars().SetName("rain")
        joined = simple.AppendAttributes(Input=[source_of(image(heights)), source_of(second)])
        draped = simple.HillshadeLayer(joined, Layer=2, DrapeArray="rain")
        np.testing.assert_allclose(values_of(draped, "rain"), rain[2].ravel(), rtol=1e-6)

    def test_faults_are_named(self):
        x, y = lattice()
        for over, options, words in ((photo(noise(5, 5), origin=(900, 0)), {}, "does not overlap"),
                                     (image(np.zeros((3, 3, 3))), {}, "3-D volume"),
                                     (triangles(x, y, x), {}, "one image or rectilinear grid"),
                                     (image(Z), {"DrapeArray": "rain"}, "'rain'")):
            with self.assertReports("drape", words):
                drape(image(Z), over, **options).UpdatePipeline()
        relief = simple.Hillshade(source_of(image(Z)))
        below = simple.PassArrays(relief)
        with self.assertReports("its own output"):
            relief.Drape = below
        self.assertEqual(len(colors_of(relief)), Z.size)


class Systems(support.Case):
    def setUp(self):
        super().setUp()
        self.dem = rasters.reader(rasters.make(self.folder / "dem.tif", Z))

    def test_another_crs_is_reprojected_as_gdalwarp_does(self):
        smooth = 100 * hills(300, 300, shortest=40)
        for step, method in ((1e-4, "average"), (1e-3, "bilinear")):
            path = rasters.make(self.folder / f"{method}.tif", smooth, crs="EPSG:4326",
                                transform=(-117.004, step, 0, 37.05, 0, -step))
            warped = gdal.Warp("", str(path), format="MEM", dstSRS="EPSG:32611", errorThreshold=0,
                               outputBounds=(500000, 4098500, 501800, 4100000), xRes=30, yRes=30,
                               resampleAlg=method).ReadAsArray()[::-1]
            ours = values_of(drape(self.dem, rasters.reader(path)), "draped_Elevation")
            np.testing.assert_allclose(ours, warped.ravel(), atol=0.003 * np.ptp(warped))

    def test_each_block_finds_the_drape_from_its_own_crs(self):
        longitudes = np.tile(np.arange(-120, -108, 0.01) + 0.005, (100, 1))
        over = rasters.reader(rasters.make(self.folder / "east.tif", longitudes, crs="EPSG:4326",
                                           transform=(-120, 0.01, 0, 37.5, 0, -0.01)))
        # The first two have the same numbers for coordinates, in zones that are 6 degrees apart.
        blocks = [self.dem,
                  rasters.reader(rasters.make(self.folder / "zone.tif", Z, crs="EPSG:32612")),
                  rasters.reader(rasters.make(self.folder / "degrees.tif", Z, crs="EPSG:4326",
                                              transform=(-114, 3e-4, 0, 37, 0, -3e-4)))]
        together = output_of(drape(simple.GroupDatasets(Input=blocks), over))
        for index, (block, west) in enumerate(zip(blocks, (-117, -111, -114))):
            found = point_array(together.GetBlock(index), "draped_Elevation")
            np.testing.assert_array_equal(found, values_of(drape(block, over), "draped_Elevation"))
            self.assertAlmostEqual(found.min(), west, delta=0.001)

    def test_one_crs_written_two_ways(self):
        pixels = noise(50, 60)
        for text in ("+proj=utm +zone=11 +datum=WGS84", "EPSG:32611+5703",
                     "+proj=tmerc +lon_0=-117 +k=0.9996 +x_0=500000 +ellps=WGS84", ""):
            over = add_text(photo(pixels, (30, 30), (500015, 4098515)), "MAP_PROJECTION", text)
            np.testing.assert_array_equal(colors_of(drape(self.dem, over))[:, :3],
                                          pixels.reshape(-1, 3))
        in_km = add_text(photo(pixels, (0.03, 0.03), (500.015, 4098.515)), "AXIS_UNITS", "km")
        np.testing.assert_array_equal(colors_of(drape(self.dem, in_km))[:, :3],
                                      pixels.reshape(-1, 3))

    def test_systems_with_no_way_between_them_are_named(self):
        mars = add_text(photo(noise(5, 5)), "MAP_PROJECTION", "+proj=longlat +R=3396190")
        with self.assertReports("UTM zone 11N", "+R=3396190"):
            drape(self.dem, mars).UpdatePipeline()


class Display(ViewCase):
    def test_the_image_keeps_its_pixels(self):
        pixels = noise(200, 260)
        over = source_of(photo(pixels, origin=(20, 10)))
        for step in (8, 7.3):
            dem = source_of(image(Z / 10, (step, step), (-3.5, -2.5)))
            display = self.show(dem, HillshadeDrape=over, HillshadeStyle="Off")
            self.look_down()
            for display.HillshadeGeometry in ("Flat", "Relief"):
                picture = self.picture()
                np.testing.assert_allclose(picture[10:210, 20:280], pixels, atol=4)
                np.testing.assert_allclose(picture[:, 281:], BACKDROP, atol=1)
            simple.Hide(dem, self.view)

    def test_an_image_far_finer_than_the_terrain_is_sharp(self):
        """Several tiles lie in one cell, and the image covers no node."""
        pixels = noise(600, 700)
        over = source_of(photo(pixels, origin=(20100, 20200)))
        x = 1000. * np.arange(60)
        for dem in (image(Z, (1000, 1000)), image(Z, (-1000, 730), (50000, 3)),
                    rectilinear(Z, x + 300 * np.sin(x), x[:50])):
            display = self.show(source_of(dem), HillshadeDrape=over, HillshadeStyle="Off")
            for display.HillshadeGeometry in ("Flat", "Relief"):
                self.look_down(20300, 20400)
                np.testing.assert_allclose(self.picture(), pixels[200:440, 200:520], atol=4)
                self.look_down(20100.5, 20200.5, 2)
                self.assertLess(abs(self.picture().mean() - pixels.mean()), 1)
            simple.Hide(display.Input, self.view)

    def test_a_fine_field_keeps_its_extremes_and_its_categories(self):
        classes = noise(240, 320)[..., 0] % 2 * 10
        display = self.show(source_of(image(hills(300, 300), (16, 16))), HillshadeStyle="Off",
                            HillshadeDrape=source_of(image(classes, name="g")))
        colors = display.LookupTable
        self.assertEqual((colors.RGBPoints[0], colors.RGBPoints[-4]), (0, 10))
        support.configure(colors, InterpretValuesAsCategories=1,
                          Annotations=["0", "a", "10", "b"], IndexedColors=[0, 0, 0, 1, 1, 1])
        self.look_down()
        np.testing.assert_allclose(self.picture()[..., 1], classes * 25.5, atol=4)
        self.look_down(0.5, 0.5, 2)
        for colors.IndexedColors in ([0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 0.5, 1]):
            means = classes.reshape(120, 2, 160, 2).mean((1, 3)) * 25.5 * colors.IndexedColors[4]
            np.testing.assert_allclose(self.picture()[:120, :160, 1], means, atol=4)
        self.look_down(0, 0, 16)
        np.testing.assert_allclose(self.picture()[1:14, 1:19, 0], 127, atol=40)

    def test_the_shade_is_that_of_the_smooth_ground(self):
        x, y = lattice(45, 35)
        dem = source_of(image(10 * np.sin(x / 1.5) * np.cos(y / 2), (8, 8), (-16, -16)))
        white = source_of(photo(np.full((240, 320, 3), 255, np.uint8)))
        self.show(dem, HillshadeDrape=white, HillshadeVerticalExaggeration=1)
        self.look_down()
        x, y = (axis / 8 + 2 for axis in lattice(320, 240))
        p = 10 / 12 * np.cos(x / 1.5) * np.cos(y / 2)
        q = -10 / 16 * np.sin(x / 1.5) * np.sin(y / 2)
        np.testing.assert_allclose(self.picture()[..., 1], 255 * (0.25 + 0.75 * lambert(p, q)),
                                   atol=2.5)

    def test_shadows_sky_and_the_sun_by_date_are_the_terrains(self):
        z = 8 * hills(45, 35, slope=0.6, shortest=10)
        z[10:12, 20:23] = np.nan
        crs = "+proj=tmerc +lat_0=45"
        dem = source_of(add_text(image(z, (8, 8), (-16, -16)), "MAP_PROJECTION", crs))
        display = self.show(dem, HillshadeStyle="Off", HillshadeCastShadows=1,
                            HillshadeSkyShading=0.8, HillshadeSunTime="2020-12-21T10:00Z")
        white = source_of(photo(np.full((240, 320, 3), 255, np.uint8)))
        self.look_down()
        for display.HillshadeSunHours in (0, 4):
            display.HillshadeDrape = None
            simple.ColorBy(display, None)
            plain = self.picture()[..., 1]
            display.HillshadeDrape = white
            self.assertGreater(plain.std(), 30)
            self.assertLess(np.abs(self.picture()[..., 1] - plain).mean(), 2)

    def test_holes_keep_their_size_and_hovering_gives_the_terrains_node(self):
        z = Z.astype(float)
        z[10:13, 20:24] = np.nan
        dem = source_of(image(z, (9, 9)))
        self.show(dem, HillshadeDrape=source_of(photo(noise(240, 320) // 2)))
        self.look_down()
        np.testing.assert_array_equal(is_background(self.picture()),
                                      np.isnan(z).repeat(9, 0).repeat(9, 1)[4:244, 4:324])
        found = vtkCollection()
        self.view.SelectSurfacePoints([91, 46, 91, 46], vtkCollection(), found, False)
        self.assertEqual(list(simple.servermanager._getPyProxy(found.GetItemAsObject(0)).IDs)[-1],
                         5 * 60 + 10)

    def test_rotated_reprojected_and_mesh_terrain(self):
        x, y = lattice(400, 400)
        stripes = np.stack([255 * (x // 4 % 2), y * 0.6, 0 * x], -1).astype(np.uint8)
        rotated = image(Z, (20, 20), (290, -400))
        rotated.SetDirectionMatrix(0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1)
        shifted = add_text(image(Z, (20, 20), (-100, -100)), "MAP_PROJECTION",
                           "+proj=tmerc +x_0=16")
        for dem in (rotated, shifted, triangles(x - 30, y - 30, x / 999)):
            over = add_text(photo(stripes, origin=(-48 if dem is shifted else -32, -32)),
                            "MAP_PROJECTION", "+proj=tmerc")
            self.show(source_of(dem), HillshadeDrape=source_of(over), HillshadeStyle="Off")
            self.look_down()
            picture, wanted = self.picture(), stripes[32:272, 32:352]
            np.testing.assert_allclose(picture[..., 1], wanted[..., 1], atol=2)
            np.testing.assert_array_equal(picture[..., 0] > 127, wanted[..., 0] > 127)
            support.clear_pipeline()

    def test_a_drape_turns_a_baked_display_live(self):
        relief = simple.Hillshade(source_of(image(Z, (8, 8))))
        display = self.show(relief)
        self.look_down()
        baked = self.picture()
        display.HillshadeDrape = source_of(photo(np.zeros((240, 320, 3), np.uint8)))
        self.assertEqual((display.HillshadeColors, self.picture().max()), ("Live", 0))
        display.HillshadeColors = "Baked"
        np.testing.assert_array_equal(self.picture(), baked)
        display.HillshadeColors = "Live"
        self.assertEqual((display.ColorArrayName[1], self.picture().max()), ("", 0))

    def test_deleting_the_drape_leaves_the_terrain_on_show(self):
        dem, over = source_of(image(Z, (8, 8))), source_of(photo(noise(240, 320)))
        display = self.show(dem, HillshadeSunAzimuth=20)
        self.look_down()
        before = self.picture()
        display.HillshadeDrape = over
        draped = self.picture()
        simple.GetTimeKeeper().TimeSources = [dem]  # as loading a state does
        np.testing.assert_array_equal(self.picture(), draped)
        simple.GetTimeKeeper().TimeSources = [dem, over]
        simple.Delete(over)
        np.testing.assert_array_equal(self.picture(), before)


support.main()
