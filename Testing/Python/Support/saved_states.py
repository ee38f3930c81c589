"""What the state files in Testing/States hold. As a script, it saves one with the loaded plugin:

    ./run python Testing/Python/Support/saved_states.py NAME

A saved state stands for users' files, so it is never saved again: add a scene for new properties.
"""
import contextlib
import gzip
import pathlib
import sys
import tempfile

import numpy as np
from paraview import simple
from PIL import Image

import support
from las_files import write_las
from manual_files import DEM, POINTS, STEP, write_files

STATES = support.ROOT / "Testing/States"
GROUND = {"Gradient": "Horn", "HeightFrom": "Array", "Coordinates": "Cartesian",
          "HeightUnit": "Feet", "PositiveDown": 1, "NoDataValue": [1200.0]}
LAMBERT = {"SunAzimuth": 70, "SunElevation": 30, "Ambient": 0.1, "VerticalExaggeration": 2,
           "Contrast": "Natural"}
GLOSS = {"Specular": 0.3, "SpecularPower": 4}
GRDIMAGE = {"Style": "Grdimage", "Gain": 3, "LitSaturation": 0.2, "LitValue": 0.9,
            "ShadedSaturation": 0.8, "ShadedValue": 0.2}
SHADOWS = {"CastShadows": 1, "ShadowSoftness": 2, "SkyShading": 0.6, "SkyRadius": 6}
DAYLIGHT = {"Style": "Daylight", "SunElevation": 20, "ShadowSoftness": 8, "Bounce": 0.3,
            "SunColor": [1, 0.8, 0.6], "SkyColor": [0.7, 0.8, 1], "Haze": 0.4}
CLOCK = {"SunTime": "2026-06-21T14:30", "SunHours": 1.5, "SunLocation": [-117, 37]}


def live(**properties):
    return {"HillshadeColors": "Live", **{"Hillshade" + key: properties[key] for key in properties}}


