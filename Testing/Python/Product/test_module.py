# ranks: 1 2
"""The Python module hillshade, against the filter and the Shaded Relief button."""
import gc
import os
import subprocess
import tracemalloc

import hillshade
import numpy as np
from osgeo import gdal
from paraview import servermanager, simple

import support
from rasters import make, reader
from shapes import hills, lambert

Z = np.round(30 * hills(70, 50) + 20).astype("f")


def proxies():
    return {(group, name) for group, name in map(
        lambda iterator: (iterator.GetGroup(), iterator.GetKey()), registered())
        if not group.endswith("_prototypes")}


def registered():
    iterator = servermanager.ProxyIterator()
    for _ in iterator:
        yield iterator


class Shade(support.Case):
    def by_the_filter(self, transform=(5e5, 30, 0, 4e6, 0, -20), crs=None, **settings):
        support.clear_pipeline()
        dem = reader(make(self.folder / f"{transform[0]}.tif", Z, transform, crs))
        simple.SaveData(str(self.folder / "out.tif"), simple.Hillshade(dem, **settings))
        return np.moveaxis(gdal.Open(str(self.folder / "out.tif")).ReadAsArray(), 0, -1)

    def expect_close(self, found, wanted):
        self.assertEqual(found.dtype, np.uint8)
        np.testing.assert_allclose(found * 1., wanted, atol=1)

    def test_it_is_the_filter(self):
        for settings in ({}, {"Style": "Igor", "SunAzimuth": 100.5, "PositiveDown": True},
                         {"CastShadows": 1, "SunElevation": 15, "NoDataValue": [Z[5, 5], 3]},
                         {"SunTime": "2026-06-21T08:00", "SunLocation": (10, 45)},
                         {"EqualizeColors": 1, "Gradient": 1}, {"ContourInterval": 20}):
            with self.subTest(settings):
                self.expect_close(hillshade.shade(Z, 30, 20, **settings),
                                  self.by_the_filter(**settings))

    def test_degrees(self):
        self.expect_close(
            hillshade.shade(Z, 1e-3, 5e-4, origin=(10, 60), Coordinates="Geographic"),
            self.by_the_filter((10 - 5e-4, 1e-3, 0, 60 + 2.5e-4, 0, -5e-4), "EPSG:4326"))

    def test_row_0_is_north_and_a_colour_map_is_used(self):
        white = simple.GetColorTransferFunction("white", RGBPoints=[0, 1, 1, 1, 1, 1, 1, 1])
        rows, columns = np.indices((5, 6))
        found = hillshade.shade((rows / 2 + columns / 4).tolist(), ColorMap=white, Ambient=0,
                                Contrast="Natural")
        self.expect_close(found[..., :3], np.full((5, 6, 3), 255 * lambert(0.25, -0.5)))

    def test_any_type_and_any_layout(self):
        z = np.abs(Z) // 2
        wanted = hillshade.shade(z, 30, 20, CastShadows=1)
        wide = np.zeros((100, 80, 2))
        wide[::2, 5:75, 1] = z
        frozen = z.copy()
        frozen.flags.writeable = False
        for other in (*map(z.astype, "i1 u1 i2 >i2 u2 i4 u4 i8 u8 f2 >f4 d g".split()),
                      z[::-1].copy()[::-1], z[:, ::-1].copy()[:, ::-1], z.T.copy().T, frozen,
                      z[::-1].T.copy().T[::-1], wide[::2, 5:75, 1], np.ma.array(z)):
            with self.subTest(dtype=other.dtype, strides=other.strides):
                self.expect_close(hillshade.shade(other, 30, 20, CastShadows=1), wanted)
        self.expect_close(hillshade.shade(z > 9), hillshade.shade((z > 9) * 1.))

    def test_masked_heights_are_missing(self):
        mask = np.random.default_rng(0).random(Z.shape) < 0.1
        masked = np.ma.array(np.where(mask, 31000, Z).astype("i2"), mask=mask)
        for view in (lambda z: z, lambda z: z.T, lambda z: z[::-2, 3:]):
            found = hillshade.shade(view(masked), 30, 30)
            self.expect_close(found, hillshade.shade(view(np.where(mask, np.nan, Z)), 30, 30))
            np.testing.assert_array_equal(found[..., 3] == 0, view(mask))

    def test_heights_are_not_copied(self):
        z = np.tile(Z, (10, 10))
        for other in (z, z.astype("i2"), z.astype("i8"), z.T, z[::-1], z[100:], np.ma.array(z)):
            tracemalloc.start()
            hillshade.shade(other)
            self.assertLess(tracemalloc.get_traced_memory()[1], z.size / 2)
            tracemalloc.stop()

    def test_the_result_is_the_callers_and_nothing_stays(self):
        before = proxies(), simple.GetActiveSource()
        first = hillshade.shade(Z)
        kept = first.copy()
        gc.collect()
        hillshade.shade(-Z)
        np.testing.assert_array_equal(first, kept)
        self.assertEqual((proxies(), simple.GetActiveSource()), before)

    def test_faults_are_exceptions(self):
        for kind, cause, arguments, settings in (
                (TypeError, "Did you mean SunAzimuth", [Z], {"SunAzimut": 3}),
                (TypeError, "no setting named Layer", [Z], {"Layer": 3}),
                (TypeError, "Ambient must be a number", [Z], {"Ambient": "dark"}),
                (TypeError, "Ambient takes 1", [Z], {"Ambient": [1, 2]}),
                (TypeError, "colour map", [Z], {"ColorMap": "grey"}),
                (TypeError, "real numbers", [Z * 1j], {}),
                (ValueError, "one of Off, Lambert", [Z], {"Style": "lambert"}),
                (ValueError, "^SunElevation", [Z], {"SunElevation": 100}),
                (ValueError, "^SunAzimuth", [Z], {"SunAzimuth": np.nan}),
                (ValueError, "above 0", [Z, 30, -30], {}),
                (ValueError, "rows and columns", [Z[0]], {})):
            with self.subTest(cause), self.assertRaisesRegex(kind, cause):
                hillshade.shade(*arguments, **settings)


