"""Writes ParaView's playback XML from a scenario, with Python steps between the events.

A scenario runs as ParaView's --script, before playback starts. Its calls only list the events.
The playback is traced, and `finish` checks that the trace replays to the picture before each step.
"""
import atexit
import ctypes
import math
import os
import pathlib
import re
import shutil
import sys
import tempfile
import traceback
from xml.etree import ElementTree

from recording import Recording

WINDOW = "pqClientMainWindow"
SHADE = WINDOW + "/ShadingDock/ShadedRelief"
APPLY = WINDOW + "/propertiesDock/propertiesPanel/Accept"
DELETE = WINDOW + "/propertiesDock/propertiesPanel/Delete"
_PANEL = WINDOW + ("/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport"
                   "/scrollAreaWidgetContents")
FILTER_PANEL = _PANEL + "/PropertiesFrame/ProxyPanel"
DISPLAY_PANEL = _PANEL + "/DisplayFrame/ProxyPanel"
CONTENTS = WINDOW + "/ShadingDock/Frame/Contents"
DOCK = CONTENTS + "/Scroll/qt_scrollarea_viewport/Panel"
LIGHT, SHADING, SHAPE, COLORS = (
    f"{DOCK}/Pages/{name}" for name in ("Light", "Shading", "Shape", "Colors"))
FRAME = WINDOW + ("/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget"
                  "/MultiViewWidget1/Container/Frame.0")
VIEW = FRAME + "/CentralWidgetFrame/Viewport"

FOLDER = pathlib.Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)
_events = ElementTree.Element("pqevents")
_steps = []
RECORDING = Recording(FOLDER)
# A benchmark would time the tracing too.
_TRACED = "HILLSHADE_FIGURES" not in os.environ
_undone = False


def event(widget, command, arguments=""):
    ElementTree.SubElement(_events, "pqevent", object=widget, command=command,
                           arguments=str(arguments))


def expect(widget, name, value):
    """Of a Qt property."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    ElementTree.SubElement(_events, "pqcheck", object=widget, property=name, arguments=text)


def _call(function):
    event(WINDOW + "/pythonShellDock/pythonShell/consoleWidget", "executeCommand",
          f"import playback; playback.run({len(_steps)})")
    _steps.append(function)


def step(function, wait=True, in_mid_drag=False):
    """Runs the function at this point, in the Python shell, which empties the undo stack."""
    global _undone
    undone, _undone = _undone, False

    def recorded():
        if undone:
            RECORDING.stop()
        elif not in_mid_drag:  # a drag is traced when it ends
            RECORDING.take_picture()
        RECORDING.start()
        RECORDING.run(function)

    _call(recorded if _TRACED else function)
    if wait:
        settle()
    return function


def pause_trace():
    """Until the next step."""
    step(lambda: None, wait=False)
    _call(RECORDING.stop)


def change_session(function):
    """A step that resets the session or connects to another server."""
    pause_trace()
    _call(function)
    settle()
    _call(RECORDING.start)
    return function


def run(number):
    try:
        _steps[number]()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
        sys.__stderr__.flush()
        shutil.rmtree(FOLDER)
        os._exit(1)


def finish(replay=True):
    if _TRACED and replay:
        step(lambda: None, wait=False)
        _call(RECORDING.replay)
    _call(lambda: print("Played to the end", file=sys.__stderr__, flush=True))
    ElementTree.indent(_events)
    ElementTree.ElementTree(_events).write(os.environ["HILLSHADE_EVENTS"], "utf-8")


def click(button):
    event(button, "activate")
    settle()


def tick(box, on=True):
    event(box, "set_boolean", str(on).lower())


def choose(row, text):
    event(row + "/ComboBox", "activated", text)
    settle()


def turn_to(page):
    event(DOCK + "/Pages/Tabs", "set_tab_with_text", page.rpartition("/")[2])
    expect(page, "visible", True)


def qt_function(module, symbol):
    """For what playback has no event. Python has no module for Qt here."""
    loaded = pathlib.Path("/proc/self/maps").read_text()
    return ctypes.CDLL(re.search(rf"/\S*libQt\d{module}\.so\S*", loaded)[0])[symbol]


def resize_window(width, height):
    @step
    def resize():
        pair = ctypes.c_int * 2
        widget_at = qt_function("Widgets", "_ZN12QApplication10topLevelAtERK6QPoint")
        widget_at.restype = ctypes.c_void_p
        qt_function("Widgets", "_ZN7QWidget6resizeERK5QSize")(
            ctypes.c_void_p(widget_at(pair(100, 100))), pair(width, height))


def menu(path, action):
    event(WINDOW + "/menubar", "activate", path.split("/")[0])
    event(f"{WINDOW}/menubar/{path}", "activate", action)


def undo(action="actionEditUndo"):
    global _undone
    _undone = True
    menu("menu_Edit", action)
    settle()


def redo():
    undo("actionEditRedo")


def pause(milliseconds):
    event(WINDOW, "pause", milliseconds)


def settle():
    """Lets a chain of timers run, however long each frame takes."""
    for _ in range(3):
        pause(2)


def open_file(path, reader="Terrain Reader"):
    """`reader` is None where ParaView has only one, and does not ask."""
    menu("menu_File", "actionFileOpen")
    event(WINDOW + "/FileOpenDialog", "filesSelected", path)
    if reader:
        event(WINDOW + "/pqSelectReaderDialog/listWidget", "currentChangedbyItemName", reader)
        click(WINDOW + "/pqSelectReaderDialog/okButton")


def press_key(widget, key, modifiers=0):
    for kind in (6, 7):  # QEvent's KeyPress and KeyRelease
        event(widget, "keyEvent", f"{kind}:{key}:{modifiers}::0:1")


def _mouse_events(points):
    """Each with whether the left button is down afterwards."""
    return [("mousePress", 1, points[0]), *(("mouseMove", 1, at) for at in points[1:]),
            ("mouseRelease", 0, points[-1])]


def drag(widget, *pixels):
    for command, down, (x, y) in _mouse_events(pixels):
        event(widget, command, f"1,{down},0,{round(x)},{round(y)}")


def drag_sun(row, *suns):
    """Over the dial, through pairs of azimuth and elevation."""
    reaches = [(math.radians(azimuth), 60 * (1 - elevation / 90)) for azimuth, elevation in suns]
    drag(row + "/Dial", *[(76 + reach * math.sin(turn), 76 - reach * math.cos(turn))
                          for turn, reach in reaches])


def drag_in_view(*fractions):
    for command, down, (x, y) in _mouse_events(fractions):
        event(VIEW, command, f"({x},{y},1,{down},0)")


def hover(x, y):
    event(VIEW, "mouseMove", f"({x},{y},0,0,0)")
    settle()
    pause(300)  # the readout waits for the pointer to rest
    settle()


def expect_readout(text):
    unbroken = re.sub(r"(?<=[^ ,]) (?=[^ ])", "\N{NO-BREAK SPACE}", text)
    expect(CONTENTS + "/Readout", "text", unbroken)


if _TRACED:
    _call(RECORDING.start)
