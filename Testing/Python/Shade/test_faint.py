"""The measures and styles for faint relief against plain formulas, on every kind of input."""
import os

import numpy as np
from paraview import simple

import faint
import support
from pictures import ViewCase
from rasters import NORTH_UP, make, reader
from series import series_of
from shapes import hills, image, lambert, lattice, rectilinear, source_of, triangles
from support import output_of, point_array

os.environ["HILLSHADE_STREAM_NODES"] = "200000"
WHOLE = hills(120, 90).astype(float)
Z = WHOLE.copy()
Z[40:46, 50:58] = np.nan
EVERY_MEASURE = dict.fromkeys(
    ("NegativeOpenness", "LocalRelief", "LocalDominance", "TopographicPosition", "Texture"), 1)
STYLES = ("VAT", "LocalRelief", "LocalDominance", "Texture", "Multiscale", "ThreeSuns")
LOOKS = [{"Style": style} for style in STYLES] + [
    {"Generalization": 3}, {"Generalization": 2, "Style": "LocalRelief", "CastShadows": 1}]


def grid_of(source, name, shape=Z.shape, time=None):
    values = point_array(output_of(source, time), name)
    return values.reshape(shape + values.shape[1:]).astype(float)


def measures_of(data, **properties):
    return simple.TerrainAttributes(source_of(data), **EVERY_MEASURE, **properties)


def relief_of(data, **properties):
    return simple.Hillshade(source_of(data), GenerateShade=1, Contrast="Natural", **properties)


def close(found, wanted, tolerance):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=tolerance)


class Measures(support.Case):
    def test_each_is_its_formula_for_heights_and_depths(self):
        wanted = {"negative_openness": (faint.horizons(-Z, 0, 10)[0] + 0 * Z, 0.01),
                  "local_relief": (faint.local_relief(Z, 7), 1e-5),
                  "local_dominance": (faint.local_dominance(Z), 1e-4),
                  "topographic_position": (faint.topographic_position(Z), 2e-3)}
        textures = []
        for sign in (1, -1):
            measures = measures_of(image(sign * Z), ReliefRadius=7, PositiveDown=sign < 0)
            for name, (values, tolerance) in wanted.items():
                found = grid_of(measures, name)
                # Of two scores of one size, either may win.
                tied = name == "topographic_position" and abs(found + values) < tolerance
                close(np.where(tied, -found, found), values, tolerance)
            textures.append(grid_of(measures, "texture"))
        close(textures[0] + 0 * Z, textures[1], 1e-4)

    def test_texture_is_that_of_the_cosine_transform_on_the_ground(self):
        z = 100 * hills(200, 150).astype(float)
        for order, placement, steps in ((2 / 3, {"spacing": (30, 30)}, (30, 30)),
                                        (1, {"spacing": (30, -45)}, (45, 30)),
                                        (0.5, {"spacing": (1 / 1200,) * 2, "origin": (9, 60)},
                                         (92.8, 46.4))):
            found = grid_of(measures_of(image(z, **placement), TextureDetail=order), "texture",
                            z.shape)
            wanted = faint.fractional_laplacian(z, order, steps)
            self.assertLess(np.sqrt(np.mean((found - wanted) ** 2)), 0.1 * wanted.std(), order)

    def test_an_even_mesh_is_like_its_grid(self):
        z = hills(60, 50, shortest=15)
        on_grid = measures_of(image(z))
        on_mesh = measures_of(triangles(*lattice(60, 50), z))
        for name in ("negative_openness", "local_relief", "local_dominance", "texture",
                     "topographic_position"):
            found, wanted = (grid_of(source, name, z.shape) for source in (on_mesh, on_grid))
            if name == "topographic_position":  # the smallest squares have only a few nodes
                found, wanted = found[..., :2], wanted[..., :2]
            self.assertLess(abs(found - wanted).mean(), 0.15 * wanted.std(), name)

    def test_an_even_mesh_is_generalised_like_its_grid(self):
        z = 900 + hills(60, 50)
        light = {"Generalization": 4, "CastShadows": 1, "SunElevation": 10}
        on_grid, on_mesh = (relief_of(data, **light)
                            for data in (image(z), triangles(*lattice(60, 50), z)))
        for name, tolerance in (("shade", 0.02), ("shadow", 0.05)):
            found, wanted = (grid_of(source, name, z.shape) for source in (on_mesh, on_grid))
            self.assertLess(abs(found - wanted).mean(), tolerance, name)
            self.assertGreater(wanted.std(), 5 * tolerance, name)

    def test_what_has_no_cells_to_count_is_an_error(self):
        graded = rectilinear(hills(40, 40), 1.2 ** np.arange(40), 1.2 ** np.arange(40))
        with self.assertReports("Local relief counts its distances in cells"):
            output_of(measures_of(graded))
        with self.assertReports("Generalization counts its distances in cells"):
            output_of(relief_of(triangles(*(1.2 ** np.array(lattice(40, 40))), hills(40, 40)),
                                Generalization=2))


