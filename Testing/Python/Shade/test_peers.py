"""The filter against GDAL, GMT, and the output of ParaView's own readers."""
import subprocess

import netCDF4
import numpy as np
from osgeo import gdal, gdal_array, osr
from paraview import simple

import support
from shapes import colors_of, hills, image, shade_of, source_of
from support import output_of, point_array

gdal.UseExceptions()
Z = 30 * hills(90, 70, slope=0.6)


class Peers(support.Case):
    def geotiff(self, z, transform=(0, 30, 0, 0, 0, -20), epsg=32611):
        dataset = gdal_array.OpenArray(z[::-1].copy())
        dataset.SetGeoTransform(transform)
        crs = osr.SpatialReference()
        crs.ImportFromEPSG(epsg)
        dataset.SetSpatialRef(crs)
        dataset.GetRasterBand(1).SetNoDataValue(-9999)
        gdal.GetDriverByName("GTiff").CreateCopy(str(self.folder / "dem.tif"), dataset)
        return str(self.folder / "dem.tif")

    def netcdf(self, name, z, x, y, units=("degrees_east", "degrees_north")):
        with netCDF4.Dataset(self.folder / name, "w", format="NETCDF3_CLASSIC") as file:
            for axis, values, unit in zip("xy", (x, y), units):
                file.createDimension(axis, len(values))
                file.createVariable(axis, "f8", axis)[:] = values
                file[axis].units = unit
            file.createVariable("z", "f4", ("y", "x"))[:] = z
        return str(self.folder / name)

    def test_lambert_equals_gdaldem(self):
        dem, out = self.geotiff(Z), str(self.folder / "out.tif")
        for gradient, algorithm, azimuth, elevation in (("Horn", "Horn", 315, 45), ("Horn", "Horn",
                                                                                    70, 20),
                                                        ("Central", "ZevenbergenThorne", 200, 65)):
            subprocess.run(["gdaldem", "hillshade", "-q", "-z", "2", "-az", str(azimuth), "-alt",
                            str(elevation), "-alg", algorithm, dem, out], check=True)
            ours = shade_of(image(Z, (30, 20)), Gradient=gradient, SunAzimuth=azimuth,
                            SunElevation=elevation, VerticalExaggeration=2).reshape(Z.shape)
            theirs = gdal_array.LoadFile(out)[::-1]
            np.testing.assert_allclose((1 + 254 * ours)[1:-1, 1:-1], theirs[1:-1, 1:-1], atol=0.6)

    def test_the_hsv_blend_equals_gmt(self):
        stops = [(-2000, 20, 60, 200), (0, 128, 128, 128), (60, 60, 180, 40), (2000, 250, 200, 90)]
        colors = simple.GetColorTransferFunction("z")
        colors.ColorSpace = "RGB"
        colors.RGBPoints = [part for z, *rgb in stops for part in (z, *np.divide(rgb, 255))]
        (self.folder / "map.cpt").write_text(
            "".join("%d %d/%d/%d %d %d/%d/%d\n" % (*a, *b) for a, b in zip(stops, stops[1:])))
        # Near grey the hue is all rounding, so the heights are grey exactly or well away from it.
        z = np.where((Z > -900) & (Z < 30), -900 * (Z < 0), Z).astype("f")
        relief = simple.Hillshade(source_of(image(z, (30, 30))), Style="Grdimage", GenerateShade=1)
        shade = point_array(output_of(relief), "shade").reshape(z.shape)
        for name, grid in (("z.nc", z), ("light.nc", shade)):
            self.netcdf(name, grid, range(90), range(70), ("m", "m"))
        subprocess.run("gmt grdimage z.nc -Ilight.nc -Cmap.cpt -nn -JX9/7 -Aout.ppm".split(),
                       cwd=self.folder, check=True)
        theirs = np.moveaxis(gdal_array.LoadFile(str(self.folder / "out.ppm")), 0, -1)[::-1]
        np.testing.assert_allclose(colors_of(relief)[:, :3].reshape(theirs.shape), theirs, atol=2)

    def test_paraviews_gdal_reader(self):
        if not hasattr(simple, "GDALRasterReader"):
            self.skipTest("this ParaView has no GDAL reader")
        z = np.where(Z > 100, -9999, Z)
        path = self.geotiff(z, (10, 0.001, 0, 60, 0, -0.001), 4326)
        relief = simple.Hillshade(simple.GDALRasterReader(FileName=path), GenerateShade=1)
        wanted = shade_of(image(z, (0.001, 0.001), (10.0005, 59.9305)), NoDataValue=[-9999])
        np.testing.assert_allclose(point_array(output_of(relief), "shade"), wanted, atol=1e-4)
        self.assertEqual(relief.ColorMap.RGBPoints[0], Z.min())

    def test_paraviews_netcdf_reader_spherical_or_not(self):
        lon, lat = np.arange(0.5, 360), np.arange(79.5, -80, -1)
        z = 4e5 * np.outer(np.sin(np.radians(7 * lat)), np.cos(np.radians(9 * lon + 30)))
        path = self.netcdf("globe.nc", z, lon, lat)
        wanted = shade_of(image(z, (1, -1), (0.5, 79.5)))
        self.assertGreater(wanted.std(), 0.1)
        for spherical in (0, 1):
            reader = simple.NetCDFReader(FileName=[path], SphericalCoordinates=spherical)
            np.testing.assert_allclose(shade_of(reader), wanted, atol=0.006)

    def test_paraviews_netcdf_reader_keeps_fill_values_and_units_to_itself(self):
        cube = np.ma.masked_greater(np.stack([Z, -Z]) / 1000, 0.1)
        for kind, fill, scale in (("f4", 1e20, None), ("i2", -32768, 0.001)):
            with netCDF4.Dataset(self.folder / f"{kind}.nc", "w") as file:
                for axis, values, unit in (("depth", [5, 35], "km"), ("lat", np.arange(70),
                                                                      "degrees_north"),
                                           ("lon", np.arange(90), "degrees_east")):
                    file.createDimension(axis, len(values))
                    file.createVariable(axis, "f8", axis)[:] = values
                    file[axis].units = unit
                speed = file.createVariable("speed", kind, ("depth", "lat", "lon"), fill_value=fill)
                if scale:
                    speed.scale_factor, speed.add_offset = scale, 0.7
                speed[:] = cube
            reader = simple.NetCDFReader(FileName=[str(self.folder / f"{kind}.nc")],
                                         SphericalCoordinates=0)
            layer = simple.HillshadeLayer(reader, Layer=1)
            np.testing.assert_array_equal(colors_of(layer)[:, 3] == 0, cube.mask[1].ravel())
            self.assertEqual(layer.LayerCoordinate, "depth = 35 km")
            self.assertIn("Geographic", layer.InUse)
            layer = simple.HillshadeLayer(simple.NetCDFReader(FileName=list(reader.FileName)),
                                          Layer=1)
            self.assertTrue(support.output_of(layer).IsA("vtkStructuredGrid"))
            self.assertIn("Geocentric", layer.InUse)


support.main()
