"""The manual holds together: its links lead somewhere, and the README lists every page."""
import re
import unittest

import support
from manual import PAGES


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links_in(text, page):
    """The file and the anchor of each link and picture, other than those on the web."""
    return [((page.parent / file).resolve() if file else page, anchor)
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)]


def anchors_of(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


class Links(unittest.TestCase):
    maxDiff = None
    links = [(page, *link) for page in (*PAGES, support.ROOT / "CHANGELOG.md")
             for link in links_in(prose_of(page), page)]

    def test_every_link_leads_to_a_file_and_a_heading(self):
        self.assertGreater(len(self.links), len(PAGES))
        self.assertEqual([f"{page.name}: {file.name}#{anchor}" for page, file, anchor in self.links
                          if not file.exists() or (anchor and anchor not in anchors_of(file))], [])

    def test_every_picture_is_shown(self):
        self.assertEqual(set(support.ROOT.glob("docs/**/*.jpg"))
                         - {file for _, file, _ in self.links}, set())

    def test_the_readme_lists_every_page(self):
        readme, *others = PAGES
        rows = "\n".join(re.findall(r"^\|.*", prose_of(readme), re.M))
        self.assertEqual(set(others) - {file for file, _ in links_in(rows, readme)}, set())


support.main()