class Styles(support.Case):
    def test_vat(self):
        z = 0.5 * WHOLE
        q, p = np.gradient(z)
        slope = np.degrees(np.arctan(np.hypot(p, q)))

        def vat(sun, steepest, nearest, radius, open_range, least_sky):
            openness, sky = faint.horizons(z, nearest, radius)
            a = faint.between(openness, *open_range)
            b = (lambert(p, q, 100, sun) + 1 - faint.between(slope, 0, steepest)) / 2
            return (np.where(b <= 0.5, 2 * a * b, 1 - 2 * (1 - a) * (1 - b))
                    * (0.75 + 0.25 * faint.between(sky, least_sky, 1)))
        wanted = {"General": vat(35, 50, 0, 10, (68, 93), 0.7),
                  "Flat": vat(15, 15, 8, 20, (85, 93), 0.9),
                  "Steep": vat(55, 60, 0, 10, (55, 95), 0.55)}
        wanted["Combined"] = (wanted["General"] + wanted["Flat"]) / 2
        relief = relief_of(image(z), Style="VAT", SunAzimuth=100)
        support.configure(relief, Contrast="Stretched", VerticalExaggeration=3)  # both ignored
        for relief.VATTerrain, shade in wanted.items():
            close(grid_of(relief, "shade"), shade, 0.004)

    def test_measures_are_stretched_between_their_percentiles(self):
        measures, relief = measures_of(image(Z)), relief_of(image(Z))
        for relief.Style, name in (("LocalRelief", "local_relief"), ("Texture", "texture"),
                                   ("LocalDominance", "local_dominance")):
            close(grid_of(relief, "shade"), faint.stretched(grid_of(measures, name)), 0.004)
        relief.Style, relief.ReliefRadius = "LocalRelief", 3
        close(grid_of(relief, "shade"), faint.stretched(faint.local_relief(Z, 3)), 0.004)

    def test_a_lone_mound_shows_on_level_ground(self):
        z = np.zeros(Z.shape)
        close(grid_of(relief_of(image(z), Style="LocalDominance"), "shade"), 0.5, 0.003)
        z[40, 40] = 1
        shade = grid_of(relief_of(image(z), Style="LocalRelief", ReliefRadius=2), "shade")
        close([shade[40, 40], shade[0, 0]], [1, 0.5], 0.003)

    def test_one_stretch_serves_all_times(self):
        steps = [0.2 * WHOLE[:40, :60], WHOLE[50:, 60:].copy()]
        reliefs = [faint.local_relief(z) for z in steps]
        relief = simple.Hillshade(series_of([image(steps[k % 2]) for k in range(5)]),
                                  Style="LocalRelief", GenerateShade=1)
        for time in (0, 1):
            close(grid_of(relief, "shade", (40, 60), time),
                  faint.stretched(reliefs[time], (reliefs * 3)[:5]), 0.01)

    def test_colours(self):
        q, p = np.gradient(WHOLE)
        relief = relief_of(image(WHOLE), Style="ThreeSuns", SunElevation=30, Ambient=0.1)
        suns = np.dstack([lambert(p, q, 315 + turn, 30) for turn in (0, 60, 120)])
        close(grid_of(relief, "hillshade")[..., :3], 255 * (0.1 + 0.9 * suns), 1)
        close(grid_of(relief, "shade"), suns.mean(-1), 0.001)
        support.configure(relief, Style="Multiscale", SunElevation=90)
        soft = 0.5 + 0.5 * lambert(p, q, 0, 90)
        colors = 1 - np.exp(-1.2 * abs(faint.topographic_position(WHOLE)))
        wanted = 255 * colors * (0.1 + 0.9 * soft[..., None])
        close(grid_of(relief, "hillshade")[..., :3], wanted, 2)

    def test_holes_are_clear_and_do_not_grow(self):
        for look in LOOKS:
            alpha = grid_of(relief_of(image(Z), **look), "hillshade")[..., 3]
            np.testing.assert_array_equal(alpha, 255 * np.isfinite(Z), str(look))

    def test_generalizing_calms_every_style_and_leaves_the_colours(self):
        relief = relief_of(image(WHOLE))

        def roughness(cells):
            relief.Generalization = cells
            return abs(np.diff(grid_of(relief, "shade"))).mean()
        for relief.Style in ("Lambert", "Daylight", "VAT", "Texture"):
            self.assertLess(roughness(5), 0.7 * roughness(0), relief.Style)
        relief.Style = "Off"
        plain = grid_of(relief, "hillshade")
        relief.Generalization = 5
        close(grid_of(relief, "hillshade"), plain, 0)
        layer = simple.HillshadeLayer(relief.Input, Generalization=5, GenerateShade=1,
                                      Style="Lambert", Contrast="Natural")
        relief.Style = "Lambert"
        close(grid_of(layer, "shade"), grid_of(relief, "shade"), 0)
        close(grid_of(layer, "z"), WHOLE, 1e-5)


