"""The dock against pvserver on two ranks, and after going back to the builtin server."""
from paraview import simple

import playback as do
import scenes
import servers
import support
from playback import LIGHT, expect, step
from scenes import assert_lit_from

DEM = str(scenes.dem())

do.change_session(lambda: servers.connect(2 if support.HAS_MPI else None))
step(lambda: simple.TerrainReader(FileName=DEM))
do.click(do.SHADE)
do.drag_sun(LIGHT + "/Sun/HillshadeSunAzimuth", (0, 30), (90, 30))
step(lambda: assert_lit_from("right"))

# One node of each rank's half. The view is 3000 m high, so a tenth of it is ten rows.
step(lambda: support.configure(scenes.view(), CameraParallelScale=1500))
do.hover(0.5, 0.3)
do.expect_readout("easting = 501515 m,  northing = 4099085 m\nElevation = 640 m")
do.hover(0.5, 0.6)
do.expect_readout("easting = 501515 m,  northing = 4098185 m\nElevation = 820 m")

do.change_session(lambda: (simple.Disconnect(), simple.Connect()))
expect(do.CONTENTS + "/Shade", "enabled", False)
step(lambda: simple.TerrainReader(FileName=DEM))
do.click(do.SHADE)
step(lambda: assert_lit_from("top", "left"))
do.finish()
