"""Exported scenes, read back."""
import base64
import io
import json
import re
import xml.etree.ElementTree

import numpy as np
from paraview import simple
from PIL import Image
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

import support
from pictures import ViewCase
from point_clouds import cloud
from servers import server
from shapes import add, add_text, colors_of, hills, image, lattice, source_of, triangles
from support import vtk_to_numpy

Z = hills(40, 30).astype(float) + 100
Z[10:14, 20:25] = np.nan


def numbers(text, width):
    return np.array(re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", text), float).reshape(-1, width)


def texels_at(texture, pairs):
    """The nearest, where row 0 is at v = 0."""
    columns, rows = (pairs * texture.shape[1::-1]).astype(int).T
    return texture[rows, columns]


# Each of these gives points, colours in 0..255, and a grid's triangles.
def read_gltf(path, look_up=texels_at):
    scene = json.loads(path.read_text())

    def bytes_of(owner):
        uri = scene["buffers"][scene["bufferViews"][owner["bufferView"]]["buffer"]]["uri"]
        return base64.b64decode(uri.split(",")[1]) if uri.startswith("data:") \
            else (path.parent / uri).read_bytes()

    def read(accessor, kind, width):
        return np.frombuffer(bytes_of(scene["accessors"][accessor]), kind).reshape(-1, width)

    (node,) = [node for node in scene["nodes"] if "mesh" in node]
    (primitive,) = scene["meshes"][node["mesh"]]["primitives"]
    matrix = np.reshape(node.get("matrix", np.eye(4)), (4, 4))
    points = read(primitive["attributes"]["POSITION"], "f4", 3) @ matrix[:3, :3] + matrix[3, :3]
    if not scene.get("images"):
        return points, read(primitive["attributes"]["COLOR_0"], "u1", 4)[:, :3], None
    assert "COLOR_0" not in primitive["attributes"], "it would tint the texture"
    texture = np.asarray(Image.open(io.BytesIO(bytes_of(scene["images"][0]))))
    return (points, look_up(texture, read(primitive["attributes"]["TEXCOORD_0"], "f4", 2)),
            read(primitive["indices"], "u4", 3))


def read_vtp(path):
    reader = vtkXMLPolyDataReader()
    reader.SetFileName(str(next(path.parent.glob("*.vtp"))))
    reader.Update()
    data = reader.GetOutput()
    return (vtk_to_numpy(data.GetPoints().GetData()),
            vtk_to_numpy(data.GetPointData().GetScalars())[:, :3],
            vtk_to_numpy(data.GetPolys().GetConnectivityArray()).reshape(-1, 3))


def pixel_texture(text):
    width, height, _, *pixels = (int(word, 0) for word in text.split())
    return (np.reshape(pixels, (height, width, 1)) >> [16, 8, 0]) & 255


def read_x3d(path):
    scene = xml.etree.ElementTree.parse(path)
    if scene.find(".//PixelTexture") is None:
        return (numbers(scene.find(".//Coordinate").get("point"), 3),
                255 * numbers(scene.find(".//Color").get("color"), 3), None)
    faces = scene.find(".//IndexedFaceSet")
    assert faces.find("Color") is None
    return (numbers(faces.find("Coordinate").get("point"), 3),
            texels_at(pixel_texture(scene.find(".//PixelTexture").get("image")),
                      numbers(faces.find("TextureCoordinate").get("point"), 2)),
            numbers(faces.get("coordIndex"), 4)[:, :3])


def read_vrml(path):
    text = path.read_text()
    if "PixelTexture" not in text:
        points, colors = re.findall(r"(?:point|color) \[(.*?)\]", text, re.S)[-2:]
        return numbers(points, 3), 255 * numbers(colors, 3), None
    points, pairs, faces = re.findall(r"(?:point|coordIndex)\s*\[(.*?)\]", text, re.S)
    texture = pixel_texture(re.search(r"image ([\s\dxa-f]*)\s", text)[1])
    return numbers(points, 3), texels_at(texture, numbers(pairs, 2)), numbers(faces, 4)[:, :3]


def read_pov(path):
    points, colors, faces = (
        "".join(re.findall("<.*?>", re.search(name + r" \{(.*?)\n\t\}", path.read_text(), re.S)[1]))
        for name in ("vertex_vectors", "texture_list", "face_indices"))
    return numbers(points, 3), 255 * numbers(colors, 4)[:, :3], numbers(faces, 3)


READERS = {"gltf": read_gltf, "vtp": read_vtp, "x3d": read_x3d, "vrml": read_vrml, "pov": read_pov}


def areas(points, faces):
    a, b, c = points[faces.astype(int).T]
    return np.cross(b - a, c - a)[:, 2] / 2


class Export(ViewCase):
    def export(self, suffix):
        path = self.folder / f"scene.{suffix}"
        simple.ExportView(str(path), self.view)
        return READERS[suffix](path)

    def test_a_finer_drape_keeps_its_pixels(self):
        pixels = np.random.default_rng(0).integers(0, 256, (117, 313, 3), np.uint8)
        photo = image(pixels[..., 0], (0.125, 0.25), name="rgb")
        add(photo.GetPointData(), "rgb", pixels, 3, active=True)
        y, x = np.indices(Z.shape)
        self.show(source_of(image(2. * x - y)), HillshadeDrape=source_of(photo),
                  HillshadeStyle="Off", HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        points, colors, _ = self.export("vtp")
        np.testing.assert_allclose(points[:, 2], 2 * points[:, 0] - points[:, 1], atol=1e-4)
        np.testing.assert_allclose(colors.reshape(233, 313, 3)[::2], pixels, atol=1.01)

    def test_each_format_has_the_nodes_with_their_colours_and_holes(self):
        source = source_of(image(Z, (2, -3), (5000, 700)))
        colors = colors_of(simple.Hillshade(source)).reshape(*Z.shape, 4)
        self.show(source, HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1)
        self.show(source_of(image(Z, name="hidden")), Visibility=0)
        j, i = np.nonzero(np.isfinite(Z))
        for suffix in READERS:
            with self.subTest(suffix):
                points, found, faces = self.export(suffix)
                np.testing.assert_allclose(
                    points, np.stack([5000 + 2 * i, 700 - 3 * j, Z[j, i]], -1), atol=1e-3)
                np.testing.assert_allclose(found, colors[j, i, :3], atol=1.01)
                # Of the 6 by 5 cells that touch the hole, two keep a triangle.
                np.testing.assert_allclose(areas(points, faces), np.full(2 * (39 * 29 - 29), 3))

    def test_each_format_has_the_points_of_a_mesh_or_a_cloud_with_their_colours(self):
        x, y = lattice(12, 9)
        places = np.stack([x, y, hills(12, 9)], -1).reshape(-1, 3)
        rgb = np.random.default_rng(0).integers(0, 256, (len(places), 3), np.uint8)
        mesh = triangles(x, y, hills(12, 9))
        add(mesh.GetPointData(), "rgb", rgb, 3, active=True)
        # ParaView's POV exporter leaves out vertices.
        for data, suffixes in ((mesh, READERS), (cloud(places, rgb=rgb), READERS.keys() - {"pov"})):
            self.show(source_of(data), HillshadeGeometry="Relief", HillshadeVerticalExaggeration=1,
                      HillshadeStyle="Off", ColorArrayName=["POINTS", "rgb"])
            simple.Render(self.view)
            for suffix in suffixes:
                with self.subTest(suffix, faces=data is mesh):
                    points, colors, _ = self.export(suffix)
                    order = np.lexsort(points[:, :2].round().T)
                    np.testing.assert_allclose(points[order], places, atol=1e-3)
                    np.testing.assert_allclose(colors[order], rgb, atol=1.01)
            support.clear_pipeline()

    def test_it_follows_the_display(self):
        display = self.show(source_of(image(Z)), HillshadeGeometry="Flat")
        points, before, _ = self.export("gltf")
        self.assertEqual(np.ptp(points[:, 2]), 0)
        support.configure(display, HillshadeSunAzimuth=135, Scale=[7, 1, 1])
        moved, after, _ = self.export("gltf")
        np.testing.assert_allclose(moved, points * [7, 1, 1])
        self.assertGreater(np.abs(after.astype(int) - before).mean(), 10)

    def test_the_texture_has_every_node_of_a_thinned_mesh(self):
        z = hills(900, 700).astype(float)
        tree = vtkMultiBlockDataSet()
        tree.SetBlock(0, image(z[:301]))
        tree.SetBlock(1, image(z[300:], origin=(0, 300)))
        colors = colors_of(simple.Hillshade(source_of(image(z)))).reshape(*z.shape, 4)[..., :3]
        self.show(source_of(tree))
        simple.ExportView(str(self.folder / "scene.gltf"), self.view)
        points, (texture, pairs), faces = read_gltf(self.folder / "scene.gltf", lambda *both: both)
        self.assertLess(len(points), z.size / 3)
        # Halfway along the triangles' sides are the nodes that the mesh lacks.
        places, pairs = (values[faces[:, :2]].mean(1) for values in (points, pairs))
        on_node = (places % 1 == 0).all(1)
        columns, rows, _ = places[on_node].astype(int).T
        self.assertGreater(len(rows), z.size / 3)
        np.testing.assert_allclose(texels_at(texture, pairs[on_node]), colors[rows, columns],
                                   atol=1)

    def test_a_globe_is_closed_and_faces_outward(self):
        world = add_text(image(hills(72, 36).astype(float), (5, -5), (-177.5, 87.5)),
                         "MAP_PROJECTION", "+proj=longlat +R=6371000")
        self.show(source_of(world), HillshadeGeometry="Globe", HillshadeVerticalExaggeration=1)
        points, _, faces = self.export("gltf")
        np.testing.assert_allclose(np.linalg.norm(points, axis=1), 6371000, rtol=1e-4)
        a, b, c = points[faces.T].astype(float) / 6371000
        self.assertAlmostEqual((np.cross(a, b) * c).sum() / 6, 4 / 3 * np.pi, delta=0.02)

    def test_large_pieces_are_bounded_and_meet(self):
        z = np.add.outer(np.arange(1500.), np.arange(1450.)) / 10
        tree = vtkMultiBlockDataSet()
        tree.SetBlock(0, image(z[:701]))
        tree.SetBlock(1, image(z[701:], origin=(0, 701)))
        self.show(source_of(tree), HillshadeGeometry="Relief", HillshadeVerticalExaggeration=2)
        points, _, faces = self.export("gltf")
        self.assertLess(len(points), 2 ** 19)
        self.assertEqual(areas(points, faces).sum(), 1499 * 1449)
        np.testing.assert_allclose(points[:, 2], (points[:, 0] + points[:, 1]) / 5, atol=1e-3)


class WithAServer(ViewCase):
    @classmethod
    def setUpClass(cls):
        cls.enterClassContext(server())

    def test_each_export_says_that_the_terrain_is_missing(self):
        self.show(simple.Wavelet(WholeExtent=[0, 39, 0, 29, 0, 0]))
        simple.Render(self.view)
        for suffix in ("gltf", "x3d"):
            with self.assertReports("lacks the terrain", "on a server"):
                simple.ExportView(str(self.folder / f"scene.{suffix}"), self.view)


support.main()
