#pragma once

#include "Core/Grid/Grid.h"

namespace hillshade {

/// In degrees: clockwise from north, and above the horizon.
struct SkyPoint {
  double azimuth = 315;
  double elevation = 45;
};

/// The same bearing, from 0 up to 360.
double WrapAzimuth(double azimuth);

/// The bearing of a step toward east and north.
double AzimuthOf(double east, double north);

/// The sky as a dome of radius 1 that a camera sees from far away.
struct SkyDome {
  /// The screen's axes, as unit vectors toward east, north and up.
  Point3 right = {1, 0, 0};
  Point3 top = {0, 1, 0};

  /// Toward the right, the top and the viewer, from the middle of the dome.
  Point3 Project(const SkyPoint& point) const;

  /// The point of the sky that is drawn at or next to `screen`. Where the dome's near and far side
  /// are both there, it is the one closer to `previous`.
  SkyPoint Pick(const Point2& screen, const SkyPoint& previous) const;

  /// The bearing that lies toward the upper left of the screen.
  double UpperLeftAzimuth() const;
};

} // namespace hillshade
