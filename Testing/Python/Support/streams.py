"""A source that gives any part of a cube that changes with time, and notes what was asked for."""
import numpy as np
from paraview import simple

from shapes import add, hills

CUBE = np.stack([hills(400, 300, seed) * (1 + seed) + 10 * seed for seed in range(12)])

INFORMATION = """
info = self.GetOutputInformation(0)
pipeline = self.GetExecutive()
info.Set(pipeline.WHOLE_EXTENT(), 0, 399, 0, 299, 0, {last})
info.Set(pipeline.TIME_STEPS(), [0, 1, 2], 3)
info.Set(pipeline.TIME_RANGE(), [0, 2], 2)
info.Set(self.CAN_PRODUCE_SUB_EXTENT(), 1)
"""
SCRIPT = """
import streams
info = self.GetOutputInformation(0)
pipeline = self.GetExecutive()
time = int(info.Get(pipeline.UPDATE_TIME_STEP()) if info.Has(pipeline.UPDATE_TIME_STEP()) else 0)
streams.serve(self.GetOutput(), info.Get(pipeline.UPDATE_EXTENT()), time)
"""
requests = []


def serve(output, extent, time):
    requests.append(extent)
    output.SetExtent(extent)
    west, east, south, north, top, bottom = extent
    values = CUBE[top + time:bottom + time + 1, south:north + 1, west:east + 1]
    add(output.GetPointData(), "z", values, active=True)


def streamed(layers=10):
    requests.clear()
    return simple.ProgrammableSource(OutputDataSetType="vtkImageData", Script=SCRIPT,
                                     ScriptRequestInformation=INFORMATION.format(last=layers - 1))
