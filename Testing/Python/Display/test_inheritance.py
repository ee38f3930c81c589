"""What is made from a map on show starts with that map's shape and light."""
import numpy as np
from paraview import simple, smstate

import support
from frames import press_button, tile
from pictures import ViewCase


class Inheritance(ViewCase):
    def relief(self):
        path = support.write_vti(support.output_of(tile()), self.folder / "tile.vti")
        source = simple.XMLImageDataReader(FileName=[path])
        simple.Delete(simple.FindSource("PVTrivialProducer1"))
        display = self.show(source, HillshadeGeometry="Relief", HillshadeVerticalExaggeration=4,
                            HillshadeSunAzimuth=100, HillshadeSunElevation=20,
                            HillshadeCastShadows=1, HillshadeSkyShading=0.5)
        press_button(display, self.view)
        display.SetScalarBarVisibility(self.view, False)
        return source, display

    def look(self):
        return self.picture()

    def test_the_picture_stays_when_a_filter_is_applied(self):
        source, heights = self.relief()
        wanted = self.look()
        for make in (simple.Hillshade, simple.TerrainAttributes, simple.PassArrays):
            made = make(source)
            display = self.show(made)
            if make is simple.TerrainAttributes:
                display.ColorArrayName = list(heights.ColorArrayName)
            simple.Hide(source, self.view)
            np.testing.assert_allclose(self.look(), wanted, atol=2, err_msg=made.GetXMLName())
            simple.Delete(made)
            simple.Show(source, self.view)

    def test_a_script_that_sets_any_light_inherits_none(self):
        source, _ = self.relief()
        for given in ({"SunAzimuth": 315}, {"SunAzimuth": 100}, {"CastShadows": 0}):
            relief = simple.Hillshade(source, **given)
            self.assertEqual((relief.SunAzimuth, relief.CastShadows, relief.SunElevation),
                             (given.get("SunAzimuth", 315), 0, 45))
        self.assertEqual(simple.Hillshade(Input=source, GenerateShade=1).SunElevation, 20)
        other = tile()
        simple.SetActiveSource(source)
        self.assertEqual(simple.Hillshade(Input=other).SunElevation, 45)
        simple.Hide(source, self.view)
        self.assertEqual(simple.Hillshade(source).SunElevation, 45)

    def test_a_warped_surface_is_not_exaggerated_again(self):
        source, _ = self.relief()
        display = self.show(simple.WarpByScalar(source, ScaleFactor=3 / 111320))
        self.assertEqual((display.HillshadeVerticalExaggeration, display.HillshadeCorrectAspect),
                         (1, 1))

    def test_states_keep_what_was_set_back(self):
        source, _ = self.relief()
        simple.Show(simple.Hillshade(source, SunAzimuth=315), self.view).HillshadeGeometry = "Flat"
        copy = self.show(simple.PassArrays(source))
        support.configure(copy, HillshadeCastShadows=0, HillshadeSunAzimuth=315, Opacity=0.7)
        wanted = self.look()
        simple.SaveState(str(self.folder / "state.pvsm"))
        np.testing.assert_array_equal(self.replay(smstate.get_state()), wanted)
        support.clear_pipeline()
        simple.LoadState(str(self.folder / "state.pvsm"))
        self.assertEqual(simple.FindSource("Hillshade1").SunAzimuth, 315)


support.main()
