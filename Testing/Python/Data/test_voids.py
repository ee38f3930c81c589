"""Markers that nothing declares, and wild nodes."""
import numpy as np
from osgeo import gdal_array
from paraview import simple

import support
from pictures import ViewCase, is_background
from rasters import make
from shapes import add, hills, image, lattice, source_of, triangles
from support import output_of, point_array

Z = 1500 + 30 * hills(96, 64)
SHADOWS = {"CastShadows": 1, "SunElevation": 15}


def spoilt(value, where=np.s_[20, 30], z=Z):
    z = z.copy()
    z[where] = value
    return z


def mesh_of(z, on_cells=False):
    x, y = lattice(*z.shape[::-1])
    data = triangles(30 * x, 30 * y, 0)
    if on_cells:
        add(data.GetCellData(), "z", np.repeat(z[:-1, :-1], 2), active=True)
    else:
        add(data.GetPointData(), "z", z, active=True)
    return data


def shaded(data, **properties):
    """The colours, the map's range and InUse."""
    relief = simple.Hillshade(Input=source_of(data), **properties)
    colors = point_array(output_of(relief), "hillshade").copy()
    result = colors, relief.ColorMap.RGBPoints[0::4], str(relief.InUse)
    support.clear_pipeline()
    return result


class Voids(ViewCase):
    def test_a_marker_gives_what_nan_gives_and_is_named(self):
        kinds = {"grid": lambda z: image(z, (30, 30)), "mesh": mesh_of,
                 "cells": lambda z: mesh_of(z, True),
                 "points": lambda z: triangles(*30 * np.array(lattice(96, 64)), z)}
        for kind, make_data in kinds.items():
            for where in (np.s_[20, 30], np.s_[:40, 60:]):
                colors, stops, _ = shaded(make_data(spoilt(np.nan, where)), **SHADOWS)
                for marker, word in ((-9999, "-9999"), (-3.4e38, "-3.4e+38"), (1e20, "1e+20")):
                    with self.subTest(kind=kind, marker=marker, where=where):
                        found = shaded(make_data(spoilt(marker, where)), **SHADOWS)
                        np.testing.assert_array_equal(found[0], colors)
                        self.assertEqual(found[1], stops)
                        self.assertIn(f"{word} taken as missing", found[2])

    def test_other_colours(self):
        def with_field(values):
            data = image(Z, (30, 30))
            add(data.GetPointData(), "heat", values)
            return shaded(data, ColorArray=["POINTS", "heat"])

        def with_drape(values):
            return shaded(image(Z, (30, 30)),
                          Drape=source_of(image(values[::2, ::2], (60, 60), name="heat")))
        heat = 280 + hills(96, 64, 1)
        for colored in (with_field, with_drape):
            colors, stops, _ = colored(spoilt(np.nan, z=heat))
            found = colored(spoilt(1e20, z=heat))
            np.testing.assert_array_equal(found[0], colors)
            self.assertEqual(found[1], stops)
            self.assertIn("1e+20 in the colours taken as missing", found[2])
            np.testing.assert_allclose(colored(spoilt(900, z=heat))[1], stops, atol=0.5)

    def test_attributes(self):
        measures = simple.TerrainAttributes(Input=source_of(image(spoilt(-9999), (30, 30))))
        self.assertLess(np.nanmax(point_array(output_of(measures), "slope")), 60)
        self.assertIn("-9999 taken as missing", str(measures.InUse))

    def test_integers(self):
        colors, _, words = shaded(image(spoilt(-32768).astype(np.int16), (30, 30)))
        self.assertEqual(np.flatnonzero(colors[:, 3] == 0), [20 * 96 + 30])
        self.assertIn("-32768 taken as missing", words)

    def test_the_switch_turns_it_off(self):
        colors, stops, words = shaded(image(spoilt(-9999), (30, 30)), DetectNoData=0)
        self.assertTrue((colors[:, 3] == 255).all())
        self.assertEqual(stops[0], -9999)
        self.assertNotIn("missing", words)

    def test_a_true_depth_in_a_trench_stays(self):
        trench = np.interp(Z, [Z.min(), Z.max()], [-9950, -5000])
        colors, stops, words = shaded(image(spoilt(-9999, z=trench), (900, 900)))
        self.assertTrue((colors[:, 3] == 255).all())
        self.assertEqual(stops[0], -9999)
        self.assertNotIn("missing", words)

    def test_one_wild_node_changes_only_its_surroundings(self):
        for contrast in ("Auto", "Stretched"):
            gentle = 1500 + (Z - 1500) / 50
            clean, stops, _ = shaded(image(gentle, (30, 30)), Contrast=contrast)
            for wild in (-1e12, -7000, 20000):
                with self.subTest(wild=wild, contrast=contrast):
                    found = shaded(image(spoilt(wild, z=gentle), (30, 30)), Contrast=contrast)
                    self.assertEqual(found[1], stops)
                    self.assertLessEqual((abs(found[0] - clean.astype(int)) > 2).any(-1).sum(), 5)

    def test_a_pit_leaves_the_shadows_even_as_data(self):
        def shadows(z):
            relief = simple.Hillshade(Input=source_of(image(z, (30, 30))), GenerateShade=1,
                                      DetectNoData=0, **SHADOWS)
            return point_array(output_of(relief), "shadow").mean()
        self.assertGreater(shadows(Z), 0.1)
        self.assertAlmostEqual(shadows(spoilt(-1e12)), shadows(Z), delta=0.003)

    def test_the_camera_frames_the_terrain(self):
        def covered(data):
            self.show(source_of(data), HillshadeGeometry="Relief")
            self.view.CameraPosition, self.view.CameraViewUp = [0, -1, 1], [0, 0, 1]
            self.view.CameraFocalPoint = [0, 0, 0]
            simple.ResetCamera(self.view)
            share = 1 - is_background(self.picture()).mean()
            support.clear_pipeline()
            return share
        for make_data in (lambda z: image(z, (30, 30)), mesh_of):
            clean = covered(make_data(Z))
            for wild in (-32768, 60000):
                with self.subTest(wild=wild):
                    self.assertAlmostEqual(covered(make_data(spoilt(wild))) / clean, 1, delta=0.15)

    def test_each_layer_of_a_cube_is_searched(self):
        cube = np.repeat(Z[None], 20, 0)
        cube[7, 20, 30] = -9999
        layer = simple.HillshadeLayer(Input=source_of(image(cube, (30, 30, 1))), Layer=7)
        self.assertEqual((point_array(output_of(layer), "hillshade")[:, 3] == 0).sum(), 1)
        self.assertIn("-9999 taken as missing", str(layer.InUse))

    def test_a_saved_map_has_the_hole(self):
        dem = simple.OpenDataFile(str(make(self.folder / "dem.tif", spoilt(-9999, np.s_[:9]))))
        simple.SaveData(str(self.folder / "map.tif"), simple.Hillshade(Input=dem))
        alpha = gdal_array.LoadFile(str(self.folder / "map.tif"))[3]
        np.testing.assert_array_equal(alpha == 0, np.isnan(spoilt(np.nan, np.s_[:9])))


if __name__ == "__main__":
    support.main()
