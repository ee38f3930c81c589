"""A thousand relights and a thousand layer switches leave memory flat."""
import ctypes
import gc
import pathlib
import resource

import numpy as np
from paraview import simple

import support
from pictures import ViewCase
from shapes import colors_of, hills, image, source_of

WARM_UP, ROUNDS = 30, 1000
# One picture of these grids is 48 kB, so a leak of a twentieth of it each round is caught.
ALLOWED = 2 << 20
CUBE = np.stack([hills(128, 96, seed, slope=0.7) for seed in range(7)])
SHADOWED = {"CastShadows": 1, "SkyShading": 0.5, "SunElevation": 20}


def resident_bytes():
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


class Endurance(ViewCase):
    SIZE = [128, 96]

    def expect_flat(self, proxy, name, values, update, look):
        def run(rounds):
            for turn in rounds:
                setattr(proxy, name, values[turn % len(values)])
                update()
        run(range(WARM_UP))
        first, sizes = look(), [resident_bytes()]
        for rounds in np.array_split(WARM_UP + np.arange(ROUNDS), 4):
            run(rounds)
            sizes.append(resident_bytes())
        # Only the rises, or a leak could hide behind the release of something else.
        self.assertLess(np.diff(sizes).clip(0).sum(), ALLOWED, sizes)
        self.assertTrue((look() != first).any(), "the edits reach the picture")

    def expect_flat_filter(self, source, name, values):
        self.expect_flat(source, name, values, source.UpdatePipeline, lambda: colors_of(source))

    def expect_flat_display(self, data, name, values):
        display = self.show(source_of(data), **{"Hillshade" + key: value
                                                for key, value in SHADOWED.items()})
        self.look_down()
        self.view.UseFXAA = 0
        self.expect_flat(display, name, values, self.view.SMProxy.StillRender, self.picture)

    def test_relighting_the_filter(self):
        self.expect_flat_filter(simple.Hillshade(source_of(image(CUBE[0])), **SHADOWED),
                                "SunAzimuth", np.linspace(0, 359, WARM_UP + ROUNDS).tolist())

    def test_switching_the_filters_layer(self):
        self.expect_flat_filter(simple.HillshadeLayer(source_of(image(CUBE)), **SHADOWED),
                                "Layer", range(len(CUBE)))

    def test_relighting_a_display(self):
        self.expect_flat_display(image(CUBE[0]), "HillshadeSunAzimuth",
                                 np.linspace(0, 359, WARM_UP + ROUNDS).tolist())

    def test_switching_a_displays_layer(self):
        self.expect_flat_display(image(CUBE), "HillshadeLayer", range(len(CUBE)))


support.main()
