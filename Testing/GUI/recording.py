"""Records a scenario as Python traces with screenshots, and replays them to the same pictures."""
import os
import subprocess

import numpy as np
from paraview import servermanager, simple, smtrace
from PIL import Image
from vtkmodules.vtkCommonCore import vtkTimeStamp

import support

REPLAY = """
import os, sys
from paraview import simple


def delete(proxy, unhidden=simple.Delete):
    # As the Delete button does; ParaView leaves the second half out of traces.
    unhidden(proxy)
    for view in simple.GetRenderViews():
        simple.HideUnusedScalarBars(view)


simple.Delete = delete
for number, path in enumerate(sys.argv[1:]):
    if number:
        simple.Disconnect()
        simple.Connect()
    exec(compile(open(path).read(), path, "exec"), {})
os._exit(0)  # ParaView 5.11 crashes on leaving with two views
"""
TRACED_WITH_PICTURES = ("CameraPosition", "CameraFocalPoint", "CameraParallelScale", "ViewSize")


def now():
    stamp = vtkTimeStamp()
    stamp.Modified()
    return stamp.GetMTime()


class Recording:
    """ParaView traces no undo and no change of server. After those, a new trace takes over, which
    starts by loading the state of that moment."""

    def __init__(self, folder):
        self.folder = folder
        # The options of Tools > Start Trace.
        self.properties = servermanager.vtkSMTrace.RECORD_MODIFIED_PROPERTIES
        self.supplemental = False
        self.scripts = []
        self.pictures = []
        self.preamble = None
        self.lines_pictured = 0

    def start(self):
        if self.preamble is not None:
            return
        self.preamble = ""
        if servermanager.ProxyManager().GetProxiesInGroup("lookup_tables"):
            state = str(self.folder / f"start{len(self.scripts)}.pvsm")
            simple.SaveState(state)
            view = simple.GetViews().index(simple.GetActiveView())
            self.preamble = (f"from paraview.simple import *\nLoadState({state!r})\n"
                             f"SetActiveView(GetViews()[{view}])\n")
            for (name, _), source in simple.GetSources().items():
                if source == simple.GetActiveSource():
                    self.preamble += f"SetActiveSource(FindSource({name!r}))\n"
        tracer = smtrace.start_trace()
        tracer.SetPropertiesToTraceOnCreate(self.properties)
        tracer.SetFullyTraceSupplementalProxies(self.supplemental)
        self.mark()

    def stop(self):
        if self.preamble is None:
            return
        # Only as far as the last picture: what follows may build on something that was undone.
        lines = smtrace.get_current_trace_output(raw=True)[:self.lines_pictured]
        smtrace.stop_trace()
        if any("SaveScreenshot" in line for line in lines):
            script = self.folder / f"trace{len(self.scripts)}.py"
            script.write_text(self.preamble + "\n".join(lines).replace("/seen_", "/replayed_"))
            self.scripts.append(script)
        self.preamble = None

    def mark(self):
        self.lines_pictured = len(smtrace.get_current_trace_output(raw=True))

    def take_picture(self):
        """If anything was traced since the last. The trace gets the same call, and the camera."""
        if (self.preamble is not None and simple.GetActiveView() and simple.GetSources()
                and len(smtrace.get_current_trace_output(raw=True)) > self.lines_pictured):
            self.pictures.append(f"{len(self.pictures)}.png")
            simple.SaveScreenshot(str(self.folder / f"seen_{self.pictures[-1]}"))
            self.mark()

    def run(self, function):
        """Runs Python code, and adds to the trace what it sets, which ParaView leaves out."""
        start = now()
        lines = len(smtrace.get_current_trace_output(raw=True))
        function()
        edited = False
        for group in ("sources", "representations", "scalar_bars", "lookup_tables", "views"):
            for proxy in servermanager.ProxyManager().GetProxiesInGroup(group).values():
                edited |= self.trace_edits(proxy, start)
        if not edited and lines == self.lines_pictured:
            self.mark()

    @staticmethod
    def trace_edits(proxy, start):
        found = proxy.SMProxy.NewPropertyIterator()
        found.UnRegister(None)
        edited = []
        found.Begin()
        while not found.IsAtEnd():
            value = found.GetProperty()
            if (value.GetMTime() > start and value.IsA("vtkSMVectorProperty")
                    and not (value.GetInformationOnly() or value.GetIsInternal())
                    and found.GetKey() not in TRACED_WITH_PICTURES):
                edited.append(value)
            found.Next()
        if edited:
            accessor = smtrace.Trace.get_accessor(proxy)
            traced = [helper for helper in accessor.get_properties()
                      if helper.get_object().SMProperty in edited]
            smtrace.Trace.Output.append_separated(accessor.trace_properties(traced, in_ctor=False))
        return bool(edited)

    def replay(self):
        self.stop()
        assert self.pictures, "The scenario traced nothing."
        driver = self.folder / "replay.py"
        driver.write_text(REPLAY)
        done = subprocess.run(
            [os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython"), "--disable-registry",
             driver, *self.scripts], env=support.outside_mpi(), timeout=600)
        faults = [] if done.returncode == 0 else ["the trace failed"]
        for name in [] if faults else self.pictures:
            seen, replayed = (np.asarray(Image.open(self.folder / f"{kind}_{name}"), int)
                              for kind in ("seen", "replayed"))
            wrong = (np.abs(seen - replayed) > 2).any(-1)
            # The letters of the orientation axes settle only after a view's first frames.
            wrong[-len(wrong) // 4:, :wrong.shape[1] // 4] = False
            if wrong.mean() > 1e-4:
                faults.append(f"{wrong.mean():.2%} of picture {name} differs")
        assert not faults, "\n".join([*(script.read_text() for script in self.scripts), *faults])
