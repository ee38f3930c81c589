"""Daylight by brute force: every node marches its own rays, and light bounces until it settles."""
import numpy as np


def _along(values, azimuth, distance, rim):
    """The padded values at that distance from each node."""
    rows, columns = np.subtract(values.shape, 2 * rim)
    (j, i), (up, right) = np.divmod(
        np.round(distance * np.array([np.cos(azimuth), np.sin(azimuth)]), 9), 1)
    return sum(weight * values[rim + int(j) + b:, rim + int(i) + a:][:rows, :columns]
               for b, row_weight in enumerate((1 - up, up))
               for a, weight in enumerate((row_weight * (1 - right), row_weight * right)) if weight)


def daylight(z, azimuth, elevation, width, ambient, bounce, directions=24):
    """z is in cells, indexed [row from the south, column]."""
    rim = max(z.shape) + 2
    ground = np.pad(z, rim, constant_values=np.nan)
    q, p = np.gradient(z)
    up = 1 / np.sqrt(1 + p * p + q * q)
    distances = np.arange(1, rim - 1)

    def horizons(toward):
        """The tangent of the plane, and then of the horizon so far at each distance."""
        return np.fmax.accumulate([p * np.sin(toward) + q * np.cos(toward)]
                                  + [(_along(ground, toward, d, rim) - z) / d for d in distances])

    def sky_above(tangent, plane):
        angle = np.arctan(tangent)
        return up * (np.cos(angle) ** 2 - plane * (np.pi / 2 - angle - np.sin(2 * angle) / 2))

    sun, count = 0, 0
    for aside in np.linspace(-1, 1, 9)[:-1] + 1 / 8:
        toward = np.radians(azimuth + aside * width / 2 / np.cos(np.radians(elevation)))
        plane, *_, horizon = horizons(toward)
        for raised in np.linspace(-1, 1, 25):
            if aside ** 2 + raised ** 2 <= 1:
                height = np.radians(elevation + raised * width / 2)
                sun += (np.tan(height) > horizon) * up * (np.sin(height) - plane * np.cos(height))
                count += 1
    direct = sun / count * (1 - ambient) / np.sin(np.radians(max(elevation, 10)))

    rays = []
    for toward in 2 * np.pi * np.arange(directions) / directions:
        found = horizons(toward)
        direct += ambient * sky_above(np.maximum(found[-1], 0), found[0]) / directions
        rays.append((toward, -np.diff(sky_above(found, found[0]), axis=0) / directions))
    shade = direct
    for _ in range(4 if bounce else 0):
        seen = np.pad(shade, rim, "edge")
        shade = direct + bounce * sum(weight * _along(seen, toward, d - 0.5, rim)
                                      for toward, weights in rays
                                      for d, weight in zip(distances, weights))
    return shade


def encoded(linear):
    """As sRGB bytes."""
    return 255 * np.where(linear < 0.0031308, 12.92 * linear,
                          1.055 * np.abs(linear) ** (1 / 2.4) - 0.055)


def decoded(srgb):
    return np.where(srgb < 10.31, srgb / 255 / 12.92, ((srgb / 255 + 0.055) / 1.055) ** 2.4)
