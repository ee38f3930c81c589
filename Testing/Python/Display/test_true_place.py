"""What the display draws is whole, and lies where its data does."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet

import support
from pictures import ViewCase, is_background
from shapes import (add, add_text, curvilinear, hills, image, lattice, rectilinear, shade_of,
                    source_of, triangles)

Z = hills(40, 30).astype(float) + 5
QUARTERS = [np.s_[south:north, west:east] for south, north in ((0, 16), (16, 30))
            for west, east in ((0, 23), (23, 40))]


def blocks(datasets):
    tree = vtkMultiBlockDataSet()
    for number, data in enumerate(datasets):
        tree.SetBlock(number, data)
    return tree


def cells(z, origin):
    data = vtkImageData()
    data.SetDimensions(z.shape[1] + 1, z.shape[0] + 1, 1)
    data.SetOrigin(origin[0] - 0.5, origin[1] - 0.5, 0)
    add(data.GetCellData(), "z", z, active=True)
    return data


class Case(ViewCase):
    def bounds(self):
        simple.Render(self.view)
        bounds = [0.0] * 6
        self.view.GetRenderer().ComputeVisiblePropBounds(bounds)
        return bounds


class OwnShape(Case):
    def warped(self, crs, unit, step, factor):
        data = add_text(image(100 * Z, (step, step), (10, 0)), "MAP_PROJECTION", crs)
        source = source_of(add_text(data, "z_units", unit))
        return source, simple.WarpByScalar(source, Scalars=["POINTS", "z"], ScaleFactor=factor)

    def test_a_surface_keeps_its_shape_with_z_in_the_unit_of_y(self):
        for crs, unit, step, factor, y_per_z in (
                ("+proj=longlat", "m", 0.001, 3 / 111320, 1),
                ("+proj=utm +zone=31 +units=km", "m", 0.1, 0.001, 1),
                ("+proj=utm +zone=31 +units=m", "ft", 100, 0.3048, 1),
                ("+proj=longlat", "m", 0.001, 1, 1 / 111320),
                ("+proj=utm +zone=31 +units=m", "ft", 100, 1, 0.3048)):
            _, warped = self.warped(crs, unit, step, factor)
            wanted = np.multiply(support.output_of(warped).GetBounds(), [1] * 4 + [y_per_z] * 2)
            for shown in (warped, simple.Hillshade(warped)):
                self.show(shown)
                np.testing.assert_allclose(self.bounds(), wanted, rtol=1e-6,
                                           err_msg=f"{crs} {unit} {factor}")
                simple.Hide(shown, self.view)

    def test_over_degrees_it_is_shaded_in_the_unit_of_its_z(self):
        for factor, exaggeration in ((3 / 111320, 3), (1, 1), (2, 2)):
            source, warped = self.warped("+proj=longlat", "m", 0.001, factor)
            np.testing.assert_allclose(shade_of(warped),
                                       shade_of(source, VerticalExaggeration=exaggeration),
                                       atol=0.005)
            shaded = simple.Hillshade(warped)
            shaded.UpdatePipeline()
            self.assertEqual("z in degrees" in shaded.InUse, factor < 1)

    def test_reset_camera_forgets_the_last_input(self):
        x, y = lattice(40, 30)
        mesh = triangles(x + 1000, y, 0 * x)
        add(mesh.GetPointData(), "z", Z, active=True)
        mesh, grid, empty = (source_of(data) for data in (mesh, image(Z), vtkImageData()))
        faulty = source_of(curvilinear(x, y - 500, 0 * x))
        passing = simple.PassArrays(mesh, PointDataArrays=["z"])
        self.show(passing)
        simple.Show(simple.Line(Point1=[0, 0, 0], Point2=[2, 2, 0]), self.view)
        for source, middle in ((mesh, [519.5, 14.5]), (grid, [19.5, 14.5]), (mesh, [519.5, 14.5]),
                               (empty, [1, 1]), (mesh, [519.5, 14.5]), (faulty, [1, 1]),
                               (grid, [19.5, 14.5])):
            passing.Input = source
            with self.assertReports(*["no heights"] * (source is faulty)):
                simple.Render(self.view)
            simple.ResetCamera(self.view)
            np.testing.assert_allclose(self.view.CameraFocalPoint[:2], middle)


class Gaps(Case):
    SIZE = [160, 120]

    def pictures(self, source, **properties):
        """Flat from above, across all four pieces, and in Relief at a slant."""
        display = self.show(source, HillshadeGeometry="Flat", HillshadeVerticalExaggeration=1,
                            **properties)
        self.look_down(12.01, 8.01, 0.125)
        flat = self.picture()
        display.HillshadeGeometry = "Relief"
        support.configure(self.view, CameraParallelProjection=0, CameraPosition=[18, 2, 28],
                          CameraFocalPoint=[22, 15, 5], CameraViewUp=[0, 0, 1])
        pictures = np.stack([flat, self.picture()])
        simple.Hide(source, self.view)
        return pictures

    def expect_as_uncut(self, make, prepare=source_of, share=0.01, cuts=QUARTERS, **properties):
        cut = self.pictures(prepare(blocks(map(make, cuts))), **properties)
        whole = self.pictures(prepare(make(np.s_[0:30, 0:40])), **properties)
        self.assertFalse(is_background(cut).any())
        self.assertLess((np.abs(cut - whole).max(-1) > 4).mean(), share)

    @staticmethod
    def part(cut):
        return image(Z[cut], origin=(cut[1].start, cut[0].start))

    def test_images(self):
        self.expect_as_uncut(self.part)

    def test_translucent_pieces_of_a_single_row_or_column(self):
        self.expect_as_uncut(self.part, Opacity=0.5, cuts=[
            np.s_[south:north, west:east] for south, north in ((0, 16), (16, 17), (17, 30))
            for west, east in ((0, 23), (23, 24), (24, 40))])

    def test_baked_cells(self):
        self.expect_as_uncut(lambda cut: cells(Z[cut], (cut[1].start, cut[0].start)),
                             lambda data: simple.Hillshade(source_of(data)))

    def test_uneven_and_falling_axes(self):
        x, y = np.arange(40) + 0.3 * np.sin(np.arange(40)), 29. - np.arange(30)
        self.expect_as_uncut(lambda cut: rectilinear(Z[cut], x[cut[1]], y[cut[0]]))

    def test_curvilinear_pieces(self):
        i, j = lattice(40, 30)
        x, y = i + 0.5 * np.sin(j / 3), j + 0.5 * np.cos(i / 4)

        def part(cut):
            data = curvilinear(x[cut], y[cut], 0)
            add(data.GetPointData(), "z", Z[cut], active=True)
            return data

        self.expect_as_uncut(part, HillshadeStyle="Off")

    def test_beside_a_far_island(self):
        pieces = [*map(self.part, QUARTERS), image(Z, origin=(9000, 0))]
        self.assertFalse(is_background(self.pictures(source_of(blocks(pieces)))).any())

    def test_under_a_finer_drape(self):
        drape = source_of(image(hills(157, 117, seed=3, shortest=20), (0.25, 0.25), name="heat"))
        self.expect_as_uncut(self.part, share=0.08, HillshadeDrape=drape)

    def test_a_missing_row_stays_missing(self):
        self.show(source_of(blocks(map(self.part, (np.s_[0:15, 0:40], np.s_[16:30, 0:40])))))
        self.look_down(12.01, 8.01, 0.125)
        np.testing.assert_array_equal(np.flatnonzero(is_background(self.picture()).any(1)),
                                      np.arange(48, 64))


class DateLine(Case):
    def test_a_curvilinear_map_is_whole_and_has_straight_edges(self):
        i, j = lattice(36, 15)
        lon, lat = 323 + 10 * i + j / 2, 10 * j - 70

        def part(cut):
            data = curvilinear(lon[cut] % 360, lat[cut], 0)
            add(data.GetPointData(), "z", np.sin(np.radians(lon[cut])), active=True)
            return add_text(data, "MAP_PROJECTION", "+proj=longlat")

        for cuts in ([np.s_[:]], [np.s_[:7], np.s_[7:]], [np.s_[:, :4], np.s_[:, 4:]]):
            self.expect_a_sine_of_longitude(source_of(blocks(map(part, cuts))))
            support.clear_pipeline()

    def expect_a_sine_of_longitude(self, source):
        display = self.show(source, HillshadeStyle="Off")
        display.LookupTable.ColorSpace = "RGB"
        display.LookupTable.RGBPoints = [-1, 0, 0, 0, 1, 1, 1, 1]
        west, east = self.bounds()[:2]
        self.assertAlmostEqual(east - west, 360)
        self.look_down(west + 0.5625, -135, 1.125)
        wanted = 127.5 + 127.5 * np.sin(np.radians(west + 1.125 * (np.arange(320) + 0.5)))
        np.testing.assert_allclose(self.picture()[60:180, :, 1], np.tile(wanted, (120, 1)), atol=3)

    def test_a_polar_grid_reaches_the_pole(self):
        x, y = np.array(lattice(20, 20)) - 9.4
        data = curvilinear(np.degrees(np.arctan2(y, x)), 90 - 4 * np.hypot(x, y), 0)
        add(data.GetPointData(), "z", x, active=True)
        self.show(source_of(add_text(data, "MAP_PROJECTION", "+proj=longlat")))
        self.look_down(self.bounds()[0] + 0.5625, 89.5 - 239 * 1.125, 1.125)
        self.assertFalse(is_background(self.picture())[-30:].any())

    def test_the_filter_on_a_globe_of_cells(self):
        lon, lat = np.radians(np.meshgrid(np.linspace(0, 360, 37), np.arange(-80, 81, 10)))
        globe = curvilinear(100 * np.cos(lat) * np.sin(lon), 100 * np.sin(lat),
                            100 * np.cos(lat) * np.cos(lon))
        # Only the near side has heights, so that the far one cannot fill a gap.
        add(globe.GetCellData(), "z", np.where(np.cos(lon[1:, 1:]) > 0, 5.0, np.nan), active=True)
        self.assertEqual(self.show(simple.Hillshade(source_of(globe))).HillshadeColors, "Baked")
        self.look_down(-160, -120)
        self.assertFalse(is_background(self.picture())[80:160, 120:200].any())


support.main()
