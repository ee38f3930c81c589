"""A grid that is taken a strip at a time gives the same bytes as one that is held whole."""
import os

import numpy as np
from osgeo import gdal
from paraview import simple
from vtkmodules.vtkImagingCore import vtkExtractVOI

import support
from features import FEATURES
from rasters import NORTH_UP, make, reader, values_of
from shapes import add, hills, image

os.environ["HILLSHADE_STREAM_NODES"] = "50000"
ROWS, COLUMNS = 900, 120
# Gentle in the north and rough in the south, so that no strip has the statistics of the whole.
Z = 30 * hills(COLUMNS, ROWS) * np.linspace(0.01, 0.2, ROWS, dtype="f")[:, None] + 100
Z[250:262, 30:50] = -9999


class Streaming(support.Case):
    def setUp(self):
        super().setUp()
        self.dem = make(self.folder / "dem.tif", Z, nodata=-9999)
        self.out = self.folder / "out.tif"

    def watched(self, source):
        """Notes the rows that each run of the source gives."""
        self.strips = []
        source.GetClientSideObject().AddObserver("EndEvent", lambda caller, _: self.strips.append(
            caller.GetOutputDataObject(0).GetDimensions()[1]))
        return source

    def expect_same_file(self, open_source, apply, most_rows=270, **options):
        simple.SaveData(str(self.out), apply(self.watched(open_source())), **options)
        streamed = self.out.read_bytes()
        self.assertLess(max(self.strips), most_rows)
        support.clear_pipeline()
        whole = self.watched(open_source())
        whole.UpdatePipeline()
        simple.SaveData(str(self.out), apply(whole), **options)
        self.assertEqual(len(self.strips), 1)
        support.clear_pipeline()
        self.assertTrue(streamed == self.out.read_bytes())

    def test_every_feature(self):
        for name, (kind, properties, array) in FEATURES.items():
            with self.subTest(name):
                self.expect_same_file(lambda: reader(self.dem),
                                      lambda dem: getattr(simple, kind)(dem, **properties), 600,
                                      Array=array)

    def test_one_terrain_filter_after_another(self):
        self.expect_same_file(lambda: reader(self.dem), lambda dem: simple.Hillshade(
            simple.TerrainAttributes(dem, SkyView=1), ColorArray="sky_view", Style="Grdgradient",
            EqualizeColors=1), 600)

    def test_other_placements(self):
        for transform, crs in (((-180, 3, 0, 45, 0, -0.1), "EPSG:4326"),
                               ((500000, 24, 18, 4100000, 18, -24), "EPSG:32611")):
            dem = make(self.folder / f"{transform[1]}.tif", Z, transform, crs, nodata=-9999)
            self.expect_same_file(lambda: reader(dem), simple.Hillshade, Compression="Off")
            self.expect_same_file(lambda: reader(dem), lambda source: simple.Hillshade(
                source, CastShadows=1, SunAzimuth=170, SunElevation=8, SkyShading=0.5,
                VerticalExaggeration=1000 if crs == "EPSG:4326" else 2), ROWS + 1)

    def test_cells_coloured_by_another_array(self):
        cells = image(np.zeros((ROWS + 1, COLUMNS + 1)), spacing=(30, -30))
        cells.GetPointData().RemoveArray("z")
        add(cells.GetCellData(), "z", np.maximum(Z, 0), active=True)
        add(cells.GetCellData(), "rain", np.arange(Z.size, dtype="f"))
        path = support.write_vti(cells, self.folder / "cells.vti")
        self.expect_same_file(lambda: simple.XMLImageDataReader(FileName=[path]),
                              lambda source: simple.Hillshade(source, ColorArray="rain"))

    def test_any_part_is_that_of_the_whole(self):
        for size in (ROWS, 300):
            dem = make(self.folder / f"{size}.tif", Z[:size], nodata=-9999)
            relief = simple.Hillshade(reader(dem), Contrast="Stretched")
            cut = vtkExtractVOI()
            cut.SetInputConnection(relief.GetClientSideObject().GetOutputPort())
            parts = {}
            for box in ((5, 60, 10, 40), (0, 119, 41, 41), (70, 99, 42, 200), (0, 9, 0, size - 1)):
                cut.SetVOI(*box, 0, 0)
                cut.Update()
                parts[box] = values_of(cut.GetOutput(), "hillshade")[0].copy()
            whole = values_of(relief.GetClientSideObject().GetOutputDataObject(0), "hillshade")[0]
            for (west, east, south, north), part in parts.items():
                np.testing.assert_array_equal(part, whole[south:north + 1, west:east + 1])

    def test_an_update_still_gives_the_whole(self):
        dem = reader(self.dem)
        relief = simple.Hillshade(dem)
        for saved_first in (True, False):
            if saved_first:
                simple.SaveData(str(self.out), relief)
            relief.UpdatePipeline()
            self.assertEqual(relief.GetDataInformation().GetNumberOfPoints(), Z.size)
            self.assertEqual(dem.GetDataInformation().GetNumberOfPoints(), Z.size)
            dem = reader(self.dem)
            relief = simple.Hillshade(dem)
        self.assertEqual(support.output_of(relief).GetNumberOfPoints(), Z.size)
        dem = reader(self.dem)
        simple.SaveData(str(self.out), simple.Hillshade(dem))
        self.assertEqual(support.output_of(dem).GetNumberOfPoints(), Z.size)

    def test_another_file_gets_its_own_colours(self):
        relief = simple.Hillshade(reader(self.dem))
        simple.SaveData(str(self.out), relief)
        relief.Input.FileName = str(make(self.folder / "high.tif", np.abs(Z) + 20000))
        simple.SaveData(str(self.out), relief)
        self.assertGreater(relief.ColorMap.RGBPoints[0], 20000)
        self.assertEqual(gdal.Open(str(self.out)).GetGeoTransform(), NORTH_UP)

    def test_a_margin_that_cannot_fit_is_refused(self):
        with self.assertReports("reach across 900 rows", "allow for 832"):
            simple.SaveData(str(self.out), simple.TerrainAttributes(
                reader(self.dem), SkyView=1, SearchRadius=0))
        self.assertFalse(self.out.exists())

    def test_progress_and_abort(self):
        self.out.write_bytes(b"precious")
        writer = simple.CreateWriter(str(self.out), simple.Hillshade(reader(self.dem)))
        seen = []

        def stop_halfway(caller, _):
            seen.append(caller.GetProgress())
            caller.SetAbortExecute(caller.GetProgress() > 0.5)
        writer.GetClientSideObject().AddObserver("ProgressEvent", stop_halfway)
        with self.assertReports("aborted"):
            writer.UpdatePipeline()
        self.assertGreater(len(set(seen)), 2)
        self.assertEqual(self.out.read_bytes(), b"precious")
        self.assertEqual(set(self.folder.iterdir()), {self.dem, self.out})

    def test_a_damaged_file_leaves_nothing(self):
        self.dem.write_bytes(self.dem.read_bytes()[:-1000])
        with self.assertReports("damaged", "absent"):
            simple.SaveData(str(self.out), simple.Hillshade(reader(self.dem)))
        self.assertEqual(list(self.folder.iterdir()), [self.dem])


support.main()
