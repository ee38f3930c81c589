"""A pvserver on three ranks draws the picture of a single process."""
import serial_run
import support
from pictures import ViewCase
from scenes import Scenes
from servers import server


class Pictures(Scenes, serial_run.Compared, ViewCase):
    pass


if serial_run.RECORD:
    serial_run.main()
elif not support.HAS_MPI:
    print("SKIPPED: this ParaView has no MPI")
else:
    with server(ranks=3):
        serial_run.main()
