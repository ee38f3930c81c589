"""Shades a DEM and saves the picture: pvpython demo.py OUT.png [DEM]"""
import pathlib
import sys
from typing import Any

import numpy as np
from matplotlib import cbook
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData

SHORTEST, LONGEST = 800, 2400  # pixels along the longer side of the map
LEGEND_WIDTH = 150


def jacksboro() -> Any:
    """The Jacksboro fault, Tennessee, from matplotlib's sample data (USGS; metres)."""
    with np.load(cbook.get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)) as dem:
        heights = dem["elevation"][::-1]  # stored north first
        step = float(dem["dx"]), float(dem["dy"])
        west, south = float(dem["xmin"]), min(float(dem["ymin"]), float(dem["ymax"]))
    grid = vtkImageData()
    grid.SetDimensions(heights.shape[1], heights.shape[0], 1)
    grid.SetSpacing(*step, 1)
    grid.SetOrigin(west + step[0] / 2, south + step[1] / 2, 0)
    array = numpy_to_vtk(heights.ravel(), deep=True)
    array.SetName("Elevation")
    grid.GetPointData().SetScalars(array)
    source = simple.PVTrivialProducer(WholeExtent=grid.GetExtent())
    source.GetClientSideObject().SetOutput(grid)
    return source


def open_dem(path: str) -> Any:
    is_mesh = pathlib.Path(path).suffix.lower() in (".ply", ".stl", ".obj", ".vtk", ".vtp", ".vtu")
    reader = simple.OpenDataFile(path) if is_mesh else simple.TerrainReader(FileName=path)
    reader.UpdatePipeline()
    if reader.GetDataInformation().GetNumberOfPoints() == 0:
        sys.exit(f"No elevation data could be read from {path}")
    return reader


def frame_map(view: Any, source: Any) -> None:
    """Sizes the view to the map, with a margin and room for the legend."""
    west, east, south, north = source.GetDataInformation().GetBounds()[:4]
    view.CameraParallelProjection = 1
    simple.Render(view)
    aspect = view.GetActiveCamera().GetModelTransformMatrix().GetElement(0, 0)
    nodes = max(source.GetDataInformation().GetExtent()[1:4:2])
    pixels = min(max(nodes, SHORTEST), LONGEST) if nodes > 0 else 2 * SHORTEST
    per_pixel = max(aspect * (east - west), north - south) / pixels
    width = round(aspect * (east - west) / per_pixel) + 40 + LEGEND_WIDTH
    height = max(round((north - south) / per_pixel) + 40, 400)
    view.ViewSize = [width, height]
    middle = [(west + east + LEGEND_WIDTH * per_pixel / aspect) / 2, (south + north) / 2]
    view.CameraFocalPoint = middle + [view.CameraFocalPoint[2]]
    view.CameraPosition = middle + [view.CameraPosition[2]]
    view.CameraParallelScale = height * per_pixel / 2


def add_legend(view: Any, display: Any, source: Any) -> None:
    name = display.ColorArrayName[1] or "Elevation"
    colors = source.PointData[name] if name in source.PointData.keys() else None
    if not display.LookupTable or (colors and colors.GetNumberOfComponents() > 1):
        return
    legend = simple.GetScalarBar(display.LookupTable, view)
    legend.Title, legend.ComponentTitle = name, ""
    legend.TitleColor = legend.LabelColor = legend.ScalarBarOutlineColor = [0.15, 0.15, 0.15]
    legend.DrawScalarBarOutline = 1
    legend.WindowLocation = "Any Location"
    legend.Position = [1 - LEGEND_WIDTH / view.ViewSize[0], 0.25]
    legend.ScalarBarLength = 0.5
    # ParaView 6.1 went from printf's notation to std::format's.
    legend.RangeLabelFormat = "{:.4g}" if legend.RangeLabelFormat.startswith("{") else "%.4g"
    legend.Visibility = 1


def main(picture: str, dem: str = "") -> None:
    source = open_dem(dem) if dem else jacksboro()
    view = simple.CreateRenderView(OrientationAxesVisibility=0, UseColorPaletteForBackground=0,
                                   Background=[1, 1, 1], UseFXAA=0)
    display = simple.Show(source, view)
    if display.Representation != "Hillshade":
        simple.ColorBy(display, None)
        display.SetRepresentationType("Hillshade")
    display.HillshadeCorrectAspect = 1
    simple.servermanager.misc.ShadedRelief(Display=display).ApplyLook()
    frame_map(view, source)
    add_legend(view, display, source)
    if not simple.SaveScreenshot(picture, view):
        sys.exit(f"Could not write {picture}")
    print(pathlib.Path(picture).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
