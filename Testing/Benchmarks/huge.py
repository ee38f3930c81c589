"""Checks at sizes that are too large for the tests: ./run python huge.py mosaic|nodes

mosaic   a 40000x40000 VRT to a GeoTIFF; needs 4 GB of disk
nodes    a grid of more than 2^31 nodes, in memory; needs 12 GB
"""
import pathlib
import resource
import sys
import tempfile
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

HERE = pathlib.Path(__file__).resolve().parent
sys.path += [str(HERE), str(HERE.parent / "Python/Support")]
from measure import mountains, seconds, source_of  # noqa: E402
from shapes import lambert  # noqa: E402
from support import output_of, point_array  # noqa: E402

gdal.UseExceptions()


def report(job: str, taken: float, error: float) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{job}: {taken:.1f} s, {peak:.2f} GB at most, off by {error:.2f} of 255 at most")
    if not error <= 2:
        sys.exit(1)


def grey_relief(source: Any) -> Any:
    relief = simple.Hillshade(source, Contrast="Natural", Ambient=0)
    relief.ColorMap.RGBPoints = [-1e4, 1, 1, 1, 1e5, 1, 1, 1]
    return relief


def error_of(grey: np.ndarray, heights: np.ndarray) -> float:
    """Both have row 0 in the south; the outermost nodes are left out."""
    q, p = np.gradient(heights.astype(float), 30)
    return float(np.abs(grey - 255 * lambert(p, q))[1:-1, 1:-1].max())


def mosaic(folder: str) -> None:
    side, count = 4000, 10
    tile = gdal_array.OpenArray(mountains(side).astype("int16"))
    tile.SetGeoTransform((0, 30, 0, 0, 0, -30))
    gdal.Translate(f"{folder}/tile.tif", tile, creationOptions=["TILED=YES", "COMPRESS=DEFLATE"])
    sources = "".join(
        f'<SimpleSource><SourceFilename>{folder}/tile.tif</SourceFilename>'
        f'<SrcRect xOff="0" yOff="0" xSize="{side}" ySize="{side}"/>'
        f'<DstRect xOff="{x * side}" yOff="{y * side}" xSize="{side}" ySize="{side}"/>'
        '</SimpleSource>' for y in range(count) for x in range(count))
    size = side * count
    pathlib.Path(f"{folder}/dem.vrt").write_text(
        f'<VRTDataset rasterXSize="{size}" rasterYSize="{size}">'
        '<GeoTransform>0, 30, 0, 0, 0, -30</GeoTransform>'
        f'<VRTRasterBand dataType="Int16" band="1">{sources}</VRTRasterBand></VRTDataset>')
    taken = seconds(lambda: simple.SaveData(
        f"{folder}/relief.tif", grey_relief(simple.TerrainReader(FileName=f"{folder}/dem.vrt"))))
    dem, relief = (gdal.Open(f"{folder}/{name}") for name in ("dem.vrt", "relief.tif"))
    # Tall enough to cross strips.
    windows = [(left, top, 300, 2000) for left, top in ((0, 0), (19900, 19000), (39700, 38000))]
    report(f"{size}x{size} mosaic", taken, max(
        error_of(relief.ReadAsArray(*window)[0, ::-1], dem.ReadAsArray(*window)[::-1])
        for window in windows))


def nodes() -> None:
    size = 46400
    wave = (60 * np.sin(np.arange(size) ** 1.1 / 23)).astype("int8")
    heights = np.add.outer(wave, wave[::-1])

    def shade() -> None:
        pixels.append(point_array(output_of(grey_relief(source_of(heights))), "hillshade"))
    pixels: list[np.ndarray] = []
    taken = seconds(shade)
    grey = pixels[0].reshape(size, size, 4)[..., 0]
    # The last band holds node 2^31, and the others the bytes 2^31 and 2^32.
    bands = [slice(row - 60, row + 119) for row in (60, 11570, 23141, 2 ** 31 // size)]
    report(f"{heights.size} nodes", taken,
           max(error_of(grey[rows], heights[rows]) for rows in bands))


if __name__ == "__main__":
    if sys.argv[1:] == ["mosaic"]:
        with tempfile.TemporaryDirectory() as scratch:
            mosaic(scratch)
    elif sys.argv[1:] == ["nodes"]:
        nodes()
    else:
        sys.exit(__doc__)
