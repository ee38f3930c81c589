"""Clouds that are large enough to be drawn at a level of detail, and to fill their gaps."""
import re

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonCore import vtkCollection
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkRenderingCore import vtkWindowToImageFilter

import support
from frames import pick, pixel_of
from pictures import BACKGROUND, ViewCase, is_background
from planets import declare
from point_clouds import ball, cloud
from shapes import image, source_of
from support import configure, output_of, point_array, vtk_to_numpy

UTM = np.array([321000, 4298000, 0])
RANDOM = np.random.default_rng(0)
# 320 by 240, rising toward the east, with points about 0.6 apart.
SLOPE = RANDOM.random((200_000, 2)) @ [[320, 0, 32], [0, 240, 0]] - [0.5, 0.5, 16]


def numbered(points, first=0, vertices=False):
    """Each point's colour is its number."""
    ids = first + np.arange(len(points))
    return cloud(points, vertices, rgb=(ids[:, None] >> [0, 8, 16]).astype(np.uint8), id=1. * ids)


def numbers_in(picture):
    return np.where(is_background(picture), -1, picture @ [1, 1 << 8, 1 << 16])


class Detail(ViewCase):
    def selected(self, source, pixel, cells=False):
        selections = vtkCollection()
        select = self.view.SelectSurfaceCells if cells else self.view.SelectSurfacePoints
        select(2 * list(pixel), vtkCollection(), selections, False)
        if selections.GetNumberOfItems() == 0:
            return []
        selection = simple.servermanager._getPyProxy(selections.GetItemAsObject(0))
        found = simple.servermanager.filters.ExtractSelection(Input=source, Selection=selection)
        return list(point_array(output_of(simple.MergeBlocks(found)), "id"))

    def test_no_gaps_and_no_blur_at_any_zoom(self):
        display = self.show(source_of(numbered(SLOPE + UTM)))
        for display.HillshadeGeometry in ("Flat", "Relief"):
            for per_pixel in (0.9, 0.2, 0.01):
                self.look_down(UTM[0] + 9, UTM[1] + 9, per_pixel)
                shown = numbers_in(self.picture())
                self.assertLess((shown < 0).mean(), 0.003)
                places = 9 + per_pixel * np.argwhere(shown >= 0)[:, ::-1]
                offsets = np.linalg.norm(SLOPE[shown[shown >= 0], :2] - places, axis=1)
                self.assertLess(offsets.mean(), max(per_pixel, 0.4))
        display.HillshadeFillGaps = 0
        inside = ((SLOPE[:, :2] > 9) & (SLOPE[:, :2] < [12.2, 11.4])).all(1)
        shown = numbers_in(self.picture())
        self.assertEqual(set(shown[shown >= 0]), set(np.flatnonzero(inside)))
        self.assertAlmostEqual((shown >= 0).sum(), 4 * inside.sum(), delta=4)

    def test_a_pick_is_the_point_that_shows(self):
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, numbered(SLOPE[:150_000] + UTM, vertices=True))
        blocks.SetBlock(2, numbered(SLOPE[150_000:] + UTM, 150_000, vertices=True))
        source = source_of(blocks)
        self.show(source, HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        for per_pixel in (3, 0.05):
            self.look_down(*UTM[:2], per_pixel)
            shown = numbers_in(self.picture())
            for wanted in (shown >= 150_000, (shown >= 0) & (shown < 150_000)):
                y, x = map(int, RANDOM.choice(np.argwhere(wanted[:70, :100])))
                for cells in (False, True):
                    self.assertEqual(self.selected(source, (x, y), cells), [shown[y, x]])
            np.testing.assert_array_equal(numbers_in(self.picture()), shown)
        np.testing.assert_allclose(pick(self.view, (x, y)), SLOPE[shown[y, x]] + UTM, atol=1)

    def test_it_cuts_through_a_grid_and_is_translucent_as_one_layer(self):
        display = self.show(source_of(cloud(SLOPE, rgb=np.zeros(SLOPE.shape, np.uint8))),
                            HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        grid = self.show(source_of(image(np.zeros((240, 320)))), HillshadeStyle="Off",
                         ColorArrayName=["POINTS", ""], DiffuseColor=[0, 1, 0])
        self.look_down()
        for display.Opacity, grid.Opacity in ((1, 1), (0.5, 1), (1, 0.5)):
            picture = self.picture()[5:-5]
            west, east = (np.median(half, (0, 1)) for half in (picture[:, 5:155], picture[:, 165:]))
            np.testing.assert_allclose(west, [0, 255 * grid.Opacity, 0], atol=2)
            np.testing.assert_allclose(east, [0, 255 * (1 - display.Opacity), 0], atol=2)

    def test_a_tiled_screenshot_is_the_large_one(self):
        self.show(source_of(numbered(SLOPE[:30000])), HillshadeGeometry="Relief")
        configure(self.view, CameraPosition=[160, -150, 200], CameraFocalPoint=[160, 100, 0],
                  CameraViewUp=[0, 0, 1])
        whole = numbers_in(self.picture())
        self.view.ViewSize = [160, 120]
        simple.Render(self.view)
        window = self.view.GetRenderWindow()
        tiles = vtkWindowToImageFilter()
        tiles.SetInput(window)
        tiles.SetScale(2)
        tiles.ReadFrontBufferOff()
        tiles.Update()
        tiled = vtk_to_numpy(tiles.GetOutput().GetPointData().GetScalars()).reshape(240, 320, 3)
        self.assertGreater((whole >= 0).mean(), 0.5)
        self.assertLess((numbers_in(tiled.astype(int)) != whole).mean(), 0.005)

    def test_classes_are_not_blended_and_missing_values_stay_holes(self):
        classes = np.where(SLOPE[:, 0] > 200, np.nan, RANDOM.choice([0., 9.], len(SLOPE)))
        display = self.show(source_of(cloud(SLOPE, h=classes)))
        display.LookupTable.RGBPoints = [0, 0, 0, 0, 9, 1, 1, 1]
        self.look_down(per_pixel=4)
        picture = self.picture()
        self.assertEqual(np.unique(picture.reshape(-1, 3), axis=0).tolist(),
                         [[0, 0, 0], BACKGROUND, [255, 255, 255]])
        self.assertTrue(is_background(picture[:, 52:]).all())
        self.assertLess(is_background(picture[:60, :50]).mean(), 0.003)

    def test_haze_is_that_of_a_grid(self):
        pictures = []
        grid = image(np.zeros((240, 320)) + np.arange(320) / 10 - 17)
        covered = vtkMultiBlockDataSet()
        covered.SetBlock(0, grid)
        covered.SetBlock(1, cloud(SLOPE, z=SLOPE[:, 2]))
        for data in (grid, covered):
            self.show(source_of(data), HillshadeGeometry="Relief", HillshadeStyle="Daylight",
                      HillshadeHaze=1, HillshadeVerticalExaggeration=1,
                      ColorArrayName=["POINTS", ""], DiffuseColor=[0, 0, 0])
            configure(self.view, CameraPosition=[160, -150, 200], CameraFocalPoint=[160, 100, 0],
                      CameraViewUp=[0, 0, 1])
            pictures.append(self.picture()[30:180, 120:200])
            support.clear_pipeline()
        self.assertGreater(np.ptp(pictures[0]), 40)
        self.assertLess(np.abs(pictures[0] - pictures[1]).mean(), 3)

    def test_the_planet_hides_the_far_side_of_a_globe(self):
        up = ball(40000, hollow=True)
        up = up[(up[:, 0] < 0) | (up[:, 1] > 0)]
        degrees = np.degrees([np.arctan2(up[:, 1], up[:, 0]), np.arcsin(up[:, 2]), 0 * up[:, 0]]).T
        self.show(source_of(declare(numbered(degrees), "EPSG:4326")), HillshadeGeometry="Globe")
        configure(self.view, CameraPosition=[3e7, 0, 0], CameraFocalPoint=[0, 0, 0],
                  CameraViewUp=[0, 0, 1])
        shown = numbers_in(self.picture())
        self.assertTrue((shown[:, :150] < 0).all())
        self.assertLess((shown[70:170, 165:220] < 0).mean(), 0.01)
        for y, x in ((120, 200), (60, 180), (170, 220)):
            np.testing.assert_allclose(pixel_of(self.view, *6.37e6 * up[shown[y, x]]), [x, y],
                                       atol=4)

    def test_an_export_has_every_point(self):
        self.show(source_of(numbered(SLOPE[:20000])), HillshadeGeometry="Relief",
                  HillshadeVerticalExaggeration=2)
        self.look_down(per_pixel=50)
        simple.Render(self.view)
        simple.ExportView(str(self.folder / "scene.vrml"), self.view)
        lists = re.findall(r"(?:point|color) \[(.*?)\]", (self.folder / "scene.vrml").read_text(),
                           re.S)
        points, colors = (np.array(text.replace(",", " ").split(), float).reshape(-1, 3)
                          for text in lists[-2:])
        ids = numbers_in(np.rint(255 * colors).astype(int))
        np.testing.assert_array_equal(np.sort(ids), np.arange(20000))
        np.testing.assert_allclose(points, SLOPE[ids] * [1, 1, 2], atol=1e-2)

    def test_a_cloud_takes_any_light_and_stays_unlit(self):
        for grid in (False, True):
            blocks = vtkMultiBlockDataSet()
            blocks.SetBlock(0, cloud(SLOPE[:3000], z=SLOPE[:3000, 2]))
            blocks.SetBlock(1, image(np.eye(9), origin=(-50, -50)) if grid else None)
            display = self.show(source_of(blocks))
            self.look_down()
            plain = self.picture()
            for name, value in (("CastShadows", 1), ("Generalization", 3), ("Style", "Grdgradient"),
                                ("Style", "Daylight"), ("Style", "VAT")):
                setattr(display, "Hillshade" + name, value)
                np.testing.assert_array_equal(self.picture(), plain)
            support.clear_pipeline()


support.main()