class Show(support.Case):
    def test_it_is_the_button(self):
        path = make(self.folder / "a.tif", Z, (10, 1e-3, 0, 60, 0, -1e-3), "EPSG:4326")
        view = simple.CreateRenderView(ViewSize=[300, 200])
        self.addCleanup(simple.Delete, view)
        display = hillshade.show(path, SunAzimuth=100, HillshadeGeometry="Relief", Opacity=0.9)
        self.assertEqual((display.Representation, display.HillshadeSunAzimuth, display.Opacity,
                          display.HillshadeCorrectAspect, view.InteractionMode),
                         ("Hillshade", 100, 0.9, 1, "3D"))
        self.assertEqual(display.Input, simple.FindSource("a.tif"))
        simple.Render()
        camera = list(view.CameraPosition)
        servermanager.misc.ShadedRelief(Display=display, View=view).Apply()
        np.testing.assert_allclose(view.CameraPosition, camera)

        other = hillshade.show(simple.PassArrays(display.Input, PointDataArrays=["Elevation"]),
                               view=view, Ambient=0.5, CorrectAspect=0)
        self.assertEqual((other.Representation, other.HillshadeAmbient,
                          other.HillshadeCorrectAspect), ("Hillshade", 0.5, 0))

    def test_faults_leave_nothing(self):
        before = proxies()
        with self.assertRaisesRegex(TypeError, "Did you mean CastShadows"):
            hillshade.show(make(self.folder / "a.tif", Z), CastShadow=1)
        with self.assertRaisesRegex(RuntimeError, "absent.tif"):
            hillshade.show(self.folder / "absent.tif")
        self.assertEqual(proxies(), before)

    def test_it_can_be_imported_before_paraview(self):
        subprocess.run([os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvpython"),
                        "--disable-registry", "-c",
                        "import hillshade; hillshade.shade([[1, 2]] * 2)"],
                       env=support.outside_mpi(), check=True)


support.main()
