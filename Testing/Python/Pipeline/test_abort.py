"""An abort at any moment leaves an output that is empty or whole, and spoils no later one."""
import itertools
import os

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import support
from point_clouds import cloud, town
from rasters import make, reader
from shapes import hills, image, source_of, triangles
from support import output_of

# Only the calling thread reports progress, and another could do all the work before it does.
os.environ["VTK_SMP_MAX_THREADS"] = "1"
Z = 30 * hills(800, 700, slope=0.7)
SHADOWED = {"CastShadows": 1, "SunElevation": 15, "GenerateShade": 1}


def arrays_of(source):
    points = output_of(source).GetPointData()
    return {points.GetArrayName(index): vtk_to_numpy(points.GetArray(index)).tobytes()
            for index in range(points.GetNumberOfArrays())}


def abort_at(source, step):
    """Updates, aborts at the given report of progress, and tells whether there was one."""
    algorithm, reports = source.GetClientSideObject(), []

    def on_progress(*_):
        reports.append(algorithm.GetProgress())
        if len(reports) == step + 1:
            algorithm.SetAbortExecute(1)
    observer = algorithm.AddObserver("ProgressEvent", on_progress)
    source.UpdatePipeline()
    algorithm.RemoveObserver(observer)
    return len(reports) > step and reports[step] < 1


class Abort(support.Case):
    def expect_all_or_nothing(self, make_source):
        wanted, emptied = arrays_of(make_source()), 0
        for step in itertools.count():
            source = make_source()
            if not abort_at(source, step):
                break
            left = arrays_of(source)
            emptied += not left
            self.assertTrue(left in ({}, wanted), f"an abort at report {step} left {list(left)}")
            # Run again with the same settings, so that whatever was kept is used.
            source.GetClientSideObject().SetAbortExecute(0)
            source.GetClientSideObject().Modified()
            source.MarkDirty(source.SMProxy)
            self.assertTrue(arrays_of(source) == wanted, f"the update after report {step} differs")
            simple.Delete(source)
        self.assertGreater(emptied, 0, "no abort stopped the work")

    def test_hillshade(self):
        grid = source_of(image(Z, (30, 30)))
        self.expect_all_or_nothing(
            lambda: simple.Hillshade(grid, SkyShading=0.5, Style="Grdgradient", **SHADOWED))

    def test_daylight(self):
        grid = source_of(image(Z[:400], (30, 30)))
        self.expect_all_or_nothing(lambda: simple.Hillshade(grid, Style="Daylight"))

    def test_hillshade_on_a_mesh(self):
        y, x = 30 * np.indices((150, 200))
        mesh = source_of(triangles(x, y, Z[:150, :200]))
        self.expect_all_or_nothing(lambda: simple.Hillshade(mesh, SkyShading=0.5, **SHADOWED))

    def test_layer(self):
        cube = source_of(image([Z, -Z], (30, 30)))
        self.expect_all_or_nothing(
            lambda: simple.HillshadeLayer(cube, Layer=1, SkyShading=0.5, **SHADOWED))

    def test_attributes(self):
        grid = source_of(image(Z, (30, 30)))
        self.expect_all_or_nothing(lambda: simple.TerrainAttributes(grid, Directions=4))

    def test_texture_coordinates(self):
        grid = source_of(image(Z, (30, 30)))
        self.expect_all_or_nothing(
            lambda: simple.TerrainTextureCoordinates(grid, Mode="SlopeAspect"))

    def test_point_cloud(self):
        points = source_of(cloud(town(30000)))
        self.expect_all_or_nothing(lambda: simple.PointCloudLighting(points, **SHADOWED))

    def test_reader(self):
        path = make(self.folder / "dem.tif", Z)
        self.expect_all_or_nothing(lambda: reader(path))


support.main()
