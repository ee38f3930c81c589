"""Small datasets, and a slow reference for their shade."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import (
    vtkCellArray, vtkImageData, vtkPolyData, vtkRectilinearGrid, vtkStructuredGrid)

from support import output_of, point_array


def add(attributes, name, values, components=1, active=False):
    values = np.ascontiguousarray(values)
    array = numpy_to_vtk(values.reshape(-1, components) if components > 1 else values.ravel(), 1)
    array.SetName(name)
    attributes.AddArray(array)
    if active:
        attributes.SetActiveScalars(name)


def add_text(data, name, *texts):
    array = vtkStringArray()
    array.SetName(name)
    for text in texts:
        array.InsertNextValue(text)
    data.GetFieldData().AddArray(array)
    return data


def image(z, spacing=(1, 1, 1), origin=(0, 0, 0), name="z"):
    """z is indexed [row, column] or [layer, row, column]."""
    z = np.asarray(z)
    data = vtkImageData()
    data.SetDimensions((z.shape[::-1] + (1,))[:3])
    data.SetSpacing((tuple(spacing) + (1,))[:3])
    data.SetOrigin((tuple(origin) + (0,))[:3])
    add(data.GetPointData(), name, z, active=True)
    return data


def rectilinear(z, x, y, depths=(0,), name="z"):
    data = vtkRectilinearGrid()
    data.SetDimensions(len(x), len(y), len(depths))
    data.SetXCoordinates(numpy_to_vtk(np.array(x, float), 1))
    data.SetYCoordinates(numpy_to_vtk(np.array(y, float), 1))
    data.SetZCoordinates(numpy_to_vtk(np.array(depths, float), 1))
    add(data.GetPointData(), name, z, active=True)
    return data


def _points(x, y, z):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.stack(np.broadcast_arrays(x, y, z), -1).reshape(-1, 3) * 1., 1))
    return points


def curvilinear(x, y, z):
    data = vtkStructuredGrid()
    data.SetDimensions(x.shape[1], x.shape[0], 1)
    data.SetPoints(_points(x, y, z))
    return data


def triangles(x, y, z, flipped=None):
    """Two triangles per cell; `flipped` picks those that are wound clockwise."""
    ids = np.arange(x.size).reshape(x.shape)
    a, b, c, d = ids[:-1, :-1], ids[:-1, 1:], ids[1:, 1:], ids[1:, :-1]
    faces = np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)
    if flipped is not None:
        faces[flipped] = faces[flipped, ::-1]
    cells = vtkCellArray()
    cells.SetData(numpy_to_vtkIdTypeArray(np.arange(0, faces.size + 1, 3), 1),
                  numpy_to_vtkIdTypeArray(faces.ravel(), 1))
    data = vtkPolyData()
    data.SetPoints(_points(x, y, z))
    data.SetPolys(cells)
    return data


def source_of(data):
    source = simple.PVTrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    if hasattr(data, "GetExtent"):
        source.WholeExtent = data.GetExtent()
    source.UpdatePipeline()
    return source


def lattice(columns=5, rows=5):
    return np.meshgrid(np.arange(columns, dtype=float), np.arange(rows, dtype=float))


def hills(columns, rows, seed=0, slope=0.4, waves=24, shortest=6):
    """Seeded terrain on unit cells, with about the given root-mean-square slope."""
    random = np.random.default_rng(seed)
    lengths = np.geomspace(shortest, max(columns, rows, 2 * shortest), waves)
    turn, phase = random.uniform(0, 2 * np.pi, (2, waves))
    across = np.outer(2 * np.pi / lengths * np.cos(turn), np.arange(columns)) + phase[:, None]
    along = np.outer(np.arange(rows), 2 * np.pi / lengths * np.sin(turn))
    size = slope * lengths / np.pi / np.sqrt(2 * waves)
    left = np.hstack([np.cos(along) * size, np.sin(along) * size]).astype(np.float32)
    return left @ np.vstack([np.sin(across), np.cos(across)]).astype(np.float32)


def lambert(p, q, azimuth=315, elevation=45):
    a, e = np.radians(azimuth), np.radians(elevation)
    facing = -(p * np.sin(a) + q * np.cos(a))
    return np.maximum((np.sin(e) + facing * np.cos(e)) / np.sqrt(1 + p * p + q * q), 0)


def shade_of(data, **properties):
    """The flat `shade` array of a dataset or a source, at natural contrast unless told."""
    source = data if isinstance(data, simple.servermanager.Proxy) else source_of(data)
    properties = {"Contrast": "Natural", "GenerateShade": 1, **properties}
    return point_array(output_of(simple.Hillshade(Input=source, **properties)), "shade").copy()


def colors_of(source, time=None):
    return point_array(output_of(source, time), "hillshade").astype(int)
