"""Point clouds for tests and benchmarks, and a slow reference for their light."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData

from shapes import add, source_of
from support import output_of, point_array


def cloud(xyz, vertices=False, **arrays):
    """The first array is the active scalars, unless it is named Normals."""
    data = vtkPolyData()
    data.SetPoints(vtkPoints())
    data.GetPoints().SetData(numpy_to_vtk(np.ascontiguousarray(xyz).reshape(-1, 3), 1))
    if vertices:
        cells = vtkCellArray()
        cells.SetData(numpy_to_vtkIdTypeArray(np.arange(len(xyz) + 1), 1),
                      numpy_to_vtkIdTypeArray(np.arange(len(xyz)), 1))
        data.SetVerts(cells)
    for index, (name, values) in enumerate(arrays.items()):
        add(data.GetPointData(), name, values, np.size(values) // len(xyz),
            active=index == 0 and name != "Normals")
    return data


def lit(xyz, arrays=None, **properties):
    source = source_of(cloud(xyz, **(arrays or {})))
    return simple.PointCloudLighting(source, **{"GenerateShade": 1, **properties})


def array_of(source, name, time=None):
    return point_array(output_of(source, time), name).astype(float)


def sheet(side, z=0.0, width=2.0):
    """A level square lattice around the z axis."""
    x, y = np.meshgrid(*2 * [np.linspace(-width / 2, width / 2, side)])
    return np.stack([x.ravel(), y.ravel(), np.full(x.size, z)], -1)


def ball(count, center=(0, 0, 0), radius=1.0, seed=0, hollow=False):
    random = np.random.default_rng(seed)
    points = unit(random.normal(size=(count, 3)))
    return center + radius * points * (1 if hollow else random.random((count, 1)) ** (1 / 3))


def clusters(count, seed=0):
    """Gaussian clusters of several sizes, shuffled."""
    random = np.random.default_rng(seed)
    centers, sizes = random.normal(size=(12, 3)), random.uniform(0.1, 0.35, (12, 1))
    member = random.integers(12, size=count)
    return centers[member] + sizes[member] * random.normal(size=(count, 3))


def town(count, seed=0):
    """An airborne scan of 400 m of hills, houses with walls, and trees, shuffled, in UTM."""
    random = np.random.default_rng(seed)
    x, y = random.uniform(0, 400, (2, count))
    plot = (x // 40 * 10 + y // 40).astype(int)
    is_house, height, half = random.random(100) < 0.45, *random.uniform(7, 16, (2, 100))
    u, v, lot = x % 40 - 20, y % 40 - 20, random.random(count)
    top, half = height[plot], half[plot]
    roof = is_house[plot] & (np.abs(u) < half) & (np.abs(v) < 9)
    wall = roof & (lot < 0.4)
    across = wall & (lot < 0.25)
    y = np.where(across, y - v + 9 * np.sign(v), y)
    x = np.where(wall & ~across, x - u + half * np.sign(u), x)
    crown = np.sqrt(np.maximum(0, 1 - (u * u + v * v) / (0.7 * half) ** 2))
    tree = ~is_house[plot] & (crown > 0) & (lot < 0.8)
    z = 14 * np.sin(x / 90) * np.cos(y / 70) + 2 * np.sin(x / 17 + y / 23) + 120
    z += np.select([wall, roof, tree], [top * random.random(count), top + (9 - np.abs(v)) / 2,
                                        top * (0.6 + 0.6 * crown * (1 - 0.6 * lot))])
    return np.stack([x + 321000, y + 4298000, z + random.normal(0, 0.02, count)], -1)


def unit(vectors):
    vectors = np.asarray(vectors, float)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def sun(azimuth=315, elevation=45):
    a, e = np.radians(azimuth), np.radians(elevation)
    return np.array([np.sin(a) * np.cos(e), np.cos(a) * np.cos(e), np.sin(e)])


def reflected(normals, toward, viewer=(0, 0, 1), softness=0.2, specular=0.15, power=10):
    """For unit normals."""
    c = (normals * toward).sum(-1)
    mirrored = 2 * c * (normals @ viewer) - toward @ viewer
    return (np.maximum(0, (c + softness) / (1 + softness))
            + specular * (c > 0) * np.maximum(0, mirrored) ** power)
