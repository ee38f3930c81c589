"""Shadows and horizons on meshes and grids whose cells differ widely in size."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import shapes
import support
from meshes import GRADED, building, joined
from shapes import image, rectilinear, source_of, triangles
from support import output_of, point_array

X, Y = np.meshgrid(GRADED, GRADED)
Z = building(X, Y)
PATCH = (np.abs(X) <= 40) & (np.abs(Y) <= 40)
SUN = {"SunAzimuth": 270, "SunElevation": 20}


def shadow_of(data, **properties):
    relief = simple.Hillshade(source_of(data), CastShadows=1, GenerateShade=1, **properties)
    return point_array(output_of(relief), "shadow").copy()


def attribute_of(data, name, **properties):
    return point_array(output_of(simple.TerrainAttributes(source_of(data), **properties)),
                       name).copy()


def behind_building(length):
    return ((np.abs(Y) <= 5) & (X > 5) & (X < 5 + length)).ravel()


def horizons(mesh, azimuth):
    """Each point's horizon as a tangent, from every edge of the triangles."""
    points = vtk_to_numpy(mesh.GetPoints().GetData())
    faces = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    east, north = np.sin(np.radians(azimuth)), np.cos(np.radians(azimuth))
    turned = points @ np.array([[east, -north, 0], [north, east, 0], [0, 0, 1]])
    a, b = (turned[ends.ravel()] - turned[:, None] for ends in (faces, np.roll(faces, 1, 1)))
    crosses = a[..., 1] * b[..., 1] < 0
    at = a + (b - a) * (a[..., 1] / np.where(crosses, a[..., 1] - b[..., 1], 1))[..., None]
    crosses &= at[..., 0] > 0
    return np.where(crosses, at[..., 2] / np.where(crosses, at[..., 0], 1), -np.inf).max(1)


class Graded(support.Case):
    def test_a_building_on_a_fine_patch_casts_its_whole_shadow(self):
        length = 10 / np.tan(np.radians(20))
        for data, look in ((triangles(X, Y, Z), {}), (rectilinear(Z, GRADED, GRADED), {}),
                           (shapes.curvilinear(X + 5e5, Y + 4e6, Z), {}),
                           (rectilinear(-Z, GRADED, GRADED), {"PositiveDown": 1}),
                           (triangles(X, Y, -Z / 2), {"VerticalExaggeration": -2})):
            np.testing.assert_array_equal(shadow_of(data, **SUN, **look), behind_building(length))

    def test_in_degrees_and_across_the_date_line(self):
        east, north = X / 55800.0, 60 + Y / 111412.0  # the lengths of a degree at 60 N
        for longitudes in (10 + east, (east - 1e-4) % 360 - 180):
            shadow = shadow_of(triangles(longitudes, north, Z), Coordinates="Geographic",
                               HeightUnit="Meters", SunAzimuth=270, SunElevation=20)
            np.testing.assert_array_equal(shadow, behind_building(27.47))

    def test_the_sun_by_date_on_a_curved_planet(self):
        lon, lat = np.meshgrid(np.sinh(np.linspace(-7, 7, 61)) / 3.1, np.linspace(-60, 60, 9))
        noon = {"Coordinates": "Geographic", "HeightUnit": "Meters", "SunTime": "2026-03-20T12:07"}
        world = triangles(lon, lat * np.abs(lat / 60) ** 3, np.where(lon == 0, 1.0, 0))
        np.testing.assert_array_equal(shadow_of(world, **noon), np.abs(lon.ravel()) > 90)
        # A ridge on the equator, with the sun 2.85 degrees up in the west before refraction.
        km = np.concatenate([[-300, -200, -100], np.arange(-2, 121), [220, 320, 420]])
        x, y = np.meshgrid(km, [-200, -100, -1, 0, 1, 100, 200])
        ridge = triangles(87.25 + x / 111.32, y / 110.57, np.where(x == 0, 4000.0, 0))
        shadow = shadow_of(ridge, **noon).reshape(x.shape)[3]
        near = np.arange(1, 121)
        sun = np.radians(2.85 + 0.29 - near / 111.32)
        self.assertAlmostEqual(shadow[km <= 120].sum(),
                               np.sum(4 / near - near / (2 * 6378) > np.tan(sun)), delta=1)

    def test_a_far_island_changes_nothing(self):
        alone = triangles(X, Y, Z)
        x, y = shapes.lattice(9, 9)
        both = joined(alone, triangles(300 * x + 2e6, 300 * y - 1e6, x * y))
        look = {"SunAzimuth": 301, "SunElevation": 15, "ShadowSoftness": 3}
        np.testing.assert_array_equal(shadow_of(both, **look)[:Z.size], shadow_of(alone, **look))
        np.testing.assert_array_equal(attribute_of(both, "sky_view", Directions=5)[:Z.size],
                                      attribute_of(alone, "sky_view", Directions=5))

    def test_the_patch_is_as_a_grid_of_its_own(self):
        mesh, grid = triangles(X, Y, Z), image(Z[PATCH].reshape(81, 81))
        inner = np.s_[1:-1, 1:-1]
        sky = attribute_of(mesh, "sky_view", Directions=4)[PATCH.ravel()].reshape(81, 81)
        self.assertLess(sky.min(), 0.8)
        np.testing.assert_allclose(
            sky[inner], attribute_of(grid, "sky_view", Directions=4).reshape(81, 81)[inner],
            atol=1e-3)
        soft = shadow_of(mesh, ShadowSoftness=6, **SUN)[PATCH.ravel()]
        self.assertGreater(np.sum((soft > 0.1) & (soft < 0.9)), 40)
        np.testing.assert_allclose(soft, shadow_of(grid, ShadowSoftness=6, **SUN), atol=0.01)

    def test_random_meshes_against_every_edge(self):
        for seed in range(3):
            random = np.random.default_rng(seed)
            axis = np.sinh(np.linspace(-5, 5, 19))
            x, y = (place * random.uniform(0.9, 1.1, (19, 19)) for place in np.meshgrid(axis, axis))
            mesh = triangles(x, y, random.normal(size=x.shape) * np.hypot(x, y) ** 0.5)
            azimuth = random.uniform(0, 360)
            np.testing.assert_array_equal(shadow_of(mesh, SunAzimuth=azimuth, SunElevation=12),
                                          horizons(mesh, azimuth) > np.tan(np.radians(12)))
            tangents = np.array([horizons(mesh, 72 * k) for k in range(5)])
            angles = np.degrees(np.arctan(np.where(np.isinf(tangents), 0, tangents)))
            off_axis = x.ravel() != 0  # there a ray runs along edges, and crosses none
            np.testing.assert_allclose(
                attribute_of(mesh, "openness", Directions=5, SearchRadius=0)[off_axis],
                90 - angles.mean(0)[off_axis], atol=1e-3)

    def test_slivers_are_drawn_whole(self):
        along, across = np.meshgrid(np.arange(0, 400, 0.5), np.arange(0., 401, 50))
        x, y = 0.6 * along - 0.8 * across, 0.8 * along + 0.6 * across
        shadow = shadow_of(triangles(x, y, -x), SunAzimuth=270, SunElevation=30)
        self.assertEqual(shadow.reshape(x.shape)[1:-1, 40:-40].min(), 1)


support.main()
