"""Makes vector files and terrains to place them on, and reads what was placed."""
import numpy as np
from osgeo import ogr, osr
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy

from rasters import make, reference

UTM = "EPSG:32631"
# The first node of the terrains that `dem` writes, and their step.
WEST, SOUTH, STEP = 400000, 4700000, 30
DRIVERS = {".shp": "ESRI Shapefile", ".gpkg": "GPKG", ".geojson": "GeoJSON", ".kml": "KML",
           ".fgb": "FlatGeobuf"}


def dem(path, z, west=WEST, south=SOUTH, step=STEP, crs=UTM, **options):
    """Row 0 of `z` is the southernmost."""
    corner = (west - step / 2, step, 0, south + (len(z) - 0.5) * step, 0, -step)
    return str(make(path, np.array(z[::-1]), corner, crs, **options))


def write(path, features, crs=UTM, layer="features", options=()):
    """Adds a layer. Each feature is WKT, or that and a dictionary of attributes."""
    driver = ogr.GetDriverByName(DRIVERS[path.suffix])
    file = driver.Open(str(path), 1) if path.exists() else driver.CreateDataSource(str(path))
    made = file.CreateLayer(layer, reference(crs) if crs else None, options=list(options))
    features = [(each, {}) if isinstance(each, str) else each for each in features]
    kinds = {str: ogr.OFTString, int: ogr.OFTInteger64, float: ogr.OFTReal}
    for name, value in features[0][1].items():
        made.CreateField(ogr.FieldDefn(name, kinds[type(value)]))
    for text, attributes in features:
        feature = ogr.Feature(made.GetLayerDefn())
        feature.SetGeometry(ogr.CreateGeometryFromWkt(text))
        for name, value in attributes.items():
            feature[name] = value
        made.CreateFeature(feature)
    return str(path)


def listed(points):
    return "(" + ",".join(" ".join(map(str, point)) for point in points) + ")"


def at(*nodes):
    """As in WKT: points by their column, row and any z on the terrains that `dem` writes."""
    return listed((WEST + STEP * i, SOUTH + STEP * j, *z) for i, j, *z in nodes)


def transformed(points, source, target):
    way = osr.CoordinateTransformation(reference(source), reference(target))
    return np.array(way.TransformPoints(np.asarray(points, float)[:, :2].tolist()))[:, :2]


def bilinear(z, points, west=WEST, south=SOUTH, step=STEP):
    x, y = (points[:, 0] - west) / step, (points[:, 1] - south) / step
    i, j = np.clip(x.astype(int), 0, z.shape[1] - 2), np.clip(y.astype(int), 0, len(z) - 2)
    x, y = x - i, y - j
    return ((1 - y) * ((1 - x) * z[j, i] + x * z[j, i + 1])
            + y * ((1 - x) * z[j + 1, i] + x * z[j + 1, i + 1]))


class Placed:
    """The output of a source, from all ranks."""

    def __init__(self, source, time=None):
        source.UpdatePipeline(time)
        self.data = servermanager.Fetch(source)
        self.points = vtk_to_numpy(self.data.GetPoints().GetData())

    def __getitem__(self, name):
        array = (self.data.GetPointData().GetAbstractArray(name)
                 or self.data.GetCellData().GetAbstractArray(name))
        if array.IsA("vtkStringArray"):
            return [array.GetValue(index) for index in range(array.GetNumberOfValues())]
        return vtk_to_numpy(array)

    def lines(self):
        """The ids of the points of each."""
        cells = self.data.GetLines()
        return np.split(vtk_to_numpy(cells.GetConnectivityArray()),
                        vtk_to_numpy(cells.GetOffsetsArray())[1:-1])

    def triangles(self):
        ids = vtk_to_numpy(self.data.GetPolys().GetConnectivityArray())
        return self.points[ids.reshape(-1, 3)]

    def area(self):
        corners = self.triangles()
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        return normals[:, 2].sum() / 2


def place(source, terrain, **properties):
    opened = simple.OpenDataFile(source) if isinstance(source, str) else source
    return simple.PlaceOnTerrain(opened, Terrain=terrain, **properties)
