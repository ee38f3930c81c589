"""The manual's pages, and a way to run their Python."""
import contextlib
import io
import re
import textwrap

import support

PAGES = [support.ROOT / "README.md", *sorted(support.ROOT.glob("docs/**/*.md"))]
RECIPES = support.ROOT / "docs/recipes"
_BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def run_page(page, names):
    """Runs the page's blocks in order, with the variables `names`, and returns those."""
    text = page.read_text(encoding="utf-8")
    for block in _BLOCK.finditer(text):
        # Padded, so that a traceback gives the page's own line.
        code = "\n" * text.count("\n", 0, block.start(1)) + textwrap.dedent(block[1])
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(code, str(page), "exec"), names)
    return names


def run_recipe(name, folder):
    with contextlib.chdir(folder):
        return run_page(RECIPES / f"{name}.md", {})
