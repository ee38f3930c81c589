# ranks: 2 3
"""A picture that several ranks composite is the one that a single process draws."""
import serial_run
from pictures import ViewCase
from scenes import Scenes


class Pictures(Scenes, serial_run.Compared, ViewCase):
    pass


serial_run.main()
