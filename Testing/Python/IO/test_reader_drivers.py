"""The other formats of GDAL, and heights in colours."""
import struct
import subprocess
import zipfile

import numpy as np
from osgeo import gdal, ogr
from paraview import simple

import support
from rasters import (assert_matches_gdal, heights, is_offered, make, positions_of, read, reader,
                     texts, values_of)

Z = heights(dtype="float32")


class Drivers(support.Case):
    def assert_opens(self, path, original=None):
        with self.subTest(path.name):
            source = simple.OpenDataFile(str(path))
            self.assertEqual(type(source).__name__, "TerrainReader")
            assert_matches_gdal(support.output_of(source), original or path)

    def test_formats_by_their_extension(self):
        for index, (extension, driver) in enumerate({
                "bil": "EHdr", "FLT": "EHdr", "dat": "ENVI", "img": "ENVI", "gpkg": "GPKG",
                "bag": "BAG", "cub": "ISIS3", "xml": "PDS4", "sdat": "SAGA", "bt": "BT",
                "rst": "RST", "ers": "ERS", "hf2": "HF2", "pix": "PCIDSK", "mrf": "MRF",
                "grd": "RRASTER", "txt": "AAIGrid"}.items()):
            crs = None if driver == "ERS" else "EPSG:32611"  # GDAL 3.10 then writes nothing
            self.assert_opens(make(self.folder / f"{index}.{extension}", Z, driver=driver, crs=crs,
                                   nodata=-9999, options=["COMPRESS=NONE"] * (driver == "MRF")))

    def test_arcgrid(self):
        """GDAL does not write these. This one is a single tile of floats."""
        cover, words = self.folder / "cover", 2 * Z.size
        cover.mkdir()
        start = b"\0\0\x27\x0a\xff\xff\xfc\x14"
        for name, content in {
                "hdr": struct.pack(">16si236x4d5i", b"GRID1.2", 2, 30, 30, 0, 0, 1, 1, 31, 1, 23),
                "dblbnd": struct.pack(">4d", 0, 0, 30 * 31, 30 * 23),
                "sta": struct.pack(">4d", 1, 120, 60, 30),
                "w001001x": struct.pack(">24si72x2i", start, 54, 50, words),
                "w001001": struct.pack(">24si72xh", start, 51 + words, words)
                + Z.astype(">f4").tobytes()}.items():
            (cover / f"{name}.adf").write_bytes(content)
        self.assert_opens(cover / "hdr.adf")
        np.testing.assert_array_equal(values_of(read(cover))[0, ::-1], Z)
        (cover / "sta.adf").unlink()
        with self.assertReports("incomplete", "sta.adf"):
            read(cover)

    def test_by_the_header_and_in_an_archive(self):
        path = make(self.folder / "a.bil", Z, driver="EHdr")
        with zipfile.ZipFile(self.folder / "packed.zip", "w") as archive:
            for member in self.folder.glob("a.*"):
                archive.write(member, member.name)
        assert_matches_gdal(read(self.folder / "packed.zip"), path)
        self.assert_opens(self.folder / "a.hdr", path)

    def test_a_scale_of_zero_is_none(self):
        grid = read(make(self.folder / "a.tif", Z, scale=0))
        np.testing.assert_array_equal(values_of(grid)[0, ::-1], Z)

    def test_a_folder_that_is_a_raster(self):
        assert_matches_gdal(read(make(self.folder / "a.zarr", Z, driver="Zarr")),
                            make(self.folder / "a.tif", Z))

    def test_tables_of_a_geopackage_are_variables(self):
        path = self.folder / "a.gpkg"
        for table, values in (("ground", Z), ("canopy", Z + 9)):
            make(path, values, driver="GPKG",
                 options=[f"RASTER_TABLE={table}"] + ["APPEND_SUBDATASET=YES"] * path.exists())
        self.assertCountEqual(reader(path).GetProperty("VariableInfo"), ["ground", "canopy"])
        np.testing.assert_array_equal(values_of(read(path, Variable="canopy"))[0, ::-1], Z + 9)

    def test_warped_raw_and_netcdf_vrts(self):
        gdal.Warp(str(self.folder / "warped.vrt"), str(make(self.folder / "a.tif", Z)),
                  format="VRT", dstSRS="EPSG:4326", dstNodata=-1)
        self.assert_opens(self.folder / "warped.vrt")
        Z.tofile(self.folder / "bare")
        make(self.folder / "s.nc", Z, driver="netCDF")
        for name, kind, inside in (
                ("raw", 'subClass="VRTRawRasterBand"',
                 '<SourceFilename relativeToVRT="1">bare</SourceFilename>'),
                ("variable", "", '<SimpleSource><SourceFilename relativeToVRT="1">'
                                 "NETCDF:s.nc:Band1</SourceFilename></SimpleSource>")):
            path = self.folder / f"{name}.vrt"
            path.write_text('<VRTDataset rasterXSize="31" rasterYSize="23"><GeoTransform>0, 1, 0, '
                            f'0, 0, -1</GeoTransform><VRTRasterBand dataType="Float32" {kind}>'
                            f"{inside}</VRTRasterBand></VRTDataset>")
            np.testing.assert_array_equal(values_of(read(path))[0, ::-1], Z)

    def test_grids_of_gmt_3(self):
        for registration, bounds in (("-rg", (170, 190, 0, 10)), ("-rp", (171, 189, 1, 9))):
            path = self.folder / f"{registration}.grd"
            subprocess.run(["gmt", "grdmath", "-R170/190/0/10", "-I2", "-fg", registration,
                            "X", "Y", "MUL", "=", f"{path}=cf"], cwd=self.folder, check=True)
            for step in (2, 1):
                grid = read(path, SamplingStep=step)
                np.testing.assert_array_equal(values_of(grid), positions_of(grid)[..., :2].prod(-1))
            self.assertEqual(grid.GetBounds()[:4], bounds)

    def test_refusals_name_the_cause(self):
        for name, driver in (("short.dat", "ENVI"), ("cut.bil", "EHdr")):
            path = make(self.folder / name, Z, driver=driver)
            path.write_bytes(path.read_bytes()[:-3])
        (self.folder / "alone.flt").write_bytes(Z.tobytes())
        roads = ogr.GetDriverByName("GPKG").CreateDataSource(str(self.folder / "roads.gpkg"))
        roads.CreateLayer("a")
        del roads
        for name, cause in (("short.dat", "incomplete"), ("cut.bil", "incomplete"),
                            ("alone.flt", "alone.hdr' is missing"), ("roads.gpkg", "no raster")):
            with self.subTest(name), self.assertReports(name, cause):
                self.assertEqual(read(self.folder / name).GetNumberOfPoints(), 0)

    def test_other_data_under_shared_extensions_is_left_alone(self):
        for extension in ("dat", "txt", "raw", "bin", "xml", "h5", "hdr"):
            path = self.folder / f"{extension}.{extension}"
            path.write_text("0 0 1\n1 0 2\n0 1 3\n1 1 4\n")
            self.assertFalse(is_offered(path), extension)


