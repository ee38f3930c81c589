"""The manual's Python blocks, its examples, and the reference page. Recipes have their own test."""
import contextlib
import io
import re
import runpy
import sys
from unittest import mock

import numpy as np
from paraview import simple
from PIL import Image

import manual
import support
from manual_files import FolderCase
from rasters import make
from shapes import hills

# The arguments of each example and the pictures that it saves; None if another test runs it.
EXAMPLES = {
    "bands_and_snow.py": (["dem.tif"], ["contour_bands.png", "snow.png"]),
    "drape.py": (["dem.tif", "image.tif", "out.png"], ["out.png"]),
    "day.py": (["dem.tif", "out.png", "2026-06-21", "3"], ["out.0001.png"]),
    "landscape.py": (["range.tif", "out.png"], ["out.png"]),
    "styles.py": (["range.tif", "out.png"], ["out.png"]),
    "demo.py": None,
    "point_cloud.py": None,
}


class Code(FolderCase):
    """Gets a test for each page and each example."""

    def run_page(self, page):
        names = {}
        exec("from paraview.simple import *", names)
        manual.run_page(page, names)
        # Many blocks only set things up, and a fault would show at the next update.
        for (name, _), source in simple.GetSources().items():
            source.UpdatePipeline()
            if source.GetXMLName() != "MapFurniture":  # which has only a display
                self.assertGreater(source.GetDataInformation().GetNumberOfPoints(), 0, name)
        simple.RenderAllViews()

    def run_example(self, script):
        self.assertIn(script.name, EXAMPLES, "give its arguments in EXAMPLES")
        arguments, pictures = EXAMPLES[script.name]
        make("range.tif", 2000 + 30 * hills(400, 400))
        with mock.patch.object(sys, "argv", [str(script), *arguments]), \
                contextlib.redirect_stdout(io.StringIO()):
            runpy.run_path(str(script), run_name="__main__")
        for name in pictures:
            with Image.open(name) as picture:
                pixels = np.asarray(picture.convert("RGB"))
            self.assertGreater((pixels != pixels[:, :1]).any(-1).mean(), 0.2, "terrain fills it")
            self.assertGreater(len(np.unique(pixels[..., 1])), 60, "and is shaded")


def add_test(method, path):
    name = re.sub(r"\W", "_", str(path.relative_to(support.ROOT)))
    setattr(Code, f"test_{name}", lambda self: method(self, path))


for path in manual.PAGES:
    if path.parent != manual.RECIPES and "```python" in path.read_text(encoding="utf-8"):
        add_test(Code.run_page, path)
for path in support.ROOT.glob("Examples/*.py"):
    if EXAMPLES.get(path.name, True):
        add_test(Code.run_example, path)


class Reference(FolderCase):
    tool = runpy.run_path(str(support.ROOT / "tools/reference.py"))

    def rows(self):
        return {title: list(self.tool["properties_of"](proxy))
                for title, proxy in self.tool["proxies"]().items()}

    def test_the_page_is_current(self):
        self.assertEqual(self.tool["PAGE"].read_text(encoding="utf-8"), self.tool["page"](),
                         "run tools/reference.py")

    def test_every_property_is_documented(self):
        self.assertEqual([f"{title}.{row.name}" for title, rows in self.rows().items()
                          for row in rows if not row.meaning], [])

    def test_the_names_and_defaults_are_those_that_python_sees(self):
        dem = simple.TerrainReader(FileName="dem.tif")
        made = {"TerrainReader": dem, "Display": simple.Show(dem),
                "GeoTIFFWriter": simple.CreateWriter("out.tif", dem)}
        listed = self.rows()
        made.update({title: getattr(simple, title)() for title in listed if hasattr(simple, title)
                     and title in ("LidarReader", "VectorReader", "MapFurniture")})
        made.update({title: getattr(simple, title)(dem) for title in listed
                     if title not in made and hasattr(simple, title)})
        self.assertGreaterEqual(len(made), 8)
        for title, proxy in made.items():
            seen = {name for name in proxy.ListProperties()
                    if name.startswith("Hillshade") or title != "Display"}
            hidden = {name for name in seen
                      if proxy.GetProperty(name).GetPanelVisibility() == "never"
                      or proxy.GetProperty(name).GetIsInternal()}
            names = {row.name for row in listed[title]}
            self.assertEqual(seen - hidden - names - {"Input"}, set(), f"{title} has more")
            self.assertEqual(names - seen, set(), f"{title} has fewer")
            for name, default, _, choices in listed[title]:
                with self.subTest(f"{title}.{name}"):
                    if default in ("on", "off"):
                        self.assertEqual(getattr(proxy, name), default == "on")
                    elif default[0].isdigit():
                        self.assertEqual(list(proxy.GetProperty(name)),
                                         [float(word) for word in default.split(",")])
                    elif choices:
                        self.assertEqual(tuple(proxy.GetProperty(name).Available), choices)


support.main()
