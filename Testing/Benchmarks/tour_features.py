"""Every feature, and inputs of three sizes that no other suite uses."""
import functools
import tempfile
from typing import Any, Callable

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

import point_clouds
import shapes
from placing import rivers
from vectors import SOUTH, UTM, WEST, reference

SIZES = {"small": (640, 450), "usual": (3300, 2100), "large": (10400, 6700)}
FOLDER = tempfile.TemporaryDirectory()


@functools.cache
def geotiff(columns: int, rows: int, bands: int) -> str:
    """Whole metres in UTM with a sea and voids, or imagery on a shifted grid."""
    heights = 25 * shapes.hills(columns, rows, seed=177, waves=40, shortest=4)
    values = np.where(heights > 2.2 * heights.std(), -32768, heights + heights.std()).astype("i2")
    dataset = gdal_array.OpenArray(values if bands == 1 else np.stack([values.astype("u1")] *
                                                                      bands))
    dataset.SetGeoTransform([WEST + 7 * bands, 30, 0, SOUTH + 30 * rows, 0, -30])
    dataset.SetSpatialRef(reference(UTM))
    if bands == 1:
        dataset.GetRasterBand(1).SetNoDataValue(-32768)
    path = f"{FOLDER.name}/{columns}-{bands}.tif"
    gdal.GetDriverByName("GTiff").CreateCopy(path, dataset)
    return path


def dem(columns: int, rows: int, bands: int = 1) -> Any:
    return simple.TerrainReader(FileName=geotiff(columns, rows, bands))


def cube(columns: int, rows: int) -> Any:
    return shapes.source_of(
        shapes.image(np.stack([shapes.hills(columns // 2, rows // 2, seed) for seed in range(4)])))


def mesh(columns: int, rows: int) -> Any:
    x, y = shapes.lattice(columns // 4, rows // 4)
    return shapes.source_of(
        shapes.triangles(x + 0.2 * np.sin(y), y, shapes.hills(columns // 4, rows // 4, 78)))


def cloud(columns: int, rows: int) -> Any:
    xyz = point_clouds.town(columns * rows // 16)
    return shapes.source_of(point_clouds.cloud(xyz, Elevation=xyz[:, 2].astype("f")))


def lines(columns: int, rows: int) -> Any:
    return rivers(min(columns, rows), columns // 10, "+proj=longlat +datum=WGS84")


# The input, the filter and its properties. A function among those makes a source too.
FEATURES: dict[str, tuple[Callable[[int, int], Any], str, dict[str, Any]]] = {
    "Hillshade": (dem, "Hillshade", {}),
    "Grdgradient": (dem, "Hillshade", {"Style": "Grdgradient"}),
    "Shadows by date": (dem, "Hillshade", {"CastShadows": 1, "SunTime": "2026-01-10T14:00"}),
    "Daylight": (dem, "Hillshade", {"Style": "Daylight", "ShadowSoftness": 15}),
    **{style: (dem, "Hillshade", {"Style": style})
       for style in ("VAT", "LocalRelief", "LocalDominance", "Texture", "Multiscale")},
    "Generalization": (dem, "Hillshade", {"Generalization": 4}),
    "Sky shading": (dem, "Hillshade", {"SkyShading": 1}),
    "Slope colours in bands": (dem, "Hillshade", {"ColorBySlope": 1, "ContourInterval": 5}),
    "Equalised colours": (dem, "Hillshade", {"EqualizeColors": 1}),
    "Drape": (dem, "Hillshade", {"Drape": functools.partial(dem, bands=3)}),
    "Water over land": (dem, "Hillshade", {"Drape": dem, "DrapeOver": "Terrain"}),
    "Fill Voids": (dem, "FillVoids", {}),
    "Place On Terrain": (lines, "PlaceOnTerrain", {"Terrain": dem}),
    "Terrain Profile": (dem, "TerrainProfile", {}),
    "Terrain Attributes": (dem, "TerrainAttributes", {}),
    "Texture coordinates": (dem, "TerrainTextureCoordinates", {}),
    "Layer": (cube, "HillshadeLayer", {}),
    "Mesh": (mesh, "Hillshade", {}),
    "Mesh with shadows": (mesh, "Hillshade", {"CastShadows": 1}),
    "Point cloud with shadows": (cloud, "PointCloudLighting", {"CastShadows": 1}),
    "Grid Points": (cloud, "GridPoints", {"Surface": "Top"}),
}


def prepare(feature: str, size: str) -> tuple[Any, str, dict[str, Any]]:
    """The feature, with its sources updated."""
    def ready(make: Any) -> Any:
        source = make(*SIZES[size])
        source.UpdatePipeline()
        source.GetDataInformation()
        return source

    make, name, properties = FEATURES[feature]
    properties = {
        key: ready(value) if callable(value) else value
        for key, value in properties.items()
    }
    return ready(make), name, properties
