"""A world map to a globe and back in the dock, and the mouse and the readout on it."""
import numpy as np

import playback as do
import scenes
from playback import SHAPE, step
from scenes import assert_equal, view

GEOMETRY = SHAPE + "/Geometry/HillshadeGeometry"
seen = {}


def place():
    """The longitude and latitude below the camera, and its distance in Earth radii."""
    x, y, z = view().CameraPosition
    return np.array([*np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]),
                     np.linalg.norm([x, y, z]) / 6371e3])


do.resize_window(1450, 700)  # in a narrow view, the globe would make room for the legend
x, y = np.meshgrid(np.arange(-180, 180), np.arange(90, -91, -1))
do.open_file(scenes.dem((10 * y + x).astype("float32"), transform=(-180.5, 1, 0, 90.5, 0, -1),
                        crs="EPSG:4326"))
do.click(do.SHADE)
do.turn_to(SHAPE)
step(lambda: seen.update(map=list(view().CameraPosition)))
do.choose(GEOMETRY, "Globe")


@step
def the_whole_globe_is_in_view():
    assert_equal(view().InteractionMode, "3D")
    seen["place"] = place()
    np.testing.assert_allclose(place()[:2], [15, 25], atol=0.2)
    assert 4 < place()[2] < 10


do.hover(0.5, 0.5)
do.expect_readout("longitude = 15°,  latitude = 25°\nElevation = 265 m")
do.drag_in_view((0.5, 0.5), (0.55, 0.5), (0.6, 0.5))


@step
def it_has_turned_about_its_axis():
    turn = place() - seen["place"]
    assert -40 < turn[0] < -5 and np.abs(turn[1:]).max() < 1e-3, turn


do.choose(GEOMETRY, "Flat")
step(lambda: assert_equal(view().InteractionMode, "2D"))
step(lambda: np.testing.assert_allclose(view().CameraPosition, seen["map"], rtol=0.02, atol=0.1))
do.finish()
