"""The display of placed features."""
import numpy as np
from paraview import simple, smstate

import support
from frames import box_of
from placed_views import ROUGH, Everywhere, PlacedCase, is_red
from servers import server
from vectors import SOUTH, STEP, WEST, Placed, at, transformed

MIDDLE = [WEST + 150 * STEP, SOUTH + 110 * STEP, 1000]


def is_ink(picture):
    return (picture[..., 2] > 200) & (picture[..., :2] < 110).all(-1)


class Display(PlacedCase):
    def test_it_follows_the_terrain_with_no_filter_run(self):
        self.terrain(np.full((220, 300), 600.))
        self.put(["POINT" + at((150, 110))])
        self.put(["POINT Z" + at((100, 110, -300))], heights="Own")
        runs = []
        simple.Render(self.view)
        self.placed.GetClientSideObject().AddObserver("StartEvent", lambda *_: runs.append(1))
        self.look_north(MIDDLE[:2] + [0], 30)
        for geometry, factor, lift in (("Relief", 1, 1), ("Relief", 3, 3), ("Flat", 3, 0)):
            support.configure(self.ground, HillshadeGeometry=geometry,
                              HillshadeVerticalExaggeration=factor)
            red = is_red(self.picture())
            for part, z in ((red[:, 140:], 600), (red[:, :140], -300)):
                self.assertAlmostEqual(np.nonzero(part)[0].mean(), 119.5 + z * lift / 30, delta=0.6)

        self.ground.HillshadeGeometry = "Globe"
        place = transformed([MIDDLE], "EPSG:32631", "EPSG:4326").tolist()[0]
        from_axis = 6378137 / np.sqrt(1 - 0.00669437999 * np.sin(np.radians(place[1])) ** 2)
        lon, lat = np.radians(place)
        up = np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
        point = up * (from_axis * np.array([1, 1, 1 - 0.00669437999]) + 1800)
        support.configure(self.view, CameraFocalPoint=list(point), CameraViewUp=[0, 0, 1],
                          CameraPosition=list(point + 1e5 * (up + [0, 0.5, 0])))
        self.assertTrue(is_red(self.picture())[118:122, 158:162].all())
        self.assertEqual(runs, [])

    def test_lines_stay_whole_at_every_zoom(self):
        self.terrain(ROUGH)
        self.ground.HillshadeGeometry = "Relief"
        self.put(["LINESTRING" + at((2, 5), (150, 110), (297, 40))], LineWidth=3)
        points = Placed(self.placed).points
        for per_pixel in (150, 4, 0.4):
            seen = self.look_north(MIDDLE[:2] + [ROUGH[110, 150]], per_pixel, 65)
            pixels = seen(np.vstack([points, (points[1:] + points[:-1]) / 2]))
            columns, rows = pixels[((pixels > 0) & (pixels < self.SIZE)).all(1)].T
            self.assertTrue(is_red(self.picture())[rows, columns].all())

    def test_a_hill_hides_lines_and_labels(self):
        ridge = 1500 * np.exp(-((np.arange(220.) - 110) / 15) ** 2)
        self.terrain(np.tile(ridge[:, None], 300))
        self.put(["LINESTRING" + at((50, 170), (250, 170)), ])
        self.put([("POINT" + at((150, 175)), {"name": "Behind"})], LabelColor=[0, 0, 1])
        self.look_north(MIDDLE, 30, 15)
        for geometry, shown in (("Flat", True), ("Relief", False)):
            self.ground.HillshadeGeometry = geometry
            picture = self.picture()
            self.assertEqual((is_red(picture).any(), is_ink(picture).any()), (shown, shown))

    def test_labels_are_plain_keep_apart_and_grow_with_a_screenshot(self):
        self.terrain(np.zeros((220, 300)))
        self.look_north(MIDDLE, 30, 90)

        def width_of(text):
            display = self.put([("POINT" + at((50, 50)), {"name": text})], LabelColor=[0, 0, 1])
            left, _, right, _ = box_of(is_ink(self.picture()))
            display.Visibility = 0
            return right - left
        self.assertGreater(width_of(r"H$\alpha$H"), width_of("HalphaH"))

        crowd = [("POINT" + at((150 + k / 9, 110)), {"name": "HHHHHH"}) for k in range(9)]
        self.put(crowd[:1], LabelColor=[0, 0, 1], PointSize=12)
        self.put(["LINESTRING" + at((20, 20), (280, 20))], LineWidth=4)
        one, large = self.picture(), self.picture(ImageResolution=[1280, 960])
        for seen in (is_ink, is_red):
            np.testing.assert_allclose(box_of(seen(large)), 4 * box_of(seen(one)), atol=16)
        self.assertAlmostEqual(is_red(large).sum() / is_red(one).sum(), 16, delta=1)
        self.put(crowd[1:], LabelColor=[0, 0, 1], PointSize=0)
        count = is_ink(self.picture()).sum() / is_ink(one).sum()
        self.assertAlmostEqual(count, round(count), 2, "no label covers part of another")
        self.assertLess(count, 5)

    def look(self):
        self.look_north(MIDDLE, 30, 60)
        return self.picture()

    def test_the_labels_of_contours_give_way(self):
        self.terrain(1000 + 1.5 * np.indices((220, 300))[0])
        self.ground.HillshadeContourLines = 20
        seen = self.look_north([WEST + 150 * STEP, SOUTH + 110 * STEP, 0], STEP, 90)

        def contour_labels():
            self.ground.HillshadeContourLabels = 0
            bare = self.picture()
            self.ground.HillshadeContourLabels = 1
            return bare, (self.picture() != bare).any(-1)

        before, labels = contour_labels()
        row, column = np.argwhere(labels)[0] - seen(np.array([WEST, SOUTH, 0]))[::-1]
        self.put([("POINT" + at((column - 10, row + 4)), {"name": "Refuge"})])
        after, moved = contour_labels()
        name = (after != before).any(-1)
        self.assertTrue((name & labels).any())
        self.assertFalse((name & moved).any())
        self.assertGreater(moved.sum(), 0.6 * labels.sum())

    def test_colours_by_an_attribute_and_states(self):
        self.terrain(ROUGH)
        self.ground.HillshadeGeometry = "Relief"
        display = self.put([("POINT" + at((50, 50)), {"rank": 1, "tag": "A"}),
                            ("LINESTRING" + at((20, 20), (280, 90)), {"rank": 2, "tag": "B"})],
                           LabelArray="tag", Marker="Triangle")
        simple.ColorBy(display, ("CELLS", "rank"))
        display.LookupTable.RGBPoints = [1, 0, 0, 1, 2, 1, 0, 0]
        before = self.look()
        self.assertGreater(is_red(before).sum(), 400)
        self.assertTrue(10 < (before == [0, 0, 255]).all(-1).sum() < 60)
        state, script = str(self.folder / "state.pvsm"), smstate.get_state()
        simple.SaveState(state)
        np.testing.assert_allclose(self.replay(script), before, atol=1)
        np.testing.assert_allclose(self.replay(
            "from paraview.simple import *\nfor view in GetViews(): Delete(view)\n"
            f"LoadState({state!r})\nSetActiveView(GetViews()[0])"), before, atol=1)


class Remote(Everywhere):
    """It comes last, as it ends the session."""

    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(server())


support.main()
