"""Every feature whose result must not depend on how a grid is cut."""
from paraview import simple


def hillshade(array="hillshade", **properties):
    return lambda source: simple.Hillshade(source, GenerateShade=1, **properties), array


def attribute(array, **properties):
    return lambda source: simple.TerrainAttributes(source, **properties), array


# By name: what applies the feature to a source, and the array that shows it.
FEATURES = {
    "defaults": hillshade(),
    "stretched Horn": hillshade("shade", Contrast="Stretched", Gradient="Horn"),
    "Grdimage": hillshade(Style="Grdimage"),
}
