"""The Hillshade display draws a texture as numpy looks it up."""
import numpy as np
from paraview import simple
from PIL import Image
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet

import support
from meshes import cell_block
from pictures import BACKGROUND, ViewCase
from shapes import add, colors_of, hills, image, lattice, source_of, triangles
from support import output_of, point_array

Z = 100 + hills(80, 60)
TEXELS = np.random.default_rng(5).integers(0, 250, (5, 7, 3), np.uint8)


def looked_up(pairs, texels=TEXELS):
    i, j = np.minimum(np.nan_to_num(pairs) * np.float32(texels.shape[1::-1]),
                      np.subtract(texels.shape[1::-1], 1)).astype(int).T
    return np.where(np.isnan(pairs[:, :1]), BACKGROUND, texels[j, i]).reshape(60, 80, 3)


def pairs_of(mapped):
    return point_array(output_of(mapped), "TextureCoordinates")


class Textured(ViewCase):
    SIZE = [240, 180]

    def tearDown(self):
        # Or a later state would name their files, which are gone by then.
        manager = simple.servermanager.ProxyManager()
        for (name, _), texture in manager.GetProxiesInGroup("textures").items():
            manager.UnRegisterProxy("textures", name, texture)
        super().tearDown()

    def save(self, texels, name):
        Image.fromarray(texels[::-1]).save(self.folder / name)
        return str(self.folder / name)

    def texture(self, texels=TEXELS):
        texture = simple.CreateTexture(self.save(texels, "texture.png"))
        texture.UpdateVTKObjects()
        return texture

    def look(self):
        """The colours at the nodes, but for the rim."""
        self.look_down(0, 0, 1 / 3)
        return self.picture()[::3, ::3][1:-1, 1:-1]

    def expect(self, colors, atol=1):
        np.testing.assert_allclose(self.look(), colors[1:-1, 1:-1], atol=atol)

    def test_grids_and_meshes_flat_and_in_relief(self):
        z = Z.copy()
        z[20:30, 10:25] = -5
        mesh = triangles(*lattice(80, 60), 0)
        add(mesh.GetPointData(), "z", Z, active=True)
        texture = self.texture()
        for data in (image(z), mesh):
            mapped = simple.TerrainTextureCoordinates(source_of(data), Mode="HeightSlope",
                                                      SlopeRange=[0, 40], NoDataValue=[-5])
            display = simple.Show(mapped, self.view)
            support.configure(display, Texture=texture, HillshadeStyle="Off")
            for display.HillshadeGeometry in ("Flat", "Relief"):
                self.expect(looked_up(pairs_of(mapped)), atol=3)
            simple.Hide(mapped, self.view)

    def test_a_script_for_surface_gets_shaded_texels_and_a_state_keeps_them(self):
        mapped = simple.TerrainTextureCoordinates(source_of(image(Z)))
        display = simple.Show(mapped, self.view)
        simple.ColorBy(display, None)
        support.configure(display, Texture=self.texture(), RepeatTextures=0,
                          SelectTCoordArray="TextureCoordinates")
        painted = image(Z)
        add(painted.GetPointData(), "rgb", looked_up(pairs_of(mapped)).astype(np.uint8), 3)
        wanted = colors_of(simple.Hillshade(
            source_of(painted), ColorArray=["POINTS", "rgb"],
            VerticalExaggeration=display.HillshadeVerticalExaggeration))
        self.expect(wanted[:, :3].reshape(60, 80, 3), atol=2)

    def test_the_ordinary_relief_comes_before_and_after(self):
        source = source_of(image(Z))
        self.show(source)
        relief = self.look()
        simple.Hide(source, self.view)
        mapped = simple.TerrainTextureCoordinates(source)
        display = simple.Show(mapped, self.view)
        np.testing.assert_array_equal(self.look(), relief)
        texture = display.Texture = self.texture()
        self.assertFalse(display.ColorArrayName[1])  # so no legend
        display.Texture = None
        np.testing.assert_array_equal(self.look(), relief)
        display.Texture = texture
        simple.ColorBy(display, ("POINTS", "z"))
        self.assertIsNone(display.Texture)

    def test_edits_of_the_filter_and_of_the_file_show(self):
        mapped = simple.TerrainTextureCoordinates(source_of(image(Z)))
        display = self.show(mapped, Texture=self.texture(), HillshadeStyle="Off")
        self.look()
        mapped.Mode = "SlopeAspect"
        self.expect(looked_up(pairs_of(mapped)))
        grey = TEXELS[..., 0]
        display.Texture.FileName = self.save(grey, "grey.png")
        self.expect(looked_up(pairs_of(mapped), np.dstack([grey] * 3)))

    def test_blocks_of_mixed_cells_meet(self):
        blocks = vtkMultiBlockDataSet()
        blocks.SetBlock(0, cell_block(0, 0, 10, 15, 4, np.hypot))
        blocks.SetBlock(1, cell_block(40, 0, 20, 30, 2, np.hypot))
        self.show(simple.TerrainTextureCoordinates(source_of(blocks)), HillshadeStyle="Off",
                  Texture=self.texture(TEXELS[:1, :1]))
        self.expect(np.tile(TEXELS[0, 0], (60, 80, 1)))

    def test_repeating_flipping_and_interpolating(self):
        pairs = np.random.default_rng(0).uniform(-1, 2, (4800, 2)).astype(np.float32)
        data = image(Z)
        add(data.GetPointData(), "uv", pairs, 2)
        data.GetPointData().SetActiveTCoords("uv")
        display = self.show(source_of(data), Texture=self.texture(), HillshadeStyle="Off")
        self.expect(looked_up(pairs % 1))
        display.RepeatTextures = 0
        self.expect(looked_up(pairs.clip(0, 1)))
        if "FlipTextures" in display.ListProperties():  # until ParaView 5.13
            display.FlipTextures = 1
            self.expect(looked_up(pairs.clip(0, 1), TEXELS[::-1]))
            display.FlipTextures = 0
        display.InterpolateTextures = 1
        places = (pairs * [7, 5] - 0.5).clip(0, [6, 4])
        s, t = (np.maximum(0, 1 - np.abs(places[:, [axis]] - np.arange(size)))
                for axis, size in enumerate((7, 5)))
        self.expect(np.einsum("ni,nj,jic->nc", s, t, TEXELS).reshape(60, 80, 3), atol=2)

    def test_a_state_keeps_its_representation_and_its_texture(self):
        simple.SaveData(str(self.folder / "z.vti"), source_of(image(Z)))
        support.clear_pipeline()
        mapped = simple.TerrainTextureCoordinates(simple.OpenDataFile(str(self.folder / "z.vti")))
        simple.Show(mapped, self.view).Texture = self.texture()
        for kind in ("Hillshade", "Surface"):
            simple.GetRepresentation(mapped, self.view).Representation = kind
            before = self.look()
            simple.SaveState(str(self.folder / "state.pvsm"))
            support.clear_pipeline()
            simple.LoadState(str(self.folder / "state.pvsm"))
            self.view = simple.GetRenderViews()[-1]
            mapped = simple.FindSource("TerrainTextureCoordinates1")
            np.testing.assert_array_equal(self.look(), before)


support.main()
