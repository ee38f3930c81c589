"""For ./run gui FILE. ParaView's own --data would stop to ask which reader to use."""
import os

from paraview import servermanager, simple

path = os.environ["HILLSHADE_OPEN"]
reader = simple.OpenDataFile(path)
simple.RenameSource(os.path.basename(path), reader)
view = simple.GetActiveViewOrCreate("RenderView")
display = simple.Show(reader, view)
simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
if "Hillshade" in display.GetProperty("Representation").Available:
    servermanager.misc.ShadedRelief(Display=display, View=view).Apply()
else:
    simple.ResetCamera(view)
