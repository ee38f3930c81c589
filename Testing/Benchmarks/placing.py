"""Place On Terrain with a million vertices, beside a plain bake of the same grid."""
from typing import Any, Iterator

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData

import shapes
from measure import Row, median, mountains, source_of
from support import clear_pipeline
from vectors import SOUTH, WEST, transformed

UTM = "+proj=utm +zone=31 +datum=WGS84"
DEGREES = "+proj=longlat +datum=WGS84"


def rivers(size: int, count: int, crs: str) -> Any:
    """`count` winding lines of `count` vertices, most of a cell apart."""
    random = np.random.default_rng(3)
    heading = (np.cumsum(random.normal(0, 0.2, (count, count)), 1)
               + random.uniform(0, 2 * np.pi, (count, 1)))
    nodes = (np.cumsum(0.9 * np.stack([np.cos(heading), np.sin(heading)], -1), 1)
             + random.uniform(0.2 * size, 0.8 * size, (count, 1, 2)))
    places = transformed(30 * nodes.reshape(-1, 2) + [WEST, SOUTH], UTM, crs)
    lines, points, cells = vtkPolyData(), vtkPoints(), vtkCellArray()
    points.SetData(numpy_to_vtk(np.c_[places, np.zeros(len(places))], deep=True))
    cells.SetData(numpy_to_vtkIdTypeArray(count * np.arange(count + 1), deep=True),
                  numpy_to_vtkIdTypeArray(np.arange(count * count), deep=True))
    lines.SetPoints(points)
    lines.SetLines(cells)
    return shapes.source_of(shapes.add_text(lines, "MAP_PROJECTION", crs))


def again(source: Any, name: str) -> float:
    def once(run: int) -> None:
        setattr(source, name, 1 + run)
        source.UpdatePipeline()
    return median(once, 7)


def run() -> Iterator[Row]:
    size, count = 4096, 1000
    dem = source_of(mountains(size, 7), origin=(WEST, SOUTH, 0), crs=UTM)
    bake = "a 4096² bake", again(simple.Hillshade(dem), "SunAzimuth")
    for words, crs in (("in the terrain's CRS", UTM), ("from degrees to UTM", DEGREES)):
        placed = simple.PlaceOnTerrain(rivers(size, count, crs), Terrain=dem)
        yield Row(f"Placing a million vertices {words}", again(placed, "ZScale"), *bake)
    clear_pipeline()
