"""For ./run gui FILE. ParaView's own --data would stop to ask which reader to use."""
import os

import hillshade
from paraview import simple

try:
    hillshade.show(os.environ["HILLSHADE_OPEN"])
except ValueError:  # it is on show, but is no terrain
    simple.ResetCamera()
