"""The equivalents in docs/gdal-gmt.md that no other test holds against the tools themselves."""
import subprocess

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

import support
from manual_files import DEM, FolderCase
from rasters import make, reader, values_of
from support import output_of

INSIDE = np.s_[1:-1, 1:-1]  # the tools have their own ways at a border
MASTER = "0 20/110/60 0.5 230/210/120\n0.5 230/210/120 1 140/70/40\nB red\nF blue\n"


def grid_of(source, name):
    return values_of(output_of(source), name)[0].astype(float)


def run(command):
    return subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout


def result_of(command, path="out.tif"):
    """By row from the south, column, and any channel."""
    run(command)
    values = gdal_array.LoadFile(path).astype(float)
    return (np.moveaxis(values, 0, -1) if values.ndim == 3 else values)[::-1]


class ToolCase(FolderCase):
    def expect(self, ours, theirs, tolerance):
        self.assertGreater(np.ptp(theirs[INSIDE]), 10 * tolerance)
        np.testing.assert_allclose(ours[INSIDE], theirs[INSIDE], rtol=0, atol=tolerance)


class Gdaldem(ToolCase):
    def test_hillshade(self):
        make("bands.tif", np.stack([-DEM, DEM]))
        dem = reader("bands.tif", Variable="Band 2")
        for options, properties, floor in (
                ("", {}, 1),
                ("-s 3.2808", {"HeightUnit": "Feet"}, 1),
                ("-s 4 -z 3", {"VerticalExaggeration": 3 / 4}, 1),
                ("-combined", {"Style": "Combined"}, 1),
                ("-multidirectional", {"Style": "Multidirectional"}, 1),
                ("-igor", {"Style": "Igor"}, 0)):
            with self.subTest(options):
                relief = simple.Hillshade(dem, Gradient="Horn", Contrast="Natural", GenerateShade=1,
                                          **properties)
                self.expect(floor + (255 - floor) * grid_of(relief, "shade"),
                            result_of(f"gdaldem hillshade -b 2 {options} bands.tif out.tif"), 0.8)

    def test_one_scale_for_degrees_is_right_only_at_the_equator(self):
        for latitude, share in ((0, 1), (60, 0.5)):
            make("ramp.tif", np.indices((5, 5), "f")[1], (0, 1e-3, 0, latitude, 0, -1e-3),
                 "EPSG:4326")
            theirs = result_of("gdaldem slope -s 111120 ramp.tif out.tif")
            ours = grid_of(simple.TerrainAttributes(reader("ramp.tif")), "slope")
            self.assertAlmostEqual(theirs[2, 2] / ours[2, 2], share, delta=0.005)

    def test_percent_and_trigonometric_angles(self):
        measures = simple.TerrainAttributes(reader("dem.tif"), Gradient="Horn")
        percent = simple.Calculator(measures, Function="100 * tan(slope * 3.14159265 / 180)")
        self.expect(grid_of(percent, "Result"), result_of("gdaldem slope -p dem.tif out.tif"), 0.01)
        theirs = result_of("gdaldem aspect -trigonometric dem.tif out.tif")
        self.expect((450 - grid_of(measures, "aspect")) % 360, theirs, 0.05)

    def test_its_aspect_takes_cells_for_squares(self):
        make("plane.tif", np.indices((5, 5), "f").sum(0), (0, 10, 0, 0, 0, -20))
        self.assertEqual(result_of("gdaldem aspect plane.tif out.tif")[2, 2], 315)
        ours = grid_of(simple.TerrainAttributes(reader("plane.tif")), "aspect")
        np.testing.assert_allclose(ours, 360 - np.degrees(np.arctan(2)), atol=0.01)


