"""TerrainTextureCoordinates against coordinates computed by hand, and its example's pictures."""
import runpy
import unittest

import netCDF4
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import support
from pictures import ViewCase
from shapes import add, add_text, curvilinear, hills, image, lattice, source_of, triangles
from support import output_of

WGS84 = 6378137, 6356752.314245


def coordinates_of(data, **properties):
    output = output_of(simple.TerrainTextureCoordinates(source_of(data), **properties))
    return vtk_to_numpy(output.GetPointData().GetTCoords()).astype(float)


def globe(lon, lat, heights, radii=WGS84):
    lon, lat = np.meshgrid(np.radians(lon), np.radians(lat))
    squash2 = (radii[1] / radii[0])**2
    normal = radii[0] / np.sqrt(np.cos(lat)**2 + squash2 * np.sin(lat)**2)
    across = (normal + heights) * np.cos(lat)
    return curvilinear(across * np.cos(lon), across * np.sin(lon),
                       (squash2 * normal + heights) * np.sin(lat))


def heights_of(data, **properties):
    return coordinates_of(data, HeightRange=[-1e4, 1e4], **properties)[:, 0] * 2e4 - 1e4


class Flat(support.Case):
    def test_each_mode_on_each_kind_of_dataset(self):
        x, y = lattice(5, 3)
        z = 100 + x  # 45 degrees, falling to the west
        height = x.ravel() / 4
        plane = triangles(x, y, 0)
        add(plane.GetPointData(), "z", z)
        warped = curvilinear(x, y, z)
        add(warped.GetPointData(), "heat", y)
        for data in (image(z), image(z.astype("i2")), plane, warped, triangles(x, y, z)):
            for mode, wanted in (("Height", (height, 0)), ("Slope", (0.5, 0)),
                                 ("HeightSlope", (height, 0.5)), ("SlopeAspect", (0.5, 0.75))):
                for ours, value in zip(coordinates_of(data, Mode=mode).T, wanted):
                    np.testing.assert_allclose(ours, value, atol=1e-6, err_msg=mode)

    def test_ranges_and_steps(self):
        data = image([[0., 10, 20, 30, 40]] * 2, (10, 10))
        for properties, wanted in (({"HeightRange": [10, 30]}, [0, 0, 0.5, 1, 1]),
                                   ({"HeightRange": [40, 0]}, [1, 0.75, 0.5, 0.25, 0]),
                                   ({"Steps": 2}, [0.25, 0.25, 0.75, 0.75, 0.75]),
                                   ({"Mode": "Slope", "SlopeRange": [30, 90]}, 0.25),
                                   ({"Mode": "Slope", "Steps": 3}, 0.5),
                                   ({"PositiveDown": 1}, [1, 0.75, 0.5, 0.25, 0]),
                                   ({"PositiveDown": 1, "HeightRange": [-20, 0]},
                                    [1, 0.5, 0, 0, 0])):
            np.testing.assert_allclose(coordinates_of(data, **properties)[:5, 0], wanted, atol=1e-6)

    def test_level_ground_and_holes(self):
        z = np.full((3, 3), 7.)
        z[1, 1] = -9999
        for mode in ("Height", "Slope", "HeightSlope", "SlopeAspect"):
            pairs = coordinates_of(image(z), Mode=mode, NoDataValue=[-9999])
            np.testing.assert_array_equal(pairs.T, [np.where(z < 0, np.nan, 0).ravel()] * 2)
        self.assertTrue(np.isnan(coordinates_of(image(z * np.nan))).all())

    def test_blocks_share_one_range(self):
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, image([[0., 1]] * 2))
        blocks.SetBlock(1, image([[3., 4]] * 2, origin=(3, 0)))
        mapped = simple.TerrainTextureCoordinates(source_of(blocks))
        second = output_of(mapped).GetBlock(1).GetPointData().GetTCoords()
        np.testing.assert_allclose(vtk_to_numpy(second)[:2, 0], [0.75, 1])
        self.assertEqual(mapped.InUse, "Cartesian, heights 0 to 4")

    def test_the_inputs_arrays_stay(self):
        data = image(hills(4, 4))
        add(data.GetPointData(), "uv", np.zeros((16, 2)), 2)
        data.GetPointData().SetActiveTCoords("uv")
        arrays = output_of(simple.TerrainTextureCoordinates(source_of(data))).GetPointData()
        self.assertEqual((arrays.GetScalars().GetName(), arrays.GetTCoords().GetName()),
                         ("z", "TextureCoordinates"))
        self.assertTrue(arrays.HasArray("uv"))
        self.assertEqual(data.GetPointData().GetTCoords().GetName(), "uv")

    def test_bad_settings_are_named(self):
        source = source_of(globe(range(0, 360, 30), range(-60, 61, 30), 0))
        for name, value in (("HeightRange", [5, 5]), ("HeightRange", [0, np.nan]), ("Steps", -1),
                            ("SlopeRange", [0, 0]), ("EllipsoidRadii", [1, 2])):
            mapped = simple.TerrainTextureCoordinates(source, Mode="HeightSlope", **{name: value})
            with self.assertReports(name):
                mapped.UpdatePipeline()


