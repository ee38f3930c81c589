#!/usr/bin/env python3
"""Writes docs/reference.md from the proxies' XML, after a build: tools/reference.py"""
import json
import os
import pathlib
import re
from typing import Iterator, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = pathlib.Path(__file__).resolve().parents[1]
BUILD = pathlib.Path(os.environ.get("HILLSHADE_BUILD_DIR", ROOT / "build"))
PAGE = ROOT / "docs/reference.md"
DISPLAY, PREFIX = "Display", "Hillshade"
TITLES = {"HillshadeRepresentation": DISPLAY, "PVLookupTable": "Colour map"}
FROM_THE_DATA = {"ColorMap", "Point1", "Point2", *(PREFIX + name for name in (
    "Colors", "Geometry", "Style", "Contrast", "VerticalExaggeration"))}
# For the shared sections of Settings.json, and the fragments of XML in Filters/Fragments.
HEADINGS = {"Elevation": "Ground", "Ground": "Ground", "Light": "Light", "InUse": "Light",
            "Algorithm": "Colours and outputs", "Bands": "Bands", "Drape": "Slope and drape",
            "Layers": "Layers"}
SETTINGS = json.loads((ROOT / "Core/Settings/Settings.json").read_text(encoding="utf-8"))
INTRODUCTION = f"""# Reference

<!-- Made by tools/reference.py from the proxies' XML; edit that, not this page. -->

Every property, by its name in Python. The panel shows a property only while it has an effect, and
some only among the advanced ones. Those that several proxies share are listed once, at the end; on
a display they take the prefix `{PREFIX}`, as in `{PREFIX}SunAzimuth`."""


class Property(NamedTuple):
    name: str
    default: str
    meaning: str
    choices: tuple[str, ...]


def documentation(element: Element) -> str:
    return " ".join(element.findtext("Documentation", "").split())


def is_public(element: Element) -> bool:
    """What no panel shows is public only if it is documented."""
    visibility = element.get("panel_visibility", "never" if element.get("information_only") else "")
    return (element.tag.endswith("Property") and element.get("name") != "Input"
            and not element.get("is_internal")
            and (visibility != "never" or documentation(element) != ""))


def default_of(element: Element, choices: dict[str, str]) -> str:
    value = element.get("default_values", "")
    if element.get("information_only"):
        return "read-only"
    if element.tag == "Property":
        return "a command"
    if (element.get("name") in FROM_THE_DATA
            or any(child.tag in ("ArrayListDomain", "StringListDomain") for child in element)):
        return "from the data"
    if element.find("BooleanDomain") is not None:
        return "on" if value == "1" else "off"
    return f"`{choices[value]}`" if choices else ", ".join(value.split()) or "none"


def properties_of(proxy: Element) -> Iterator[Property]:
    is_display = TITLES.get(proxy.get("name", "")) == DISPLAY
    for element in filter(is_public, proxy):
        name = element.attrib["name"]
        if is_display and not name.startswith(PREFIX):
            continue  # it follows ParaView's own Surface
        choices = {entry.attrib["value"]: entry.attrib["text"] for entry in element.iter("Entry")}
        yield Property(name, default_of(element, choices), documentation(element),
                       tuple(choices.values()))


def proxies() -> dict[str, Element]:
    """By title, leaving out those that add no property."""
    files = [BUILD / template.relative_to(ROOT).with_suffix("")
             for template in sorted(ROOT.glob("Filters/*.xml.in"))]
    files += [BUILD / "Representations/Representation.xml", *sorted(ROOT.glob("IO/*.xml")),
              ROOT / "IO/Vector/VectorReader.xml", *sorted(ROOT.glob("IO/Lidar/*.xml")),
              *sorted(ROOT.glob("Plugin/Proxies/*/*.xml"))]
    return {TITLES.get(proxy.attrib["name"], proxy.attrib["name"]): proxy
            for file in files for proxy in ElementTree.parse(file).iterfind("ProxyGroup/*")
            if any(properties_of(proxy))}


def shared_headings(rows: list[Property]) -> dict[str, str]:
    """The heading of each of a proxy's properties that comes from a fragment of XML."""
    present = {(row.name.removeprefix(PREFIX), row.meaning) for row in rows}
    headings = {}
    for fragment, heading in HEADINGS.items():
        file = ROOT / f"Filters/Fragments/{fragment}.xml.in"
        text = re.sub(r"@\w+@", "", file.read_text()) if file.exists() else ""
        held = {(element.attrib["name"], documentation(element))
                for element in filter(is_public, ElementTree.fromstring(f"<All>{text}</All>"))}
        held |= {(setting["name"], setting["doc"])
                 for setting in SETTINGS.get(fragment, {}).get("settings", [])}
        if held <= present:
            headings.update({name: heading for name, _ in held})
    return headings


def link(title: str) -> str:
    return f"[{title}](#{title.lower().replace(' ', '-')})"


def table(rows: list[Property]) -> str:
    lines = ["| Property | Default | Meaning |", "|---|---|---|"]
    for name, default, meaning, choices in rows:
        listed = f"One of `{'`, `'.join(choices)}`. " if choices else ""
        lines.append(f"| `{name}` | {default} | {listed}{meaning} |")
    return "\n".join(lines)


def merged(name: str, uses: dict[str, Property]) -> Property:
    """One row for all proxies, which names those whose default is not the first one's."""
    first = next(iter(uses.values()))
    others = "".join(f"; {title}: {use.default}" for title, use in uses.items()
                     if use.default != first.default)
    return first._replace(name=name, default=first.default + others)


def page() -> str:
    parts = [INTRODUCTION]
    # By heading, name and proxy.
    shared: dict[str, dict[str, dict[str, Property]]] = {name: {} for name in HEADINGS.values()}
    for title, proxy in proxies().items():
        rows, own = list(properties_of(proxy)), []
        headings = shared_headings(rows)
        for row in rows:
            name = row.name.removeprefix(PREFIX)
            if name in headings:
                shared[headings[name]].setdefault(name, {})[title] = row
            else:
                own.append(row)
        links = ", ".join(map(link, dict.fromkeys(headings.values())))
        parts += [f"## {title}", documentation(proxy), table(own) if own else "",
                  f"Shared properties: {links}." if links else ""]
    parts.append("## Shared properties")
    for heading, by_name in shared.items():
        groups: dict[tuple[str, ...], list[Property]] = {}
        for name, uses in by_name.items():
            groups.setdefault(tuple(uses), []).append(merged(name, uses))
        parts.append(f"### {heading}")
        for owners, group in groups.items():
            parts += [f"Of {', '.join(map(link, owners))}.", table(group)]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
