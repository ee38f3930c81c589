"""Small inputs with known answers: the faults that users of other hillshading tools have met."""
import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkMultiBlockDataSet

import support
from shapes import (add, add_text, colors_of, hills, image, lambert, lattice, rectilinear, shade_of,
                    source_of)
from support import output_of, point_array

X, Y = lattice()
FLAT = 0 * X


def blocks(*datasets):
    tree = vtkMultiBlockDataSet()
    for index, dataset in enumerate(datasets):
        tree.SetBlock(index, dataset)
    return tree


class Cases(support.Case):
    def expect(self, data, wanted, **properties):
        np.testing.assert_allclose(shade_of(data, **properties), wanted, atol=1e-3)

    def test_baseline_holds_at_borders_and_corners(self):
        for gradient in ("Central", "Horn"):
            for z, wanted in ((FLAT, 0.7071), (X, 0.8536), (-X, 0.1464)):
                self.expect(image(z), wanted, Gradient=gradient)

    def test_grdimage(self):
        for z, wanted in ((FLAT, 0), (X, 0.1814), (-X, -0.5364)):
            self.expect(image(z), wanted, Style="Grdimage", VerticalExaggeration=7)
        self.expect(image(-X), -0.5023, Style="Grdimage", SunElevation=30)

    def test_sun_angles(self):
        self.expect(image(FLAT), 0.5, SunElevation=30)
        self.expect(image(FLAT), 1, SunElevation=90)
        self.expect(image(-Y), 1, SunAzimuth=0)
        self.expect(image(-Y), 0.5, SunAzimuth=90)

    def test_cell_sizes(self):
        self.expect(image(-X, (10, 10)), 0.6538)
        self.expect(image(X + Y, (1, 2)), 0.6381)
        uneven = np.array([0, 1, 5, 5.5, 20])
        self.expect(rectilinear(-uneven + FLAT, uneven, range(5)), 0.1464)

    def test_degrees_are_not_metres(self):
        self.expect(image(-111.3 * X, (0.001, 0.001)), 0.146)

    def test_each_latitude_has_its_own_scale(self):
        x, _ = lattice(5, 61)
        shade = shade_of(image(-55.7 * x, (0.001, 1))).reshape(x.shape)
        np.testing.assert_allclose(shade[[0, 60], 2], [0.409, 0.147], atol=1e-3)

    def test_an_explicit_setting_wins(self):
        self.expect(image(-111.3 * X, (0.001, 0.001)), 0, Coordinates="Cartesian")
        self.expect(image(-1e-6 * X), 0.7071, Coordinates="Geographic")

    def test_units_and_depths(self):
        self.expect(image(-X), 0.5306, HeightUnit="Feet")
        self.expect(add_text(image(-X), "z_units", "ft"), 0.5306)
        self.expect(image(-X / 1000), 0.1464, HeightUnit="Kilometers")
        self.expect(image(X), 0.1464, PositiveDown=1)

    def test_web_mercator(self):
        data = image(-X / 2, origin=(0, 8399737.89))
        add_text(data, "MAP_PROJECTION", "+proj=merc +a=6378137 +b=6378137 +lat_ts=0 +units=m")
        self.expect(data, 0.1464)

    def test_row_order_and_rotation(self):
        self.expect(image(Y), 0.1464)
        self.expect(image(Y[::-1], (1, -1)), 0.1464)
        self.expect(rectilinear(Y[::-1], range(5), range(4, -1, -1)), 0.1464)
        turned = image(X)
        turned.SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1)
        self.expect(turned, 0.1464)

    def test_kernels(self):
        z = np.zeros((3, 3))
        z[2, 2] = 8
        self.assertAlmostEqual(shade_of(image(z), Gradient="Horn")[4], 0.4082, 3)
        self.assertAlmostEqual(shade_of(image(z))[4], 0.7071, 3)

    def test_every_type(self):
        for kind in "bBhHiIqQfd":
            self.expect(image((4 - X).astype(kind)), 0.1464)

    def test_missing_data_is_no_cliff(self):
        center = (X == 2) & (Y == 2)
        hidden = image(np.where(center, 500, 0.0))
        add(hidden.GetPointData(), "vtkGhostType",
            (center * vtkDataSetAttributes.HIDDENPOINT).astype(np.uint8))
        for data, properties in (
                (image(np.where(center, np.nan, 0)), {}),
                (image(np.where(center, np.inf, 0).astype("f")), {}),
                (image(np.where(center, -32768, 0).astype("h")), {"NoDataValue": [7, -32768]}),
                (image(np.where(center, -1e34, 0).astype("f")), {"NoDataValue": [-1e34]}),
                (hidden, {})):
            relief = simple.Hillshade(source_of(data), GenerateShade=1, **properties)
            np.testing.assert_array_equal(colors_of(relief)[:, 3], 255 * ~center.ravel())
            np.testing.assert_allclose(point_array(output_of(relief), "shade"),
                                       np.where(center, np.nan, 0.7071).ravel(), atol=1e-3)

    def test_a_mask_that_hides_nothing(self):
        masked = image(-X)
        add(masked.GetPointData(), "vtkGhostType", FLAT.astype(np.uint8))
        add(masked.GetCellData(), "vtkGhostType", np.zeros(16, np.uint8))
        self.expect(masked, 0.1464)

    def test_large_coordinates(self):
        self.expect(image(-X / 4, (0.25, 0.25), (500000, 5000000)), 0.1464)

    def test_pieces_have_no_seam(self):
        pieces = blocks(image(-X), None, image(-X - 4, origin=(4, 0)))
        output = output_of(simple.Hillshade(source_of(pieces), GenerateShade=1))
        self.assertIsNone(output.GetBlock(1))
        for index in (0, 2):
            np.testing.assert_allclose(point_array(output.GetBlock(index), "shade"), 0.1464,
                                       atol=1e-3)

    def test_statistics_are_not_per_piece(self):
        z = hills(301, 40) * np.where(np.arange(301) < 150, 0.01, 1)
        whole = shade_of(image(z), Contrast="Stretched").reshape(z.shape)
        pieces = blocks(image(z[:, :151]), image(z[:, 150:], origin=(150, 0)))
        output = output_of(
            simple.Hillshade(source_of(pieces), GenerateShade=1, Contrast="Stretched"))
        west = point_array(output.GetBlock(0), "shade").reshape(40, 151)
        np.testing.assert_allclose(west[:, :150], whole[:, :150], atol=1e-6)

    def test_the_date_line(self):
        x, _ = lattice(3, 3)
        shade = shade_of(rectilinear(-111319.5 * x, [179, 180, -179], [-0.001, 0, 0.001]))
        np.testing.assert_allclose(shade, 0.1464, atol=1e-3)

    def test_a_global_grid_wraps_and_each_pole_has_one_shade(self):
        z = 3e5 * hills(36, 19)
        for repeated in (0, 1):
            def shade(shift):
                turned = np.roll(z, shift, 1)
                closed = np.hstack([turned, turned[:, :repeated]])
                return shade_of(image(closed, (10, 10), (0, -90))).reshape(19, -1)
            np.testing.assert_allclose(np.roll(shade(0)[:, :36], 7, 1), shade(7)[:, :36], atol=1e-4)
            self.assertEqual(np.ptp(shade(0)[[0, -1]]), 0)

    def test_the_table_does_not_move_a_coast(self):
        colors = simple.GetColorTransferFunction("z")
        colors.RGBPoints = [-9000, 0, 0, 0.5, 0, 0, 0, 1, 0, 0, 1, 0, 6000, 1, 1, 1]
        relief = simple.Hillshade(source_of(image([[-9000, -0.01, 0.01, 6000]])), Style="Off")
        np.testing.assert_allclose(colors_of(relief)[1:3, :3], [[0, 0, 255], [0, 255, 0]], atol=1)

    def test_auto_contrast_stretches_only_featureless_ground(self):
        z = hills(60, 50)
        np.testing.assert_array_equal(shade_of(image(z), Contrast="Auto"), shade_of(image(z)))
        gentle = simple.Hillshade(source_of(image(z / 1000)), GenerateShade=1)
        shade = point_array(output_of(gentle), "shade")
        factor = float(gentle.InUse.split("x")[-1])
        q, p = np.gradient(z / 1000 * factor)
        np.testing.assert_allclose(shade, lambert(p, q).ravel(), atol=1e-3)
        self.assertGreater(shade.std(), 0.1)


support.main()
