"""The Shaded Relief button draws a vertical section as a geophysicist does."""
import numpy as np
from paraview import simple

import rasters
import support
from frames import box_of, pixel_of, press_button
from pictures import ViewCase, is_background

LON, LAT, DEPTHS = np.linspace(10, 15, 41), np.linspace(59, 61, 5), np.linspace(0, 50, 41)
KM_PER_DEGREE = 111.32


class Sections(ViewCase):
    def cube(self, name="depth", **attributes):
        """It holds a dome in the middle of each west-east section."""
        rows, columns = np.mgrid[-20:21, -20:21]
        values = np.exp(-(rows**2 + columns**2) / 150)[:, None, :] + 0 * LAT[:, None]
        return str(rasters.make_netcdf(self.folder / f"{name}{len(attributes)}.nc", {
            **rasters.lon_lat(LON, LAT), name: (name, DEPTHS, attributes),
            "vs": (f"{name} lat lon", values.astype("float32"), {})}))

    def press(self, display):
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        simple.Render(self.view)
        return display

    def section(self, source, axis="Y"):
        return self.press(self.show(source, HillshadeAxis=axis, HillshadeLayer=2))

    def across_and_down(self):
        """The pixels in a degree to the east and in a unit of z, at 60 degrees north."""
        origin = pixel_of(self.view, 12, 60, 20)
        return ((pixel_of(self.view, 13, 60, 20) - origin)[0],
                (origin - pixel_of(self.view, 12, 60, 21))[1])

    def test_depth_is_downward_with_the_stated_exaggeration(self):
        path = self.cube("z", units="km", positive="down")
        for make in (lambda: self.section(simple.TerrainReader(FileName=path)),
                     lambda: self.section(simple.NetCDFReader(FileName=[path],
                                                              SphericalCoordinates=0)),
                     lambda: self.press(self.show(simple.HillshadeLayer(
                         simple.TerrainReader(FileName=path), Axis="Y", Layer=2)))):
            display = make()
            for chosen, stated in ((0, 5), (2.5, 2.5)):
                display.HillshadeSectionExaggeration = chosen
                simple.Render(self.view)
                across, down = self.across_and_down()
                self.assertAlmostEqual(down / (across / (KM_PER_DEGREE / 2)), stated)
                self.assertGreater(across, 0)
                self.assertIn(f"vertical exaggeration x{stated}", display.HillshadeInUse)
            self.assertEqual(self.view.AxesGrid.ZTitle, "z (km)")
            support.clear_pipeline()

    def test_it_fills_the_view_and_is_lit_from_the_upper_left(self):
        path = self.cube(units="km")
        for axis in "YX":
            display = self.section(simple.TerrainReader(FileName=path), axis)
            display.LookupTable.RGBPoints = [0, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5]
            self.view.AxesGrid.Visibility = 0
            picture = self.picture()[:200]  # below the caption
            left, bottom, right, top = box_of(~is_background(picture))
            self.assertGreater(right - left, 100)
            self.assertLess(abs(np.log((top - bottom) / (right - left) / 0.6)), np.log(2))
            column, row, reach = (left + right) // 2, (bottom + top) // 2, (top - bottom) // 5
            self.assertGreater(picture[row + reach, column, 0],
                               picture[row - reach, column, 0] + 10)
            if axis == "Y":
                self.assertGreater(picture[row, column - reach, 0],
                                   picture[row, column + reach, 0] + 10)
            else:
                self.assertGreater(pixel_of(self.view, 10, 61, 0)[0],
                                   pixel_of(self.view, 10, 59, 0)[0])
            support.clear_pipeline()

    def test_heights_are_upward_and_pressures_downward(self):
        for name, attributes, downward, words in (
                ("altitude", {"units": "km", "positive": "up"}, False, "vertical exaggeration x5"),
                ("lev", {"units": "hPa"}, True, "not to scale")):
            display = self.section(simple.TerrainReader(FileName=self.cube(name, **attributes)))
            self.assertEqual(self.across_and_down()[1] > 0, downward)
            self.assertIn(words, display.HillshadeInUse)
            support.clear_pipeline()

    def test_back_to_a_map(self):
        display = self.section(simple.TerrainReader(FileName=self.cube(units="km")))
        display.HillshadeAxis = "Z"
        self.press(display)
        left, bottom, right, top = box_of(~is_background(self.picture()))
        self.assertAlmostEqual((right - left) / (top - bottom), 5 / 2 / 2, delta=0.02)
        self.assertEqual(self.view.AxesGrid.Visibility, 0)


support.main()
