"""Lidar in a view: the button, the legend of classes, and the manual's page."""
import contextlib
import re

import hillshade
import numpy as np
from paraview import simple

import support
from las_files import HAS_READER, NO_READER, OFFSET, compressed, scattered, write_las
from pictures import ViewCase, is_background
from support import output_of, point_array


class Lit(ViewCase):
    def setUp(self):
        super().setUp()
        xyz = scattered(9000, size=(100, 100, 0.01))
        x, y, _ = (xyz - OFFSET).T
        self.classes = np.select([(abs(x - 50) < 10) & (abs(y - 50) < 10), x > 95], [6, 70], 2)
        xyz[:, 2] = 3 * np.sin(x / 9) + 12 * (self.classes == 6)
        self.path = compressed(write_las(self.folder / "survey.las", xyz, kind=7,
                                         classes=self.classes, rgb=(0, 0, 60000)))

    def test_classes_get_names_and_colours_and_edits_stay(self):
        reader = simple.LidarReader(FileName=self.path, Classes=[2, 6])
        lit = simple.PointCloudLighting(reader, ColorArray="Classification", Ambient=1)
        colors = point_array(output_of(lit), "hillshade")[:, :3]
        self.assertEqual(list(lit.ColorMap.Annotations), ["2", "Ground", "6", "Building"])
        listed = 255 * np.reshape(lit.ColorMap.IndexedColors, (-1, 3))
        np.testing.assert_allclose(colors, listed[self.classes[self.classes < 70] // 6], atol=2)
        lit.ColorMap.Annotations = ["2", "Soil", "6", "Building"]
        reader.Classes = []
        lit.UpdatePipeline()
        self.assertEqual(list(lit.ColorMap.Annotations)[1::2], ["Soil", "Building", "Class 70"])

    def test_the_button_lights_the_cloud_in_any_colours(self):
        display = hillshade.show(self.path, view=self.view, SunAzimuth=100)
        lit = display.Input
        self.assertEqual((lit.GetXMLName(), lit.SunAzimuth), ("PointCloudLighting", 100))
        self.assertFalse(simple.GetDisplayProperties(lit.Input, self.view).Visibility)
        self.assertTrue(display.IsScalarBarVisible(self.view))
        self.assertEqual(hillshade.show(lit.Input, view=self.view), display)
        for array in ("Classification", "Colors"):
            simple.ColorBy(display, ("POINTS", array))
            self.assertEqual((lit.ColorArray[1], display.HillshadeColors), (array, "Baked"))
        picture = self.picture()
        drawn = picture[~is_background(picture)].astype(int)
        blues = drawn[drawn[:, 2] > drawn[:, 0] + 30, 2]
        self.assertGreater(len(blues), 0.8 * len(drawn), "its own colours, and no legend")
        self.assertGreater(np.ptp(blues), 80, "light and shadow")

    def test_the_manual(self):
        page = (support.ROOT / "docs/lidar.md").read_text(encoding="utf-8")
        simple.SetActiveView(self.view)
        code, = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
        with contextlib.chdir(self.folder):
            exec("from paraview.simple import *\n" + code, {})
        self.assertTrue((self.folder / "ground.tif").exists())
        self.assertGreater((~is_background(self.picture())).mean(), 0.2)


if HAS_READER:
    support.main()
else:
    print(NO_READER)
