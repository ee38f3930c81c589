"""A film of water depths over time: pvpython flood_film.py DEM FLOOD.nc OUT.ogv (or OUT.png)"""
import sys
from paraview import simple as pv
import hillshade
pv.SetProperties(pv.GetRenderView(), ViewSize=[1280, 720], OrientationAxesVisibility=0)
pv.LoadPalette("WhiteBackground")
dem, flood = pv.FillVoids(pv.OpenDataFile(sys.argv[1])), pv.OpenDataFile(sys.argv[2])
hillshade.show(dem, Drape=flood, DrapeOver="Terrain", DrapeThreshold=[0.05])
pv.Show(pv.PythonAnnotation(flood, Expression=f"{flood.GetProperty('TimestepDates')}[t_index]"))
pv.Show(pv.MapFurniture(), Ticks="Off")
pv.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
pv.SaveAnimation(sys.argv[3], FrameRate=4)
