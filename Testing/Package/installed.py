"""Reads, shades, draws and writes with an installed plugin, in pvpython or in the GUI."""
import math
import os
import pathlib
import sys
import traceback

from paraview import simple


def check() -> None:
    mapped = {pathlib.Path(line.split(maxsplit=5)[-1])
              for line in pathlib.Path("/proc/self/maps").read_text().splitlines()
              if "Hillshade" in line}
    folder = pathlib.Path(os.environ["HILLSHADE_PREFIX"], "lib/plugins/Hillshade").resolve()
    assert mapped == set(folder.iterdir()) - {folder / "python"}, mapped

    pathlib.Path("flat.asc").write_text(
        "ncols 2\nnrows 2\nxllcorner 1000\nyllcorner 1000\ncellsize 30\n5 5\n5 5\n")
    relief = simple.Hillshade(simple.TerrainReader(FileName="flat.asc"), SunElevation=30,
                              GenerateShade=1)
    relief.UpdatePipeline()
    for shade in relief.PointData["shade"].GetRange():
        assert math.isclose(shade, 0.5, abs_tol=1e-3), shade
    assert simple.Show(relief).Representation == "Hillshade"
    simple.Render()
    pathlib.Path("relief.tif").unlink(missing_ok=True)
    simple.SaveData("relief.tif", relief)
    assert pathlib.Path("relief.tif").stat().st_size > 0
    import hillshade
    assert pathlib.Path(hillshade.__file__).resolve().is_relative_to(folder), hillshade.__file__
    assert hillshade.shade([[1, 2], [3, 4]])[..., 3].all()
    os.write(1, f"The installed plugin shades, from {folder}\n".encode())


# The GUI would stay open, whatever the outcome.
try:
    check()
except BaseException:
    os.write(2, "".join(traceback.format_exception(*sys.exc_info())).encode())
    os._exit(1)
os._exit(0)