# Sources by name: the proxy and its properties, where inputs name other sources.
# ParaView names a reader after its file when it loads a state, so these have those names already.
# Views by name: the source on show, and the properties of its display.
FIRST_SOURCES = {
    "dem.tif": ("TerrainReader", {"FileName": "dem.tif"}),
    "cube.nc": ("TerrainReader", {"FileName": "cube.nc", "Variable": "speed"}),
    "thinned": ("TerrainReader", {"FileName": "dem.tif", "SamplingStep": 2}),
    "plain": ("Hillshade", {"Input": "thinned"}),
    "relief": ("Hillshade", {"Input": "dem.tif", "GenerateShade": 1, **LAMBERT}),
    "glossy": ("Hillshade", {"Input": "dem.tif", **GROUND, **GLOSS, "Contrast": "Stretched"}),
    "layer": ("HillshadeLayer", {"Input": "cube.nc", "Layer": 12, "Region": [11, 16, 41, 45],
                                 **GRDIMAGE}),
    "tomography.nc": ("TerrainReader", {"FileName": "tomography.nc"}),
    "section": ("HillshadeLayer", {"Input": "tomography.nc", "Axis": "Y", "Layer": 5,
                                   "Fit": "Layer", "MaxPixels": 500, "Style": "Lambert"}),
}
FIRST_VIEWS = {
    "baked": ("relief", {"HillshadeColors": "Baked"}),
    "baked layer": ("layer", {"HillshadeColors": "Baked"}),
    "live": ("dem.tif", live(**LAMBERT)),
    "live relief": ("thinned", live(Geometry="Relief", **GRDIMAGE, **GROUND)),
    "live cube": ("cube.nc", live(Layer=30, CorrectAspect=1)),
}
SCENES = {
    "release-0.1.0": (FIRST_SOURCES, FIRST_VIEWS),
    "every-proxy": ({
        **FIRST_SOURCES,
        "image.tif": ("TerrainReader", {"FileName": "image.tif"}),
        "points.vtp": ("XMLPolyDataReader", {"FileName": ["points.vtp"]}),
        "draped": ("Hillshade", {"Input": "dem.tif", "Drape": "image.tif", "DrapeArray": "Colors",
                                 "CastShadows": 1, "GenerateShade": 1, **LAMBERT}),
        "dated": ("Hillshade", {"Input": "dem.tif", "Style": "Igor", "ContourInterval": 50,
                                "EqualizeColors": 1, **SHADOWS, **CLOCK}),
        "steepness": ("Hillshade", {"Input": "dem.tif", "ColorBySlope": 1, "Style": "Combined"}),
        "attributes": ("TerrainAttributes", {"Input": "dem.tif", "Aspect": 0, "Openness": 0,
                                             "Directions": 4, "SearchRadius": 1,
                                             "HeightUnit": "Feet"}),
        "texture": ("TerrainTextureCoordinates", {
            "Input": "dem.tif", "Mode": "HeightSlope", "HeightRange": [1000, 1800], "Steps": 8,
            "SlopeRange": [5, 45], "EllipsoidRadii": [6371000, 0]}),
        "sunlit": ("PointCloudLighting", {
            "Input": "points.vtp", "SunAzimuth": 100, "SunElevation": 25, "Normals": "Outward",
            "Ambient": 0.1, "Softness": 0.4, "GenerateShade": 1, **GLOSS}),
        "orbited": ("PointCloudLighting", {
            "Input": "points.vtp", "Source": "Orbit", "Mood": "Mixed", "LightCount": 3, "Speed": 2,
            "OrbitRadius": 2, "Falloff": 1, "CastShadows": 1, "ShadowDensity": 2,
            "PointRadius": 12, "Normals": "Estimated", "Standoff": 0.3}),
        "spotlit": ("PointCloudLighting", {
            "Input": "points.vtp", "Source": "Pointer", "SpotSize": 0.6,
            "LightPosition": [900, 700, 4000], "LightDirection": [0.1, 0, -1],
            "ViewDirection": [0, 0, -1]}),
    }, {
        **FIRST_VIEWS,
        "live drape": ("dem.tif", live(Drape="image.tif", Style="Multidirectional", **SHADOWS,
                                       **CLOCK)),
        "live slope": ("dem.tif", live(ColorBySlope=1, ContourInterval=5, FollowCamera=1)),
        "cloud": ("spotlit", {"PointSize": 3}),
    }),
    "release-0.3.0": ({
        "dem.tif": ("TerrainReader", {"FileName": "dem.tif"}),
        "west.tif*": ("TerrainReader", {"FileName": ["west.tif", "east.tif"], "FilesAre": "Tiles"}),
        "his_0001.nc": ("TerrainReader", {"FileName": "his_0001.nc", "Variable": "h",
                                          "ExtraVariables": ["zeta"]}),
        "filled": ("FillVoids", {"Input": "dem.tif", "NoDataValue": [float(DEM[20, 30])],
                                 "MaxSize": 5, "Smoothing": 1}),
        "evening": ("Hillshade", {"Input": "filled", **DAYLIGHT}),
        "faint": ("Hillshade", {"Input": "west.tif*", "Style": "VAT", "VATTerrain": "Steep",
                                "Generalization": 1.5}),
        "measures": ("TerrainAttributes", {"Input": "dem.tif", "LocalRelief": 1, "ReliefRadius": 2,
                                           "Texture": 1, "TextureDetail": 1, "DetectNoData": 0}),
        "rivers.shp": ("VectorReader", {"FileName": "rivers.shp"}),
        "placed": ("PlaceOnTerrain", {"Input": "rivers.shp", "Terrain": "dem.tif"}),
        "profile": ("TerrainProfile", {"Input": "dem.tif", "Point1": [500015, 4098575, 0],
                                       "Point2": [501905, 4098575, 0]}),
        "furniture": ("MapFurniture", {}),
        "nodes.las": ("LidarReader", {"FileName": "nodes.las", "Classes": [2], "KeepWithheld": 1}),
        "gridded": ("GridPoints", {"Input": "nodes.las", "CellSize": STEP, "Surface": "Top"}),
    }, {
        "flood": ("his_0001.nc", live(DrapeArray="zeta", DrapeOver="Terrain", DrapeThreshold=[4.0],
                                      TerrainLegend=0)),
        "globe": ("his_0001.nc", live(Geometry="Globe", **DAYLIGHT)),
    }),
}
# Views with lines and text, whose pixels depend on the renderer: their kind, and by source the
# properties of each display.
FIGURES = {"release-0.3.0": {
    "figure": ("RenderView", {
        "dem.tif": live(Geometry="Relief", Base=1, BaseColor=[0.5, 0.4, 0.3], Sky=1,
                        ContourLines=50, ContourColor=[0, 0, 0.5], ContourWidth=2, ContourLabels=0),
        "placed": {"LineWidth": 3, "FillOpacity": 0.2, "ShowLabels": 1},
        "furniture": {"ScaleBar": "UpperLeft", "Ticks": "Off", "FontSize": 9}}),
    "chart": ("XYChartView", {"profile": {"XArrayName": "distance"}}),
}}


