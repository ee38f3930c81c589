"""Files larger than memory, against a small one."""
import os
import pathlib
import tempfile
from typing import Any, Iterator
from unittest import mock

from osgeo import gdal, gdal_array
from paraview import simple

from measure import Row, draw, median, mountains, new_view, peak_bytes
from support import clear_pipeline, configure

SIDE = 2048
LEVELS = [2, 4, 8, 16, 32, 64, 128]


def write_mosaic(path: pathlib.Path, size: int) -> None:
    """Repeats the small file."""
    sources = "".join(
        '<SimpleSource><SourceFilename relativeToVRT="1">small.tif</SourceFilename>'
        f'<SrcRect xOff="0" yOff="0" xSize="{SIDE}" ySize="{SIDE}"/>'
        f'<DstRect xOff="{x}" yOff="{y}" xSize="{SIDE}" ySize="{SIDE}"/></SimpleSource>'
        for y in range(0, size, SIDE) for x in range(0, size, SIDE))
    path.write_text(
        f'<VRTDataset rasterXSize="{size}" rasterYSize="{size}">'
        '<GeoTransform>0, 30, 0, 0, 0, -30</GeoTransform>'
        f'<VRTRasterBand dataType="Int16" band="1">{sources}</VRTRasterBand></VRTDataset>')


def write_files(folder: pathlib.Path) -> None:
    """Needs 3 GB of disk."""
    heights = gdal_array.OpenArray(mountains(SIDE).astype("int16"))
    heights.SetGeoTransform((0, 30, 0, 0, 0, -30))
    write_mosaic(folder / "32768.vrt", 32768)
    write_mosaic(folder / "mosaic.vrt", 200000)
    for name, source in (("small.tif", heights), ("large.tif", str(folder / "32768.vrt"))):
        gdal.Translate(str(folder / name), source, creationOptions=["TILED=YES", "BIGTIFF=YES"]
                       ).BuildOverviews("AVERAGE", LEVELS)


def show(path: pathlib.Path, view: Any) -> Any:
    clear_pipeline()
    display = simple.Show(simple.TerrainReader(FileName=str(path)), view)
    simple.ResetCamera(view)
    draw(view)
    return display


def fly(path: pathlib.Path, view: Any, length: float) -> None:
    """Along the diagonal, low enough for full resolution."""
    show(path, view).HillshadeGeometry = "Relief"
    for step in range(100):
        along = length * step / 100
        configure(view, CameraPosition=[along, -along, 20000], CameraViewUp=[0, 0, 1],
                  CameraFocalPoint=[along + 20000, -along - 20000, 0])
        draw(view)


def frame_seconds(view: Any) -> float:
    """While the camera slides over ground that it has seen, at full resolution."""
    def slide(step: int) -> None:
        x = 30000 + 300 * (step % 2)
        configure(view, CameraPosition=[x, -55000, 20000], CameraViewUp=[0, 0, 1],
                  CameraFocalPoint=[x, -30000, 0])
        draw(view)

    slide(1)
    return median(slide, 6)


def frames(path: pathlib.Path, view: Any) -> Iterator[Row]:
    for geometry in ("Flat", "Relief"):
        times = []
        for most_nodes in (SIDE * SIDE // 2, SIDE * SIDE):
            with mock.patch.dict(os.environ, HILLSHADE_STREAM_NODES=str(most_nodes)):
                show(path, view).HillshadeGeometry = geometry
                times.append(frame_seconds(view))
        yield Row(f"A {geometry} frame of a file that is read by levels", times[0],
                  "the same from memory", times[1])


def run() -> Iterator[Row]:
    view = new_view()
    with tempfile.TemporaryDirectory() as scratch:
        folder = pathlib.Path(scratch)
        write_files(folder)
        small = median(lambda _: show(folder / "small.tif", view), 5)
        for case, name, size in (("32768x32768 GeoTIFF", "large.tif", 32768),
                                 ("200,000 x 200,000 mosaic", "mosaic.vrt", 200000)):
            yield Row(f"First picture of a {case}", median(lambda _: show(folder / name, view), 5),
                      "a 2048x2048 file", small)
            clear_pipeline()
            yield Row(f"Memory in a flight over a {case}",
                      peak_bytes(lambda: fly(folder / name, view, 30 * size)),
                      "its heights", 4.0 * size * size, "B")
        yield from frames(folder / "small.tif", view)
        clear_pipeline()
    simple.Delete(view)
