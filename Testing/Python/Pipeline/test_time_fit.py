"""One contrast and one colour range over all times, for every kind of input."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from series import HEIGHTS, RIPPLE, X, as_kind, reads, series_of, wave, write_series
import shapes
from shapes import colors_of, hills, image, source_of
from support import output_of, point_array

KINDS = ("vtkImageData", "vtkStructuredGrid", "vtkPolyData", "vtkMultiBlockDataSet")
GROUND = hills(60, 40)
FLOOD = [height * np.maximum(RIPPLE, 0) for height in HEIGHTS]


def range_of(color_map):
    return color_map.RGBPoints[0], color_map.RGBPoints[-4]


def floods():
    datasets = [image(GROUND) for _ in FLOOD]
    for data, depth in zip(datasets, FLOOD):
        shapes.add(data.GetPointData(), "flood", depth)
    return series_of(datasets)


def flood_maps():
    return series_of([image(depth, name="flood") for depth in FLOOD])


class Filters(support.Case):
    def test_a_wave_that_starts_at_rest(self):
        for kind in KINDS:
            with self.subTest(kind):
                source = series_of(wave(kind))
                relief = simple.Hillshade(source, Contrast="Stretched")
                self.assertEqual(reads[-1], 0)
                np.testing.assert_allclose(range_of(relief.ColorMap), (-4, 4), atol=0.01)
                relief.UpdatePipeline(0)
                words, stops = relief.InUse, list(relief.ColorMap.RGBPoints)
                reads.clear()
                for time in (3, 1, 4):
                    relief.UpdatePipeline(time)
                    self.assertEqual(relief.InUse, words)
                    self.assertEqual(list(relief.ColorMap.RGBPoints), stops)
                relief.SunAzimuth = 10
                relief.UpdatePipeline(4)
                self.assertEqual(reads, [3, 1, 4])
                support.clear_pipeline()

    def test_each_step_is_shaded_as_it_would_be_alone_at_that_contrast(self):
        for kind in ("vtkImageData", "vtkPolyData"):
            relief = simple.Hillshade(series_of(wave(kind)), Contrast="Stretched")
            colors = colors_of(relief, 2)
            alone = simple.Hillshade(source_of(as_kind(kind, 2 * RIPPLE)), Contrast="Natural",
                                     VerticalExaggeration=float(relief.InUse.split(" x")[1]),
                                     ColorMap=relief.ColorMap)
            np.testing.assert_allclose(colors, colors_of(alone), atol=1)

    def test_the_input_is_left_at_its_time(self):
        for make in (lambda source: simple.Hillshade(source, ColorArray="flood"),
                     lambda source: simple.Hillshade(source_of(image(GROUND)), Drape=source,
                                                     DrapeArray="flood")):
            source = floods()
            simple.GetTimeKeeper().Time = 2
            self.addCleanup(setattr, simple.GetTimeKeeper(), "Time", 0)
            relief = make(source)
            held = source.GetClientSideObject().GetOutputDataObject(0)
            np.testing.assert_array_equal(point_array(held, "flood"), FLOOD[2].ravel())
            np.testing.assert_allclose(range_of(relief.ColorMap), (0, 4), atol=0.01)
            support.clear_pipeline()

    def test_a_drape_is_fitted_where_it_covers_the_terrain(self):
        drape = series_of([image(height * X, name="flood") for height in HEIGHTS])
        relief = simple.Hillshade(source_of(image(GROUND[:, :11])), Drape=drape)
        np.testing.assert_allclose(range_of(relief.ColorMap), (0, 40))
        reads.clear()
        for time in (1, 2):
            relief.UpdatePipeline(time)
        self.assertEqual(reads, [1, 2])

    def test_slopes(self):
        planes = series_of([image(height * X / 4) for height in HEIGHTS])
        self.assertIn(range_of(simple.Hillshade(planes, ColorBySlope=1).ColorMap),
                      [(0, 45), (0, 50)])

    def test_texture_coordinates(self):
        texture = simple.TerrainTextureCoordinates(series_of(wave("vtkImageData")))
        np.testing.assert_allclose(point_array(output_of(texture, 3), "TextureCoordinates")[:, 0],
                                   (RIPPLE.ravel() + 4) / 8, atol=0.01)

    def test_fit_layer_fits_each_step(self):
        for relief in (simple.Hillshade(series_of(wave("vtkPolyData")), Fit="Layer"),
                       simple.Hillshade(source_of(image(GROUND)), Drape=flood_maps(), Fit="Layer")):
            for time in (1, 3):
                relief.UpdatePipeline(time)
                self.assertAlmostEqual(range_of(relief.ColorMap)[1], HEIGHTS[time], 1)

    def test_a_faulty_step_spoils_only_itself(self):
        datasets = wave("vtkImageData")
        datasets[3] = image(RIPPLE, name="other")
        relief = simple.Hillshade(series_of(datasets), Elevation="wave")
        self.assertEqual(output_of(relief, 1).GetNumberOfPoints(), RIPPLE.size)
        with self.assertReports("no array of numbers named 'wave'"):
            relief.UpdatePipeline(3)

    def test_terrain_keeps_its_colours(self):
        alone = simple.Hillshade(source_of(image(GROUND))).ColorMap
        self.assertEqual(list(simple.Hillshade(floods()).ColorMap.RGBPoints), list(alone.RGBPoints))


class Displays(ViewCase):
    def test_files_of_a_fading_wave(self):
        reader = simple.XMLUnstructuredGridReader(
            FileName=write_series(wave("vtkUnstructuredGrid"), self.folder, "vtu"))
        display = self.show(reader)
        seen = set()
        for time in range(5):
            self.view.ViewTime = time
            simple.Render(self.view)
            seen.add((display.HillshadeInUse, range_of(display.LookupTable)))
        self.assertEqual(len(seen), 1)
        np.testing.assert_allclose(range_of(display.LookupTable), (-4, 4), atol=0.01)

    def test_a_flood_as_an_array_or_as_a_drape(self):
        colored = self.show(floods())
        simple.ColorBy(colored, ("POINTS", "flood"))
        draped = self.show(source_of(image(GROUND)), HillshadeDrape=flood_maps())
        simple.Render(self.view)
        reads.clear()
        self.view.ViewTime = 2
        simple.Render(self.view)
        self.assertEqual(set(reads), {2})
        for display in (colored, draped):
            np.testing.assert_allclose(range_of(display.LookupTable), (0, 4), atol=0.01)
        colored.RescaleTransferFunctionToDataRange()
        self.assertAlmostEqual(range_of(colored.LookupTable)[1], 2, 1)


support.main()