class Gmt(ToolCase):
    def setUp(self):
        super().setUp()
        gdal.Translate("dem.nc", "dem.tif")
        (self.folder / "master.cpt").write_text(MASTER)
        self.dem = reader("dem.tif")

    def gradient(self, options, grid="dem.nc"):
        return result_of(f"gmt grdgradient {grid} {options} -Gout.tif=gd:GTiff")

    def grdimage(self, options, grid="dem.nc"):
        return result_of(f"gmt grdimage {grid} {options} -nn -JX6.4/4.8 -Aout.ppm", "out.ppm")

    def colored(self, table, **properties):
        relief = simple.Hillshade(self.dem, **properties)
        relief.ColorMap.ColorTableFile = table
        return relief

    def test_slopes_and_directions(self):
        measures = simple.TerrainAttributes(self.dem)
        steepness = np.tan(np.radians(grid_of(measures, "slope")))
        aspect = grid_of(measures, "aspect")
        self.expect(aspect, self.gradient("-Da -Sslope.tif=gd:GTiff"), 0.05)
        self.expect(steepness, gdal_array.LoadFile("slope.tif")[::-1], 1e-3)
        self.expect((aspect + 180) % 360, self.gradient("-D"), 0.05)
        self.expect(steepness * np.cos(np.radians(aspect - 70)), self.gradient("-A70"), 1e-3)

    def test_geographic_grids(self):
        make("degrees.tif", DEM[::-1].copy(), (10, 3e-4, 0, 50, 0, -3e-4), "EPSG:4326")
        gdal.Translate("degrees.nc", "degrees.tif")
        relief = simple.Hillshade(reader("degrees.tif"), Style="Grdgradient", GenerateShade=1)
        self.expect(grid_of(relief, "shade"), self.gradient("-A315 -Nt1 -fg", "degrees.nc"), 0.01)

    def test_simple_lambertian_radiance(self):
        relief = simple.Hillshade(self.dem, SunAzimuth=70, SunElevation=60, Contrast="Natural",
                                  GenerateShade=1)
        ours, theirs = grid_of(relief, "shade")[INSIDE], self.gradient("-Es70/60")[INSIDE]
        line = np.polyfit(ours.ravel(), theirs.ravel(), 1)
        self.assertGreater(line[0], 0)
        np.testing.assert_allclose(np.polyval(line, ours), theirs, atol=2e-3)
        self.assertAlmostEqual(np.abs(theirs).max(), 0.95, places=3)

    def test_illumination(self):
        limits = {"LitSaturation": 0.3, "LitValue": 0.9, "ShadedSaturation": 0.7,
                  "ShadedValue": 0.1}
        for options, properties in (
                ("-I+d", {}),
                ("-I+a70+nt1", {"SunAzimuth": 70}),
                ("-I+d --COLOR_HSV_MAX_S=0.3 --COLOR_HSV_MAX_V=0.9 --COLOR_HSV_MIN_S=0.7 "
                 "--COLOR_HSV_MIN_V=0.1", limits)):
            with self.subTest(options):
                relief = self.colored("colors.cpt", Style="Grdgradient", **properties)
                self.expect(grid_of(relief, "hillshade")[..., :3],
                            self.grdimage(f"-Ccolors.cpt {options}"), 3)

    def test_colours_from_one_grid_and_light_from_another(self):
        gdal.Translate("field.nc", str(make("field.tif", DEM)))
        relief = self.colored("colors.cpt", Style="Grdgradient", Drape=reader("field.tif"))
        self.expect(grid_of(relief, "hillshade")[..., :3],
                    self.grdimage("-Ccolors.cpt -Idem.nc+d", "field.nc"), 3)

    def expect_table(self, command, relief, tolerance=2):
        (self.folder / "made.cpt").write_text(run(f"gmt {command} -Cmaster.cpt"))
        with self.subTest(command):
            self.expect(grid_of(relief, "hillshade")[..., :3], self.grdimage("-Cmade.cpt"),
                        tolerance)

    def test_makecpt(self):
        relief = self.colored("master.cpt", Style="Off")
        colors = relief.ColorMap
        colors.RescaleTransferFunction(1100, 1500)
        self.expect_table("makecpt -T1100/1500", relief)
        colors.UseBelowRangeColor = colors.UseAboveRangeColor = 0
        self.expect_table("makecpt -T1100/1500 -D", relief)
        colors.RescaleTransferFunction(1000, 1700)
        relief.ContourInterval = 100
        self.expect_table("makecpt -T1000/1700/100", relief)
        relief.ContourInterval = 0
        colors.InvertTransferFunction()
        self.expect_table("makecpt -T1000/1700 -I", relief)

    def test_a_logarithmic_scale(self):
        relief = self.colored("master.cpt", Style="Off")
        relief.ColorMap.RescaleTransferFunction(100, 10000)
        relief.ColorMap.MapControlPointsToLogSpace()
        relief.ColorMap.UseLogScale = 1
        self.expect_table("makecpt -T2/4/0.01 -Z -Q", relief)

    def test_grd2cpt(self):
        relief = self.colored("master.cpt", Style="Off")
        self.expect_table("grd2cpt dem.nc -E -Z -D", relief)
        relief.EqualizeColors = 1
        self.expect_table("grd2cpt dem.nc -E64+c -Z -D", relief, tolerance=6)


support.main()
