#pragma once

#include "Core/Clouds/BoundingSphere.h"
#include "Core/Clouds/CloudSettings.h"

namespace hillshade::clouds {

using Tint = std::array<float, 3>;

/// One light. Lengths are in radii, from the cloud's centre.
struct Lamp {
  bool distant = false;
  /// For a distant lamp, the unit vector toward it.
  Vector3 place;
  Tint color = {1, 1, 1};
  /// The distance from which it fades.
  double fadesFrom = 0;
  /// For a spotlight: its axis, and the sine of the angle at which it ends.
  Vector3 beam = {};
  double beamWidth = 0;
};

/// A pure function of its arguments.
std::vector<Lamp> LampsAt(double time, const CloudSettings& settings, const BoundingSphere& sphere);

Tint AmbientTint(Mood mood);

/// A camera, as the client's lights need it.
struct Eye {
  Vector3 position;
  /// Unit vectors.
  Vector3 right;
  Vector3 up;
  Vector3 forward;
  bool parallel;
  /// Half the picture's height: in the world if `parallel`, else at unit distance.
  double halfHeight;

  struct Ray {
    Point3 from;
    Point3 along;
  };
  /// Through a point of the picture, given from its middle in half heights.
  Ray Through(const Point2& pointer) const;
  /// The way that the sun shines if the picture is its map.
  Point3 SunInPicture(const LightSettings& light) const;
};

} // namespace hillshade::clouds
