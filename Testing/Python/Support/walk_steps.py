"""Chooses edits at random, as lines of Python. Values come from the proxies' own domains."""
import json
import random

from paraview import servermanager, simple

import support
from fresh_pipeline import properties_of
from walk_files import FILES

SETTINGS = {setting["name"]: setting for section in json.loads(
    (support.ROOT / "Core/Settings/Settings.json").read_text()).values()
    for setting in section["settings"]}
# By reader, the filters that suit its data.
FILTERS = {
    "TerrainReader": 3 * ["Hillshade"] + [
        "HillshadeLayer", "HillshadeLayer", "TerrainAttributes", "TerrainTextureCoordinates",
        "FillVoids", "TerrainProfile", "Calculator", "GroupDatasets"],
    "XMLPolyDataReader": 3 * ["Hillshade"] + ["TerrainAttributes", "PointCloudLighting"],
    "LidarReader": ["PointCloudLighting", "PointCloudLighting", "GridPoints"],
}
# Proxies of ParaView itself, whose properties stay as they are.
STOCK = ("Calculator", "GroupDatasets", "XMLPolyDataReader")
# For properties whose domains say too little.
VALUES = {
    "SunTime": ["", "2026-06-21T15:00", "2026-12-01T22:00"], "SunLocation": [[], [-100, 20]],
    "NoDataValue": [[], [0], [1, 2]], "DrapeThreshold": [[], [0], [1.5]],
    "DrapeArray": ["", "", "depth", "depth", "soil", "anomaly", "Colors"],
    "Region": [[], [-116.999, -116.995, 37.042, 37.045]], "MaxPixels": [60, 1500000],
    "Layer": [0, 0, 1, 4], "ContourLines": [0, 20, 100], "ContourInterval": [0, 1, 50],
    "Generalization": [0, 0, 1.5], "ReliefRadius": [2, 5, 20], "Directions": [4, 7],
    "SamplingStep": [1, 1, 2], "CellSize": [0, 25, 60], "Classes": [[], [2], [5]],
    "HeightRange": [[0, 0], [0, 500]], "SlopeRange": [[0, 90], [5, 40]],
    "EllipsoidRadii": [[0, 0], [6371000, 0]], "VerticalExaggeration": [0.5, 1, 3],
    "Point1": [[500050, 4099900, 0], [-116.999, 37.042, 0]],
    "Point2": [[500400, 4099700, 0], [-116.995, 37.045, 0]],
    "LightPosition": [[], [500200, 4099800, 900]], "Opacity": [1, 1, 0.5], "PointSize": [1, 4],
    "Scale": [[1, 1, 1], [1, 1, 2]], "DiffuseColor": [[1, 1, 1], [1, 0.5, 0]],
}
INVALID = {"SunTime": "noon", "SunLocation": [1], "DrapeThreshold": [1, 2], "Layer": 99,
           "Region": [1], "CellSize": -1, "SamplingStep": 0, "MaxSize": -1}
# Each walk keeps to a few properties, so that it comes back to them. These are always among them.
CENTRAL = {"Style", "Colors", "Geometry", "Layer", "Axis", "Fit", "DrapeOver", "Source"}
STOCK_DISPLAY = ("Opacity", "PointSize", "Scale", "DiffuseColor")
MAPS = ("ColorMap", "LookupTable", "TerrainColorMap", "HillshadeTerrainColorMap")
MAP_EDITS = (
    "{}.ApplyPreset('Hillshade Anomaly', True)", "{}.ApplyPreset('Hillshade Land and Sea', True)",
    "{}.RescaleTransferFunction(-50, 400)", "{}.RescaleTransferFunction(1, 8)",
    "{}.InvertTransferFunction()", "{}.ColorTableFile = 'colors.cpt'",
    "configure({}, Discretize=1, NumberOfTableValues=5)", "{}.EnableOpacityMapping = 1",
    "configure({}, InterpretValuesAsCategories=1, Annotations=['0', 'a', '2', 'b'], "
    "IndexedColors=[1, 0, 0, 0, 0, 1])", "{}.InterpretValuesAsCategories = 0",
    "configure({}, VectorMode='Component', VectorComponent=0)")


def plain_name(name):
    return name.removeprefix("Hillshade")


def sources_in(names):
    return {name: value for name, value in names.items()
            if isinstance(value, servermanager.SourceProxy) and name != "unnamed"}


def inputs_of(source):
    linked = (source.GetProperty(name) for name in ("Input", "Drape", "Terrain"))
    return [each for found in linked if found is not None for each in found if each]


def depends_on(source, other):
    return source == other or any(depends_on(each, other) for each in inputs_of(source))


def reader_kind(source):
    if source.GetXMLName() == "GridPoints":
        return "TerrainReader"
    return reader_kind(inputs_of(source)[0]) if inputs_of(source) else type(source).__name__


