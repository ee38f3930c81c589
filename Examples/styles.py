"""Every style on one terrain: pvpython styles.py DEM OUT.png"""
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
SIDE, CAPTION, GAP, ACROSS = 380, 28, 8, 4


def middle_of(relief: Any) -> Any:
    """The pixels around the middle of the map, one per node, with north up."""
    data = servermanager.Fetch(relief)
    columns, rows, _ = data.GetDimensions()
    pixels = vtk_to_numpy(data.GetPointData().GetArray("hillshade")).reshape(rows, columns, 4)
    top, left = max(0, rows - SIDE) // 2, max(0, columns - SIDE) // 2
    return Image.fromarray(np.ascontiguousarray(pixels[::-1][top:top + SIDE, left:left + SIDE]))


def main(dem: str, path: str) -> None:
    heights = simple.TerrainReader(FileName=dem)
    sheet = Image.new("RGB", (ACROSS * (SIDE + GAP) - GAP, len(LOOKS) // ACROSS * (SIDE + CAPTION)),
                      "white")
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 17)
    for index, (caption, properties) in enumerate(LOOKS.items()):
        x, y = index % ACROSS * (SIDE + GAP), index // ACROSS * (SIDE + CAPTION)
        panel = middle_of(simple.Hillshade(heights, **properties))
        sheet.paste(panel, (x, y + CAPTION), panel)
        ImageDraw.Draw(sheet).text((x + 2, y + 6), caption, "black", font)
    sheet.save(path, quality=85)


if __name__ == "__main__":
    main(*sys.argv[1:])
