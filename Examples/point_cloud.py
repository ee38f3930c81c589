"""Lights a point cloud four ways, side by side: pvpython point_cloud.py OUT.png [CLOUD]"""
import pathlib
import sys
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData

LIGHTS: dict[str, dict[str, Any]] = {
    "Unlit": {"Ambient": 1},
    "Sun": {"SunAzimuth": 270, "SunElevation": 30, "CastShadows": 1, "Mood": "Warm"},
    "Pointer": {"Source": "Pointer", "SpotSize": 0.5},
    "Orbit": {"Source": "Orbit", "Mood": "Mixed", "CastShadows": 1},
}


def grove() -> Any:
    """Trees on rolling ground, in metres, as an airborne scan would see them."""
    random = np.random.default_rng(4)
    x, y = random.uniform(0, 100, (2, 500_000))
    z = 10 + 3 * np.sin(x / 13) * np.cos(y / 17) + 0.4 * np.sin(x / 2 + np.sin(y / 3))
    leaves = np.zeros_like(z)
    for east, north, radius in random.uniform([8, 8, 3], [92, 92, 6], (14, 3)):
        crown = np.sqrt(np.maximum(0, radius ** 2 - (x - east) ** 2 - (y - north) ** 2))
        leaves = np.maximum(leaves, (crown > 0) * (radius + 1.5 * crown))
    z += leaves * (random.random(z.size) < 0.85) * random.uniform(0.93, 1, z.size)
    cloud = vtkPolyData()
    cloud.SetPoints(vtkPoints())
    cloud.GetPoints().SetData(numpy_to_vtk(np.stack([x, y, z], -1), deep=True))
    source = simple.PVTrivialProducer()
    source.GetClientSideObject().SetOutput(cloud)
    return source


def add_view(source: Any, title: str) -> Any:
    view = simple.CreateRenderView(OrientationAxesVisibility=0, UseColorPaletteForBackground=0,
                                   Background=[0.08, 0.09, 0.11])
    simple.Show(simple.PointCloudLighting(source, **LIGHTS[title]), view).PointSize = 3
    simple.Show(simple.Text(Text=title), view)
    simple.Render(view)
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = [0, -1, 1.2]
    view.CameraViewUp = [0, 0, 1]
    simple.ResetCamera(view)
    view.GetActiveCamera().Dolly(1.35)
    return view


def main(picture: str, cloud: str = "") -> None:
    source = simple.OpenDataFile(cloud) if cloud else grove()
    views = [add_view(source, title) for title in LIGHTS]
    layout = simple.CreateLayout()
    layout.SplitVertical(0, 0.5)
    for row in (1, 2):
        layout.SplitHorizontal(row, 0.5)
    for cell, view in enumerate(views, 3):
        layout.AssignView(cell, view)
    layout.SetSize(1600, 1100)
    if not simple.SaveScreenshot(picture, layout):
        sys.exit(f"Could not write {picture}")
    print(pathlib.Path(picture).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
