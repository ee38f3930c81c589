"""Runs a script in a fresh pvpython, with this build of the plugin or with an earlier one."""
import json
import os
import pathlib
import subprocess
from typing import Any

from support import outside_mpi

# The folder that holds the earlier Hillshade.so. Without one, suites leave out those rows.
PLUGIN = os.environ.get("HILLSHADE_EARLIER_PLUGIN")
HERE = pathlib.Path(__file__).resolve().parent


def run(script: Any, *arguments: Any, earlier: bool = False) -> Any:
    """The JSON on the last line that the script prints. It can import the benchmarks' modules."""
    programs = pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], "paraview-bin.txt").read_text()
    settings = {**outside_mpi(), "PYTHONPATH": f"{HERE}{os.pathsep}{HERE.parent}/Python/Support"}
    if earlier:
        settings["PV_PLUGIN_PATH"] = os.environ["HILLSHADE_EARLIER_PLUGIN"]
    # Release 0.2.0 would write to the user's settings.
    command = [programs.strip() + "/pvpython", "--disable-registry", script, *map(str, arguments)]
    printed = subprocess.check_output(command, env=settings, text=True)
    return json.loads(printed.splitlines()[-1])
