"""A map for a journal: pvpython journal_map.py DEM RIVERS SUMMITS OUT.png"""
from sys import argv
from paraview import simple as pv
import hillshade
pv.SetProperties(view := pv.GetRenderView(), ViewSize=[900, 900], OrientationAxesVisibility=0)
pv.LoadPalette("WhiteBackground")
dem = hillshade.show(pv.FillVoids(pv.OpenDataFile(argv[1]), MaxSize=300), ContourLines=500).Input
pv.Show(pv.PlaceOnTerrain(pv.OpenDataFile(argv[2]), Terrain=dem), DiffuseColor=[0.1, 0.4, 0.8])
pv.Show(pv.PlaceOnTerrain(pv.OpenDataFile(argv[3]), Terrain=dem), Marker="Triangle")
pv.Show(pv.MapFurniture())
view.CameraParallelScale *= 1.05
pv.SaveScreenshot(argv[4], ImageResolution=[2 * side for side in view.ViewSize])
