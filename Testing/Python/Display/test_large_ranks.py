# ranks: 3
"""Each rank reads only its own part of a large file, and together they give the picture of one."""
import pathlib
import re

import numpy as np
from osgeo import gdal
from paraview import simple

import serial_run
import support
from pictures import ViewCase, is_background
from rasters import NORTH_UP, make, reader
from shapes import hills

ROWS, COLUMNS = 3000, 300
WEST, SOUTH = NORTH_UP[0] + 15, NORTH_UP[3] + 15 - 30 * ROWS


def bytes_read():
    return int(re.findall(r"rchar: (\d+)", pathlib.Path("/proc/self/io").read_text())[0])


class Bands(ViewCase, serial_run.Compared):
    SIZE = [100, 1800]

    def test_the_picture_and_the_reading(self):
        simple.ProgrammableSource(  # which runs on every rank
            Script='import os; os.environ["HILLSHADE_STREAM_NODES"] = "500000"').UpdatePipeline()
        path = make(self.folder / "dem.tif", 30 * hills(COLUMNS, ROWS, slope=0.6),
                    options=["TILED=YES"])
        gdal.Open(str(path), gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4, 8])
        display = self.show(reader(path), HillshadeVerticalExaggeration=1)
        self.look_down(WEST, SOUTH, 300)
        self.assertSerial(self.picture(), "overview")
        self.assertIn("overview", display.HillshadeInUse)

        self.look_down(WEST, SOUTH, 40)
        before = bytes_read()
        simple.Render(self.view)
        read = bytes_read() - before
        self.assertLessEqual(read, (1 if serial_run.RECORD else 0.7) * self.serial(read, "read"))
        self.assertSerial(self.picture(), "near")

        support.configure(display, HillshadeGeometry="Relief", HillshadeCastShadows=1)
        support.configure(
            self.view, CameraParallelProjection=0, CameraViewUp=[0, 0, 1],
            CameraPosition=[WEST + 4500, SOUTH, 15000],
            CameraFocalPoint=[WEST + 4500, SOUTH + 20000, 0])
        picture = self.picture()
        self.assertFalse(is_background(picture).any())
        np.testing.assert_allclose(picture, self.serial(picture, "relief"), atol=2)


serial_run.main()
