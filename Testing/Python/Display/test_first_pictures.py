"""With default settings, every sample shows relief, and every layer of a cube has colour too."""
import numpy as np
from paraview import simple

import support
from pictures import ViewCase, is_background
from shapes import colors_of
from support import SAMPLES, output_of, point_array


class FirstPictures(ViewCase):
    def test_every_dem(self):
        paths = [path for folder in ("dem", "derived", "formats", "lidar", "netcdf")
                 for path in sorted((SAMPLES / folder).iterdir())]
        self.assertGreater(len(paths), 10)
        for path in paths + [SAMPLES / "gdal/n43.dt0", SAMPLES / "imagery/rmnp-dem.tif"]:
            with self.subTest(path.name):
                display = simple.Show(simple.OpenDataFile(str(path)), self.view)
                self.view.ResetCamera(True)
                lit = self.picture()
                display.HillshadeStyle = "Off"
                plain = self.picture()
                ground = ~is_background(plain)
                self.assertGreater((lit[ground].sum(1) / plain[ground].sum(1)).std(), 0.04)
                support.clear_pipeline()

    def test_every_layer_of_both_cubes(self):
        for name in ("emc-jnp-PNW10-S_kmps.nc", "tos_O1_2001-2002.nc"):
            path = str(SAMPLES / "cube" / name)
            for stock in (False, True):
                reader = (simple.NetCDFReader(FileName=[path], SphericalCoordinates=0) if stock
                          else simple.OpenDataFile(path))
                layer = simple.HillshadeLayer(reader, GenerateShade=1)
                frames = [(0, time) for time in reader.TimestepValues] or [(k, None)
                                                                           for k in range(41)]
                for layer.Layer, time in frames:
                    layer.Style = "Grdimage"
                    self.assertGreater(np.nanstd(point_array(output_of(layer, time), "shade")),
                                       0.04)
                    layer.Style = "Off"
                    colors = colors_of(layer, time)
                    self.assertGreater(np.ptp(colors[colors[:, 3] > 0], axis=0).max(), 40)
                support.clear_pipeline()


support.main(needs_samples=True)
