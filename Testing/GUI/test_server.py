"""The dock against pvserver on two ranks, and after going back to the builtin server."""
import os
import socket
import subprocess

from paraview import simple

import playback as do
import scenes
import support
from playback import DOCK, expect, step
from scenes import assert_lit_from

DEM = str(scenes.dem())


@do.change_session
def connect():
    """The server dials a port of ours over loopback, and ends with the connection."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("OMPI_", "PMIX_", "ORTE_"))}
    subprocess.Popen(
        [support.ROOT / "tools/ranks", "2",
         os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvserver"), "--disable-registry",
         "--reverse-connection", "--client-host=127.0.0.1", f"--server-port={port}"],
        env={**environment, "OMPI_MCA_btl": "self,vader"})
    simple.ReverseConnect(str(port))


step(lambda: simple.TerrainReader(FileName=DEM))
do.click(do.SHADE)
do.drag_sun(DOCK + "/Sun/HillshadeSunAzimuth", (0, 30), (90, 30))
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
