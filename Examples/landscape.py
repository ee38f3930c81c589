"""A DEM in perspective, in evening light: pvpython landscape.py DEM OUT.png"""
import sys

from paraview import simple


def main(dem: str, path: str) -> None:
    view = simple.CreateRenderView(ViewSize=[1800, 760], OrientationAxesVisibility=0,
                                   UseColorPaletteForBackground=0, BackgroundColorMode="Gradient",
                                   Background=[1, 0.93, 0.82], Background2=[0.72, 0.82, 0.93])
    heights = simple.FillVoids(simple.TerrainReader(FileName=dem), MaxSize=300, Smoothing=3)
    simple.Show(heights, view, HillshadeGeometry="Relief", HillshadeCorrectAspect=1,
                HillshadeVerticalExaggeration=1.5, HillshadeStyle="Daylight",
                HillshadeSunAzimuth=292, HillshadeSunElevation=24, HillshadeHaze=0.1,
                HillshadeShadowSoftness=8, HillshadeAmbient=0.11, HillshadeBounce=0.3)
    simple.Render(view)

    # Look north from over the southern part of the map.
    west, east, south, north = heights.GetDataInformation().GetBounds()[:4]
    x, size = (west + east) / 2, north - south
    ground = view.CameraFocalPoint[2]
    view.CameraParallelProjection = 0
    view.CameraViewAngle = 22
    view.CameraViewUp = [0, 0, 1]
    view.CameraFocalPoint = [x, south + 0.5 * size, ground]
    view.CameraPosition = [x, south + 0.1 * size, ground + 0.215 * size]
    simple.SaveScreenshot(path, view)


if __name__ == "__main__":
    main(*sys.argv[1:])
