"""A pvserver on three ranks draws the picture of a single process."""
import serial_run
from pictures import ViewCase
from scenes import Scenes
from servers import server


class Pictures(Scenes, serial_run.Compared, ViewCase):
    pass


if serial_run.RECORD:
    serial_run.main()
else:
    with server(ranks=3):
        serial_run.main()
