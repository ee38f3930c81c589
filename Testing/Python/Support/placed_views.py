"""What the display of placed features must do in one process, on ranks and against a server."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from rasters import reader
from shapes import hills
from vectors import SOUTH, STEP, WEST, Placed, at, bilinear, dem, place, write

RED = [255, 0, 0]
ROUGH = 1000 + 30 * hills(300, 220, slope=0.5).astype(float)


def is_red(picture):
    return (picture == RED).all(-1)


class PlacedCase(ViewCase):
    def terrain(self, z, **lattice):
        self.dem = reader(dem(self.folder / "dem.tif", z, **lattice))
        self.ground = self.show(self.dem, HillshadeVerticalExaggeration=1)
        self.ground.ColorArrayName = ["POINTS", ""]
        self.ground.SetScalarBarVisibility(self.view, False)

    def put(self, features, crs="EPSG:32631", heights="Ground", **style):
        path = self.folder / f"f{len(simple.GetSources())}.gpkg"
        self.placed = place(write(path, features, crs), self.dem, Heights=heights)
        return simple.Show(self.placed, self.view, DiffuseColor=[1, 0, 0], **style)

    def look_north(self, focus, per_pixel, tilt=0):
        """In parallel, from `tilt` degrees above the horizon. Returns where points are seen."""
        up = np.array([0, np.sin(np.radians(tilt)), np.cos(np.radians(tilt))])
        support.configure(
            self.view, CameraParallelProjection=1, CameraParallelScale=self.SIZE[1] / 2 * per_pixel,
            CameraFocalPoint=focus, CameraViewUp=list(up),
            CameraPosition=list(focus + 1e5 * np.array([0, -up[2], up[1]])))
        return lambda points: ((points - focus) @ np.transpose([[1, 0, 0], up]) / per_pixel
                               + np.divide(self.SIZE, 2)).astype(int)


class Everywhere(PlacedCase):
    def test_lines_areas_and_labels_lie_on_the_relief(self):
        self.terrain(ROUGH)
        self.ground.HillshadeGeometry = "Relief"
        self.put(["LINESTRING" + at((2, 5), (297, 215))], LineWidth=3)
        placed = Placed(self.placed)
        np.testing.assert_allclose(placed.points[:, 2], bilinear(ROUGH, placed.points))
        self.assertEqual(len(placed.lines()), 1)
        seen = self.look_north([WEST + 150 * STEP, SOUTH + 110 * STEP, 1000], 30, 65)
        columns, rows = seen(placed.points).T
        before = self.picture()
        self.assertTrue(is_red(before)[rows, columns].all())

        self.put([f"POLYGON({at((20, 60), (70, 60), (70, 200), (20, 200), (20, 60))})"])
        self.put([("POINT" + at((200, 40)), {"name": "Hut"})])
        after = self.picture()
        inside = np.array([[WEST + 45 * STEP, SOUTH + row * STEP, ROUGH[row, 45]]
                           for row in range(70, 190)])
        columns, rows = seen(inside).T
        np.testing.assert_allclose(after[rows, columns],
                                   0.65 * before[rows, columns] + 0.35 * np.array(RED), atol=2)
        column, row = seen(np.array([WEST + 200 * STEP, SOUTH + 40 * STEP, ROUGH[40, 200]]))
        self.assertGreater((after[row - 3:row + 14, column + 5:column + 35] < 60).all(-1).sum(), 15)
