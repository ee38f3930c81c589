"""Real files: the reader against GDAL and netCDF4, and their shading against numpy."""
import netCDF4
import numpy as np
from osgeo import gdal
from paraview import simple

import support
from rasters import assert_matches_gdal, cells_under, positions_of, read, texts, values_of

FOOT = 1200 / 3937
DEGREES = None

# The metres in a unit of x and y, and in a unit of height.
MAPS = {
    "dem/sierra_nevada_albers_30m.tif": (1, 1),
    "dem/N42E001.hgt.zip": (DEGREES, 1),
    "dem/N48W125.hgt.zip": (DEGREES, 1),
    "dem/flopy_dem_10m.img": (1, 1),
    "derived/sierra_rotated30.tif": (1, 1),
    "derived/stateplane_ftUS.tif": (FOOT, FOOT),
    "formats/SainteHelens.dem": (1, 1),
    "formats/west_bijou_gully.asc": (1, 1),
    "gdal/geomatrix.tif": (1, 1),
    "gdal/gsg_7binary.grd": (1, 1),
    "gdal/gsg_ascii.grd": (1, 1),
    "gdal/n43.dt0": (DEGREES, 1),
    "gdal/n43.tif": (DEGREES, 1),
    "gdal/pyramid_shaded_ref.tif": (DEGREES, 1),
    "imagery/rmnp-dem.tif": (DEGREES, 1),
    "lidar/dtm.tif": (1, 1),
    "netcdf/HI_topo_02.nc": (DEGREES, 1000),
    "netcdf/Iceland.nc": (DEGREES, 1),
    "netcdf/earth_relief_20m_holes.grd": (DEGREES, 1),
    "netcdf/etopo20.cdf": (DEGREES, 1),
    "cube/tos_O1_2001-2002.nc": (DEGREES, 1),
}


def lambert(path, ground_unit, height_unit):
    """Under a sun at 315 and 45 degrees, by GDAL's rows and columns; NaN beside holes."""
    dataset = gdal.Open(str(path))
    band = dataset.GetRasterBand(1)
    z = np.where(band.GetMaskBand().ReadAsArray(), band.ReadAsArray(), np.nan).astype(float)
    down, across = np.gradient(z * (band.GetScale() or 1) * height_unit)
    _, xx, xy, top, yx, yy = dataset.GetGeoTransform()
    (pa, pd), (qa, qd) = np.linalg.inv([[xx, yx], [xy, yy]])
    east = north = ground_unit
    if ground_unit is DEGREES:
        latitude = np.radians(top + yy * (np.arange(z.shape[0]) + 0.5))[:, None]
        eccentricity = 0.00669437999014
        w = 1 - eccentricity * np.sin(latitude) ** 2
        east = np.radians(6378137) * np.cos(latitude) / w ** 0.5
        north = np.radians(6378137) * (1 - eccentricity) / w ** 1.5
    p, q = (pa * across + pd * down) / east, (qa * across + qd * down) / north
    return np.maximum(0, (0.5 ** 0.5 + (p - q) / 2) / np.sqrt(1 + p * p + q * q)) + 0 * z


def projection_of(grid):
    texts = grid.GetFieldData().GetAbstractArray("MAP_PROJECTION")
    return texts.GetValue(0) if texts else ""


