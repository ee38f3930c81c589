"""ESRI ASCII grids and XYZ files, as editors and spreadsheets save them."""
import numpy as np

import support
from rasters import read, reference, texts, values_of

ESRI = ("ncols 3\nnrows 2\nxllcorner 9\nyllcorner 19\ncellsize 2.0\nNODATA_value -9999\n"
        "1.5 2.5 3.5\n4.5 5.5 6.5\n")
XYZ = "10 22 1.5\n12 22 2.5\n14 22 3.5\n10 20 4.5\n12 20 5.5\n14 20 6.5\n"
ROWS = [line.split() for line in XYZ.splitlines()]
EXPECTED = np.array([[4.5, 5.5, 6.5], [1.5, 2.5, 3.5]])

EDITS = {
    "none": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "no last newline": str.strip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n") + " \n",
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "title and comment": lambda text: "Relevé de 2020\n# in metres\n" + text + "# end\n",
    "tabs": lambda text: text.replace(" ", "\t\t"),
    "commas": lambda text: text.replace(" ", ", "),
    "quotes": lambda text: '"' + text.strip().replace(" ", '","').replace("\n", '"\n"') + '"',
    "decimal commas": lambda text: text.replace(".", ","),
    "semicolons": lambda text: text.replace(".", ",").replace(" ", ";"),
    "exponents": lambda text: text.replace("2.5", "+0.25E+01"),
    "Fortran with commas": lambda text: text.replace("2.5", ".250E+01").replace(".", ","),
}


class Text(support.Case):
    def read(self, text, extension, encoding="utf-8"):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.{extension}"
        path.write_bytes(text.encode(encoding))
        return read(path)

    def assert_grid(self, text, extension, expected=EXPECTED):
        with self.subTest(text):
            grid = self.read(text, extension)
            self.assertEqual(grid.GetBounds(), (10, 14, 20, 22, 0, 0))
            np.testing.assert_array_equal(values_of(grid)[0], expected)

    def test_edits_change_nothing(self):
        for edit in EDITS.values():
            self.assert_grid(edit(ESRI), "asc")
            self.assert_grid(edit(XYZ), "xyz")

    def test_centres_in_the_header(self):
        text = ESRI.replace("corner 9", "center 10").replace("corner 19", "center 20")
        self.assert_grid(text.upper(), "asc")

    def test_words_for_missing_are_not_zero(self):
        for word in ("NaN", "nan", "NA", "#N/A", "null"):
            for value in (1.5, 5.5):
                expected = np.where(EXPECTED == value, np.nan, EXPECTED)
                self.assert_grid(ESRI.replace(str(value), word), "asc", expected)
                self.assert_grid(XYZ.replace(str(value), word), "xyz", expected)
        self.assert_grid(ESRI.replace("5.5", "nan").replace(".5", ""), "asc", expected - 0.5)
        self.assert_grid(XYZ.replace(" ", ",").replace("5.5", ""), "xyz", expected)
        self.assert_grid(XYZ.replace("12 20 5.5\n", ""), "xyz", expected)

    def test_titles_choose_the_columns(self):
        for titles, row in (("x y z", "{0} {1} {2}"), ("lat,lon,elev_m", "{1},{0},{2}"),
                            ("# Y (m) X (m) Z (m)", "{1} {0} {2}"), ("a b c", "{0} {1} {2}"),
                            ("Point id;Easting (m);Northing (m);RL;Code",
                             "7;{0};{1};{2};bare rock")):
            self.assert_grid("\n".join([titles] + [row.format(*point) for point in ROWS]), "xyz")

    def test_points_by_columns_or_from_the_south(self):
        for key in (lambda point: point[:2], lambda point: point[1::-1]):
            self.assert_grid("\n".join(map(" ".join, sorted(ROWS, key=key))), "xyz")

    def test_a_tidied_grid_keeps_its_crs(self):
        (self.folder / "1.prj").write_text(reference("EPSG:32611").ExportToWkt())
        self.assertIn("+zone=11", texts(self.read("\ufeff" + ESRI, "asc"), "MAP_PROJECTION")[0])

    def test_doubtful_text_is_refused_with_its_place(self):
        for text, extension, cause in (
                (ESRI.replace("5.5", "5.5m"), "asc", "'5.5m' in line 8"),
                (ESRI.replace("5.5", "1,005.5"), "asc", "'1,005.5' in line 8"),
                (ESRI.replace("5.5", "1,005"), "asc", "thousands separator"),
                (ESRI.replace("5.5 ", ""), "asc", "5 values for a grid of 3 x 2"),
                (ESRI.replace("ncols 3", "ncols 2"), "asc", "6 values for a grid of 2 x 2"),
                (ESRI.replace("xllcorner 9\n", ""), "asc", "needs xllcorner"),
                (ESRI.replace("2.0", "0"), "asc", "no size"),
                (XYZ.replace("5.5", "five"), "xyz", "'five' in line 5"),
                (XYZ.replace("10 22", "10 2O"), "xyz", "'2O' in line 1"),
                (XYZ.replace("10 22", "NaN 22"), "xyz", "'NaN' in line 1"),
                (XYZ.replace("12 22", "#REF! 22"), "xyz", "'#REF!' in line 2"),
                ("x,y,z\nca. " + XYZ.replace(" ", ","), "xyz", "line 2 is neither"),
                ("x,y,z\n" + XYZ.replace(" ", ",").replace("22,", "22,ca. ", 1), "xyz",
                 "line 2 is neither"),
                (XYZ.replace(" 6.5", ""), "xyz", "line 6 has 2 columns"),
                (XYZ.replace("12 20", "12.7 20.3"), "xyz", "not a regular grid"),
                ("0 1 0\n1 1 1\n2 1 2\n0 0 3\n2 0 4\n", "xyz", "List the missing nodes")):
            with self.subTest(text), self.assertReports(f".{extension}'", cause):
                self.assertEqual(self.read(text, extension).GetNumberOfPoints(), 0)
        with self.assertReports("UTF-16"):
            self.read(XYZ, "xyz", "utf-16")


support.main()