class Encodings(support.Case):
    colors = np.random.default_rng(0).integers(0, 256, (4, 20, 30), "uint8")
    colors[3] = 255 * (colors[3] > 30)

    def test_both_formulas(self):
        red, green, blue, alpha = self.colors.astype(float)
        for encoding, expected in (
                ("TerrainRGB", (65536 * red + 256 * green + blue) / 10 - 10000),
                ("Terrarium", 256 * red + green + blue / 256 - 32768)):
            source = reader(make(self.folder / "a.png", self.colors, driver="PNG"))
            source.Encoding = encoding
            grid = support.output_of(source)
            np.testing.assert_allclose(values_of(grid, "Elevation")[0, ::-1],
                                       np.where(alpha, expected, np.nan), rtol=1e-7)
            self.assertEqual(texts(grid, "Elevation_units"), ["m"])

            # Unmarked bands, with overviews that mix the bytes.
            path = make(self.folder / f"{encoding}.tif", self.colors[:3],
                        options=["PHOTOMETRIC=MINISBLACK"])
            gdal.Open(str(path)).BuildOverviews("AVERAGE", [2])
            np.testing.assert_allclose(
                values_of(read(path, Encoding=encoding, SamplingStep=2))[0, ::-1],
                expected[::2, ::2], rtol=1e-7)

    def test_it_needs_colours(self):
        with self.assertReports("no 8-bit colours"):
            read(make(self.folder / "a.tif", Z), Encoding="Terrarium")


support.main()
