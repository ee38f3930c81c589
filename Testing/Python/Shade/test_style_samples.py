"""Every style and the shadows on real terrain, against GDAL, GMT and ray marching."""
import subprocess

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

import support
from marching import away_from_edges, marched_shadow
from support import output_of, point_array

gdal.UseExceptions()
SIERRA = support.SAMPLES / "dem/sierra_nevada_albers_30m.tif"
DEMS = (SIERRA, support.SAMPLES / "dem/flopy_dem_10m.img")


def grid_of(source, name):
    data = output_of(source)
    return point_array(data, name).reshape(data.GetDimensions()[1::-1])


class Styles(support.Case):
    def relief(self, path, **properties):
        # The peers take a map as it stands, and the Sierra's Albers is 0.9% off true scale.
        return simple.Hillshade(simple.TerrainReader(FileName=str(path)), Contrast="Natural",
                                Coordinates="Cartesian", GenerateShade=1, **properties)

    def peer(self, *command):
        subprocess.run([str(word) for word in command], cwd=self.folder, check=True)
        return gdal_array.LoadFile(str(self.folder / "out.tif"))[::-1].astype(float)

    def expect_within_a_level(self, ours, theirs):
        # GDAL leaves out the nodes beside a border or a hole.
        known = away_from_edges(np.pad(np.isnan(ours), 1,
                                       constant_values=True))[1:-1, 1:-1] & ~np.isnan(ours)
        self.assertGreater(known.mean(), 0.5)
        np.testing.assert_allclose(ours[known], theirs[known], atol=1)

    def test_gdaldem(self):
        for dem in DEMS:
            relief = self.relief(dem, Gradient="Horn", SunAzimuth=70, SunElevation=27,
                                 VerticalExaggeration=1.7)
            for style, options, floor in (("Multidirectional", "-multidirectional -alt 27",
                                           1), ("Combined", "-combined -az 70 -alt 27", 1),
                                          ("Igor", "-igor -az 70", 0)):
                relief.Style = style
                theirs = self.peer("gdaldem", "hillshade", "-q", "-z", 1.7, *options.split(), dem,
                                   "out.tif")
                self.expect_within_a_level(floor + (255 - floor) * grid_of(relief, "shade"), theirs)
            support.configure(relief, Style="Slope", VerticalExaggeration=1)
            degrees = self.peer("gdaldem", "slope", "-q", dem, "out.tif")
            self.expect_within_a_level(255 * grid_of(relief, "shade"), 255 * (1 - degrees / 90))

    def test_grdgradient(self):
        for dem in DEMS:
            gdal.Translate(str(self.folder / "dem.nc"), str(dem), outputType=gdal.GDT_Float32)
            for azimuth in (20, 250):
                theirs = self.peer("gmt", "grdgradient", "dem.nc", f"-A{azimuth}", "-Nt1",
                                   "-Gout.tif=gd:GTiff")
                ours = grid_of(self.relief(dem, Style="Grdgradient", SunAzimuth=azimuth), "shade")
                self.expect_within_a_level(255 * ours, 255 * theirs)

    def test_linear_follows_its_formula(self):
        relief = self.relief(SIERRA, Style="Linear", SunAzimuth=200, SunElevation=30,
                             VerticalExaggeration=5)
        q, p = np.gradient(grid_of(relief, "Elevation").astype(float), 30)
        facing = -(p * np.sin(np.radians(200)) + q * np.cos(np.radians(200)))
        k, flat = float(relief.InUse.split("x")[-1]), 0.5 / np.sqrt(2)
        wanted = np.clip(flat + (1 - flat) * np.sqrt(2) * k * facing * np.cos(np.radians(30)), 0, 1)
        self.expect_within_a_level(255 * grid_of(relief, "shade"), 255 * wanted)

    def test_shadows_agree_with_ray_marching(self):
        relief = self.relief(SIERRA, CastShadows=1)
        z = grid_of(relief, "Elevation")
        for azimuth, elevation in ((315, 5), (22, 5), (113, 10), (259, 20), (170, 35)):
            support.configure(relief, SunAzimuth=azimuth, SunElevation=elevation)
            truth = marched_shadow(z, 30, 30, azimuth, elevation)
            same = grid_of(relief, "shadow") == truth
            self.assertGreater(same[~np.isnan(z)].mean(), 0.995)
            self.assertGreater(same[away_from_edges(truth) & ~np.isnan(z)].mean(), 0.999)


support.main(needs_samples=True)
