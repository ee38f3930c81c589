"""Times the real window, from a click or a move of the pointer to the finished frame."""
import json
import os
import pathlib
import subprocess
import tempfile
from typing import Iterator

from measure import Row

HERE = pathlib.Path(__file__).resolve().parent


def play(scenario: str, **variables: str) -> dict[str, float]:
    """The seconds that a scenario of this folder measures in the real window."""
    programs = pathlib.Path(os.environ["HILLSHADE_BUILD_DIR"], "paraview-bin.txt").read_text()
    # Without this process's MPI variables, which would make the child a rank of ours.
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("OMPI_", "PMIX_", "ORTE_"))}
    with tempfile.TemporaryDirectory() as folder:
        events, figures = pathlib.Path(folder, "events.xml"), pathlib.Path(folder, "figures.json")
        environment.update(
            variables,
            HILLSHADE_EVENTS=str(events), HILLSHADE_FIGURES=str(figures),
            PYTHONDONTWRITEBYTECODE="1", HWLOC_COMPONENTS="-gl",
            PYTHONPATH=os.pathsep.join(str(HERE.parent / name)
                                       for name in ("Benchmarks", "GUI", "Python/Support")))
        subprocess.run(
            [pathlib.Path(programs.strip(), "paraview"), "--disable-registry", "--exit",
             "-qwindowgeometry", "1920x1080",
             f"--script={HERE / scenario}", f"--test-script={events}"],
            env=environment, stdout=subprocess.DEVNULL, check=True, timeout=600)
        return json.loads(figures.read_text())


def run() -> Iterator[Row]:
    seconds = play("gui_scenario.py")
    yield Row("GUI, 2048²: Apply to frame", seconds["Hillshade"],
              "Warp By Scalar", seconds["WarpScalar"])
    for case in ("Live", "Baked"):
        yield Row(f"GUI, 2048²: a move of the sun, {case}", seconds[case],
                  "a frame with no change", seconds["still"])
