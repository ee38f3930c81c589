"""TerrainAttributes against gdaldem and known answers."""
import subprocess

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

import support
from shapes import curvilinear, hills, image, lattice, source_of, triangles
from support import output_of, point_array

gdal.UseExceptions()


def attributes_of(data, **properties):
    output = output_of(simple.TerrainAttributes(source_of(data), **properties))
    return point_array(output, "slope"), point_array(output, "aspect")


class SlopeAndAspect(support.Case):
    def test_they_equal_gdaldem(self):
        z = np.maximum(30 * hills(1100, 40, slope=0.6), -300)  # with a lake
        dem, out = str(self.folder / "dem.tif"), str(self.folder / "out.tif")
        dataset = gdal_array.OpenArray(z[::-1].copy())
        dataset.SetGeoTransform((0, 30, 0, 0, 0, -30))
        gdal.GetDriverByName("GTiff").CreateCopy(dem, dataset)

        def gdaldem(mode, algorithm):
            subprocess.run(["gdaldem", mode, "-q", "-alg", algorithm, dem, out], check=True)
            return gdal_array.LoadFile(out)[::-1][1:-1, 1:-1]

        for gradient, algorithm in (("Horn", "Horn"), ("Central", "ZevenbergenThorne")):
            slope, aspect = (values.reshape(z.shape)[1:-1, 1:-1]
                             for values in attributes_of(image(z, (30, 30)), Gradient=gradient))
            np.testing.assert_allclose(slope, gdaldem("slope", algorithm), atol=1e-3)
            theirs = gdaldem("aspect", algorithm)
            self.assertTrue((theirs == -9999).any())
            np.testing.assert_array_equal(np.isnan(aspect), theirs == -9999)
            turn = (aspect - theirs + 180) % 360 - 180
            np.testing.assert_allclose(turn[slope > 1], 0, atol=0.02)

    def test_a_plane_has_one_answer_on_any_dataset(self):
        x, y = lattice(40, 30)
        z = 0.3 * x + 0.4 * y
        for data in (image(z), image(z[::-1], (1, -1)), curvilinear(x, y, z), triangles(x, y, z)):
            slope, aspect = attributes_of(data)
            np.testing.assert_allclose(slope, 26.56505, atol=1e-3)
            np.testing.assert_allclose(aspect, 216.86990, atol=1e-3)

    def test_ground_settings_and_holes(self):
        z = 1113.2 * lattice()[0]
        z[2, 2] = -9999
        slope, aspect = attributes_of(image(z, (0.01, 0.01)), NoDataValue=[-9999], PositiveDown=1)
        np.testing.assert_allclose(slope, np.where(z < 0, np.nan, 45).ravel(), atol=1e-3)
        np.testing.assert_allclose(aspect, np.where(z < 0, np.nan, 90).ravel(), atol=1e-3)

    def test_each_array_has_a_switch(self):
        attributes = simple.TerrainAttributes(source_of(image(hills(9, 9))))
        for slope, aspect in ((1, 0), (0, 1), (0, 0)):
            attributes.Slope, attributes.Aspect = slope, aspect
            arrays = output_of(attributes).GetPointData()
            self.assertEqual((arrays.HasArray("slope"), arrays.HasArray("aspect")), (slope, aspect))
            self.assertEqual(arrays.GetScalars().GetName(), "z")

    def test_only_what_a_change_affects_is_computed_again(self):
        z = hills(60, 50)
        attributes = simple.TerrainAttributes(source_of(image(z)), SkyView=1)
        slope = output_of(attributes).GetPointData().GetArray("slope")
        attributes.SearchRadius = 3
        self.assertIs(output_of(attributes).GetPointData().GetArray("slope"), slope)
        for heights in (z, -2 * z):
            fresh = simple.TerrainAttributes(source_of(image(heights)), SkyView=1, SearchRadius=3)
            for name in ("slope", "aspect", "sky_view"):
                np.testing.assert_array_equal(point_array(output_of(attributes), name),
                                              point_array(output_of(fresh), name))
            attributes.Input = source_of(image(-2 * z))


support.main()
