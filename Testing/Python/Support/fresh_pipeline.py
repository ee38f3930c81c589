"""Holds what a session shows and computes against a new pipeline with the same settings."""
import os

import numpy as np
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy


def properties_of(proxy):
    found = proxy.NewPropertyIterator()
    found.UnRegister(None)
    while not found.IsAtEnd():
        if not found.GetProperty().GetInformationOnly():
            yield found.GetKey(), found.GetProperty()
        found.Next()


def new_like(proxy):
    made = proxy.GetSessionProxyManager().NewProxy(proxy.GetXMLGroup(), proxy.GetXMLName())
    made.UnRegister(None)
    return made


class Copies(dict):
    """New proxies, by those whose settings they have. None is registered, so none chooses or fits
    anything, and the session takes no notice of them."""

    def __missing__(self, proxy):
        copy = self[proxy] = new_like(proxy)
        for name, original in properties_of(proxy):
            if original.IsA("vtkSMVectorProperty"):
                copy.GetProperty(name).Copy(original)
            elif original.IsA("vtkSMProxyProperty"):
                for linked in map(original.GetProxy, range(original.GetNumberOfProxies())):
                    if linked:
                        copy.GetProperty(name).AddProxy(self[linked])
        copy.UpdateVTKObjects()
        return copy


def picture_of(view):
    """Without legends and axes, which only the client adds."""
    view.GetClientSideObject().GetNonCompositedRenderer().DrawOff()
    view.GetProperty("UseFXAA").SetElement(0, 0)  # ParaView turns it on again with each new view
    view.UpdateVTKObjects()
    image = view.CaptureWindow(1)
    image.UnRegister(None)
    return vtk_to_numpy(image.GetPointData().GetScalars()).astype(int)


def arrays_of(data):
    if not data or not data.GetNumberOfPoints():
        return {}
    if data.IsA("vtkMultiBlockDataSet"):
        return {f"{name} of block {block}": values for block in range(data.GetNumberOfBlocks())
                for name, values in arrays_of(data.GetBlock(block)).items()}
    arrays = {"bounds": np.array(data.GetBounds())}
    for place, held in (("point", data.GetPointData()), ("cell", data.GetCellData())):
        for array in filter(None, map(held.GetArray, range(held.GetNumberOfArrays()))):
            arrays[f"{place} array {array.GetName()}"] = vtk_to_numpy(array).astype(float)
    return arrays


def output_now(source):
    source.UpdatePipeline(simple.GetTimeKeeper().Time)
    return arrays_of(servermanager.Fetch(source))


def fresh_output(source):
    copies = Copies()
    algorithm = copies[source.SMProxy].GetClientSideObject()
    algorithm.UpdateTimeStep(simple.GetTimeKeeper().Time)
    return arrays_of(algorithm.GetOutputDataObject(0))


def is_held_whole(display):
    """A large file that a filter has read is drawn from memory, with other patches."""
    return ("HILLSHADE_STREAM_NODES" in os.environ
            and "overview" not in (display.GetProperty("HillshadeInUse").GetElement(0) or ""))


class FreshView:
    """Draws the terrain and the features of a view anew."""

    def __init__(self, view):
        self.view = new_like(view)
        servermanager.vtkSMParaViewPipelineController().InitializeProxy(self.view)
        for name, original in properties_of(view):
            if original.IsA("vtkSMVectorProperty"):
                self.view.GetProperty(name).Copy(original)
        self.view.UpdateVTKObjects()

    def picture(self, original):
        copies, shown = Copies(), self.view.GetProperty("Representations")
        displays = original.GetProperty("Representations")
        for display in map(displays.GetProxy, range(displays.GetNumberOfProxies())):
            if display.GetProperty("Input") and display.GetProperty("Visibility").GetElement(0):
                own = display.GetProperty("HillshadeColors")
                shown.AddProxy(copies[own.GetParent() if own else display])
                if own and is_held_whole(display):
                    copies[display.GetProperty("Input").GetProxy(0)].GetClientSideObject().Update()
        self.view.GetProperty("ViewTime").Copy(original.GetProperty("ViewTime"))
        self.view.UpdateVTKObjects()
        self.view.GetActiveCamera().DeepCopy(original.GetActiveCamera())
        both = self.view.GetClientSideObject()
        for renderer in (both.GetRenderer(), both.GetNonCompositedRenderer()):
            renderer.SetNearClippingPlaneTolerance(
                original.GetRenderer().GetNearClippingPlaneTolerance())
        picture = picture_of(self.view)
        shown.RemoveAllProxies()
        self.view.UpdateVTKObjects()
        return picture
