"""A volume mesh is shaded as its top surface."""
import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import support
from meshes import hexahedra
from pictures import ViewCase
from shapes import add, curvilinear, hills, lambert, lattice, shade_of, source_of
from support import output_of, point_array

X, Y = (40 * axis for axis in lattice(9, 7))
TOP = 40.0 * hills(9, 7)


def points_of(data):
    return vtk_to_numpy(data.GetPoints().GetData())


class Volumes(ViewCase):
    def test_the_filter_gives_the_top_with_its_arrays(self):
        for levels in ([TOP - 90, TOP - 5, TOP], [TOP, TOP - 5, TOP - 90]):  # wound both ways
            volume = hexahedra(X, Y, levels)
            add(volume.GetPointData(), "depth", TOP - np.array(levels))
            add(volume.GetCellData(), "cell", np.arange(96))
            relief = simple.Hillshade(source_of(volume), Contrast="Natural", GenerateShade=1)
            top = output_of(relief)
            self.assertIn("top surface", relief.InUse)
            np.testing.assert_array_equal(points_of(top)[:, 2], TOP.ravel())
            self.assertFalse(point_array(top, "depth").any())
            self.assertEqual(sorted(vtk_to_numpy(top.GetCellData().GetArray("cell")) % 48),
                             list(range(48)))
            np.testing.assert_allclose(point_array(top, "shade"), shade_of(curvilinear(X, Y, TOP)),
                                       atol=1e-5)

    def test_a_block_under_another_is_buried(self):
        layers = simple.GroupDatasets(Input=[source_of(hexahedra(X, Y, [TOP - 90, TOP - 5])),
                                             source_of(hexahedra(X, Y, [TOP - 5, TOP]))])
        blocks = output_of(simple.TerrainAttributes(layers))
        self.assertEqual([blocks.GetBlock(k).GetNumberOfCells() for k in (0, 1)], [0, 48])

    def test_the_top_of_a_shell_is_its_outside(self):
        lon, lat = np.radians(np.meshgrid(np.arange(-150, 151, 10), np.arange(-60, 61, 10)))
        shell = hexahedra(lon, lat, [0 * lon, 0 * lon])
        up = np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], -1)
        points_of(shell)[:] = np.stack([0.9 * up, up]).reshape(-1, 3)
        add(shell.GetPointData(), "z", np.stack([lat, lat]))
        top = points_of(output_of(simple.Hillshade(source_of(shell))))
        np.testing.assert_allclose(np.linalg.norm(top, axis=1), np.ones(lon.size))

    def test_the_display(self):
        wedge = hexahedra(X, Y, [0 * X - 50, 0.5 * X])
        add(wedge.GetPointData(), "heat", np.stack([Y, Y]))
        cells = source_of(wedge)
        for volume in (cells, simple.Tetrahedralize(cells)):
            display = self.show(volume, HillshadeContrast="Natural")
            simple.ColorBy(display, None)
            self.look_down(0.5, 0.5)
            np.testing.assert_allclose(self.picture(), 255 * (0.25 + 0.75 * lambert(0.5, 0)),
                                       atol=2)
            self.assertIn("top surface", display.HillshadeInUse)
            display.Visibility = 0
        display.Visibility = 1
        simple.SetActiveSource(volume)
        simple.SelectSurfacePoints(Rectangle=[0, 0, 319, 239], View=self.view)
        picked = points_of(output_of(simple.ExtractSelection(volume)))
        np.testing.assert_array_equal(picked[:, 2], 0.5 * picked[:, 0])


support.main()
