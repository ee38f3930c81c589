"""The geometry Globe: places against PROJ, and no holes where a map's edges meet."""
import os

import numpy as np
from osgeo import osr
from paraview import simple

import support
from frames import box_of, middle_of, pick, pixel_of, press_button
from pictures import ViewCase, is_background
from planets import EARTH, MARS, Map, declare
from rasters import make
from shapes import add, curvilinear, image, source_of

os.environ["HILLSHADE_STREAM_NODES"] = "1000000"


def geocentric(longitude, latitude, height=0, body=EARTH):
    ends = [osr.SpatialReference(), osr.SpatialReference()]
    for crs, kind in zip(ends, ("longlat", "geocent")):
        crs.ImportFromProj4(f"+proj={kind} {body}")
    way = osr.CoordinateTransformation(*ends)
    return np.array(way.TransformPoint(float(longitude), float(latitude), float(height)))


def continents(longitudes, latitudes):
    x, y = np.radians(np.meshgrid(longitudes, latitudes))
    return (3000 * np.cos(y) * np.sin(5 * x + 1) * np.cos(7 * y) + 500).astype("f4")


def world(longitudes, latitudes):
    steps = longitudes[1] - longitudes[0], latitudes[1] - latitudes[0]
    data = image(continents(longitudes, latitudes), steps, (longitudes[0], latitudes[0]))
    return declare(data, "EPSG:4326")


class Globe(ViewCase):
    SIZE = [160, 120]

    def globe(self, data, **properties):
        support.clear_pipeline()
        source = source_of(data)
        return self.show(source, **{"HillshadeGeometry": "Globe",
                                    "HillshadeVerticalExaggeration": 20, **properties})

    def look_at(self, point, distance):
        support.configure(
            self.view, CameraFocalPoint=list(point), CameraViewUp=[0.1, 0.2, 1],
            CameraPosition=list(point * (1 + distance / np.linalg.norm(point))))

    def test_a_node_is_where_proj_puts_it(self):
        mark = np.zeros((21, 21, 3), np.uint8)
        mark[10, 10] = 255
        z = np.full((21, 21), 700.0)
        for crs, body, step, meters, as_mesh in (
                (f"+proj=longlat {EARTH}", EARTH, 1e-5, 1, False),
                (f"+proj=longlat {MARS}", MARS, 0.5, 3e4, False),
                ("EPSG:32756", EARTH, 30, 30, False),
                (f"+proj=longlat {MARS}", MARS, 0.5, 3e4, True)):
            ground = Map(crs, (151.2, -33.9), step, body=body)
            data = ground.grid(z)
            if as_mesh:
                data = declare(curvilinear(ground.x, ground.y, 0), crs)
                add(data.GetPointData(), "z", z, active=True)
            add(data.GetPointData(), "mark", mark, 3)
            self.globe(data, HillshadeStyle="Off", ColorArrayName=["POINTS", "mark"],
                       HillshadeHeightUnit="Meters")
            place = geocentric(151.2, -33.9, 20 * 700, body)
            self.look_at(place + [3 * meters, 0, meters], 30 * meters)
            self.view.CameraPosition = list(self.view.CameraPosition + np.array([0, 0, 9 * meters]))
            found = middle_of(self.picture()[..., 1] > 128)
            np.testing.assert_allclose(found, pixel_of(self.view, *place), atol=0.6, err_msg=crs)

    def assert_closed(self, seam):
        for place in ((seam, 20), (40, 90), (200, -90)):
            for distance in (5e5, 9e6):
                self.look_at(geocentric(*place), distance)
                self.assertFalse(is_background(self.picture()).any(), (seam, place, distance))

    def test_it_is_closed_at_the_date_line_and_the_poles(self):
        self.globe(world(np.arange(-180, 181.0), np.arange(-90, 91.0)))
        self.assert_closed(180)
        self.globe(world(np.arange(1, 360.0, 2), np.arange(89, -90.0, -2)))
        self.assert_closed(0)

    def test_a_large_file_is_closed_too(self):
        z = continents(np.arange(-179.9, 180, 0.2), np.arange(89.9, -90, -0.2))
        path = make(self.folder / "world.tif", z, (-180, 0.2, 0, 90, 0, -0.2), "EPSG:4326")
        display = self.show(simple.TerrainReader(FileName=str(path)), HillshadeGeometry="Globe",
                            HillshadeVerticalExaggeration=20)
        self.assert_closed(180)
        self.assertIn("overview", display.HillshadeInUse)

    def test_the_camera_may_come_within_metres_of_a_whole_planet(self):
        self.globe(declare(image(np.zeros((181, 361)), origin=(-180, -90)), "EPSG:4326"))
        self.look_at(geocentric(30, 40), 20)
        self.assertFalse(is_background(self.picture()).any())

    def test_a_pick_names_the_cell_on_the_near_side(self):
        self.globe(world(np.arange(0, 360.0), np.arange(-90, 91.0)),
                   HillshadeVerticalExaggeration=1)
        self.look_at(geocentric(300, 10), 5e6)
        simple.Render()
        found = pick(self.view, pixel_of(self.view, *geocentric(305.5, 13.5)))
        np.testing.assert_allclose(found[:2], [305.5, 13.5])

    def test_the_far_side_does_not_show_through_a_hole(self):
        x, y = np.meshgrid(np.arange(0, 361.0, 3), np.arange(-90, 91.0, 3))
        z = np.where(np.hypot(x - 90, y) < 40, np.nan, continents(x[0], y[:, 0]))
        mesh = curvilinear(x, y, 0)
        add(mesh.GetPointData(), "z", z, active=True)
        for data in (image(z, (3, 3), (0, -90)), mesh):
            self.globe(declare(data, "EPSG:4326"))
            self.look_at(geocentric(90, 0), 2e7)
            seen = ~is_background(self.picture())
            self.assertFalse(seen[45:75, 65:95].any())
            self.assertTrue(seen[60, 27:31].all())

    def test_the_button_frames_a_round_globe(self):
        display = self.globe(world(np.arange(5, 360.0, 10), np.arange(-85, 90.0, 10)),
                             HillshadeVerticalExaggeration=1)
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        seen = ~is_background(self.picture())
        radii = np.hypot(*(np.argwhere(seen) - np.argwhere(seen).mean(0)).T)
        self.assertGreater(radii.max(), 30)
        self.assertAlmostEqual(np.sqrt(seen.sum() / np.pi), radii.max(), delta=0.7)

    def test_the_legend_of_a_narrow_view_is_beside_the_globe(self):
        self.view.ViewSize = [300, 320]
        display = self.globe(world(np.arange(5, 360.0, 10), np.arange(-85, 90.0, 10)))
        press_button(display, self.view)
        both = self.picture()
        display.SetScalarBarVisibility(self.view, False)
        alone = self.picture()
        globe, legend = box_of(~is_background(alone)), box_of((both != alone).any(-1))
        self.assertTrue(0 < globe[0] < globe[2] - 120 < legend[0] - 120, (globe, legend))

    def test_a_map_without_a_place_is_an_error_until_it_is_flat_again(self):
        display = self.globe(image(continents(np.arange(50.0), np.arange(50.0)), (1000, 1000)),
                             HillshadeGeometry="Flat")
        with self.assertReports("Globe needs longitudes and latitudes, or a CRS"):
            display.HillshadeGeometry = "Globe"
            simple.Render()
        display.HillshadeGeometry = "Flat"
        self.look_down(1000, 1000, 100)
        self.assertFalse(is_background(self.picture()).any())


support.main()
