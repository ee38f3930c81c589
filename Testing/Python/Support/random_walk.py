"""Runs scripts of edits, and holds their results against those of a fresh pipeline.

    ./run python Testing/Python/Support/random_walk.py SCRIPT

runs one that the test has printed.
"""
import contextlib
import os
import pathlib
import shutil
import sys
import tempfile

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow

import hillshade
import support
from fresh_pipeline import FreshView, fresh_output, output_now, picture_of
from pictures import BACKGROUND, is_background
from walk_files import write_files
from walk_steps import Steps, sources_in


class Mismatch(AssertionError):
    pass


def with_messages(work):
    """Its result, and the VTK messages that it gave."""
    before, captured = vtkOutputWindow.GetInstance(), vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(captured)
    try:
        return work(), captured.GetOutput()
    finally:
        vtkOutputWindow.SetInstance(before)


def both(walked, fresh):
    (found, errors), (wanted, due) = with_messages(walked), with_messages(fresh)
    if errors and not due:
        raise Mismatch(f"an error that a fresh pipeline lacks: {errors}")
    return found, wanted


def expect_same_pixels(found, wanted, origin):
    if (wrong := (np.abs(found - wanted) > 2).any(-1).sum()) > 2:
        raise Mismatch(f"the picture is not that of {origin}: {wrong} pixels differ")


def take_files_for_large():
    os.environ["HILLSHADE_STREAM_NODES"] = "200"


class Walker:
    """It works in the current folder, which must hold the files."""

    def __init__(self):
        self.view = simple.CreateRenderView(
            ViewSize=[96, 72], OrientationAxesVisibility=0, UseColorPaletteForBackground=0,
            Background=[value / 255 for value in BACKGROUND])
        simple.Render(self.view)
        vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
        self.fresh = FreshView(self.view.SMProxy)
        self.names = {}
        self.sees_ground = False
        self.pictures_of_ground = 0

    def close(self):
        """ParaView 5.11 crashes on leaving with two views."""
        self.names.clear()
        simple.Delete(self.view)
        del self.view, self.fresh

    def display(self, source):
        found, = (display for display in self.view.Representations
                  if getattr(display, "Input", None) == source)
        return found

    def show(self, source):
        simple.Show(source, self.view).SetRepresentationType("Hillshade")

    def aim(self, tilt=40, zoom=1.4):
        support.configure(self.view, CameraFocalPoint=[0, 0, 0], CameraViewUp=[0, 1, 0],
                          CameraPosition=[0.1, -np.tan(np.radians(tilt)), 1], CameraViewAngle=30)
        simple.ResetCamera(self.view)
        self.view.CameraViewAngle = 30 / zoom

    def check_picture(self):
        found, wanted = both(lambda: picture_of(self.view.SMProxy),
                             lambda: self.fresh.picture(self.view.SMProxy))
        self.sees_ground = is_background(wanted).mean() < 0.97
        self.pictures_of_ground += self.sees_ground
        expect_same_pixels(found, wanted, "a fresh pipeline")

    def check_state(self):
        """Goes on from a state file. This tries what the client keeps, such as the view's scale."""
        before, size = picture_of(self.view.SMProxy), list(self.view.ViewSize)
        for name, source in sources_in(self.names).items():
            source.SMProxy.SetAnnotation("name", name)
        simple.SaveState("state.pvsm")
        support.clear_pipeline()
        simple.LoadState("state.pvsm")  # which replaces the view
        self.view, = simple.GetViews()
        self.view.ViewSize = size
        self.names.update({source.SMProxy.GetAnnotation("name") or "unnamed": source
                           for source in simple.GetSources().values()}, view=self.view)
        expect_same_pixels(before, picture_of(self.view.SMProxy), "its state file")

    @staticmethod
    def check_output(source):
        found, wanted = both(lambda: output_now(source), lambda: fresh_output(source))
        if set(found) != set(wanted):
            raise Mismatch(f"the output has other arrays: {list(found)}, not {list(wanted)}")
        for name, values in wanted.items():
            if found[name].shape != values.shape or not np.allclose(
                    found[name], values, 1e-6, 2 if "hillshade" in name else 1e-6, True):
                raise Mismatch(f"the output differs: in the {name}")

    def begin(self):
        self.names.clear()
        with_messages(support.clear_pipeline)
        os.environ.pop("HILLSHADE_STREAM_NODES", None)
        simple.GetTimeKeeper().Time = 0
        self.view.InteractionMode = "3D"
        self.aim()
        self.view.AxesGrid.Visibility = 0
        exec("from paraview.simple import *", self.names)
        self.names.update({name: getattr(self, name) for name in (
            "view", "display", "show", "aim", "check_picture", "check_output", "check_state")},
            hillshade=hillshade, configure=support.configure, copy=shutil.copy,
            take_files_for_large=take_files_for_large)

    def run(self, line):
        exec(line, self.names)
        self.view.AxesGrid.Visibility = 0  # the button turns it on for a section

    def lines(self, seed, count):
        """Each is chosen once the last has run. Some edits reach the pipeline together."""
        steps = Steps(seed, self.names)
        self.sees_ground, blanks = False, 0
        yield from steps.start()
        for _ in range(count):
            edited = False
            for line in steps.any():
                edited = True
                yield line
            if edited and steps.random.random() < 0.7:
                yield from ["check_picture()"] if self.sees_ground else ["aim()", "check_picture()"]
                blanks = 0 if self.sees_ground else blanks + 1
                if self.sees_ground:
                    steps.undo.clear()
                # Many edits make no sense together, and the walk must not stay where nothing shows.
                while blanks > 1 and steps.undo:
                    yield steps.undo.pop()
                if blanks > 4:
                    return
            if edited and steps.random.random() < 0.3:
                yield f"check_output({steps.choice(list(steps.sources()))})"

    def follow(self, lines):
        """The lines that ran, and the mismatch that ended them, if any."""
        self.begin()
        done = []

        def run_all():
            for line in lines:
                done.append(line)
                self.run(line)
        try:
            with_messages(run_all)  # many lines are meant to give errors
        except Mismatch as mismatch:
            return done, str(mismatch)
        return done, None

    def shrunk(self, lines, fault):
        """As few of the lines as still give a fault of that kind."""
        size = len(lines) // 3
        while size:
            for end in range(len(lines) - 1, 0, -size):
                with contextlib.suppress(NameError, AttributeError, RuntimeError, ValueError):
                    done, again = self.follow(lines[:max(0, end - size)] + lines[end:])
                    if again and again.split(":")[0] == fault.split(":")[0]:
                        lines, fault = done, again
            size //= 2
        return lines, fault


if __name__ == "__main__":
    script = pathlib.Path(sys.argv[1]).read_text().splitlines()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(pathlib.Path(folder))
        with contextlib.closing(Walker()) as walker:
            print(walker.follow(script)[1] or "All checks pass.")
