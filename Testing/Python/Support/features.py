"""Every feature whose result must not depend on how a grid is cut."""
from paraview import simple

import support

# By name: the filter, its properties, and the array that shows the feature.
FEATURES = {
    "defaults": ("Hillshade", {}, "hillshade"),
    "stretched Horn": (
        "Hillshade", {"Contrast": "Stretched", "Gradient": "Horn", "GenerateShade": 1}, "shade"),
    **{style: ("Hillshade", {"Style": style}, "hillshade") for style in (
        "Grdimage", "Grdgradient", "Linear", "Multidirectional", "Combined", "Igor", "Slope",
        "Brightness", "VAT", "LocalRelief", "Texture")},
    "daylight": ("Hillshade", {"Style": "Daylight", "ShadowSoftness": 20, "Haze": 1}, "hillshade"),
    "generalised": ("Hillshade", {"Generalization": 2, "CastShadows": 1}, "hillshade"),
    "equalised": ("Hillshade", {"EqualizeColors": 1}, "hillshade"),
    "shadows": (
        "Hillshade", {"CastShadows": 1, "SunAzimuth": 262, "SunElevation": 25}, "hillshade"),
    "soft shadows": ("Hillshade", {"CastShadows": 1, "ShadowSoftness": 4, "SunAzimuth": 200,
                                   "GenerateShade": 1}, "shadow"),
    "sky shading": ("Hillshade", {"SkyShading": 0.7}, "hillshade"),
    "aspect": ("TerrainAttributes", {}, "aspect"),
    "sky view": ("TerrainAttributes", {"SkyView": 1, "SearchRadius": 25}, "sky_view"),
    "openness": ("TerrainAttributes", {"Openness": 1}, "openness"),
}
# These are not written in strips.
MORE_FEATURES = {
    "unlimited sky view": ("TerrainAttributes", {"SkyView": 1, "SearchRadius": 0}, "sky_view"),
    "texture": ("TerrainTextureCoordinates", {"Mode": "HeightSlope"}, "TextureCoordinates"),
    "colours by slope": ("Hillshade", {"ColorBySlope": 1}, "hillshade"),
}


def each_applied(source, features):
    """Yields each name, a filter that is set up for it, and its array."""
    filters = {}
    for name, (kind, properties, array) in features.items():
        if kind not in filters:
            filters[kind] = getattr(simple, kind)(source)
        before = {key: filters[kind].GetProperty(key)[0] for key in properties}
        support.configure(filters[kind], **properties)
        yield name, filters[kind], array
        support.configure(filters[kind], **before)
