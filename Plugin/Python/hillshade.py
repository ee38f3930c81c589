"""Shaded relief in one call: `show` puts it in a view, and `shade` returns it as an array."""
import contextlib
import difflib
import math
import os
from typing import Any, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from paraview import servermanager, simple, smtrace
from vtkmodules.util.misc import calldata_type
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import VTK_STRING
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkImageData
from vtkmodules.vtkParallelCore import vtkDummyController, vtkMultiProcessController

__all__ = ["shade", "show"]

_PREFIX = "Hillshade"
_SETTERS = ("SetSetting", "AddToSetting", "SetTextSetting")
_Path = str | os.PathLike[str]


def show(path_or_source: _Path | Sequence[_Path] | servermanager.SourceProxy, *,
         view: servermanager.Proxy | None = None, look: str = "Auto",
         **settings: Any) -> servermanager.Proxy:
    """Does what the Shaded Relief button does, and returns the display.

    Takes a file, a list of files or a pipeline source. `view` is by default the active render view,
    or a new one. `look` is one of the dock's, such as "Evening". `settings` are the display's
    properties, with or without the prefix Hillshade; for lidar, also those of Point Cloud
    Lighting.
    """
    prototype = _prototype("representations", "GeometryRepresentation")
    lighting = _prototype("filters", "PointCloudLighting")
    properties = {}
    for name, value in settings.items():
        full = _PREFIX + name if prototype.GetProperty(_PREFIX + name) else name
        if prototype.GetProperty(full):
            properties[full] = value
        elif not lighting.GetProperty(name):
            raise _unknown(name, (key.removeprefix(_PREFIX) for key, _ in _properties(prototype)))

    chooses_style = look == "Auto" and _PREFIX + "Style" in properties
    button = servermanager.misc.ShadedRelief(Look="Keep" if chooses_style else look)
    is_source = isinstance(path_or_source, servermanager.Proxy)
    source = path_or_source if is_source else _open(path_or_source)
    view = view or simple.GetActiveViewOrCreate("RenderView")
    display = simple.Show(source, view)
    if _PREFIX not in display.GetProperty("Representation").Available:
        raise ValueError("Shaded relief needs a grid or a surface, in a render view.")
    display.SetRepresentationType(_PREFIX)
    # Before, since the camera and the legend depend on them; after, since the button sets some too.
    _assign(display, properties)
    button.Display, button.View = display, view
    button.Apply()
    if not display.Visibility:  # lidar is now shown through Point Cloud Lighting
        source = simple.GetActiveSource()
        display = simple.GetDisplayProperties(source, view)
    if source.GetXMLName() == "PointCloudLighting":
        for name, value in settings.items():
            own = name.removeprefix(_PREFIX)
            if lighting.GetProperty(own) and not lighting.GetProperty(own).GetIsInternal():
                _assign(source, {own: value})
        button.Display = display
        button.Apply()  # for the legend of those colours
    elif strays := [name for name in settings if not {name, _PREFIX + name} & set(properties)]:
        raise TypeError(f"{strays[0]} is a setting of point clouds.")
    _assign(display, properties)
    simple._DisableFirstRenderCameraReset()
    simple.Render(view)
    return display


def shade(z: ArrayLike, dx: float = 1, dy: float = 1, *, origin: tuple[float, float] = (0, 0),
          **settings: Any) -> NDArray[np.uint8]:
    """Returns the shaded relief of 2-D heights, as rows, columns and RGBA bytes.

    Row 0 is north. `dx` and `dy` are the steps between columns and between rows, and `origin` is
    the x and y of z[0, 0]. NaN and masked heights are transparent. `settings` are those of the
    Hillshade filter, and its ColorMap.
    """
    shape = np.shape(z)
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"z must have rows and columns, but its shape is {shape}.")
    if not (0 < dx < math.inf and 0 < dy < math.inf):
        raise ValueError(f"dx and dy must be above 0, but they are {dx} and {dy}.")
    order = _MemoryOrder(np.asanyarray(z))
    shader = _manager().NewProxy("misc", "ArrayShader")
    shader.UnRegister(None)
    # An array has no CRS, and a small one would pass for degrees.
    _configure(shader, {"Coordinates": "Cartesian", **settings})
    algorithm = shader.GetClientSideObject()
    algorithm.SetInputDataObject(order.image(dx, dy, origin))
    with _this_rank_alone(), _errors_raised(algorithm):
        algorithm.GetInputAlgorithm().Update()
        shader.UpdateVTKObjects()
        algorithm.Update()
    colors = algorithm.GetOutputDataObject(0).GetPointData().GetArray("hillshade")
    return order.restore(vtk_to_numpy(colors))


