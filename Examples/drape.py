"""Shades a georeferenced image or field with a DEM, in 3-D: pvpython drape.py DEM IMAGE OUT.png"""
import math
import sys

from paraview import simple


def main(dem: str, image: str, picture: str) -> None:
    view = simple.CreateRenderView(ViewSize=[1600, 900], OrientationAxesVisibility=0, UseFXAA=0,
                                   UseColorPaletteForBackground=0, Background=[0.8, 0.87, 0.94])
    display = simple.Show(simple.TerrainReader(FileName=dem), view)
    display.HillshadeDrape = simple.TerrainReader(FileName=image)
    display.HillshadeGeometry = "Relief"
    display.HillshadeVerticalExaggeration *= 1.5
    display.HillshadeCorrectAspect = 1
    # A photograph is darker than a map's colours, and has shadows of its own.
    display.HillshadeAmbient = 0.6
    if display.ColorArrayName[1]:
        display.SetScalarBarVisibility(view, True)

    simple.Render(view)
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = [0, -1, math.tan(math.radians(35))]
    view.CameraViewUp = [0, 0, 1]
    view.ResetCamera()
    view.GetActiveCamera().Dolly(1.5)
    if not simple.SaveScreenshot(picture, view):
        sys.exit(f"Could not write {picture}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
