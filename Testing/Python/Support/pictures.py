"""A view for tests that look at rendered pixels."""
import numpy as np
from paraview import simple, smtrace
from PIL import Image

import support

BACKGROUND = [255, 0, 255]


def is_background(picture):
    return (picture == BACKGROUND).all(-1)


class ViewCase(support.Case):
    SIZE = [320, 240]

    def setUp(self):
        super().setUp()
        self.view = self.new_view()

    def tearDown(self):
        support.clear_pipeline()
        for view in simple.GetViews():
            simple.Delete(view)
        del self.view
        super().tearDown()

    def new_view(self):
        view = simple.CreateRenderView(
            ViewSize=self.SIZE, OrientationAxesVisibility=0,
            UseColorPaletteForBackground=0, Background=[1, 0, 1])
        simple.Render(view)  # the first render resets the camera
        return view

    def show(self, source, **properties):
        display = simple.Show(source, self.view, Representation="Hillshade")
        support.configure(display, **properties)
        return display

    def look_down(self, x=0, y=0, per_pixel=1):
        """Puts the middle of the lower left pixel on (x, y)."""
        width, height = self.SIZE
        middle = [x + (width - 1) / 2 * per_pixel, y + (height - 1) / 2 * per_pixel]
        support.configure(
            self.view, CameraParallelProjection=1, CameraParallelScale=height / 2 * per_pixel,
            CameraFocalPoint=middle + [0], CameraPosition=middle + [1e4], CameraViewUp=[0, 1, 0])

    def replay(self, script):
        """Starts anew from a script, and returns what the test's own `look` gives."""
        support.clear_pipeline()
        exec(script, {})
        self.view = simple.GetActiveView()
        self.view.ViewSize = self.SIZE
        return self.look()

    def expect_trace_and_state(self, build):
        """Both give the test's own `look` again, for what `build` makes."""
        smtrace.start_trace()
        build()
        script = smtrace.stop_trace()
        expected = self.look()
        simple.SaveState(str(self.folder / "state.pvsm"))
        np.testing.assert_array_equal(self.replay(script), expected)
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "state.pvsm"))
        self.view = simple.GetRenderViews()[-1]
        self.view.ViewSize = self.SIZE
        np.testing.assert_array_equal(self.look(), expected)

    def picture(self, **options):
        """RGB, indexed [row from the south, column]."""
        self.view.UseFXAA = 0  # ParaView turns this blur on again with each new view
        path = str(self.folder / "picture.png")
        simple.SaveScreenshot(path, self.view, **options)
        with Image.open(path) as saved:
            return np.asarray(saved.convert("RGB")).astype(int)[::-1]
