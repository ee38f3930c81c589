"""A day of shadows, as numbered pictures: pvpython day.py DEM OUT.png [DATE [FRAMES]]"""
import sys

from paraview import simple


def main(dem: str, path: str, date: str = "2026-12-21", frames: str = "48") -> None:
    view = simple.CreateRenderView(ViewSize=[800, 800], OrientationAxesVisibility=0)
    display = simple.Show(simple.TerrainReader(FileName=dem), view, Representation="Hillshade")
    display.HillshadeSunTime = f"{date}T00:00"
    display.HillshadeCastShadows = 1
    display.HillshadeShadowSoftness = 0.53
    display.HillshadeVerticalExaggeration = 1
    display.HillshadeCorrectAspect = 1
    display.HillshadeAmbient = 0.35
    display.HillshadeSkyShading = 0.8
    simple.Render(view)
    view.ResetCamera(True)

    # The sun passes 15 degrees of longitude an hour, and stands over Greenwich at about noon UTC.
    noon = 12 - display.HillshadeSunLocationInUse[0] / 15
    track = simple.GetAnimationTrack("HillshadeSunHours", proxy=display)
    track.KeyFrames = [simple.CompositeKeyFrame(KeyTime=time, KeyValues=[noon + hours])
                       for time, hours in ((0, -6), (1, 6))]
    simple.GetAnimationScene().NumberOfFrames = int(frames)
    simple.SaveAnimation(path, view, FrameWindow=[0, int(frames) - 1])


if __name__ == "__main__":
    main(*sys.argv[1:])
