"""Opening and reading a file with TerrainReader, beside a bare GDAL RasterIO of the same file."""
import itertools
import pathlib
import tempfile
import time
from typing import Callable

import numpy as np
from osgeo import gdal, gdal_array, osr
from paraview import simple

gdal.UseExceptions()

# Name, file, size, type, driver and creation options.
CASES = [
    ("GeoTIFF, float, plain", "plain.tif", 8192, "float32", "GTiff", ""),
    ("GeoTIFF, int16, plain", "short.tif", 8192, "int16", "GTiff", ""),
    ("COG, float, deflate", "cloud.tif", 4096, "float32", "COG",
     "COMPRESS=DEFLATE PREDICTOR=YES OVERVIEWS=NONE"),
    ("VRT of four COGs", "mosaic.vrt", 4096, "float32", "VRT", ""),
    ("SRTM", "N42E001.hgt", 3601, "int16", "SRTMHGT", ""),
    ("Erdas, float", "erdas.img", 4096, "float32", "HFA", ""),
    ("BIL, int16", "rows.bil", 4096, "int16", "EHdr", ""),
    ("ENVI, float", "envi.dat", 4096, "float32", "ENVI", ""),
    ("SAGA, float", "saga.sdat", 4096, "float32", "SAGA", ""),
    ("ISIS3, float", "isis.cub", 4096, "float32", "ISIS3", ""),
    ("PDS4, float", "pds.xml", 4096, "float32", "PDS4", ""),
    ("GeoPackage, float", "tiles.gpkg", 2048, "float32", "GPKG", ""),
    ("BAG", "survey.bag", 2048, "float32", "BAG", ""),
    ("netCDF-4, float, deflate", "four.nc", 4096, "float32", "netCDF",
     "FORMAT=NC4 COMPRESS=DEFLATE"),
    ("ESRI ASCII", "text.asc", 2048, "float32", "AAIGrid", "DECIMAL_PRECISION=2"),
    ("XYZ", "points.xyz", 1024, "float32", "XYZ", "SIGNIFICANT_DIGITS=9"),
]


def write_terrain(path: str, size: int, dtype: str, driver: str, options: str) -> None:
    random = np.random.default_rng(0)
    ridges = np.cumsum(random.normal(0, 5, (2, size)), axis=1).astype("float32")
    heights = 2000 + np.add.outer(*ridges) + random.random((size, size), "float32")
    source = gdal_array.OpenArray(heights.astype(dtype))
    step = 1 / (size - 1)
    source.SetGeoTransform((1 - step / 2, step, 0, 43 + step / 2, 0, -step))
    source.SetProjection(osr.GetWellKnownGeogCSAsWKT("WGS84"))
    source.GetRasterBand(1).SetNoDataValue(-32768)
    if driver != "VRT":
        gdal.GetDriverByName(driver).CreateCopy(path, source, options=options.split())
        return
    # The cut falls inside a block, as it does in real mosaics.
    spans = ((0, 1801), (1801, size - 1801))
    tiles = []
    for (left, width), (top, height) in itertools.product(spans, spans):
        tiles.append(f"{path}.{left}.{top}.tif")
        gdal.Translate(tiles[-1], source, format="COG", srcWin=(left, top, width, height),
                       creationOptions=["COMPRESS=DEFLATE", "OVERVIEWS=NONE"])
    gdal.BuildVRT(path, tiles)


def time_reader(path: str) -> float:
    """From the file's name to the data's information. Making the Python proxy is left out."""
    reader = simple.TerrainReader()
    start = time.perf_counter()
    reader.FileName = path
    reader.SMProxy.UpdatePipeline()
    points = reader.GetDataInformation().GetNumberOfPoints()
    seconds = time.perf_counter() - start
    simple.Delete(reader)
    if points == 0:
        raise RuntimeError(f"{path} was not read")
    return seconds


def time_gdal(path: str) -> float:
    """Into the file's own type, with no unpacking."""
    start = time.perf_counter()
    dataset = gdal.Open(path)
    heights = dataset.GetRasterBand(1).ReadAsArray()
    seconds = time.perf_counter() - start
    del heights
    return seconds


def time_opening(paths: list[str]) -> float:
    """To the extent of the whole, before any heights are read."""
    reader = simple.TerrainReader()
    start = time.perf_counter()
    reader.FileName = paths
    reader.UpdatePipelineInformation()
    seconds = time.perf_counter() - start
    simple.Delete(reader)
    return seconds


def open_tiles() -> tuple[str, float, str, float]:
    with tempfile.TemporaryDirectory() as folder:
        source = gdal_array.OpenArray(np.ones((64, 64), "float32"))
        crs = osr.SpatialReference()
        crs.ImportFromEPSG(32611)
        source.SetSpatialRef(crs)
        paths = []
        for row, column in itertools.product(range(25), range(40)):
            paths.append(f"{folder}/{row}_{column}.tif")
            source.SetGeoTransform((500000 + 64 * column, 1, 0, 4100000 + 64 * row, 0, -1))
            gdal.GetDriverByName("GTiff").CreateCopy(paths[-1], source)
        start = time.perf_counter()
        gdal.BuildVRT("", paths)
        seconds = time.perf_counter() - start
        return ("Open 1,000 GeoTIFF tiles", min(time_opening(paths) for _ in range(3)),
                "gdalbuildvrt", seconds)


def best(measure: Callable[[str], float], path: str) -> float:
    return min(measure(path) for _ in range(5))


def run() -> list[tuple[str, float, str, float]]:
    rows = []
    for name, file, size, dtype, driver, options in CASES:
        with tempfile.TemporaryDirectory() as folder:
            path = str(pathlib.Path(folder, file))
            write_terrain(path, size, dtype, driver, options)
            rows.append((f"Read {size}x{size} {name}", best(time_reader, path), "GDAL RasterIO",
                         best(time_gdal, path)))
    return rows + [open_tiles()]
