#pragma once

#include "Core/Geo/Georeference.h"
#include "Core/Grid/Grid.h"

#include <string>

namespace hillshade {

class Block;
class GlobeMap;
class Terrain;
struct InputSelection;

/// By CF's attribute `positive`, or else as CF takes pressures, or by a customary name.
bool HasDepthAxis(const Block& block, const InputSelection& selection, const Interval& z);

/// What a view needs to know of a dataset's x, y and z to draw them in proportion.
struct MapAxes {
  /// All ranks call it together.
  static MapAxes Of(const Terrain& terrain);

  /// Those of this map with the geometry Globe.
  MapAxes On(const GlobeMap& planet) const;

  bool IsKnown() const { return !map[0].Empty(); }
  bool IsSection() const { return upAxis != 2 && !globe; }

  /// What a view multiplies x, y and z by, so that a map has its true shape and a section has that
  /// vertical exaggeration. For 0, it is a round one that makes the section readable.
  Point3 ViewScale(double exaggeration = 0) const;

  /// Such as "vertical exaggeration x2", for a section in a view with that scale.
  std::string DescribeExaggeration(const Point3& viewScale) const;

  std::string ToText() const;
  static MapAxes FromText(const std::string& text);

  /// Toward the right and the top of a map; for a section, along it and along z.
  std::array<Interval, 2> map;
  int upAxis = 2;
  /// A section's coordinate along `upAxis`.
  double level = 0;
  bool geographic = false;
  bool globe = false;
  /// With the geometry Globe: the equatorial and the polar radius; otherwise 0.
  Point2 radii{};
  /// With the geometry Globe: the middle of a map that covers a small part of it; otherwise 0.
  Point3 region{};
  bool hasOwnShape = false;
  /// The length of a unit of z in units of y; 0 if z is no length.
  double yPerZ = 1;
  /// Whether the data says that z grows downward.
  bool zIsDepth = false;
  /// Such as "depth (km)"; empty if the axis has no name.
  std::array<std::string, 3> titles;
  /// As in Ground. The CRS is WKT or a PROJ string, and empty unless the ground is located by it.
  std::string crs;
  Ellipsoid ellipsoid;
  double metersPerUnit = 1;
  double degreesPerUnit = 1;
};

} // namespace hillshade
