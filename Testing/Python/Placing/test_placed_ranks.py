# ranks: 2
"""Features on one rank, and the ground under them on all."""
import numpy as np
from paraview import simple

import support
from placed_views import ROUGH, Everywhere
from rasters import lon_lat, make_netcdf, reader
from vectors import SOUTH, WEST, Placed, bilinear, place


class OnRanks(Everywhere):
    def test_contours_profiles_and_sections(self):
        self.terrain(ROUGH)
        contours = Placed(place(simple.Contour(self.dem, Isosurfaces=[1000]), self.dem))
        np.testing.assert_allclose(contours["ground_height"], 1000, atol=0.3)
        profile = Placed(simple.TerrainProfile(self.dem, Point1=[WEST, SOUTH],
                                               Point2=[WEST + 8000, SOUTH + 6000]))
        np.testing.assert_allclose(profile["ground_height"], bilinear(ROUGH, profile.points))
        depth, lat, lon = np.arange(20.), np.arange(6.), np.arange(7.)
        cube = reader(make_netcdf(self.folder / "cube.nc", {
            "depth": ("depth", depth, {"units": "m", "positive": "down"}), **lon_lat(lon, lat),
            "heat": ("depth lat lon", depth[:, None, None] + 2 * lat[:, None] + lon, {})}))
        section = Placed(simple.TerrainProfile(cube, Point1=[1, 1], Point2=[5, 4]))
        np.testing.assert_allclose(section["heat"], section.points @ [1, 2, -1])


del Everywhere
support.main()