class Large(ViewCase):
    SIZE = [200, 150]

    def test_strips_give_the_bytes_of_the_whole(self):
        z = 30 * hills(100, 2600) * np.linspace(0.05, 1, 2600, dtype="f")[:, None]
        z[495:505, 30:50] = -9999
        dem = make(self.folder / "dem.tif", z, (5, 1 / 1200, 0, 55, 0, -1 / 1200), "EPSG:4326",
                   nodata=-9999)
        whole, rows = reader(dem), []
        whole.UpdatePipeline()
        for look in LOOKS:
            streamed, files = reader(dem), []
            streamed.GetClientSideObject().AddObserver("EndEvent", lambda caller, _: rows.append(
                caller.GetOutputDataObject(0).GetDimensions()[1]))
            for source in (streamed, whole):
                simple.SaveData(str(self.folder / "out.tif"), simple.Hillshade(source, **look),
                                Compression="Off")
                files.append((self.folder / "out.tif").read_bytes())
            self.assertTrue(files[0] == files[1], look)
        self.assertLess(max(rows), len(z))

    def test_the_display_is_the_filter_in_memory_and_by_levels(self):
        z = 30 * hills(700, 640)
        dem = make(self.folder / "dem.tif", z)
        west, south = NORTH_UP[0] + 15, NORTH_UP[3] + 15 - 30 * len(z)
        whole = reader(dem)
        whole.UpdatePipeline()
        shown = [self.show(source, HillshadeVerticalExaggeration=1, HillshadeContrast="Natural")
                 for source in (whole, reader(dem))]
        relief = simple.Hillshade(whole, Contrast="Natural", ColorMap=shown[0].LookupTable)
        for look in LOOKS:
            look = {"Style": "Lambert", "Generalization": 0, "CastShadows": 0, **look}
            support.configure(relief, **look)
            wanted = grid_of(relief, "hillshade", z.shape)[..., :3]
            for display, other in (shown, shown[::-1]):
                support.configure(display, Visibility=1,
                                  **{"Hillshade" + name: look[name] for name in look})
                other.Visibility = 0
                # Across the corners of four windows. Those are stretched by a sample.
                self.look_down(west + 30 * 420, south + 30 * 440, 30)
                error = self.picture() - wanted[440:590, 420:620]
                self.assertLess(abs(error).mean(), 0.1 if display is shown[0] else 6, look)
                self.assertLess(abs(np.diff(error, axis=1)).mean(0).max(), 2, look)
                self.look_down(west + 45, south + 45, 120)
                means = wanted[:600].reshape(150, 4, 175, 4, 3).mean((1, 3))
                far = self.picture()[1:-1, 1:174]
                self.assertGreater(np.corrcoef(far.ravel(), means[1:-1, 1:174].ravel())[0, 1],
                                   0.98 if display is shown[0] else 0.8, look)
        self.assertIn("overview", shown[1].HillshadeInUse)


support.main()
