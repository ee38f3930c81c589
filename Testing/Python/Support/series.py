"""Datasets that change with time, as files and as a source that notes which times are read."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkIOXML import vtkXMLDataSetWriter

from shapes import add, curvilinear, image, lattice, triangles

X, Y = lattice(60, 40)
RIPPLE = np.sin(np.hypot(X - 30, Y - 20) / 2)
# It starts at rest, and fades.
HEIGHTS = [0, 4, 2, 1, 0.01]

INFORMATION = """
info = self.GetOutputInformation(0)
pipeline = self.GetExecutive()
info.Set(pipeline.TIME_STEPS(), [0, 1, 2, 3, 4], 5)
info.Set(pipeline.TIME_RANGE(), [0, 4], 2)
if {structured}:
    info.Set(pipeline.WHOLE_EXTENT(), 0, 59, 0, 39, 0, 0)
"""
SCRIPT = """
import series
info = self.GetOutputInformation(0)
key = self.GetExecutive().UPDATE_TIME_STEP()
time = int(info.Get(key)) if info.Has(key) else 0
series.reads.append(time)
self.GetOutputDataObject(0).ShallowCopy(series.steps[{key}][time])
"""
reads = []
steps = []


def as_kind(kind, values, name="wave"):
    """`values` at the nodes X, Y of a dataset of that class."""
    if kind == "vtkImageData":
        return image(values, name=name)
    if kind == "vtkMultiBlockDataSet":
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, image(values[:21], name=name))
        blocks.SetBlock(1, image(values[20:], origin=(0, 20), name=name))
        return blocks
    data = (curvilinear if kind == "vtkStructuredGrid" else triangles)(X, Y, 0)
    add(data.GetPointData(), name, values, active=True)
    if kind == "vtkUnstructuredGrid":
        append = vtkAppendFilter()
        append.AddInputData(data)
        append.Update()
        return append.GetOutput()
    return data


def wave(kind, name="wave"):
    return [as_kind(kind, height * RIPPLE, name) for height in HEIGHTS]


def series_of(datasets):
    steps.append(datasets)
    structured = hasattr(datasets[0], "GetExtent")
    return simple.ProgrammableSource(
        OutputDataSetType=datasets[0].GetClassName().replace("MultiBlock", "Multiblock"),
        Script=SCRIPT.format(key=len(steps) - 1),
        ScriptRequestInformation=INFORMATION.format(structured=structured))


def write_series(datasets, folder, extension):
    paths = [str(folder / f"step{time}.{extension}") for time in range(len(datasets))]
    for data, path in zip(datasets, paths):
        writer = vtkXMLDataSetWriter()
        writer.SetInputData(data)
        writer.SetFileName(path)
        writer.Write()
    return paths