def write_cloud(folder):
    """With a point in the middle of each cell of a grid of STEP."""
    write_las(folder / "nodes.las", POINTS + [STEP / 2, STEP / 2, 0], offset=np.zeros(3))


def resolved(properties):
    return {key: simple.FindSource(value) if key.endswith(("Input", "Drape")) or key == "Terrain"
            else value for key, value in properties.items()}


def picture_of(view):
    view.UseFXAA = 0
    simple.SaveScreenshot("picture.png", view, ImageResolution=[64, 48])
    with Image.open("picture.png") as picture:
        return np.asarray(picture.convert("RGB"))


def colors_on_show(sources, views):
    """Each filter's array and each view's picture, by name."""
    outputs = {name: support.output_of(simple.FindSource(name)) for name in sources}
    return {**{name: support.point_array(data, "hillshade").copy() for name, data in outputs.items()
               if data.GetPointData().HasArray("hillshade")},
            **{name: picture_of(simple.FindView(name)) for name in views}}


def build(sources, views, figures):
    for name, (kind, properties) in sources.items():
        getattr(simple, kind)(registrationName=name, **resolved(properties)).UpdatePipeline()
    if "relief" in sources:
        simple.FindSource("relief").ColorMap.ColorTableFile = "colors.cpt"
    for name, (source, properties) in views.items():
        view = simple.CreateRenderView(registrationName=name, ViewSize=[64, 48],
                                       OrientationAxesVisibility=0, CameraParallelProjection=1)
        support.configure(simple.Show(simple.FindSource(source), view), **resolved(properties))
        simple.Render(view)
        simple.ResetCamera(view)
        view.CameraParallelScale *= 0.6
    # One pixel for each node of the DEM.
    west, east, south, north, _, _ = simple.FindSource("dem.tif").GetDataInformation().GetBounds()
    for name in {"baked", "live"} & set(views):
        middle = [(west + east) / 2, (south + north) / 2]
        support.configure(simple.FindView(name), CameraFocalPoint=middle + [0],
                          CameraPosition=middle + [1e4], CameraParallelScale=24 * STEP)
    for name, (kind, displays) in figures.items():
        view = simple.CreateView(kind, registrationName=name)
        for source, properties in displays.items():
            support.configure(simple.Show(simple.FindSource(source), view), **properties)
        simple.Render(view)


def save(name):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(pathlib.Path(folder))
        write_cloud(pathlib.Path(folder))
        build(*SCENES[name], FIGURES.get(name, {}))
        np.savez_compressed(STATES / f"{name}.npz", **colors_on_show(*SCENES[name]))
        simple.SaveState("state.pvsm")
        (STATES / f"{name}.pvsm.gz").write_bytes(
            gzip.compress(pathlib.Path("state.pvsm").read_bytes(), mtime=0))


if __name__ == "__main__":
    save(sys.argv[1])