class Steps:
    """`names` is the namespace that the lines run in."""

    def __init__(self, seed, names):
        self.random = random.Random(seed)
        self.choice = self.random.choice
        self.names = names
        self.count = 0
        self.in_play = {}
        self.mends = []
        self.undo = []

    def sources(self):
        return sources_in(self.names)

    def terrains(self):
        return [name for name, source in self.sources().items() if reader_kind(source) in FILTERS
                and source.GetXMLName() != "TerrainProfile"]

    def displays(self):
        """Those on show, by the expression that gives each."""
        return {f"display({name})": display for name, source in self.sources().items()
                for display in self.names["view"].Representations
                if getattr(display, "Input", None) == source and display.Visibility}

    def editable(self):
        return {**self.displays(), **{name: source for name, source in self.sources().items()
                                      if type(source).__name__ not in STOCK}}

    def new_name(self):
        self.count += 1
        return f"s{self.count}"

    def assign(self, target, value):
        """`value` is an expression."""
        old = eval(target, self.names)
        names = [name for name, source in self.sources().items() if isinstance(old, type(source))
                 and source == old]
        old = old[1] if type(old).__name__ == "ArraySelectionProperty" else old
        self.undo.append(f"{target} = {names[0] if names else repr(old)}")
        return f"{target} = {value}"

    def start(self):
        if self.random.random() < 0.2:
            yield "take_files_for_large()"
        yield from self.open_file(shown=True)
        if self.random.random() < 0.6:
            yield from self.add_filter()

    def any(self):
        if self.mends and self.random.random() < 0.5:
            return [self.mends.pop()]
        weights = {self.set_property: 24, self.spoil: 2, self.change_file: 4, self.change_input: 2,
                   self.drape: 4, self.color_by: 3, self.edit_map: 4, self.set_time: 3,
                   self.show_or_hide: 3, self.add_filter: 1, self.open_file: 1, self.place: 0.5,
                   self.delete: 0.5, self.press_button: 1, self.move_camera: 1,
                   self.reopen: 1}
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def open_file(self, shown=False):
        kind = self.choice(4 * ["TerrainReader"] + ["XMLPolyDataReader", "LidarReader"])
        name = self.new_name()
        yield f"{name} = {kind}(FileName={self.choice(FILES[kind])!r})"
        if shown:
            yield f"show({name})"

    def add_filter(self):
        above, name = self.choice(self.terrains()), self.new_name()
        kind = self.choice(FILTERS[reader_kind(self.names[above])])
        arguments = {"Calculator": f"{above}, Function='coordsX'",
                     "GroupDatasets": f"Input=[{above}, {self.choice(self.terrains())}]"}
        yield f"{name} = {kind}({arguments.get(kind, above)})"
        if kind != "TerrainProfile":
            yield f"show({name})"
            yield f"Hide({above}, view)"

    def place(self):
        roads, name = self.new_name(), self.new_name()
        yield f"{roads} = VectorReader(FileName='roads.gpkg')"
        yield f"{name} = PlaceOnTerrain({roads}, Terrain={self.choice(self.terrains())})"
        yield f"Show({name}, view)"

    def delete(self):
        name, source = self.choice(list(self.sources().items()))
        if self.terrains() != [name] and not any(
                source in inputs_of(other) for other in self.sources().values()):
            self.mends.clear()
            self.undo.clear()
            yield f"Delete({name}); del {name}"

    def values_of(self, name, found):
        """Empty if nothing is known of them."""
        words, numbers = found.FindDomain("vtkSMEnumerationDomain"), found.FindDomain(
            "vtkSMDoubleRangeDomain") or found.FindDomain("vtkSMIntRangeDomain")
        if name in VALUES:
            return VALUES[name]
        if words:
            return [words.GetEntryText(index) for index in range(words.GetNumberOfEntries())]
        if found.FindDomain("vtkSMBooleanDomain") or name == "Draft":
            return [1 - found.GetElement(0)]
        if listed := found.FindDomain("vtkSMStringListDomain"):
            texts = [listed.GetString(index) for index in range(listed.GetNumberOfStrings())]
            return [[], *([text] for text in texts)] if name == "ExtraVariables" else texts
        if found.IsA("vtkSMStringVectorProperty") or found.GetNumberOfElements() not in (1, 3):
            return []
        if found.GetNumberOfElements() == 3:
            return [[round(self.random.random(), 1) for _ in range(3)]]
        usual = found.GetElement(0)
        low = numbers.GetMinimum(0) if numbers and numbers.GetMinimumExists(0) else 0
        high = numbers.GetMaximum(0) if numbers and numbers.GetMaximumExists(0) else 2 * usual + 2
        return [type(usual)(round(self.random.uniform(low, high), 2)) for _ in range(3)] + [
            type(usual)(SETTINGS.get(name, {}).get("default", high))]

    def settings_of(self, proxy):
        """By their names in Python."""
        is_display = proxy.GetProperty("HillshadeColors") is not None
        return {key: found for key, found in properties_of(proxy.SMProxy)
                if found.IsA("vtkSMVectorProperty") and hasattr(type(proxy), key)
                and found.GetPanelVisibility() != "never" and key not in ("FileName", "Visibility")
                and (not is_display or key.startswith("Hillshade") or key in STOCK_DISPLAY)}

    def set_property(self):
        editable = self.editable()
        settings = [(f"{owner}.{key}", plain_name(key), found) for owner, proxy in editable.items()
                    for key, found in self.settings_of(proxy).items()
                    if plain_name(key) in CENTRAL
                    or self.in_play.setdefault(plain_name(key), self.random.random() < 0.25)]
        if settings:
            target, name, found = self.choice(settings)
            if values := self.values_of(name, found):
                yield self.assign(target, repr(self.choice(values)))

    def spoil(self):
        """Gives an invalid value, and notes the line that mends it."""
        faults = []
        for owner, proxy in self.editable().items():
            for key, found in self.settings_of(proxy).items():
                name, limits = plain_name(key), SETTINGS.get(plain_name(key), {})
                invalid = INVALID.get(name, int(float(limits["min"])) - 1 if "min" in limits else
                                      "absent" if name in ("Elevation", "Variable") else None)
                if invalid is not None and (values := self.values_of(name, found)):
                    faults.append((f"{owner}.{key}", invalid, self.choice(values)))
            if files := FILES.get(type(proxy).__name__):
                faults += 3 * [(f"{owner}.FileName", "absent.tif", self.choice(files))]
        if faults:
            target, invalid, valid = self.choice(faults)
            self.mends.append(f"{target} = {valid!r}")
            yield f"{target} = {invalid!r}"

    def change_file(self):
        name, kind = self.choice([(name, type(source).__name__) for name, source
                                  in self.sources().items() if type(source).__name__ in FILES])
        path = self.choice(FILES[kind])
        if str(path).endswith(".tif") and self.random.random() < 0.4:
            own = f"{name}.tif"
            yield f"copy({path!r}, {own!r}); {name}.FileName = {own!r}; ReloadFiles({name})"
        else:
            yield self.assign(f"{name}.FileName", repr(path))
        if kind == "TerrainReader":
            yield self.assign(f"{name}.Variable", "''")

    def link(self, key):
        """Each property of that name, with each terrain that it can take without a loop."""
        return [(f"{owner}.{full}", name) for owner, proxy in self.editable().items()
                for full in (key, "Hillshade" + key) if hasattr(type(proxy), full)
                and (full, owner[:7]) != ("Input", "display")
                and (full, proxy.GetXMLName()) != ("Input", "PlaceOnTerrain")
                for name in self.terrains() if not depends_on(self.names[name], proxy)]

    def change_input(self):
        if links := self.link("Input") + self.link("Terrain"):
            yield self.assign(*self.choice(links))

    def drape(self):
        if len(self.terrains()) < 3:
            yield from self.open_file()
        if links := self.link("Drape"):
            target, name = self.choice(links)
            yield self.assign(target, name if self.random.random() < 0.75 else None)

    def color_by(self):
        for owner, display in self.random.sample(list(self.displays().items()),
                                                 bool(self.displays())):
            # A source's own PointData would update it, which the script would not repeat.
            arrays = [(place, name) for place, kind in (("POINTS", "Point"), ("CELLS", "Cell"))
                      for name in servermanager.FieldDataInformation(
                          display.Input.SMProxy, 0, kind + "Data").keys()]
            if ("POINTS", "TextureCoordinates") in arrays and self.random.random() < 0.6:
                yield f"{owner}.Texture = CreateTexture('texture{self.choice([0, 1])}.png')"
            elif arrays and self.random.random() < 0.85:
                yield f"ColorBy({owner}, {self.choice(arrays)!r})"
            else:
                yield f"{owner}.ColorArrayName = ['POINTS', '']"

    def edit_map(self):
        maps = [f"{owner}.{key}" for owner, proxy in self.editable().items()
                for key in MAPS if getattr(proxy, key, None)]
        if maps:
            yield self.choice(MAP_EDITS).format(self.choice(maps))

    def set_time(self):
        yield f"GetTimeKeeper().Time = {self.choice([0, 1, 2])}"

    def show_or_hide(self):
        name = self.choice(self.terrains())
        if f"display({name})" not in self.displays():
            yield f"show({name})"
            return
        yield self.choice([f"Hide({name}, view)",
                           f"display({name}).Representation = 'Outline'; Render(view); "
                           f"show({name})"])
        self.mends.append(f"show({name})")

    def press_button(self):
        look = self.choice(simple.servermanager.misc.ShadedRelief().GetProperty("Look").Available)
        yield f"hillshade.show({self.choice(self.terrains())}, view=view, look={look!r})"

    def move_camera(self):
        yield f"aim(tilt={self.choice([0, 40, 70])}, zoom={self.choice([0.3, 1.4, 4])})"

    def reopen(self):
        yield "check_state()"
