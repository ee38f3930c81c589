#pragma once

#include "Core/Geo/Ground.h"

namespace hillshade {

/// A terrain as a picture shows it. Pixels count from the picture's lower left corner.
class ViewedMap {
public:
  enum class Form { Flat, Relief, Globe };

  /// `located.map` is the extent. `toClip` is row-major, from the terrain's x, y and z, or on a
  /// globe from geocentric metres. A map is taken to lie at z = `level`.
  ViewedMap(Ground located, Form drawn, double level, const std::array<double, 16>& toClip,
            const Point2& pixels);

  const Ground& GetGround() const { return ground; }
  const Point2& Size() const { return size; }
  bool IsGlobe() const { return form == Form::Globe; }
  /// Whether longitudes and latitudes are known.
  bool IsLocated() const { return IsGlobe() || ground.IsGeographic() || ground.projection; }
  /// Whether a place's pixel is the same whatever its height.
  bool HasOnePlane() const;
  /// Whether nothing looks smaller for being further away.
  bool IsParallel() const;

  /// The terrain's x and y; NaN above the horizon. Not for a globe.
  Point2 MapAt(const Point2& pixel) const;
  /// In metres: geocentric, or without a location along x and y. NaN off the planet.
  Point3 GroundAt(const Point2& pixel) const;

  /// A side of the outline runs from one corner to the next.
  struct Corner {
    Point2 pixel;
    /// Whether the side is the picture's edge and not the map's.
    bool isCut = false;
  };
  /// The part of the map's extent that is in the picture, anticlockwise. Empty for a globe.
  std::vector<Corner> Outline() const;

private:
  /// A pixel's x and y times w, and w, as linear functions of a point's offset from `origin`.
  using Row = std::array<double, 4>;
  Point3 GlobeAt(const Point2& pixel) const;
  /// Zero for the points that are seen at that x (axis 0) or y.
  Row PlaneThrough(int axis, double pixel) const;

  Ground ground;
  Form form;
  Point2 size;
  Point3 origin{};
  std::array<Row, 3> rows{};
  /// Along which the depth grows.
  Point3 away{};
};

} // namespace hillshade
