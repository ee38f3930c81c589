"""The Hillshade representation at 1920x1080, beside one screen-filling textured quad."""
from typing import Any, Iterator

import numpy as np
from paraview import simple
from vtkmodules.vtkFiltersSources import vtkPlaneSource
from vtkmodules.vtkRenderingCore import vtkActor, vtkPolyDataMapper, vtkTexture

import shapes
import support
from measure import Row, draw, median, mountains, new_view, peak_bytes, seconds, source_of
from support import clear_pipeline


def fill_screen(view: Any, width: float, tilted: bool = False) -> None:
    """Looks at the middle of a square map from where its sides meet the screen's."""
    view.CameraFocalPoint = [width / 2, width / 2, 0]
    view.CameraPosition = [width / 2, -0.15 * width, 0.65 *
                           width] if tilted else [width / 2, width / 2, 1.04 * width]
    view.CameraViewUp = [0, 1, 0]


def floor(view: Any) -> float:
    pixels = shapes.image(np.zeros((1080, 1920)))
    noise = np.random.default_rng(0).integers(0, 256, (1080, 1920, 3), np.uint8)
    shapes.add(pixels.GetPointData(), "rgb", noise, 3, active=True)
    texture, plane, mapper, actor = vtkTexture(), vtkPlaneSource(), vtkPolyDataMapper(), vtkActor()
    texture.SetInputData(pixels)
    texture.InterpolateOn()
    plane.SetCenter(0.5, 0.5, 0)
    mapper.SetInputConnection(plane.GetOutputPort())
    actor.SetMapper(mapper)
    actor.SetTexture(texture)
    actor.GetProperty().LightingOff()
    view.GetRenderer().AddActor(actor)
    fill_screen(view, 1)
    result = median(lambda _: draw(view))
    view.GetRenderer().RemoveActor(actor)
    return result


def show(source: Any, view: Any, geometry: str) -> Any:
    display = simple.Show(source, view, Representation="Hillshade", HillshadeGeometry=geometry)
    draw(view)
    return display


def relight(view: Any, proxy: Any, sun: str, runs: int = 15) -> float:
    def move_sun(run: int) -> None:
        setattr(proxy, sun, 10 * run)
        draw(view)
    return median(move_sun, runs)


def frames(view: Any, sizes: tuple[int, ...]) -> Iterator[Row]:
    quad = floor(view)
    smallest: dict[str, float] = {}
    for size in sizes:
        heights = mountains(size)
        source = source_of(heights)
        fill_screen(view, 30 * size, True)
        memory = peak_bytes(lambda: show(source, view, "Relief"))
        yield Row(f"{size}² Relief, memory", memory, "the heights", heights.nbytes, "B")
        for geometry in ("Flat", "Relief"):
            fill_screen(view, 30 * size, geometry == "Relief")
            display = show(source, view, geometry)
            still = median(lambda _: draw(view))
            yield Row(f"{size}² {geometry}, still frame", still, "textured quad", quad)
            yield Row(f"{size}² {geometry}, relight and draw",
                      relight(view, display, "HillshadeSunAzimuth"), "still frame", still)
            if smallest.setdefault(geometry, still) != still:
                yield Row(f"{size}² {geometry}, still frame", still, "2048²", smallest[geometry])
            if size == 4096:
                simple.Hide(source, view)
                baked = simple.Hillshade(source)
                show(baked, view, geometry)
                yield Row(f"{size}² {geometry}, Baked, filter and draw",
                          relight(view, baked, "SunAzimuth"), "still frame", still)
                simple.Delete(baked)
        clear_pipeline()


def turning(view: Any) -> float:
    """Still frames from a new place each, so that labels are placed anew."""
    def step(run: int) -> None:
        view.GetActiveCamera().Azimuth(0.01 if run % 2 else -0.01)
        draw(view)
    return median(step)


def contours_and_globe(view: Any, size: int = 4096) -> Iterator[Row]:
    heights = mountains(size)
    source = source_of(heights)
    for geometry in ("Flat", "Relief"):
        fill_screen(view, 30 * size, geometry == "Relief")
        display = show(source, view, geometry)
        plain = median(lambda _: draw(view))
        display.HillshadeContourLines = 100
        case = f"{size}² {geometry}, contour lines"
        yield Row(case, median(lambda _: draw(view)), "no lines", plain)
        yield Row(case + ", placing the labels", turning(view), "no lines", plain)
        display.HillshadeContourLines = 0
    clear_pipeline()
    step = 360 / size
    world = source_of(heights[:size // 2], step, (step / 2, step / 2 - 90, 0), "+proj=longlat")
    show(world, view, "Globe")
    support.configure(view, CameraFocalPoint=[0, 0, 0], CameraPosition=[1.3e7, 0, 3e6],
                      CameraViewUp=[0, 0, 1])
    yield Row(f"{size}x{size // 2} Globe, filling the view", turning(view), "Relief", plain)
    clear_pipeline()


def first_picture(view: Any) -> Row:
    source = source_of(mountains(4096))
    fill_screen(view, 30 * 4096, True)
    ours = seconds(lambda: show(source, view, "Relief"))
    simple.Hide(source, view)
    stock = seconds(lambda: simple.Show(simple.WarpByScalar(source), view))
    stock += seconds(lambda: draw(view))
    clear_pipeline()
    return Row("4096² Relief, first picture", ours, "Warp By Scalar", stock)


def run() -> Iterator[Row]:
    view = new_view()
    yield from frames(view, (2048, 4096, 16384))
    view.UseFXAA = 0
    for row in frames(view, (4096,)):
        yield row._replace(case=row.case + ", no FXAA")
    view.UseFXAA = 1
    yield from contours_and_globe(view)
    yield first_picture(view)
    simple.Delete(view)
