"""Ordinary work with no terrain in it, for test_tour.py. Arguments: the data's folder, the folder
for the results, and a DEM to open and close before the second round, or "none"."""
import json
import pathlib
import sys

from paraview import servermanager, simple, smstate

import support

DATA, RESULTS = map(pathlib.Path, sys.argv[1:3])
facts = {}


def start_view():
    simple.CreateRenderView(ViewSize=[240, 180], OrientationAxesVisibility=0)


def note(name):
    simple.Render()
    simple.SaveScreenshot(str(RESULTS / f"{name}.png"))
    colors = simple.GetColorTransferFunction("Elevation")
    facts[name] = [list(colors.RGBPoints), list(colors.ScalarOpacityFunction.Points),
                   str(colors.AutomaticRescaleRangeMode), str(colors.ColorSpace), colors.Discretize]


def delete_sources():
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)


def start_anew():
    delete_sources()
    for group in ("scalar_bars", "lookup_tables", "piecewise_functions", "views"):
        for proxy in list(servermanager.ProxyManager().GetProxiesInGroup(group).values()):
            simple.Delete(proxy)


def tour(part):
    display = simple.Show(simple.Elevation(simple.Sphere(), LowPoint=[-1, 0, 0]))
    display.SetScalarBarVisibility(simple.GetActiveView(), True)
    simple.ResetCamera()
    note(f"{part}-elevation")
    colors = display.LookupTable
    for preset in ("Black-Body Radiation", "Stepped", "Mine"):
        colors.ApplyPreset(preset, False)
        colors.RescaleTransferFunction(-0.2, 1)
        note(f"{part}-{preset}")
    colors.ApplyPreset("Stepped", True)
    display.RescaleTransferFunctionToDataRange(False, True)
    note(f"{part}-rescaled")
    for path in sorted(DATA.glob("stock.*")):
        reader = simple.OpenDataFile(str(path))
        facts[f"{part}-{path.name}"] = reader.GetXMLName()
        facts[f"{part}-{path.name}-display"] = str(simple.Show(reader).Representation)
        simple.ResetCamera()
        note(f"{part}-{path.name}")
    simple.SaveState(str(RESULTS / f"{part}.pvsm"))
    (RESULTS / f"{part}.py").write_text(smstate.get_state())
    load(RESULTS, part, part)


def load(folder, part, name):
    start_anew()
    simple.LoadState(str(folder / f"{part}.pvsm"))
    simple.SetActiveView(simple.GetRenderViews()[0])
    note(f"{name}-pvsm")
    start_anew()
    exec((folder / f"{part}.py").read_text(), {})
    simple.SetActiveView(simple.GetRenderViews()[0])
    note(f"{name}-py")
    start_anew()


simple.ImportPresets(str(DATA / "stepped.json"))
start_view()
tour("before")
start_view()
if sys.argv[3].endswith(".tif"):
    dem = simple.OpenDataFile(sys.argv[3])
    servermanager.misc.ShadedRelief(Display=simple.Show(dem), View=simple.GetActiveView()).Apply()
    simple.Show(simple.Hillshade(dem))
    simple.Render()
    delete_sources()
    # The button aims the camera, which stays.
    support.configure(simple.GetActiveView(), InteractionMode="3D", CameraPosition=[0, 0, 1],
                      CameraFocalPoint=[0, 0, 0], CameraParallelProjection=0)
tour("after")
# The states that were saved with the plugin must also open without it.
load(RESULTS.parent / "with", "after", "shared")
(RESULTS / "facts.json").write_text(json.dumps(facts))
