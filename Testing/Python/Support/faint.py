"""Plain formulas for faint relief, on arrays with NaN in their holes."""
import numpy as np


def shifted(z, rows, columns):
    """The height that far from each node; NaN beyond the edge."""
    reach = max(abs(rows), abs(columns))
    padded = np.pad(z, reach, constant_values=np.nan)
    return padded[reach + rows:, reach + columns:][:z.shape[0], :z.shape[1]]


def square_means(values, radius):
    def sums(of):
        for axis in (0, 1):
            nodes = np.arange(of.shape[axis])
            of = np.moveaxis(np.tensordot(1.0 * (abs(nodes - nodes[:, None]) <= radius), of,
                                          (1, axis)), 0, axis)
        return of
    return sums(np.nan_to_num(values)) / np.maximum(sums(1.0 * np.isfinite(values)), 1)


def local_relief(z, radius=20):
    return z - square_means(z, radius)


def local_dominance(z, eye=1.7):
    angles = level = 0
    for distance in range(10, 21):
        for azimuth in np.radians(np.arange(0, 360, 15)):
            way = 1.000001 * distance * np.array([np.cos(azimuth), np.sin(azimuth)])
            drop = z + eye - shifted(z, *np.rint(way).astype(int))
            angles = angles + np.nan_to_num(np.maximum(drop, 0)) * (2 + 1 / distance)
            level = level + np.isfinite(drop) * eye * (2 + 1 / distance)
    return angles / np.where(level > 0, level, np.nan)


def topographic_position(z):
    z = z - np.nanmean(z)
    largest = []
    for radii in (range(50, 501, 50), range(5, 51, 5), range(1, 6)):
        means = np.array([[square_means(z ** power, radius) for radius in radii]
                          for power in (1, 2)])
        scores = (z - means[0]) / np.sqrt(np.maximum(means[1] - means[0] ** 2, 1e-20))
        largest.append(np.take_along_axis(scores, np.nan_to_num(abs(scores)).argmax(0)[None], 0)[0])
    return np.dstack(largest)


def fractional_laplacian(z, order, steps=(1, 1)):
    """By the exact cosine transform. `steps` are those between rows and between columns."""
    waves, numbers = [], []
    for size, step in zip(z.shape, steps):
        nodes = np.arange(size)
        waves.append(np.cos(np.pi * nodes[:, None] * (nodes + 0.5) / size) * np.sqrt(2 / size))
        waves[-1][0] /= np.sqrt(2)
        numbers.append(np.pi * nodes / size / step)
    gains = np.hypot(numbers[0][:, None], numbers[1]) ** order
    return waves[0].T @ (waves[0] @ z @ waves[1].T * gains) @ waves[1]


def between(values, low, high):
    return np.clip((values - low) / (high - low), 0, 1)


def stretched(values, among=None):
    return between(values, *np.nanpercentile(values if among is None else among, [2, 98]))


def horizons(z, nearest, radius):
    """Openness and sky view on unit cells, from where 16 rays cross the lines of the grid."""
    angles = []
    for azimuth in np.radians(np.arange(16) * 22.5):
        way = np.array([np.cos(azimuth), np.sin(azimuth)])
        step, tangent = 1 / abs(way).max(), np.full(z.shape, np.nan)
        for distance in step * np.arange(1, int(radius / step + 1e-9) + 1):
            place = np.round(way * distance, 9)
            low, high = np.floor(place).astype(int), np.ceil(place).astype(int)
            share = (place - low).max()
            height = (1 - share) * shifted(z, *low) + share * shifted(z, *high)
            if distance > nearest - 0.5:
                tangent = np.fmax(tangent, (height - z) / distance)
        angles.append(np.arctan(np.nan_to_num(tangent)))
    return 90 - np.degrees(np.mean(angles, 0)), 1 - np.sin(np.maximum(angles, 0)).mean(0)
