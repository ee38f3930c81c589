"""Shadows by brute force: each node's own ray, over bilinear ground."""
import numpy as np


def marched_shadow(z, dx, dy, azimuth, elevation, samples_per_cell=1):
    """z is indexed [row from the south, column]. Whole steps end on the lattice's lines."""
    rows, columns = z.shape
    step = np.array([np.cos(np.radians(azimuth)) / dy, np.sin(np.radians(azimuth)) / dx])
    length = 1 / np.abs(step).max() / samples_per_cell
    climb = length * np.tan(np.radians(elevation))
    count = int(min((np.nanmax(z) - np.nanmin(z)) / climb, max(z.shape) * samples_per_cell)) + 1
    rim = count // samples_per_cell + 2
    padded = np.pad(z.astype("f"), rim, constant_values=np.nan)
    shadow = np.zeros(z.shape, bool)
    for k in range(1, count + 1):
        (j, i), (up, right) = np.divmod(np.round(k * length * step, 9), 1)
        ground = sum(
            np.float32(weight) * padded[rim + int(j) + b:, rim + int(i) + a:][:rows, :columns]
            for b, row_weight in enumerate((1 - up, up))
            for a, weight in enumerate((row_weight * (1 - right), row_weight * right)) if weight)
        shadow |= ground > z + np.float32(k * climb)
    return shadow


def away_from_edges(shadow):
    """Where all eight neighbours are alike."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(shadow, 1, "edge"), (3, 3))
    return windows.all((2, 3)) | ~windows.any((2, 3))
