"""What a file says of its heights: that they are depths, and their unit."""
import numpy as np
from paraview import simple, smstate

import support
from pictures import ViewCase
from rasters import make_netcdf
from shapes import add_text, image, lambert, lattice, shade_of, source_of
from support import output_of, point_array

X, Y = lattice(12, 10)
DEPTH = 100 + X


def depths():
    return add_text(image(DEPTH), "z_positive", "down")


class Depths(ViewCase):
    def netcdf(self, name="z", dimensions=("y", "x"), **attributes):
        axes = {axis: (axis, np.arange(size, dtype=float), {"units": "m"})
                for axis, size in zip(dimensions, DEPTH.shape)}
        path = self.folder / f"{len(list(self.folder.iterdir()))}.nc"
        return str(make_netcdf(path, {**axes, name: (" ".join(dimensions), DEPTH, attributes)}))

    def test_the_words_of_netcdf(self):
        for down, attributes in (
                (1, {"positive": "down"}), (1, {"positive": "Down "}),
                (1, {"standard_name": "sea_floor_depth_below_geoid"}),
                (1, {"long_name": "bathymetry at RHO-points"}),
                (1, {"name": "h", "dimensions": ("eta_rho", "xi_rho")}),
                (0, {"standard_name": "sea_floor_depth_below_geoid", "positive": "up"}),
                (0, {"standard_name": "surface_snow_thickness", "long_name": "snow depth"}),
                (0, {"name": "h"})):
            with self.subTest(attributes):
                reader = simple.NetCDFReader(FileName=[self.netcdf(**attributes)])
                relief = simple.Hillshade(Input=reader, GenerateShade=1)
                self.assertEqual(relief.PositiveDown, down)
                np.testing.assert_allclose(point_array(output_of(relief), "shade"),
                                           lambert(-1 if down else 1, 0), atol=1e-3)
                self.assertEqual("depths" in str(relief.InUse), bool(down))

    def test_the_sea_floor_is_blue(self):
        relief = simple.Hillshade(Input=source_of(depths()), Style="Off")
        colors = point_array(output_of(relief), "hillshade").astype(int)
        self.assertTrue((colors[:, 2] > colors[:, 0] + 20).all())
        display = self.show(source_of(depths()))
        self.assertEqual(display.HillshadePositiveDown, 1)
        stops = np.reshape(display.LookupTable.RGBPoints, (-1, 4))
        self.assertTrue((stops[:, 3] > stops[:, 1]).all())

    def test_every_filter(self):
        measures = simple.TerrainAttributes(Input=source_of(depths()))
        np.testing.assert_allclose(point_array(output_of(measures), "aspect"), 90, atol=0.01)
        for make in (simple.TerrainAttributes, simple.TerrainTextureCoordinates,
                     simple.HillshadeLayer):
            self.assertEqual(make(Input=source_of(depths())).PositiveDown, 1)
            self.assertEqual(make(Input=source_of(depths()), PositiveDown=0).PositiveDown, 0)

    def test_the_user_has_the_last_word(self):
        np.testing.assert_allclose(shade_of(depths(), PositiveDown=0), lambert(1, 0), atol=1e-3)
        relief = simple.Hillshade(Input=source_of(depths()))
        relief.PositiveDown = 0
        relief.ColorArray = ["POINTS", "z"]
        relief.UpdatePipeline()
        self.assertEqual(relief.PositiveDown, 0)

    def test_it_follows_the_input(self):
        relief = simple.Hillshade(Input=source_of(depths()))
        relief.Input = source_of(image(DEPTH))
        self.assertEqual(relief.PositiveDown, 0)
        relief.Input = source_of(depths())
        self.assertEqual(relief.PositiveDown, 1)

    def test_states_keep_either_choice(self):
        for down in (0, 1):
            reader = simple.NetCDFReader(FileName=[self.netcdf(positive="down")])
            simple.Hillshade(Input=reader, registrationName="relief").PositiveDown = down
            self.show(reader, HillshadePositiveDown=down)
            simple.SaveState(str(self.folder / "state.pvsm"))
            script = smstate.get_state()
            for load in (lambda: exec(script, {}),
                         lambda: simple.LoadState(str(self.folder / "state.pvsm"))):
                support.clear_pipeline()
                load()
                simple.RenderAllViews()
                relief = simple.FindSource("relief")
                relief.UpdatePipeline()
                self.assertEqual(relief.PositiveDown, down)
                shown = [display.HillshadePositiveDown
                         for display in simple.GetRepresentations().values()
                         if getattr(display, "Representation", "") == "Hillshade"]
                self.assertEqual(shown, [down])
            support.clear_pipeline()
            self.view = self.new_view()

    def test_a_unit_may_name_its_datum(self):
        for unit, meters in (("m a.s.l.", 1), ("meters above sea level", 1), ("masl", 1),
                             ("feet NAVD88", 0.3048), ("ft (NGVD29)", 0.3048), ("cm +NAP", 0.01),
                             ("US survey feet above MSL", 0.3048006), ("km below sea level", 1000)):
            with self.subTest(unit):
                data = add_text(add_text(image(X / meters), "z_units", unit),
                                "AXIS_UNITS", "m", "m", "")
                np.testing.assert_allclose(shade_of(data), lambert(1, 0), atol=1e-3)


if __name__ == "__main__":
    support.main()
