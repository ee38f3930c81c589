"""A block with rivers and summits: pvpython block_diagram.py DEM RIVERS SUMMITS OUT.png"""
from sys import argv
from paraview import simple as pv
import hillshade
pv.SetProperties(view := pv.GetRenderView(), ViewSize=[1400, 800], OrientationAxesVisibility=0)
pv.LoadPalette("WhiteBackground")
dem = pv.FillVoids(pv.OpenDataFile(argv[1]), MaxSize=300)
hillshade.show(dem, Geometry="Relief", VerticalExaggeration=2.5, Base=1)
pv.Show(pv.PlaceOnTerrain(pv.OpenDataFile(argv[2]), Terrain=dem), DiffuseColor=[0.1, 0.4, 0.8])
pv.Show(pv.PlaceOnTerrain(pv.OpenDataFile(argv[3]), Terrain=dem), Marker="Triangle")
view.GetActiveCamera().Azimuth(-25), view.GetActiveCamera().Dolly(1.12)
pv.SaveScreenshot(argv[4])
