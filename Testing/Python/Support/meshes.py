"""Graded meshes, volumes and blocks of mixed resolution."""
import numpy as np
from vtkmodules.vtkCommonDataModel import vtkStructuredGrid, vtkUniformGrid
from vtkmodules.vtkFiltersCore import vtkAppendFilter

import shapes

# Steps of 1 within 40 of the origin, and of 100 beyond.
GRADED = np.concatenate([np.arange(-540., -40, 100), np.arange(-40, 41), np.arange(140, 600, 100)])


def building(x, y):
    return np.where((np.abs(x) <= 5) & (np.abs(y) <= 5), 10.0, 0)


def joined(*datasets):
    append = vtkAppendFilter()
    for data in datasets:
        append.AddInputData(data)
    append.Update()
    return append.GetOutput()


def hexahedra(x, y, levels):
    """Columns of cells between the surfaces `levels`."""
    grid = vtkStructuredGrid()
    grid.SetDimensions(x.shape[1], x.shape[0], len(levels))
    grid.SetPoints(shapes.curvilinear(x, y, np.array(levels)).GetPoints())
    return joined(grid)


def cell_block(west, south, columns, rows, step, height):
    """Cells whose array `z` is the function `height` at their centres."""
    grid = vtkUniformGrid()
    grid.SetOrigin(west, south, 0)
    grid.SetSpacing(step, step, step)
    grid.SetDimensions(columns + 1, rows + 1, 1)
    y, x = (np.indices((rows, columns)) + 0.5) * step
    shapes.add(grid.GetCellData(), "z", height(x + west, y + south), active=True)
    return grid
