"""A lon/lat map with two marked summits, and where things appear in a view."""
import numpy as np
from paraview import simple

from shapes import add_text, image, lattice, source_of

# At 60 degrees north, a degree of longitude is half as long as one of latitude.
WEST, SOUTH, STEP = 100, 59.5, 0.01
SUMMITS = [(100.2, 59.8), (100.8, 60.3)]


def heights(west=WEST, south=SOUTH):
    columns, rows = lattice(101, 101)
    x, y = west + STEP * columns, south + STEP * rows
    return 100 + sum(3000 * np.exp(-((x - a) / 0.12)**2 - ((y - b) / 0.06)**2) for a, b in SUMMITS)


def tile(west=WEST, south=SOUTH):
    data = image(heights(west, south), (STEP, STEP), (west, south))
    return source_of(add_text(data, "AXIS_UNITS", "degrees_east", "degrees_north", ""))


def press_button(display, view):
    simple.servermanager.misc.ShadedRelief(Display=display, View=view).Apply()


def marker(view, x, y, z=0.001):
    """A stock display of one black point."""
    source = simple.PointSource(Center=[x, y, z], NumberOfPoints=1, Radius=0)
    return simple.Show(source, view, Representation="Points", PointSize=3,
                       AmbientColor=[0, 0, 0], DiffuseColor=[0, 0, 0])


def middle_of(mask):
    """As (x, y), in the pixels of a picture whose row 0 is at the bottom."""
    return np.argwhere(mask).mean(0)[::-1] + 0.5


def box_of(mask):
    """The left, bottom, right and top edges."""
    found = np.argwhere(mask)[:, ::-1]
    return np.concatenate([found.min(0), found.max(0) + 1])


def pixel_of(view, *point):
    renderer = view.GetRenderer()
    renderer.SetWorldPoint(*point, 1)
    renderer.WorldToDisplay()
    return np.array(renderer.GetDisplayPoint()[:2])


def pick(view, pixel):
    """What the keys 1 and 2 do."""
    position, normal = [0.0] * 3, [0.0] * 3
    assert view.ConvertDisplayToPointOnSurface([int(at) for at in pixel], position, normal)
    return position
