"""Every style on one terrain: pvpython styles.py DEM OUT.png [faint]"""
import sys
from typing import Any

import numpy as np
from paraview import servermanager, simple
from PIL import Image, ImageDraw, ImageFont
from matplotlib import font_manager
from vtkmodules.util.numpy_support import vtk_to_numpy

STYLES = ("Lambert", "Grdimage", "Grdgradient", "Linear", "Multidirectional", "Combined", "Igor",
          "Slope")
LOOKS: dict[str, dict[str, Any]] = {
    **{style: {"Style": style} for style in STYLES},
    "Off, SkyShading": {"Style": "Off", "SkyShading": 1},
    "Lambert, SkyShading": {"SkyShading": 1},
    "Lambert, CastShadows": {"SunElevation": 18, "CastShadows": 1},
    "Igor, soft shadows": {"Style": "Igor", "SunElevation": 18, "CastShadows": 1,
                           "ShadowSoftness": 12, "Ambient": 0.45},
}
FAINT_LOOKS: dict[str, dict[str, Any]] = {
    "Lambert": {"Contrast": "Natural"},
    "VAT": {"Style": "VAT"},
    "VAT, Combined": {"Style": "VAT", "VATTerrain": "Combined"},
    **{style: {"Style": style} for style in ("LocalRelief", "LocalDominance", "Texture")},
    "Multiscale": {"Style": "Multiscale", "Contrast": "Natural"},
    "ThreeSuns": {"Style": "ThreeSuns", "Contrast": "Stretched"},
}
SIDE, CAPTION, GAP, ACROSS = 380, 28, 8, 4


def middle_of(relief: Any) -> Any:
    """The pixels around the middle of the map, one per node, with north up."""
    data = servermanager.Fetch(relief)
    columns, rows, _ = data.GetDimensions()
    pixels = vtk_to_numpy(data.GetPointData().GetArray("hillshade")).reshape(rows, columns, 4)
    top, left = max(0, rows - SIDE) // 2, max(0, columns - SIDE) // 2
    return Image.fromarray(np.ascontiguousarray(pixels[::-1][top:top + SIDE, left:left + SIDE]))


def main(dem: str, path: str, kind: str = "usual") -> None:
    heights = simple.TerrainReader(FileName=dem)
    panels = {}
    for caption, properties in {"usual": LOOKS, "faint": FAINT_LOOKS}[kind].items():
        relief = simple.Hillshade(heights, **properties)
        if kind == "faint":
            relief.Ambient = 0
            relief.ColorMap.RGBPoints = [0, 1, 1, 1, 1, 1, 1, 1]
        panels[caption] = middle_of(relief)
    width, height = panels["Lambert"].size
    sheet = Image.new("RGB", (ACROSS * (width + GAP) - GAP,
                              len(panels) // ACROSS * (height + CAPTION)), "white")
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 17)
    for index, (caption, panel) in enumerate(panels.items()):
        x, y = index % ACROSS * (width + GAP), index // ACROSS * (height + CAPTION)
        sheet.paste(panel, (x, y + CAPTION), panel)
        ImageDraw.Draw(sheet).text((x + 2, y + 6), caption, "black", font)
    sheet.save(path, quality=85)


if __name__ == "__main__":
    main(*sys.argv[1:])
