"""Imported colour tables against gmt grdimage and gdaldem color-relief."""
import contextlib
import pathlib
import re
import subprocess
import unittest
from xml.sax.saxutils import quoteattr

import netCDF4
import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple, smstate
from PIL import Image

import support
from pictures import ViewCase
from shapes import add, colors_of, image, source_of

gdal.UseExceptions()
GMT_TABLES = pathlib.Path(subprocess.check_output(["gmt", "--show-sharedir"], text=True).strip(),
                          "cpt")


def values_around(low, high, edges=()):
    """Seeded values over a little more than a range, and on and beside each edge."""
    margin = (high - low) / 20
    spread = np.random.default_rng(1).uniform(low - margin, high + margin, 1500)
    return np.concatenate([spread, np.add.outer(edges, [-0.01, 0, 0.01]).ravel()]).astype("f")


class TableCase(support.Case):
    def write(self, text, name="table.cpt"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.folder / name

    def ours(self, path, z):
        support.clear_pipeline()
        relief = simple.Hillshade(source_of(image([z, z])), Style="Off")
        relief.ColorMap.ColorTableFile = str(path)
        return colors_of(relief)[:len(z), :3]

    def gmt(self, *arguments):
        return subprocess.run(["gmt", *arguments], cwd=self.folder, check=True,
                              capture_output=True).stdout

    def grdimage(self, path, z):
        with netCDF4.Dataset(self.folder / "z.nc", "w", format="NETCDF3_CLASSIC") as file:
            for axis, count in (("x", len(z)), ("y", 2)):
                file.createDimension(axis, count)
                file.createVariable(axis, "f8", axis)[:] = range(count)
            file.createVariable("z", "f4", ("y", "x"))[:] = [z, z]
        self.gmt("grdimage", "z.nc", f"-C{path}", "-nn", "-JX9/7", "-Aout.ppm")
        with Image.open(self.folder / "out.ppm") as picture:
            return np.asarray(picture.convert("RGB"))[0]

    def gdaldem(self, path, z):
        dataset = gdal_array.OpenArray(np.array([z, z]))
        dataset.GetRasterBand(1).SetNoDataValue(-32768)
        dem, out = str(self.folder / "dem.tif"), str(self.folder / "out.tif")
        gdal.GetDriverByName("GTiff").CreateCopy(dem, dataset)
        subprocess.run(["gdaldem", "color-relief", "-q", dem, path, out], check=True,
                       capture_output=True)
        return gdal_array.LoadFile(out)[:, 0].T

    def expect_like(self, peer, path, z):
        np.testing.assert_allclose(self.ours(path, z), peer(path, z), atol=2, err_msg=str(path))


class Gmt(TableCase):
    def test_every_form_of_colour(self):
        for text in (
                "0 10/20/30 10 #ff8000 L ;low land\n10 SeaGreen2 20 gray50@50\n20 40 25 -\n"
                "25 300-0.5-1 30 10/20/30/40 B\nB purple\nF 0 0 255\n",
                "# COLOR_MODEL = RGB\n0 255 0 0 10 255 0 0\n10 0 99 0 30 0 0 255 U\n",
                "#COLOR_MODEL = +HSV\n0 350 1 1 20 10 0.2 0.4\n20 0 0 1 30 360 1 1\nB 120 1 1\n",
                "# COLOR_MODEL = HSV\n0 0-1-1 30 240-1-1\n",
                "# COLOR_MODEL = hsv\n0 white 10 0/0/255\n10 100 30 orchid\n",
                "# COLOR_MODEL = CMYK\n0 10 20 30 40 30 0 100 0 0\n"):
            with self.subTest(text):
                self.expect_like(self.grdimage, self.write(text), values_around(0, 30, [0, 10, 20]))

    def test_every_name(self):
        listed = pathlib.Path("/usr/share/X11/rgb.txt")
        names = [line.split()[3] for line in listed.read_text().splitlines()
                 if len(line.split()) == 4 and line[0] != "!" and "Debian" not in line]
        self.assertGreater(len(names), 600)
        names += "darkbrown darkyellow lightbrown lightmagenta lightorange LightRed".split()
        path = self.write("".join(f"{z} {name} {z + 1} {name}\n" for z, name in enumerate(names)))
        z = np.arange(len(names)) + 0.5
        np.testing.assert_allclose(self.ours(path, z), self.grdimage(path, z), atol=1)

    def test_master_tables_over_their_own_range_or_the_datas(self):
        """A few of each kind, and every eighth of the others that GMT installs."""
        few = ("geo", "topo", "sealand", "rainbow", "polar", "oleron", "paired", "no_green")
        paths = [path for number, path in enumerate(sorted(GMT_TABLES.glob("*/*.cpt")))
                 if number % 8 == 0 or path.stem in few]
        self.assertGreaterEqual(len(paths), len(few))
        for path in paths:
            text = path.read_text(errors="replace")
            cyclic = "CYCLIC" in text
            with self.subTest(path.name), (self.assertReports("one cycle") if cyclic
                                           else contextlib.nullcontext()):
                if re.search(r"^0\s+\S+\s*$", text, re.MULTILINE):
                    self.expect_like(self.grdimage, path, np.arange(-1, 13, dtype="f"))
                    continue
                own = re.search(r"# RANGE = (\S+)/(\S+)", text)
                low, high = map(float, own.groups()) if own else (-300, 900)
                z = values_around(low, high, [0] if "_HINGE" in text else [])
                z = z if own else np.append(np.clip(z, low, high), [low, high])
                hinge = "+h0" if "SOFT_HINGE" in text else ""
                made = self.write(self.gmt("makecpt", f"-C{path}{hinge}", f"-T{low}/{high}"))
                # A cyclic table starts again at its top.
                kept = z < high if cyclic else slice(None)
                np.testing.assert_allclose(self.ours(path, z)[kept], self.grdimage(made, z)[kept],
                                           atol=2)

    def test_what_makecpt_writes(self):
        for options in (["-Cpolar"], ["-Cgray", "-Fg"], ["-Cpolar", "-Fh"], ["-Cpolar", "-Z"]):
            made = self.write(self.gmt("makecpt", *options, "-T-5/5/1"))
            self.expect_like(self.grdimage, made, values_around(-5, 5, [2]))

    def test_the_gray_model(self):
        path = self.write("# COLOR_MODEL = gray\n0 20 10 120\n10 gray83 30 gray83\n")
        np.testing.assert_allclose(self.ours(path, np.array([5., 20])), [[70] * 3, [212] * 3],
                                   atol=1)

    def test_a_table_from_0_to_1_is_not_stretched_for_data_within_that(self):
        self.expect_like(self.grdimage, self.write("0 black 1 white\n"), np.linspace(0.2, 0.4, 9))

    def test_a_hinge_that_is_not_at_0(self):
        path = self.write("# HINGE = 10\n# RANGE = 0/40\n-1 0 0 100\n0 200 1 230\n")
        np.testing.assert_allclose(self.ours(path, np.array([5, 9.99, 10, 25]))[:, 0],
                                   [50, 100, 200, 215], atol=1)

    def test_categories_keep_their_labels(self):
        path = self.write(b"1 green ;Open forest\n5 blue ;\xc9tang \xe9\n7 red\n")
        self.expect_like(self.grdimage, path, np.array([1, 5, 7, 3], "f"))
        self.assertEqual(list(simple.GetColorTransferFunction("z").Annotations),
                         ["1", "Open forest", "5", "\ufffdtang \ufffd", "7", "7"])

    def test_patterns_and_skips_are_white_and_named(self):
        path = self.write("0 red 1 red\n1 - 2 -\n2 p8+r100 3 -\n3 pink 4 pink\n")
        with self.assertReports("patterns", "line 2, 3"):
            colors = self.ours(path, np.arange(4) + 0.5)
        np.testing.assert_array_equal(colors[:, 1], [0, 255, 255, 192])


class Gdaldem(TableCase):
    def test_every_form(self):
        names = ("white black red green blue yellow magenta cyan aqua grey gray orange brown "
                 "purple Violet INDIGO").split()
        for text in ("30 255 255 255\n10,0,99,0\n# note\n20:9:8:7:128\n0\tblue\nnv 0 0 0 0\n",
                     "".join(f"{2 * z} {name}\n" for z, name in enumerate(names)),
                     "0% black\n50% red\n10 blue\n100% white\n",
                     "-10 blue\n0 white\n0 green\n10 green\n10 red\n30 black\n",
                     "-32768 255 0 255\n0 blue\n30 red\n"):
            with self.subTest(text):
                z = values_around(0, 30, [0, 20])
                self.expect_like(self.gdaldem, self.write(text, "table.txt"), z)

    def test_qgis_exports(self):
        path = self.write("# QGIS\nINTERPOLATION:INTERPOLATED\n0,0,0,0,255,0.00\n"
                          "10,200,0,0,255,10 m\n", "table.txt")
        np.testing.assert_allclose(self.ours(path, np.array([5., 10]))[:, 0], [100, 200], atol=1)

    def test_grass_rules(self):
        path = self.write("default 9:9:9\n0 0:0:0\n10 200:0:0\nnv white\nend\n", "rules")
        np.testing.assert_array_equal(self.ours(path, np.array([-1., 5, 11]))[:, 0], [9, 100, 9])


class Qgis(TableCase):
    ENTRIES = (("-10", 10, "<= -10"), ("0", 50, "-10 - 0"), ("2.5", 100, "a, b"), ("inf", 200, ""))
    Z = np.array([-900, -10, -9.99, -5, 0, 0.01, 2.5, 2.51, 9000])

    def style(self, entries, tag, kind=""):
        item = "item" if kind else "paletteEntry"
        items = "".join(f'<{item} alpha="255" value="{value}" label={quoteattr(label)} '
                        f'color="#{red:02x}0000"/>\n' for value, red, label in entries)
        return self.write("<!DOCTYPE qgis PUBLIC 'qgis.dtd' 'SYSTEM'>\n<qgis><pipe><rasterrenderer>"
                          f'<{tag} colorRampType="{kind}"><colorramp type="gradient"/>{items}'
                          f"</{tag}></rasterrenderer></pipe></qgis>", "style.qml")

    def both_forms(self, kind, entries):
        yield self.style(entries, "colorrampshader", kind)
        yield self.write(f"INTERPOLATION:{kind}\n" + "".join(
            f"{value},{red},0,0,255,{label}\n" for value, red, label in entries), "table.txt")

    def test_a_class_reaches_up_to_its_value(self):
        for path in self.both_forms("DISCRETE", self.ENTRIES):
            np.testing.assert_array_equal(self.ours(path, self.Z)[:, 0],
                                          [10, 10, 50, 50, 50, 100, 100, 200, 200])

    def test_interpolated(self):
        for path in self.both_forms("INTERPOLATED", self.ENTRIES[:3]):
            np.testing.assert_allclose(self.ours(path, self.Z[1:-1])[:, 0],
                                       np.interp(self.Z[1:-1], [-10, 0, 2.5], [10, 50, 100]),
                                       atol=1)

    def test_exact_values_and_palettes_are_categories(self):
        def expect_categories(path):
            np.testing.assert_array_equal(self.ours(path, np.array([2.5, -10, 0]))[:, 0],
                                          [100, 10, 50])
            self.assertEqual(list(simple.GetColorTransferFunction("z").Annotations)[1::2],
                             ["<= -10", "-10 - 0", "a, b"])
        for path in self.both_forms("EXACT", self.ENTRIES[:3]):
            expect_categories(path)
        expect_categories(self.style(self.ENTRIES[:3], "colorPalette"))

    def test_faults(self):
        colors = simple.GetColorTransferFunction("z")
        for cause, text in (
                ("no colour ramp", '<qgis><rasterrenderer type="hillshade"/></qgis>'),
                ("'2,5' may be one number", "INTERPOLATION:DISCRETE\n2,5,10,20,30,255,low\n"),
                ("not whole XML", "<qgis><pipe>"),
                ("entry 1: '2,5' is not a number",
                 self.style([("2,5", 0, "")], "colorrampshader", "DISCRETE").read_text())):
            with self.assertReports(cause):
                colors.ColorTableFile = str(self.write(text, "style.qml"))


@unittest.skipUnless(support.SAMPLES.is_dir(), "needs HILLSHADE_SAMPLES")
class Samples(TableCase):
    def test_gmts(self):
        self.expect_like(self.grdimage, support.SAMPLES / "cpt/topo_04.cpt",
                         values_around(-7.1, 2.5))
        with self.assertReports("patterns"):
            colors = self.ours(support.SAMPLES / "cpt/ex_16.cpt", np.array([680., 710, 725, 930]))
        np.testing.assert_array_equal(colors, [[255, 0, 255], [255] * 3, [23, 0, 255],
                                               [255, 116, 0]])

    def test_gdals(self):
        # Within the tables, because gdaldem ignores a .cpt file's B and F.
        z = np.clip(values_around(75, 500, [76]), 75, 500)
        theirs = self.gdaldem(support.SAMPLES / "gdal/color_file.txt", z)
        for name in ("color_file.txt", "color_file.cpt", "color_file_new.cpt"):
            np.testing.assert_allclose(self.ours(support.SAMPLES / "gdal" / name, z), theirs,
                                       atol=2)


class InParaView(TableCase, ViewCase):
    TABLE = "0 red 10 blue\nN 0/255/0\n"

    def test_one_line_before_the_data_exists(self):
        simple.GetColorTransferFunction("z").ColorTableFile = str(self.write(self.TABLE))
        relief = simple.Hillshade(source_of(image([[0., 5]] * 2)), Style="Off")
        np.testing.assert_allclose(colors_of(relief)[1], [128, 0, 128, 255], atol=1)

    def test_percentages_follow_a_display_without_its_missing_data(self):
        display = self.show(source_of(image([[20., 60, -9999]] * 2)), HillshadeNoDataValue=[-9999])
        display.LookupTable.ColorTableFile = str(self.write("0% red\n50% blue\n", "table.txt"))
        self.assertEqual(list(display.LookupTable.RGBPoints)[::4], [20, 40])

    def test_a_name_that_is_being_typed_in_the_editor_is_no_fault(self):
        colors = simple.GetColorTransferFunction("z")
        path = str(self.write(self.TABLE))
        for length in range(len(path)):
            colors.SMProxy.GetProperty("ColorTableFile").SetUncheckedElement(0, path[:length + 1])
            colors.ColorTableFile = path[:length + 1]
        self.assertEqual(colors.RGBPoints[-4], 10)

    def test_states_hold_the_colours_and_not_the_file(self):
        colors = simple.Hillshade(simple.Wavelet(WholeExtent=[0, 3, 0, 3, 0, 0])).ColorMap
        colors.ColorTableFile = str(self.write(self.TABLE))
        simple.SaveState(str(self.folder / "state.pvsm"))
        self.assertNotIn("table.cpt", (self.folder / "state.pvsm").read_text())
        self.assertNotIn("table.cpt", smstate.get_state())
        colors.ColorTableFile = str(self.write("0 red 20 blue\n"))
        self.assertEqual(colors.RGBPoints[-4], 20, "the same name is read again")
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "state.pvsm"))
        self.assertEqual(list(simple.GetColorTransferFunction("RTData").RGBPoints),
                         [0, 1, 0, 0, 10, 0, 0, 1])

    def test_a_faulty_file_is_named_and_changes_nothing(self):
        colors = simple.GetColorTransferFunction("z")
        before = list(colors.RGBPoints)
        for path, cause in ((self.write("0 red 1 blue\n\n1 blue 2 gren\n"), "line 3: 'gren'"),
                            (self.folder / "absent.cpt", "cannot be opened"),
                            (self.folder, "cannot be opened"),
                            (self.write("#" * 2**21, "big.txt"), "1 MB")):
            with self.assertReports(str(path), cause):
                colors.ColorTableFile = str(path)
            self.assertEqual(list(colors.RGBPoints), before)

    def test_the_nan_colour_reaches_the_map_but_missing_data_stays_transparent(self):
        data = image([[1., np.nan, 1]] * 2)
        add(data.GetPointData(), "age", [[1., 1, np.nan]] * 2)
        relief = simple.Hillshade(source_of(data), ColorArray="age")
        relief.ColorMap.ColorTableFile = str(self.write(self.TABLE))
        self.assertEqual(list(relief.ColorMap.NanColor), [0, 1, 0])
        np.testing.assert_array_equal(colors_of(relief)[:3, 3], [255, 0, 0])


support.main()