class Samples(support.Case):
    def test_maps_and_their_shading(self):
        for name, units in MAPS.items():
            with self.subTest(name):
                path = support.SAMPLES / name
                source = simple.OpenDataFile(str(path))
                grid = support.output_of(source)
                assert_matches_gdal(grid, path, tolerance=1e-4)
                # The formula takes a projection's scale as 1; test_ground has its true scale.
                projected = "+proj=" in projection_of(grid) and "longlat" not in projection_of(grid)
                shaded = support.output_of(simple.Hillshade(
                    source, GenerateShade=1, Contrast="Natural",
                    Coordinates="Cartesian" if projected else "Auto"))
                shade = values_of(shaded, "shade")[0]
                np.testing.assert_array_equal(np.isnan(shade), np.isnan(values_of(grid)[0]))
                expected = lambert(path, *units)[cells_under(grid, gdal.Open(str(path)), 1e-4)]
                # A grid that circles the globe has no left and right border.
                self.assertLess(np.nanmax(np.abs(shade - expected)[:, 1:-1]), 1e-3)
            support.clear_pipeline()

    def test_cube_with_descending_longitudes(self):
        path = support.SAMPLES / "cube/emc-jnp-PNW10-S_kmps.nc"
        grid = read(path)
        with netCDF4.Dataset(path) as file:
            np.testing.assert_array_equal(values_of(grid), file["vs"][:, :, ::-1].filled(np.nan))
            axes = np.meshgrid(file["depth"], file["latitude"], file["longitude"][::-1],
                               indexing="ij")
            np.testing.assert_allclose(positions_of(grid), np.stack(axes[::-1], -1), atol=2e-5)
        self.assertEqual(texts(grid, "AXIS_UNITS"), ["degrees_east", "degrees_north", "km"])

    def test_time_steps(self):
        path = support.SAMPLES / "cube/tos_O1_2001-2002.nc"
        source = simple.OpenDataFile(str(path))
        self.assertEqual(list(source.TimestepValues), list(range(15, 720, 30)))
        for step, time in enumerate(source.TimestepValues):
            assert_matches_gdal(support.output_of(source, time), path, band=step + 1)

    def test_curvilinear(self):
        path = support.SAMPLES / "mesh/orca2_votemper.nc"
        grid = read(path)
        with netCDF4.Dataset(path) as file:
            np.testing.assert_array_equal(values_of(grid)[0], file["votemper"][:].filled(np.nan))
            np.testing.assert_array_equal(positions_of(grid)[0, ..., :2],
                                          np.stack([file["nav_lon"], file["nav_lat"]], -1))

    def test_models_open_on_their_terrain(self):
        for name, variable, x, y in (("geo_em_d02_polarstereo", "HGT_M", "XLONG_M", "XLAT_M"),
                                     ("xroms_grid", "h", "x_rho", "y_rho"),
                                     ("wrf_tip_d1", "T2", "XLONG", "XLAT"),
                                     ("ctorca", "sosstsst", "nav_lon", "nav_lat")):
            path = support.SAMPLES / f"model/{name}.nc"
            grid = support.output_of(simple.OpenDataFile(str(path)))
            with self.subTest(name), netCDF4.Dataset(path) as file:
                file.set_auto_mask(False)
                found = values_of(grid, variable)[0]
                stored = file[variable][:].reshape((-1,) + found.shape)[0]
                np.testing.assert_array_equal(found, np.where(stored < 1e19, stored, np.nan))
                np.testing.assert_array_equal(positions_of(grid)[0, ..., :2],
                                              np.stack([file[x][:], file[y][:]], -1).squeeze())

    def test_a_models_sea_at_zero_is_blue(self):
        model = simple.OpenDataFile(str(support.SAMPLES / "model/geo_em_d02_polarstereo.nc"))
        shaded = support.output_of(simple.Hillshade(model, Style="Off"))
        red, green, blue, _ = support.point_array(shaded, "hillshade").T
        is_blue, heights = (blue > green) & (green > red), support.point_array(shaded, "HGT_M")
        self.assertTrue(is_blue[heights == 0].all() and not is_blue[heights > 0.01].any())

    def test_a_bag_holds_heights(self):
        path = support.SAMPLES / "rasters/JD211_public_Release_1-4_UTM.bag"
        grid = support.output_of(simple.OpenDataFile(str(path)))
        assert_matches_gdal(grid, path)
        self.assertIsNone(texts(grid, "Elevation_positive"))

    def test_terrain_rgb(self):
        grid = read(support.SAMPLES / "rasters/terrain_rgb.tif", Encoding="TerrainRGB")
        source = read(support.SAMPLES / "rasters/terrain_rgb_source.tif")
        self.assertEqual(grid.GetBounds(), source.GetBounds())
        # It was packed with a base of -100 and a step of 0.001, which is the standard form in cm.
        np.testing.assert_allclose(values_of(grid) / 100, values_of(source), atol=0.0011)

    def test_imagery(self):
        path = support.SAMPLES / "imagery/rmnp-rgb.tif"
        grid, dataset = read(path), gdal.Open(str(path))
        expected = np.moveaxis(dataset.ReadAsArray(), 0, -1)[cells_under(grid, dataset)]
        np.testing.assert_array_equal(values_of(grid)[0, ..., :3], expected)
        np.testing.assert_array_equal(values_of(grid)[0, ..., 3] == 0, (expected == 255).all(-1))


support.main(needs_samples=True)
