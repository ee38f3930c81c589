"""Triangulations of one square of mountains, for the benchmarks."""
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import VTK_TRIANGLE, vtkCellArray, vtkUnstructuredGrid

import shapes
from measure import mountains

CELL = 30


def regular(size: int) -> Any:
    """Polygonal data, row by row, with its heights in its points."""
    x, y = shapes.lattice(size, size)
    return shapes.triangles(CELL * x, CELL * y, mountains(size))


def curvilinear(size: int) -> Any:
    x, y = shapes.lattice(size, size)
    bend = 0.03 * size * np.sin(np.pi * x / size) * np.sin(2 * np.pi * y / size)
    data = shapes.curvilinear(CELL * (x + bend), CELL * (y - bend), 0)
    shapes.add(data.GetPointData(), "Elevation", mountains(size), active=True)
    return data


def graded(size: int, seed: int = 1) -> Any:
    """As from a coastal model: a flat unstructured grid with an array of heights. Its nodes are
    irregular, ten times as close in the middle as at the rim, and in shuffled order, as are its
    triangles. It has holes."""
    random = np.random.default_rng(seed)
    u, v = ((along + random.uniform(-0.25, 0.25, along.shape)) / (size - 1) * 2 - 1
            for along in shapes.lattice(size, size))
    scale = 0.25 + 0.75 * np.maximum(u * u, v * v)
    x, y = (np.clip((along * scale + 1) / 2, 0, 1) * (size - 1) for along in (u, v))
    column, row = np.minimum(x.astype(int), size - 2), np.minimum(y.astype(int), size - 2)
    heights = mountains(size, seed)
    z = sum(heights[row + j, column + i] * (1 - abs(x - column - i)) * (1 - abs(y - row - j))
            for i in (0, 1) for j in (0, 1))

    ids = np.arange(size * size).reshape(size, size)
    a, b, c, d = ids[:-1, :-1], ids[:-1, 1:], ids[1:, 1:], ids[1:, :-1]
    other = random.random(a.shape + (1,)) < 0.5
    faces = np.where(other, np.stack([a, b, d, b, c, d], -1), np.stack([a, b, c, a, c, d], -1))
    faces = faces[z[:-1, :-1] < np.quantile(z, 0.98)].reshape(-1, 3)
    order = random.permutation(ids.size)
    faces = np.argsort(order)[faces[random.permutation(len(faces))]]

    points, cells, data = vtkPoints(), vtkCellArray(), vtkUnstructuredGrid()
    points.SetData(numpy_to_vtk(CELL * np.stack([x, y, 0 * x], -1).reshape(-1, 3)[order], 1))
    cells.SetData(numpy_to_vtkIdTypeArray(np.arange(0, faces.size + 1, 3), 1),
                  numpy_to_vtkIdTypeArray(faces.ravel(), 1))
    data.SetPoints(points)
    data.SetCells(VTK_TRIANGLE, cells)
    shapes.add(data.GetPointData(), "Elevation", z.ravel()[order].astype(np.float32), active=True)
    return data
