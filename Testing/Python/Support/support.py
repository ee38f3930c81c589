"""What the pvpython tests share."""
import contextlib
import importlib.util
import os
import pathlib
import sys
import tempfile
import unittest

from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

ROOT = pathlib.Path(__file__).resolve().parents[3]
SAMPLES = pathlib.Path(os.environ.get("HILLSHADE_SAMPLES", "/nonexistent"))
HAS_MPI = importlib.util.find_spec("vtkmodules.vtkParallelMPI") is not None


class Case(unittest.TestCase):
    """Gives each test an empty pipeline and a scratch folder, and fails it on any VTK message."""
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        self.messages = vtkStringOutputWindow()
        self.addCleanup(vtkOutputWindow.SetInstance, vtkOutputWindow.GetInstance())
        vtkOutputWindow.SetInstance(self.messages)

    def tearDown(self):
        clear_pipeline()
        self.assertEqual(self.messages.GetOutput(), "")

    @contextlib.contextmanager
    def assertReports(self, *words):
        """Expects VTK messages that hold all the words."""
        captured = vtkStringOutputWindow()
        vtkOutputWindow.SetInstance(captured)
        vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
        try:
            yield
        finally:
            vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_WARNING)
            vtkOutputWindow.SetInstance(self.messages)
        for word in words:
            self.assertIn(word, captured.GetOutput())


def clear_pipeline():
    """Deletes the sources and colour maps; views stay, because they are slow to make."""
    manager = simple.servermanager.ProxyManager()
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)
    for group in ("scalar_bars", "lookup_tables", "piecewise_functions"):
        for proxy in list(manager.GetProxiesInGroup(group).values()):
            simple.Delete(proxy)
    # Delete leaves these, and each state that is saved and loaded would double them.
    for proxy in manager.GetProxiesInGroup("transfer_2d_functions").values():
        manager.SMProxyManager.UnRegisterProxy(proxy.SMProxy)


def configure(proxy, **properties):
    """ParaView 6 deprecates SetProperties for a method that 5.11 lacks."""
    for name, value in properties.items():
        setattr(proxy, name, value)


def output_of(source, time=None):
    """The updated output itself, not a copy; for the builtin server."""
    source.UpdatePipeline(time)
    return source.GetClientSideObject().GetOutputDataObject(0)


def point_array(data, name):
    return vtk_to_numpy(data.GetPointData().GetArray(name))


def outside_mpi():
    """The environment for a program that must not count as one of this run's ranks."""
    return {key: value for key, value in os.environ.items()
            if key == "OMPI_MCA_btl" or not key.startswith(("OMPI_", "PMIX_", "ORTE_", "PRTE_"))}


def write_vti(data, path):
    writer = vtkXMLImageDataWriter()
    writer.SetFileName(str(path))
    writer.SetInputData(data)
    writer.SetCompressorTypeToNone()
    writer.SetDataModeToBinary()
    writer.Write()
    return str(path)


def main(needs_samples=False):
    if needs_samples and not SAMPLES.is_dir():
        print("SKIPPED: HILLSHADE_SAMPLES does not name the folder of samples")
        return
    # pvpython sends sys.stderr to the VTK output window, which the tests replace.
    runner = unittest.TextTestRunner(stream=sys.__stderr__, verbosity=2)
    result = unittest.main(testRunner=runner, exit=False).result
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)
