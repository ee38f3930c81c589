"""A mesh with more faces than pixels is drawn coarser, but looks and picks as the whole does."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkCollection

import support
from frames import pick, pixel_of
from pictures import ViewCase, is_background
from shapes import add, add_text, hills, lattice, source_of, triangles
from support import configure, output_of

X, Y = lattice(440, 350)
Z = hills(440, 350, shortest=3).astype(float)
HOLE = np.hypot(X - 130, Y - 170) < 25


def shuffled(x, y, z, values=None):
    """Irregular triangles in no order."""
    random = np.random.default_rng(2)
    x, y = (axis + 0.2 * (x[0, 1] - x[0, 0]) * random.uniform(-1, 1, z.shape) for axis in (x, y))
    data = triangles(x, y, z)
    corners = vtk_to_numpy(data.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    data.GetPolys().SetData(3, numpy_to_vtkIdTypeArray(random.permutation(corners).ravel(), 1))
    add(data.GetPointData(), "z", z if values is None else values, active=True)
    return data


def holed():
    return shuffled(X, Y, 0 * Z, np.where(HOLE, np.nan, Z))


def shrunk(picture, factor):
    rows, columns = (side // factor for side in picture.shape[:2])
    return picture.reshape(rows, factor, columns, factor, -1).mean((1, 3))


class Levels(ViewCase):
    SIZE = [240, 180]

    def look_aslant(self):
        configure(self.view, CameraParallelProjection=0, CameraFocalPoint=[210, 150, 0],
                  CameraPosition=[330, -400, 500], CameraViewUp=[0, 0, 1])

    def expect_the_look_of_the_whole(self, most):
        """Beside a picture so large that all faces are drawn, shrunk. One pixel of each of its
        squares is what drawing all faces into the small picture would give."""
        coarse = self.picture()
        self.view.ViewSize = [7 * side for side in self.SIZE]
        large = self.picture()
        self.view.ViewSize = self.SIZE
        empty = shrunk(is_background(large), 7)[..., 0]
        self.assertGreater((empty == 0).sum(), 10000)
        self.assertFalse(is_background(coarse)[empty == 0].any())
        self.assertLessEqual((~is_background(coarse))[empty == 1].sum(), 3)

        def error(picture):
            return np.sqrt(((picture - shrunk(large, 7))[empty == 0] ** 2).mean())
        self.assertLess(error(coarse), most * error(large[3::7, 3::7]))

    def test_flat_and_relief(self):
        display = self.show(source_of(holed()))
        self.look_down(-20, -5, 2)
        self.expect_the_look_of_the_whole(1.2)
        configure(display, HillshadeGeometry="Relief", HillshadeSunAzimuth=100)
        self.look_aslant()
        self.expect_the_look_of_the_whole(1.2)

    def test_a_globe_across_the_date_line(self):
        longitude = (X / 6 + 325) % 360 - 180
        data = shuffled(longitude, Y / 6, 0 * Z, 3000 * Z)
        self.show(source_of(add_text(data, "MAP_PROJECTION", "+proj=longlat")),
                  HillshadeGeometry="Globe")
        configure(self.view, CameraFocalPoint=[-5.8e6, 0, 2.7e6], CameraViewUp=[0, 0, 1],
                  CameraPosition=[-1.8e7, 0, 8e6])
        self.expect_the_look_of_the_whole(1.2)

    def test_a_picture_does_not_depend_on_earlier_ones(self):
        display = self.show(source_of(holed()), HillshadeGeometry="Relief")
        self.look_aslant()
        first = self.picture()
        display.HillshadeSunAzimuth = 40
        self.look_down(100, 100, 0.1)
        self.picture()
        self.look_aslant()
        self.assertGreater(np.abs(self.picture() - first).mean(), 3)
        display.HillshadeSunAzimuth = 315
        np.testing.assert_array_equal(self.picture(), first)

    def test_zooming_in_gives_the_nodes_own_colours(self):
        data = triangles(X, Y, Z)
        relief = simple.Hillshade(source_of(data))
        self.show(relief)
        self.look_down(0, 0, 2)
        self.picture()
        self.look_down(190, 130, 0.25)
        wanted = support.point_array(output_of(relief), "hillshade").reshape(350, 440, 4)
        np.testing.assert_allclose(self.picture()[::4, ::4], wanted[130:175, 190:250, :3], atol=1)

    def test_translucent_ground_is_one_layer(self):
        display = self.show(source_of(holed()))
        self.look_down(-20, -5, 2)
        opaque = self.picture()
        display.Opacity = 0.5
        differs = np.abs(self.picture() - (opaque + [255, 0, 255]) / 2).max(-1) > 4
        self.assertLess(differs.sum(), 10)  # of 30,000

    def test_classes_of_cells_are_not_blended(self):
        data = holed()
        kinds = np.random.default_rng(3).integers(0, 2, data.GetNumberOfCells())
        add(data.GetCellData(), "kind", kinds)
        display = self.show(source_of(data))
        simple.ColorBy(display, ("CELLS", "kind"))
        configure(display.LookupTable, InterpretValuesAsCategories=1,
                  Annotations=["0", "a", "1", "b"], IndexedColors=[1, 0, 0, 0, 1, 0])
        self.look_down(10, 10, 1.5)
        picture = self.picture()
        red, green = picture[~is_background(picture)].T[:2]
        self.assertEqual(np.minimum(red, green).max(), 0)
        self.assertAlmostEqual((red > 0).mean(), 0.5, delta=0.03)

    def selected(self, source, pixel, select):
        selections = vtkCollection()
        select([int(at) for at in pixel] * 2, vtkCollection(), selections, False)
        selection = simple.servermanager._getPyProxy(selections.GetItemAsObject(0))
        return output_of(
            simple.servermanager.filters.ExtractSelection(Input=source, Selection=selection))

    def test_picks_are_of_the_input(self):
        source = source_of(shuffled(X, Y, Z))
        self.show(source, HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        self.look_aslant()
        simple.Render(self.view)
        for pixel in np.array([[120, 90], [70, 70], [171, 104]]):
            cell = self.selected(source, pixel, self.view.SelectSurfaceCells)
            corners = [pixel_of(self.view, *cell.GetPoint(k)) for k in range(3)]
            shares = np.linalg.solve(np.vstack([np.transpose(corners), [1, 1, 1]]),
                                     [*(pixel + 0.5), 1])
            self.assertGreater(shares.min(), -0.05)
            point = self.selected(source, pixel, self.view.SelectSurfacePoints).GetPoint(0)
            np.testing.assert_allclose(pixel_of(self.view, *point), pixel + 0.5, atol=1.1)
            np.testing.assert_allclose(pixel_of(self.view, *pick(self.view, pixel)), pixel, atol=1)


support.main()
