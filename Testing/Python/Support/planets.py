"""Maps with known slopes and suns, from PROJ and from formulas that the plugin does not use."""
import datetime

import numpy as np
from osgeo import osr

from shapes import add_text, image, lattice

osr.UseExceptions()
EARTH = "+ellps=WGS84"
MARS = "+a=3396190 +b=3376200"
ROTATED = "+proj=ob_tran +o_proj=longlat +o_lat_p=39.25 +o_lon_p=0 +lon_0=18 +R=6371229"


def crs_of(text):
    crs = osr.SpatialReference()
    crs.SetFromUserInput(text)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def transform(source, target, x, y):
    x, y = np.broadcast_arrays(x, y)
    way = osr.CoordinateTransformation(crs_of(source), crs_of(target))
    points = np.array(way.TransformPoints(np.stack([x.ravel(), y.ravel()], 1).tolist()))
    return points[:, 0].reshape(x.shape), points[:, 1].reshape(x.shape)


def declare(data, crs):
    add_text(data, "CRS", crs_of(crs).ExportToWkt(["FORMAT=WKT2"]))
    return add_text(data, "MAP_PROJECTION", crs_of(crs).ExportToProj4())


class Map:
    """A grid of the given step in `crs`, around a longitude and a latitude."""

    def __init__(self, crs, place, step, shape=(21, 21), body=EARTH):
        self.crs, self.place, self.step, self.body = crs, place, step, body
        self.degrees = f"+proj=longlat {body}"
        middle = transform(self.degrees, crs, *map(float, place))
        self.x, self.y = (at + step * (nodes - (count - 1) / 2) for at, nodes, count
                          in zip(middle, lattice(*shape), shape))

    def around(self, longitude, latitude):
        """East and north of a place, true in distance and direction from it."""
        centered = f"+proj=aeqd +lon_0={longitude} +lat_0={latitude} {self.body}"
        return transform(self.crs, centered, self.x, self.y)

    def grid(self, z):
        return declare(image(z, (self.step, self.step), (self.x[0, 0], self.y[0, 0])), self.crs)

    def suns(self, time):
        """The azimuth from +y and the elevation at each node."""
        longitude, latitude = transform(self.crs, self.degrees, self.x, self.y)
        ahead = transform(self.crs, self.degrees, self.x, self.y + self.step / 100)
        turn = np.arctan2((ahead[0] - longitude) * np.cos(np.radians(latitude)),
                          ahead[1] - latitude)
        azimuth, elevation = sun_at(time, longitude, latitude)
        return azimuth - np.degrees(turn), elevation


def sun_at(time, longitude, latitude):
    """By the Astronomical Almanac's short formulas, with Bennett's refraction."""
    days = (datetime.datetime.fromisoformat(time)
            - datetime.datetime(2000, 1, 1, 12)).total_seconds() / 86400
    anomaly = np.radians(357.528 + 0.9856003 * days)
    ecliptic = np.radians(280.460 + 0.9856474 * days + 1.915 * np.sin(anomaly)
                          + 0.020 * np.sin(2 * anomaly))
    tilt = np.radians(23.439 - 4e-7 * days)
    ascension = np.arctan2(np.cos(tilt) * np.sin(ecliptic), np.cos(ecliptic))
    declination = np.arcsin(np.sin(tilt) * np.sin(ecliptic))
    hour = np.radians(15 * (18.697374558 + 24.06570982441908 * days) + longitude) - ascension
    latitude = np.radians(latitude)
    true = np.degrees(np.arcsin(np.sin(latitude) * np.sin(declination)
                                + np.cos(latitude) * np.cos(declination) * np.cos(hour)))
    azimuth = np.arctan2(np.sin(hour), np.cos(hour) * np.sin(latitude)
                         - np.tan(declination) * np.cos(latitude))
    seen = true
    for _ in range(4):
        seen = true + 1 / 60 / np.tan(np.radians(
            np.maximum(seen, -0.3) + 7.31 / (np.maximum(seen, -0.3) + 4.4)))
    return np.degrees(azimuth) + 180, seen
