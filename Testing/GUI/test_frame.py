"""A lon/lat map in the real window: the readout, a pan, Relief and its undo, and an orbit."""
import numpy as np

import playback as do
import scenes
from frames import box_of
from playback import SHAPE, step
from scenes import assert_equal, display, view

GEOMETRY = SHAPE + "/Geometry/HillshadeGeometry"
seen = {}


def camera():
    return [view().InteractionMode, *view().CameraPosition, *view().CameraViewUp,
            *view().CenterOfRotation]


def map_box():
    pixels = scenes.picture()
    return box_of((pixels != pixels[0, -1]).any(axis=2))


# A degree each way around 100.5 east, 60 north.
do.open_file(scenes.dem(transform=(99.995, 0.01, 0, 60.505, 0, -0.01), crs="EPSG:4326"))
do.click(do.SHADE)
do.turn_to(SHAPE)


@step
def the_map_is_half_as_wide_as_it_is_tall():
    display().SetScalarBarVisibility(view(), False)
    view().OrientationAxesVisibility = 0
    view().ResetCamera()
    left, top, right, bottom = seen["box"] = map_box()
    assert abs((right - left) / (bottom - top) - 0.5) < 0.01


do.hover(0.5, 0.5)
do.expect_readout("longitude = 100.5°,  latitude = 60°\nElevation = 1000 m")
do.drag_in_view((0.5, 0.5), (0.55, 0.5), (0.6, 0.5))


@step
def the_map_has_followed_the_pointer():
    np.testing.assert_allclose(map_box() - seen["box"], [view().ViewSize[0] / 10, 0] * 2, atol=2)
    seen["camera"] = camera()


do.choose(GEOMETRY, "Relief")
do.undo()
step(lambda: assert_equal((display().HillshadeGeometry, camera()), ("Flat", seen["camera"])))
do.choose(GEOMETRY, "Relief")
do.undo()
do.redo()
step(lambda: assert_equal((display().HillshadeGeometry, view().InteractionMode), ("Relief", "3D")))
do.drag_in_view((0.5, 0.5), (0.6, 0.5), (0.6, 0.55), (0.7, 0.55))


@step
def the_horizon_is_level():
    ahead = np.subtract(view().CameraFocalPoint, view().CameraPosition)
    assert abs(ahead[0]) > abs(ahead[1])
    assert abs(np.cross(ahead, view().CameraViewUp)[2]) < 1e-9


do.finish()
