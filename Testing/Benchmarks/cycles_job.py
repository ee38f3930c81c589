"""Run by Blender: path-traces heights from above, as the reference for Daylight.

blender -b -P cycles_job.py -- SCENE.npz RESULT.npz
"""
import math
import pathlib
import sys
import time
from typing import Any

import bpy
import numpy as np


def add_ground(heights: Any, albedo: float) -> None:
    """The heights are in cells, and row 0 is south."""
    rows, columns = heights.shape
    y, x = np.indices(heights.shape)
    first = (y * columns + x)[:-1, :-1].ravel()
    quads = np.stack([first, first + 1, first + 1 + columns, first + columns], -1)
    mesh = bpy.data.meshes.new("ground")
    mesh.from_pydata(np.stack([x, y, heights], -1).reshape(-1, 3).tolist(), [], quads.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(first))
    material = bpy.data.materials.new("matt")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    matt = nodes.new("ShaderNodeBsdfDiffuse")
    matt.inputs["Color"].default_value = (albedo, albedo, albedo, 1)
    material.node_tree.links.new(matt.outputs[0], nodes["Material Output"].inputs["Surface"])
    mesh.materials.append(material)
    add("ground", mesh)

    camera = bpy.data.cameras.new("camera")
    camera.type, camera.ortho_scale, camera.clip_end = "ORTHO", max(rows, columns), 1e5
    bpy.context.scene.camera = add("camera", camera)
    bpy.context.scene.camera.location = ((columns - 1) / 2, (rows - 1) / 2, heights.max() + 10)


def add_light(azimuth: float, elevation: float, width: float, ambient: float) -> None:
    sun = bpy.data.lights.new("sun", "SUN")
    sun.angle = math.radians(width)
    sun.energy = math.pi * (1 - ambient) / math.sin(math.radians(max(elevation, 10)))
    add("sun", sun).rotation_euler = (math.radians(90 - elevation), 0, math.radians(180 - azimuth))
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (ambient,) * 3 + (1,)


def add(name: str, data: Any) -> Any:
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def main(source: str, result: str) -> None:
    given = np.load(source)
    heights = given["heights"]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_ground(heights - heights.min(), float(given["Bounce"]))
    add_light(*(float(given[name])
                for name in ("SunAzimuth", "SunElevation", "ShadowSoftness", "Ambient")))
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_y, scene.render.resolution_x = heights.shape
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(pathlib.Path(result).with_suffix(".exr"))
    scene.cycles.samples = 64
    scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    seconds = time.perf_counter() - start
    pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels)
    np.savez(result, radiance=pixels[::4].reshape(heights.shape), seconds=seconds)


main(*sys.argv[sys.argv.index("--") + 1:])