class Globes(support.Case):
    LON, LAT = np.arange(0, 360, 4), np.arange(-88, 89, 4)
    HEIGHTS = np.random.default_rng(3).uniform(-9000, 9000, (len(LAT), len(LON)))

    def test_heights_come_back_within_a_centimetre(self):
        for radii, given in ((WGS84, [0, 0]), ((6371000, 6371000), [6371000, 0]),
                             ((3396190, 3376200), [3396190, 3376200])):
            data = globe(self.LON, self.LAT, self.HEIGHTS, radii)
            np.testing.assert_allclose(heights_of(data, EllipsoidRadii=given),
                                       self.HEIGHTS.ravel(), rtol=0, atol=0.01)
        add_text(data, "MAP_PROJECTION", "+proj=geocent +a=3396190 +b=3376200")
        np.testing.assert_allclose(heights_of(data), self.HEIGHTS.ravel(), rtol=0, atol=0.01)

    def test_a_region_that_a_sphere_would_fit_better_is_still_on_wgs84(self):
        lat = np.linspace(45, 46, 9)
        heights = np.add.outer(500 + 370 * (lat - 45), 10 * np.arange(9))
        data = globe(np.linspace(7, 8, 9), lat, heights)
        np.testing.assert_allclose(heights_of(data, Coordinates="Geocentric"), heights.ravel(),
                                   rtol=0, atol=0.01)

    def test_slope_is_against_the_local_vertical(self):
        level = coordinates_of(globe(self.LON, self.LAT, 1000), Mode="Slope")
        np.testing.assert_allclose(level, 0, atol=1e-7)
        # A thousandth of a degree north is 111.1 m here.
        rising = globe(np.arange(5) / 1000, 45 + np.arange(5) / 1000, 111.13 * lattice()[1])
        pairs = coordinates_of(rising, Mode="SlopeAspect", Coordinates="Geocentric")
        np.testing.assert_allclose(pairs * [90, 360], [[45, 180]] * 25, atol=0.15)

    @unittest.skipUnless(support.SAMPLES.is_dir(), "needs HILLSHADE_SAMPLES")
    def test_etopo20(self):
        with netCDF4.Dataset(support.SAMPLES / "netcdf/etopo20.cdf") as file:
            lon, lat, heights = (np.array(file[name][:], float)
                                 for name in ("ETOPO20X1_1081", "ETOPO20Y", "ROSE"))
        back = heights.min() + np.ptp(heights) * coordinates_of(globe(lon, lat, heights))[:, 0]
        np.testing.assert_allclose(back, heights.ravel(), rtol=0, atol=0.01)


class Pictures(ViewCase):
    example = runpy.run_path(str(support.ROOT / "Examples/bands_and_snow.py"))

    def draw(self, name, z, **properties):
        mapped, texture = self.example[name](source_of(image(z, (10, 10))))
        display = self.example["show"](mapped, texture, self.folder / "texture.png", self.view)
        support.configure(display, Representation="Surface", Ambient=1, Diffuse=0,
                          **properties)
        self.look_down(0.5, 0.5)
        return mapped, texture, self.picture()

    def test_bands_change_exactly_at_their_contours_whatever_the_transform(self):
        z = 10 + 20 * lattice(33, 25)[0]
        for scale in (1, 5):
            _, texture, picture = self.draw("contour_bands", z, Scale=[1, 1, scale])
            band = (10 + 2 * (np.arange(320) + 0.5)) // self.example["INTERVAL"]
            np.testing.assert_allclose(picture[100], texture[0, band.astype(int)], atol=1)
            support.clear_pipeline()

    def test_snow_stays_off_steep_rock(self):
        profile = np.clip(30 * (np.arange(33) - 8), 0, 420)  # a plain, a cliff and a plateau
        _, _, picture = self.draw("snow", np.tile(profile, (25, 1)).astype(float))
        plain, high_cliff, plateau = picture[100, [30, 205, 290]]
        self.assertEqual(plain.argmax(), 1)
        self.assertLess(high_cliff.max(), 170)
        self.assertGreater(plateau.min(), 235)


support.main()
