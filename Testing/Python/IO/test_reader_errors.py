"""Bad files get an error with their name and the cause, and local files stay local."""
import gzip
import re
import socket
import subprocess
import zipfile

import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkCommonCore import vtkOutputWindow

import support
from rasters import can_write, heights, lon_lat, make, make_netcdf, read, reader, values_of


def mosaic(source, size=4, band="", inside=""):
    return (f'<VRTDataset rasterXSize="{size}" rasterYSize="{size}">'
            '<GeoTransform>0, 1, 0, 0, 0, -1</GeoTransform>'
            f'<VRTRasterBand dataType="Float32" band="1" {band}>{inside}<SimpleSource>'
            f'<SourceFilename>{source}</SourceFilename></SimpleSource>'
            '</VRTRasterBand></VRTDataset>')


class Case(support.Case):
    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def assert_refused(self, path, *causes, **properties):
        with self.subTest(str(path)), self.assertReports(f"Cannot read '{path}'", *causes):
            self.assertEqual(read(path, **properties).GetNumberOfPoints(), 0)


class BadFiles(Case):
    def test_no_raster(self):
        self.assert_refused(self.folder / "absent.tif", "no such file")
        self.assert_refused(self.folder, "folder")
        noise = np.random.default_rng(0).bytes(5000)
        for extension in "tif hgt hgt.zip dt0 dem dem.gz asc grd img xyz vrt nc".split():
            self.assert_refused(self.write(f"empty.{extension}", ""), "empty")
            self.assert_refused(self.write(f"noise.{extension}", noise))
            self.assert_refused(self.write(f"page.{extension}", "<html>Not found</html>\n"))

    def test_truncated_files(self):
        step = 1 / 120
        place = {"transform": (1 - step / 2, step, 0, 43 + step / 2, 0, -step), "crs": "EPSG:4326"}
        paths = [make(self.folder / name, heights(121, 121), driver=driver, options=options,
                      **place)
                 for name, driver, *options in (
                     ("strips.tif", "GTiff"), ("cloud.tif", "COG"), ("a.img", "HFA"),
                     ("a.dt0", "DTED"), ("a.dem", "USGSDEM"), ("a.asc", "AAIGrid"),
                     ("text.grd", "GSAG"), ("six.grd", "GSBG"), ("seven.grd", "GS7BG"),
                     ("classic.nc", "netCDF"), ("four.nc", "netCDF", "FORMAT=NC4"))
                 if can_write(driver)]
        if (dem := self.folder / "a.dem").exists():
            paths.append(self.write("a.dem.gz", gzip.compress(dem.read_bytes())))
        with zipfile.ZipFile(self.folder / "a.zip", "w") as archive:
            archive.write(paths[0], "a.tif")
        for path in paths + [self.folder / "a.zip"]:
            whole = path.read_bytes()
            for length in (20, len(whole) // 10, len(whole) // 2, len(whole) * 9 // 10):
                self.assert_refused(self.write(f"{length}{path.name}", whole[:length]))
        self.assert_refused(self.write("short.nc", (self.folder / "classic.nc").read_bytes()[:-8]),
                            "incomplete")
        self.assert_refused(self.write("N42E001.hgt", bytes(1201 * 1200 * 2)), "whole SRTM tile")

    def test_a_damaged_file_still_comes_to_this_reader(self):
        path = self.write("cut.tif", make(self.folder / "a.tif", heights()).read_bytes()[:30])
        with self.assertReports("cut.tif", "damaged"):
            self.assertEqual(type(simple.OpenDataFile(str(path))).__name__, "TerrainReader")

    def test_unknown_variable_leaves_no_stale_data_and_can_be_mended(self):
        source = reader(make(self.folder / "a.tif", heights()))
        source.UpdatePipeline()
        with self.assertReports("a.tif", "'depth'", "variables are: Elevation"):
            source.Variable = "depth"
            self.assertEqual(support.output_of(source).GetNumberOfPoints(), 0)
        source.Variable = "Elevation"
        self.assertEqual(support.output_of(source).GetNumberOfPoints(), heights().size)

    def test_too_large_for_memory(self):
        path = self.write("huge.vrt", mosaic(make(self.folder / "a.tif", heights()), 4_000_000))
        with self.assertReports("huge.vrt", "64000.0 GB"):
            self.assertEqual(read(path).GetNumberOfPoints(), 0)
            message = vtkOutputWindow.GetInstance().GetOutput()
        step = int(re.search(r"SamplingStep to (\d+)", message)[1])
        with open("/proc/meminfo") as memory:
            self.assertLess(4 * (4e6 / step) ** 2, 1024 * int(memory.readline().split()[1]))
        algorithm = reader(path).GetClientSideObject()
        algorithm.UpdateExtent([0, 30, 3_999_977, 3_999_999, 0, 0])
        np.testing.assert_array_equal(values_of(algorithm.GetOutputDataObject(0))[0],
                                      heights()[::-1])

    def test_broken_mosaics(self):
        self.assert_refused(self.write("a.vrt", mosaic(self.folder / "gone.tif")), "gone.tif",
                            "no such file")
        self.assert_refused(self.write("self.vrt", mosaic(self.folder / "self.vrt")))


# In its own process, so that it answers even while this one is inside the reader.
SERVER = """
import socket, sys
server = socket.socket(fileno=int(sys.argv[1]))
while True:
    connection, _ = server.accept()
    print("connected", flush=True)
    connection.close()
"""


class LocalOnly(Case):
    def setUp(self):
        super().setUp()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
            self.server = subprocess.Popen(["python3", "-c", SERVER, str(listener.fileno())],
                                           pass_fds=[listener.fileno()], stdout=subprocess.PIPE)
        self.addCleanup(self.server.kill)
        self.url = f"http://127.0.0.1:{self.port}/a.tif"
        self.remote = mosaic("/vsicurl/" + self.url)

    def connections(self):
        self.server.kill()
        return self.server.communicate()[0].count(b"connected")

    def test_sources_on_the_network(self):
        service = self.write("service.xml", (
            f'<GDAL_WMS><Service name="TiledWMS"><ServerUrl>{self.url}</ServerUrl>'
            '<TiledGroupName>a</TiledGroupName></Service></GDAL_WMS>'))
        for index, source in enumerate((
                self.url, "/vsicurl/" + self.url, f"/vsizip//vsicurl/{self.url}.zip/a.tif",
                f"/vsicurl_streaming/{self.url}", f'NETCDF:"{self.url}":z', f"WMS:{self.url}",
                f"PG:host=127.0.0.1 port={self.port} dbname=a", service,
                self.write("inner.tif", self.remote))):
            self.assert_refused(self.write(f"{index}.vrt", mosaic(source)), "local")
        self.assert_refused(service)
        self.assert_refused("/vsicurl/" + self.url, "no such file")
        self.assert_refused(self.write("warped.vrt", (
            '<VRTDataset rasterXSize="4" rasterYSize="4" subClass="VRTWarpedDataset">'
            f'<GDALWarpOptions><SourceDataset>{self.url}</SourceDataset></GDALWarpOptions>'
            '</VRTDataset>')), "not a plain mosaic")
        self.assertEqual(self.connections(), 0)

    def test_labels_and_raw_bands_that_lead_to_the_network(self):
        cube = make(self.folder / "a.lbl", heights(), driver="ISIS3",
                    options=["DATA_LOCATION=GEOTIFF"])
        self.assertEqual(read(cube).GetNumberOfPoints(), heights().size)
        self.write("a.tif", self.remote)
        self.assert_refused(cube, "not a local file")
        self.assert_refused(self.write("cube.vrt", mosaic(cube)), "not a local file")
        self.assert_refused(self.write("raw.vrt", (
            '<VRTDataset rasterXSize="4" rasterYSize="4"><VRTRasterBand dataType="Byte" band="1" '
            f'subClass="VRTRawRasterBand"><SourceFilename>/vsicurl/{self.url}</SourceFilename>'
            '</VRTRasterBand></VRTDataset>')), "not a local file")
        self.assert_refused(self.write("coverage.xml", (
            f"<WCS_GDAL><ServiceURL>{self.url}</ServiceURL><CoverageName>a</CoverageName>"
            "</WCS_GDAL>")), "Web Coverage Service", "network")
        self.assert_refused(self.write("unquoted.vrt", mosaic(f"NETCDF:{self.url}:z")), "local")
        self.assertEqual(self.connections(), 0)

    def test_side_files_on_the_network(self):
        for ending, content in {
                "ovr": self.remote, "msk": self.remote, "OvR": self.remote,
                "aux.xml": '<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">'
                           f'{self.url}</MDI></Metadata></PAMDataset>'}.items():
            path = make(self.folder / f"{ending.encode().hex()}.tif", heights(8, 8))
            self.write(f"{path.name}.{ending}", content)
            self.assert_refused(path, "not a local file", SamplingStep=2)
        self.assertEqual(self.connections(), 0)

    def test_a_crs_on_the_network(self):
        for index, prefix in enumerate(("", "/vsicurl_streaming/")):
            path = make_netcdf(self.folder / f"{index}.nc", {
                **lon_lat([0.0, 1], [0.0, 1]),
                "z": ("lat lon", heights(2, 2), {"crs": f"{prefix}{self.url}?EPSG:4326"})})
            self.assert_refused(path, "not a local file")
            self.assert_refused(self.write(f"{index}.vrt", mosaic(path)), "not a local file")
        self.assertEqual(self.connections(), 0)

    def test_code_is_not_run_even_if_gdal_may(self):
        mark = self.folder / "mark"
        path = self.write("a.vrt", mosaic(
            make(self.folder / "a.tif", heights()), band='subClass="VRTDerivedRasterBand"',
            inside="<PixelFunctionLanguage>Python</PixelFunctionLanguage>"
                   "<PixelFunctionType>f</PixelFunctionType>"
                   f"<PixelFunctionCode>def f(*a, **k): open('{mark}', 'w')</PixelFunctionCode>"))
        gdal.SetConfigOption("GDAL_VRT_ENABLE_PYTHON", "YES")
        self.addCleanup(gdal.SetConfigOption, "GDAL_VRT_ENABLE_PYTHON", None)
        self.assert_refused(path, "run code")
        self.assertFalse(mark.exists())
        self.assertEqual(gdal.GetConfigOption("GDAL_VRT_ENABLE_PYTHON"), "YES")

    def test_scripts_keep_their_own_use_of_the_network(self):
        read(make(self.folder / "a.tif", heights()))
        with self.assertRaises(RuntimeError):
            gdal.Open("/vsicurl/" + self.url)
        self.assertGreater(self.connections(), 0)


support.main()
