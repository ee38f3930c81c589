"""Arrays that store their components apart, or compute them, are read as they are and left so."""
import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules import vtkCommonCore
from vtkmodules.util.numpy_support import vtk_to_numpy

import support
from pictures import ViewCase
from shapes import (add, colors_of, curvilinear, hills, image, lattice, rectilinear, source_of,
                    triangles)

gdal.UseExceptions()
Z = hills(40, 30).astype(float)
X, Y = lattice(40, 30)
RGB = np.random.default_rng(1).integers(0, 256, (30, 40, 3)).astype("uint8")


def dressed(data):
    arrays = data.GetPointData()
    add(arrays, "z", Z, active=True)
    add(arrays, "rgb", RGB, 3)
    add(arrays, "wind", np.stack([Z, X, Y], -1), 3)
    add(arrays, "Normals", np.stack([Z, 0 * Z, 1 + 0 * Z], -1), 3)
    return data


class Layouts(ViewCase):
    def setUp(self):
        super().setUp()
        self.split = []

    def by_component(self, array):
        values = vtk_to_numpy(array).reshape(array.GetNumberOfTuples(), -1)
        columns = [column.copy() for column in values.T]
        split = vtkCommonCore.vtkSOADataArrayTemplate[values.dtype.name]()
        split.SetName(array.GetName())
        split.SetNumberOfComponents(len(columns))
        for component, column in enumerate(columns):
            split.SetArray(component, column, len(column), True, True)
        self.split.append((split, columns))
        return split

    def both(self, make):
        """Sources of the same data: with ordinary arrays, and with one array per component."""
        data = make()
        arrays = data.GetPointData()
        for index in range(arrays.GetNumberOfArrays()):
            arrays.AddArray(self.by_component(arrays.GetArray(index)))
        if data.IsA("vtkPointSet"):
            data.GetPoints().SetData(self.by_component(data.GetPoints().GetData()))
        if data.IsA("vtkRectilinearGrid"):
            data.SetXCoordinates(self.by_component(data.GetXCoordinates()))
        return source_of(make()), source_of(data)

    def tearDown(self):
        # A converted array no longer sees its owner's memory.
        for array, columns in self.split:
            columns[-1][0] = 77 if columns[-1][0] != 77 else 78
            self.assertEqual(array.GetComponent(0, len(columns) - 1), columns[-1][0])
        super().tearDown()

    def test_filters_and_the_display(self):
        self.look_down(0, 0, 0.125)
        for make in (lambda: dressed(image(Z)), lambda: dressed(rectilinear(Z, X[0], Y[:, 0])),
                     lambda: dressed(triangles(X, Y, Z)), lambda: dressed(curvilinear(X, Y, Z))):
            sources = self.both(make)
            for apply in (simple.Hillshade, simple.PointCloudLighting):
                for name in ("rgb", "wind"):
                    np.testing.assert_array_equal(*(
                        colors_of(apply(source, ColorArray=["POINTS", name]))
                        for source in sources))
            pictures = []
            for source in sources:
                display = self.show(source)
                simple.ColorBy(display, ("POINTS", "rgb"))
                pictures.append(self.picture())
                display.Visibility = 0
            np.testing.assert_array_equal(*pictures)

    def test_a_drape_and_the_writer(self):
        photo = self.both(lambda: dressed(image(Z)))[1]
        draped = simple.Hillshade(source_of(image(Z)), Drape=photo, DrapeArray="rgb", Style="Off")
        np.testing.assert_array_equal(colors_of(draped)[:, :3], RGB.reshape(-1, 3))
        simple.SaveData(str(self.folder / "out.tif"), photo, Array="rgb")
        written = gdal.Open(str(self.folder / "out.tif")).ReadAsArray()
        np.testing.assert_array_equal(np.moveaxis(written[:3], 0, -1)[::-1], RGB)

    def test_an_implicit_array(self):
        try:
            from vtkmodules.vtkFiltersReduction import vtkToAffineArrayStrategy
        except ImportError:
            self.skipTest("this ParaView has none")
        plain, computed = (image(5 + np.arange(Z.size).reshape(Z.shape) / 64) for _ in range(2))
        ramp = vtkToAffineArrayStrategy().Reduce(plain.GetPointData().GetScalars())
        ramp.SetName("z")
        self.assertFalse(ramp.HasStandardMemoryLayout())
        computed.GetPointData().SetScalars(ramp)
        np.testing.assert_array_equal(colors_of(simple.Hillshade(source_of(computed))),
                                      colors_of(simple.Hillshade(source_of(plain))))


support.main()
