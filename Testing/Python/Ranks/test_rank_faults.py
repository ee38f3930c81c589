# ranks: 2
"""An input that fails on one rank gives an error and no output: in filters, display and writer."""
import re

from osgeo import gdal
from paraview import simple

import pieces
import support
from pictures import ViewCase, is_background
from rasters import heights, make, reader

FILTERS = [name for definition in sorted(support.ROOT.glob("Filters/*.xml*"))
           for name in re.findall(r'<\w*Proxy name="(\w+)"', definition.read_text())]


def applied(name, source, terrain=None):
    return getattr(simple, name)(source, **{
        "PlaceOnTerrain": {"Terrain": terrain or source},
        "TerrainProfile": {"Point1": [500100, 4088100], "Point2": [502000, 4099900]}}.get(name, {}))


def points_of(source, time=None):
    source.UpdatePipeline(time)
    return source.GetDataInformation().GetNumberOfPoints()


def failing_at_time_1():
    """Subdivide fails on a quad."""
    source = pieces.source(pieces.quad_on_the_last_rank_at_time_1, "vtkPolyData")
    source.Script = "import pieces\npieces.quad_on_the_last_rank_at_time_1(self)"
    source.ScriptRequestInformation += (
        "info.Set(self.GetExecutive().TIME_STEPS(), (0, 1), 2)\n"
        "info.Set(self.GetExecutive().TIME_RANGE(), (0, 1), 2)\n")
    return simple.Subdivide(source)


def damaged_in_the_middle(folder):
    """Of the two ranks' rows, only the southern ones hold the bad strip."""
    path = make(folder / "a.tif", heights(400, 90), options=["COMPRESS=DEFLATE", "BLOCKYSIZE=10"])
    file = gdal.Open(str(path))
    start = int(file.GetRasterBand(1).GetMetadataItem("BLOCK_OFFSET_0_35", "TIFF"))
    with open(path, "r+b") as stream:
        stream.seek(start)
        stream.write(bytes(100))
    return path


class Faults(support.Case):
    def test_the_list_has_the_filters(self):
        self.assertLessEqual({"FillVoids", "Hillshade", "HillshadeLayer", "PointCloudLighting"},
                             set(FILTERS))

    def test_a_stock_filter_that_fails(self):
        for name in FILTERS:
            with self.subTest(name):
                with self.assertReports():  # not every filter takes a mesh
                    result = applied(name, failing_at_time_1(), failing_at_time_1())
                    before = points_of(result, 0)
                with self.assertReports("ERROR"):
                    self.assertEqual(points_of(result, 1), 0)
                with self.assertReports():
                    self.assertEqual(points_of(result, 0), before)

    def test_a_file_that_is_damaged_for_one_rank(self):
        path = damaged_in_the_middle(self.folder)
        sound = make(self.folder / "b.tif", heights(400, 90))
        for name in FILTERS:
            with self.subTest(name):
                with self.assertReports("ERROR"):
                    dem = reader(path)
                    result = applied(name, dem)
                    self.assertEqual(points_of(result), 0)
                    dem.FileName = str(sound)
                self.assertGreaterEqual(points_of(result),
                                        400 * (1 if name == "TerrainProfile" else 90))

    def test_a_truncated_file_gives_no_points_to_any_filter(self):
        for number, options in enumerate(([], ["TILED=YES", "BLOCKYSIZE=16", "COMPRESS=LZW"])):
            path = make(self.folder / f"{number}.tif", heights(400, 90), options=options)
            path.write_bytes(path.read_bytes()[:-1000])
            for name in FILTERS + ["ExtractSurface"]:
                with self.subTest(name), self.assertReports("damaged or incomplete"):
                    dem = reader(path)
                    self.assertEqual(points_of(applied(name, dem)), 0)
                    self.assertEqual(points_of(dem), 0)

    def test_the_writer(self):
        out = self.folder / "out.tif"
        with self.assertReports("Cannot write", "input failed"):
            simple.CreateWriter(str(out), failing_at_time_1()).UpdatePipeline(1)
        # The lost half must not pass for a gap between blocks.
        with self.assertReports("Cannot write", "input failed"):
            dem = reader(damaged_in_the_middle(self.folder))
            simple.SaveData(str(out), simple.GroupDatasets(dem))
        self.assertFalse(out.exists())


class Display(ViewCase):
    def test_the_display(self):
        self.view.ViewTime = 0
        display = self.show(failing_at_time_1())
        self.look_down(0, 0, 0.02)
        self.assertFalse(is_background(self.picture()).all())
        with self.assertReports("input failed"):
            self.view.ViewTime = 1
            self.assertTrue(is_background(self.picture()).all())
        display.Visibility = 0
        with self.assertReports("input failed"):
            self.show(reader(damaged_in_the_middle(self.folder)))
            self.look_down(500000, 4088000, 60)
            self.assertTrue(is_background(self.picture()).all())


support.main()
