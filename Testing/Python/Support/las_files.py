"""Writes LAS files with numpy, and compresses them with the plugin's LASzip."""
import ctypes
import pathlib
import struct

import numpy as np
from paraview import simple

from support import output_of, point_array, vtk_to_numpy

HAS_READER = hasattr(simple, "LidarReader")
NO_READER = "SKIPPED: the plugin was built without LASzip"
OFFSET = np.array([500000.0, 4100000.0, 0.0])
SCALE = 0.001


def _record_type(kind):
    fields = [("xyz", "<i4", 3), ("intensity", "<u2"), ("returns", "u1")]
    if kind < 6:
        fields += [("class", "u1"), ("rest", "V4")] + [("time", "<f8")] * (kind % 2)
    else:
        fields += [("flags", "u1"), ("class", "u1"), ("rest", "V5"), ("time", "<f8")]
    return np.dtype(fields + [("rgb", "<u2", 3)] * (kind in (2, 3, 7)))


def geo_keys(keys, doubles=()):
    """The records of GeoTIFF keys. A float is an index into `doubles`."""
    rows = [(key, 34736 * isinstance(value, float), 1, int(value))
            for key, value in sorted(keys.items())]
    return {34735: np.array([(1, 1, 0, len(rows)), *rows], "<u2").tobytes(),
            34736: np.array(doubles, "<f8").tobytes()}


def write_las(path, xyz, kind=1, classes=2, withheld=0, intensity=0, returns=1, rgb=0,
              records=None, after_points=False, scale=SCALE, offset=OFFSET):
    """`kind` is the point format, and `records` are those of the CRS by their numbers."""
    points = np.zeros(len(xyz), _record_type(kind))
    points["xyz"] = np.rint((xyz - offset) / scale)
    points["intensity"] = intensity
    points["returns"] = returns + (np.max(returns) << (3 if kind < 6 else 4))
    points["class"] = classes + (128 * withheld if kind < 6 else 0)
    if kind >= 6:
        points["flags"] = 4 * withheld
    if "time" in points.dtype.names:
        points["time"] = 3e5 + np.arange(len(xyz)) * 2.5e-6
    if "rgb" in points.dtype.names:
        points["rgb"] = rgb
    records = records or {}
    stored = b"".join(struct.pack("<H16sHQ32s" if after_points else "<H16sHH32s", 0,
                                  b"LASF_Projection", number, len(data), b"") + data
                      for number, data in records.items())
    before, after = (b"", stored) if after_points else (stored, b"")
    size = 227 if kind < 6 else 375
    bounds = np.stack([xyz.max(0), xyz.min(0)], -1).ravel() if len(xyz) else np.zeros(6)
    header = struct.pack(
        "<4sHH16xBB64xHHHIIBHI20x12d", b"LASF", 0, 16 * (kind >= 6), 1, 2 if kind < 6 else 4, 1,
        2020, size, size + len(before), 0 if after_points else len(records), kind,
        points.itemsize, len(xyz) * (kind < 6), *np.broadcast_to(scale, 3), *offset, *bounds)
    if kind >= 6:
        header += struct.pack("<QQIQ120x", 0, (size + points.nbytes) * after_points,
                              len(records) * after_points, len(xyz))
    pathlib.Path(path).write_bytes(header + before + points.tobytes() + after)
    return str(path)


def compressed(path, chunk=50000):
    """The path of a LAZ copy."""
    maps = pathlib.Path("/proc/self/maps").read_text().splitlines()
    laszip = ctypes.CDLL(next(line.split(maxsplit=5)[-1] for line in maps if "liblaszip" in line))
    source, target, header, point = (ctypes.c_void_p() for _ in range(4))
    result = str(pathlib.Path(path).with_suffix(".laz"))
    assert not (laszip.laszip_create(ctypes.byref(source))
                or laszip.laszip_create(ctypes.byref(target))
                or laszip.laszip_open_reader(source, path.encode(), ctypes.byref(ctypes.c_int()))
                or laszip.laszip_get_header_pointer(source, ctypes.byref(header))
                or laszip.laszip_get_point_pointer(source, ctypes.byref(point))
                or laszip.laszip_set_header(target, header)
                or laszip.laszip_set_chunk_size(target, chunk)
                or laszip.laszip_open_writer(target, result.encode(), 1))
    while not laszip.laszip_read_point(source):
        laszip.laszip_set_point(target, point)
        laszip.laszip_write_point(target)
    assert not (laszip.laszip_close_writer(target) or laszip.laszip_close_reader(source))
    laszip.laszip_destroy(source)
    laszip.laszip_destroy(target)
    return result


def scattered(count, seed=0, size=(300, 200, 40)):
    """Points that a file of SCALE holds exactly."""
    steps = np.random.default_rng(seed).integers(0, np.array(size) / SCALE, (count, 3))
    return steps * SCALE + OFFSET


def points_of(source):
    data = output_of(source)
    return vtk_to_numpy(data.GetPoints().GetData()) if data.GetPoints() else np.zeros((0, 3))


def heights_of(dem, time=None):
    """The x, the y and the height of each node, by row and column."""
    grid = output_of(dem, time)
    i0, i1, j0, j1 = grid.GetExtent()[:4]
    x, y = np.meshgrid(*(grid.GetOrigin()[axis] + grid.GetSpacing()[axis] * np.arange(low, high + 1)
                         for axis, (low, high) in enumerate([(i0, i1), (j0, j1)])))
    return x, y, point_array(grid, "Elevation").reshape(x.shape).copy()
