"""For ./run gui FILE. ParaView's own --data would stop to ask which reader to use."""
import os

from paraview import simple

path = os.environ["HILLSHADE_OPEN"]
reader = simple.OpenDataFile(path)
simple.RenameSource(os.path.basename(path), reader)
view = simple.GetActiveViewOrCreate("RenderView")
display = simple.Show(reader, view)
if display.Representation == "Hillshade" and display.ColorArrayName[1] != "Colors":
    display.SetScalarBarVisibility(view, True)
simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
simple.ResetCamera(view)
