"""Drapes and the colour options, beside a plain bake and GDAL's warper."""
import statistics
from typing import Any, Iterator

import numpy as np
from osgeo import gdal, gdal_array
from paraview import simple

import shapes
from measure import Row, draw, mountains, new_view, peak_bytes, seconds, source_of
from shade import relight
from support import clear_pipeline, configure

SIZE = 4096


def pixels_of(size: int, channels: int = 3) -> Any:
    pixels = np.random.default_rng(0).integers(0, 256, (size, size, channels), np.uint8)
    pixels[..., 3:] = 255
    return pixels


def drape_of(values: Any, step: float = 30, origin: Any = (0, 0), crs: str = "") -> Any:
    data = shapes.image(values[..., 0], (step, step), origin, "drape")
    shapes.add(data.GetPointData(), "drape", values, values.shape[-1], active=True)
    source = shapes.source_of(shapes.add_text(data, "MAP_PROJECTION", crs))
    source.GetDataInformation()
    return source


def first_picture(dem: Any, runs: int = 7, **options: Any) -> float:
    """Making the filter, which also fits its colours, and its first update."""
    def once() -> float:
        result = seconds(lambda: simple.Hillshade(dem, **options).UpdatePipeline())
        simple.Delete(simple.GetActiveSource())
        return result
    return statistics.median(once() for _ in range(runs))


def same_grid() -> Iterator[Row]:
    dem = source_of(mountains(SIZE))
    for case, options in (("RGB drape", {"Drape": drape_of(pixels_of(SIZE))}),
                          ("RGBA drape", {"Drape": drape_of(pixels_of(SIZE, 4))}),
                          ("field drape", {"Drape": drape_of(mountains(SIZE, 1)[..., None])}),
                          ("slope colours", {"ColorBySlope": 1}),
                          ("bands", {"ContourInterval": 500}),
                          ("equalised", {"EqualizeColors": 1})):
        yield Row(f"4096² {case}, relight", relight(simple.Hillshade(dem, **options)),
                  "plain bake", relight(simple.Hillshade(dem)))
        yield Row(f"4096² {case}, new filter", first_picture(dem, **options), "plain bake",
                  first_picture(dem))


def warp_time(pixels: Any, transform: Any, crs: str, nodes: int, step: float, method: str) -> float:
    image = gdal_array.OpenArray(pixels, interleave="pixel")
    image.SetGeoTransform(transform)
    return seconds(lambda: gdal.Warp(
        "", image, format="MEM", srcSRS=crs, dstSRS="EPSG:32611", xRes=step, yRes=step,
        outputBounds=(5e5, 4e6, 5e5 + nodes * step, 4e6 + nodes * step), resampleAlg=method,
        multithread=True, warpOptions=["NUM_THREADS=ALL_CPUS"]))


def other_grid() -> Iterator[Row]:
    pixels = pixels_of(SIZE)
    for case, nodes, step, west, south, pixel, crs, method in (
            ("averaged to 1024²", 1024, 120, 5e5 + 7, 4e6 + 7, 30, "EPSG:32611", "average"),
            ("on a shifted grid", SIZE, 30, 5e5 + 7, 4e6 + 7, 30, "EPSG:32611", "bilinear"),
            ("reprojected", SIZE, 30, -117.01, 36.1, 3.5e-4, "EPSG:4326", "bilinear")):
        grid = shapes.image(mountains(nodes), (step, step), (5e5 + step / 2, 4e6 + step / 2))
        dem = shapes.source_of(shapes.add_text(grid, "MAP_PROJECTION", "EPSG:32611"))
        over = drape_of(pixels, pixel, (west + pixel / 2, south + pixel / 2), crs)
        yield Row(f"4096² image {case}, new filter", first_picture(dem, 3, Drape=over),
                  f"GDAL {gdal.__version__} warp alone",
                  warp_time(pixels, (west, pixel, 0, south, 0, pixel), crs, nodes, step, method))


def display() -> Iterator[Row]:
    view = new_view()

    def show(dem: Any, **options: Any) -> None:
        configure(simple.Show(dem, view, Representation="Hillshade"), **options)
        view.ResetCamera()
        draw(view)
        simple.Hide(dem, view)

    over = drape_of(pixels_of(SIZE))
    coarse = [source_of(mountains(512), 240) for _ in range(3)]
    fine = source_of(mountains(SIZE))
    show(coarse[0])
    yield Row("4096² image on 512², first picture",
              seconds(lambda: show(coarse[1], HillshadeDrape=over)), "a plain 4096²",
              seconds(lambda: show(fine)))
    yield Row("4096² image on 512², memory",
              peak_bytes(lambda: show(coarse[2], HillshadeDrape=over)), "the image", 3 * SIZE**2,
              "B")


def run() -> Iterator[Row]:
    for part in (same_grid, other_grid, display):
        yield from part()
        clear_pipeline()