class _MemoryOrder:
    """Undoes an array's flips and transposition, so that VTK can use its memory as it lies."""

    def __init__(self, z: NDArray[Any]) -> None:
        if z.dtype.kind not in "biuf":
            raise TypeError(f"z must hold real numbers, not {z.dtype}.")
        self.signs = [-1 if stride < 0 else 1 for stride in z.strides]
        self.shape = z.shape
        z = z[::self.signs[0], ::self.signs[1]]
        self.transposed = z.flags.f_contiguous and not z.flags.c_contiguous
        self.stored = z.T if self.transposed else z

    def image(self, dx: float, dy: float, origin: tuple[float, float]) -> vtkImageData:
        down, right = self.signs
        image = vtkImageData()
        image.SetDimensions(*self.stored.shape[::-1], 1)
        image.SetOrigin(origin[0] + dx * (self.shape[1] - 1) * (right < 0),
                        origin[1] - dy * (self.shape[0] - 1) * (down < 0), 0)
        if self.transposed:
            image.SetDirectionMatrix(0, 1, 0, 1, 0, 0, 0, 0, 1)
            image.SetSpacing(-dy * down, dx * right, 1)
        else:
            image.SetSpacing(dx * right, -dy * down, 1)

        values = np.ma.getdata(self.stored, subok=False)
        kind, size = values.dtype.kind, values.dtype.itemsize
        known = {"b": "u1", "f": "f4" if size <= 4 else "f8"}.get(kind, f"{kind}{size}")
        heights = numpy_to_vtk(np.require(values, known, ["C", "A"]).reshape(-1))
        heights.SetName("Elevation")
        image.GetPointData().SetScalars(heights)
        if (mask := np.ma.getmask(self.stored)) is not np.ma.nomask:
            hidden = numpy_to_vtk(np.ravel(mask * np.uint8(vtkDataSetAttributes.HIDDENPOINT)))
            hidden.SetName(vtkDataSetAttributes.GhostArrayName())
            image.GetPointData().AddArray(hidden)
        return image

    def restore(self, colors: NDArray[np.uint8]) -> NDArray[np.uint8]:
        colors = colors.reshape(*self.stored.shape, 4)
        colors = colors.swapaxes(0, 1) if self.transposed else colors
        return colors[::self.signs[0], ::self.signs[1]]


def _assign(proxy: servermanager.Proxy, properties: dict[str, Any]) -> None:
    """A trace that is running records these, as it does the edits of a panel."""
    edit = servermanager.vtkSMTrace.GetActiveTracer() and smtrace.PropertiesModified(proxy.SMProxy)
    for name, value in properties.items():
        setattr(proxy, name, value)
    if edit:
        edit.finalize()


def _manager() -> Any:
    return servermanager.ActiveConnection.Session.GetSessionProxyManager()


def _prototype(group: str, name: str) -> Any:
    return _manager().GetPrototypeProxy(group, name)


def _properties(proxy: Any) -> Iterator[tuple[str, Any]]:
    iterator = proxy.NewPropertyIterator()
    iterator.UnRegister(None)
    while not iterator.IsAtEnd():
        yield iterator.GetKey(), iterator.GetProperty()
        iterator.Next()


def _unknown(name: str, known: Iterable[str]) -> TypeError:
    hints = [f" Did you mean {near}?" for near in difflib.get_close_matches(name, known, 1)]
    return TypeError(f"There is no setting named {name}." + "".join(hints))


def _open(paths: _Path | Sequence[_Path]) -> servermanager.SourceProxy:
    listed = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    names = [os.fspath(path) for path in listed]
    if not names:
        raise ValueError("The list of files is empty.")
    reader = simple.OpenDataFile(names if len(names) > 1 else names[0])
    simple.RenameSource(os.path.basename(names[0]), reader)
    simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    return reader


def _number(name: str, value: Any, choices: Any) -> str:
    if choices:
        words = {choices.GetEntryText(index): choices.GetEntryValue(index)
                 for index in range(choices.GetNumberOfEntries())}
        if value not in words and value not in words.values():
            raise ValueError(f"{name} must be one of {', '.join(words)}, not {value!r}.")
        value = words.get(value, value)
    try:
        return f"{float(value):.17g}"
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a number, not {value!r}.") from None


def _configure(shader: Any, settings: dict[str, Any]) -> None:
    """Checks the settings against the Hillshade filter's properties, and hands them on."""
    prototype = _prototype("filters", "Hillshade")
    for name, value in settings.items():
        if name == "ColorMap":
            if not isinstance(value, servermanager.Proxy) or value.GetXMLGroup() != "lookup_tables":
                raise TypeError("ColorMap must be a colour map, as from GetColorTransferFunction.")
            shader.GetProperty(name).AddProxy(value.SMProxy)
            continue
        model = prototype.GetProperty(name)
        if not model or model.GetCommand() not in _SETTERS:
            raise _unknown(name, (key for key, other in _properties(prototype)
                                  if other.GetCommand() in (*_SETTERS, "SetColorMap")))
        if model.GetCommand() == "SetTextSetting":
            target, words = "Texts", [name, str(value)]
        else:
            choices = model.FindDomain("vtkSMEnumerationDomain")
            numbers = [_number(name, item, choices) for item in np.ravel(value).tolist()]
            if model.GetCommand() == "AddToSetting":
                target, words = "ListItems", [word for item in numbers for word in (name, item)]
            elif len(numbers) == model.GetNumberOfElements():
                target, words = ("Numbers", "Pairs", "Triples")[len(numbers) - 1], [name, *numbers]
            else:
                raise TypeError(f"{name} takes {model.GetNumberOfElements()} value(s).")
        listed = shader.GetProperty(target)
        for word in words:
            listed.SetElement(listed.GetNumberOfElements(), word)


@contextlib.contextmanager
def _this_rank_alone() -> Iterator[None]:
    """In pvbatch the filter would wait for the other ranks, which do not have the array."""
    ranks, alone = vtkMultiProcessController.GetGlobalController(), vtkDummyController()
    vtkMultiProcessController.SetGlobalController(alone)
    try:
        yield
    finally:
        vtkMultiProcessController.SetGlobalController(ranks)


@contextlib.contextmanager
def _errors_raised(algorithm: Any) -> Iterator[None]:
    messages = []

    @calldata_type(VTK_STRING)
    def note(_caller: Any, _event: str, message: str) -> None:
        messages.append(message)
    for reporter in (algorithm, algorithm.GetExecutive()):
        reporter.AddObserver("ErrorEvent", note)
    yield
    if messages:
        # Without VTK's heading, which ends with the object's address.
        raise ValueError(messages[0].partition("): ")[2].strip())
