"""What must not change a picture, in every style with shadows and sky shading; seeded."""
import os
from unittest import mock

import numpy as np
from paraview import simple

import support
from shapes import add, hills, image, source_of
from support import output_of, point_array

ARRAYS = ("hillshade", "shade", "shadow")
MEASURED = ("VAT", "LocalRelief", "LocalDominance", "Texture", "Multiscale")


def terrain(seed, columns=70, rows=53):
    """In eighths, so that adding a whole number rounds nothing; with holes."""
    z = np.round(8 * hills(columns, rows, seed, slope=0.7)) / 8
    z[np.random.default_rng(seed).random(z.shape) < 0.004] = np.nan
    return z


def painted(z, colors=None, **placement):
    """A grid with colours of its own, which do not depend on its heights."""
    data = image(z, **placement)
    add(data.GetPointData(), "paint", paint_for(z) if colors is None else colors, 3)
    return data


def paint_for(z):
    return np.random.default_rng(0).integers(0, 256, z.shape + (3,), np.uint8)


def lights(seed):
    """Seeded properties for each style."""
    random = np.random.default_rng(seed)
    styles = simple.servermanager.filters.Hillshade().Style.Available
    assert len(styles) >= 9
    for style in styles:
        yield {"Style": style, "SunAzimuth": random.uniform(0, 360),
               "SunElevation": random.uniform(12, 30), "CastShadows": 1,
               "ShadowSoftness": float(random.choice([0, 3])), "SkyShading": random.uniform(0.3, 1),
               "VerticalExaggeration": random.uniform(1, 2),
               "Gradient": str(random.choice(["Central", "Horn"])),
               "Contrast": str(random.choice(["Natural", "Stretched"]))}


def relief_of(data, kind="Hillshade", **properties):
    return getattr(simple, kind)(source_of(data), ColorArray=["POINTS", "paint"], GenerateShade=1,
                                 **properties)


def arrays_of(data):
    """By name, row, column and component."""
    columns, rows, _ = data.GetDimensions()
    return {name: point_array(data, name).reshape(rows, columns, -1).astype(float)
            for name in ARRAYS}


def lit(relief, light, **changes):
    support.configure(relief, **{**light, **changes})
    return arrays_of(output_of(relief))


class Invariants(support.Case):
    def expect_alike(self, found, wanted, light, exact=False, names=ARRAYS):
        self.assertGreater(np.nanstd(wanted["shadow"]), 0.1, "there are shadows")
        # Far ground is seen along lines that nodes share, so a grazing ray may go either way.
        grazed = np.abs(found["shadow"] - wanted["shadow"])[..., 0] > 1.01 / 255
        self.assertLessEqual(grazed.mean(), 0 if exact else 0.01, light)
        for name in names:
            # A style that shows a measure holds it in bytes.
            shade = 2 / 255 if light["Style"] in MEASURED else 1e-3
            tolerance = {"hillshade": 2, "shade": shade, "shadow": 1.01 / 255}[name]
            if light["Style"] == "Daylight" and name != "shadow" and not exact:
                # Its bounced light is found on a lattice along the map's own axes.
                self.assertLess(np.nanmean(abs(found[name] - wanted[name])),
                                {"hillshade": 2.5, "shade": 0.03}[name], light)
                continue
            nodes = ... if name == "shade" else ~grazed
            np.testing.assert_allclose(found[name][nodes], wanted[name][nodes], rtol=0,
                                       atol=0 if exact else tolerance, err_msg=f"{name}, {light}")

    def expect_turned(self, found, wanted, light):
        # Multidirectional's four lights keep their compass directions; only its shadows turn.
        # The coarse grids of Texture start at the first node, wherever that is turned to.
        fixed = light["Style"] in ("Multidirectional", "Texture")
        self.expect_alike(found, wanted, light, names=("shadow",) if fixed else ARRAYS)

    def test_turning_the_rows_and_the_sun_turns_the_picture(self):
        z = terrain(1)
        upright = relief_of(painted(z, spacing=(1, 1.5)))
        for quarters in (1, 2, 3):
            # Row 0 is south, so this turns the map clockwise.
            turned = relief_of(painted(np.rot90(z, quarters), np.rot90(paint_for(z), quarters),
                                       spacing=(1.5, 1) if quarters % 2 else (1, 1.5)))
            for light in lights(quarters):
                wanted = {name: np.rot90(values, quarters)
                          for name, values in lit(upright, light).items()}
                found = lit(turned, light, SunAzimuth=light["SunAzimuth"] + 90 * quarters)
                self.expect_turned(found, wanted, light)

    def test_turning_the_axes_and_the_sun_changes_no_node(self):
        z = terrain(2)
        upright = relief_of(painted(z))
        for degrees in (22.5, 135, 247.5):  # the sky is searched in 16 compass directions
            data = painted(z)
            sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
            data.SetDirectionMatrix(cosine, sine, 0, -sine, cosine, 0, 0, 0, 1)
            turned = relief_of(data)
            for light in lights(int(degrees)):
                found = lit(turned, light, SunAzimuth=light["SunAzimuth"] + degrees)
                self.expect_turned(found, lit(upright, light), light)

    def test_a_constant_height_changes_no_shade(self):
        z = terrain(3)
        low = relief_of(painted(z))
        for seed, lift in enumerate((np.float32(8000), np.float32(-11000), np.float64(6378137))):
            lifted = relief_of(painted(z.astype(lift.dtype) + lift))
            for light in lights(seed):
                self.expect_alike(lit(lifted, light), lit(low, light), light)

    def test_a_region_of_a_layer_is_that_part_of_the_whole(self):
        data, random = painted(terrain(4)), np.random.default_rng(4)
        whole, window = relief_of(data), relief_of(data, "HillshadeLayer")
        for light in lights(4):
            west, east, south, north = map(int, random.integers([0, 45, 0, 35], [25, 70, 18, 53]))
            wanted = {name: values[south:north + 1, west:east + 1]
                      for name, values in lit(whole, light).items()}
            self.expect_alike(lit(window, light, Region=[west, east, south, north]), wanted, light,
                              exact=True)

    def test_a_cut_with_a_margin_is_that_part_of_the_whole(self):
        # Steps of 3 at most cast no shadow longer than the margin.
        z, margin = np.clip(terrain(5, 150, 130), -1, 2), 35
        cut = np.s_[13:123, 22:141]
        inner = np.s_[margin:-margin, margin:-margin]
        whole = relief_of(painted(z))
        part = relief_of(painted(z[cut], paint_for(z)[cut], origin=(22, 13)))
        for light in lights(5):
            light["Contrast"] = "Natural"
            wanted = {name: values[cut][inner] for name, values in lit(whole, light).items()}
            found = {name: values[inner] for name, values in lit(part, light).items()}
            # These scale their shade by all that they are given, or look beyond the margin.
            scaled = light["Style"] in ("Grdgradient", "Linear", "LocalRelief", "LocalDominance",
                                        "Texture", "Multiscale", "Daylight")
            self.expect_alike(found, wanted, light, names=("shadow",) if scaled else ARRAYS)

    def test_the_thread_count_changes_no_byte(self):
        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("there is one core")
        data = painted(terrain(6, 701, 603))  # large enough to be shared out
        alone, shared = relief_of(data), relief_of(data)
        for light in lights(6):
            with mock.patch.dict(os.environ, VTK_SMP_MAX_THREADS="1"):
                wanted = lit(alone, light)
            with mock.patch.dict(os.environ, VTK_SMP_MAX_THREADS="64"):
                self.expect_alike(lit(shared, light), wanted, light, exact=True)


support.main()
