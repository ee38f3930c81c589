#pragma once

#include "Bridge/Placing/GroundSampler.h"
#include "Core/Placing/Skyline.h"

namespace hillshade {
namespace names {

constexpr const char* GroundHeight = "ground_height";
constexpr const char* Distance = "distance";
/// A cell array. Closed lines in a row that share a value of 0 or more are one polygon's rings.
constexpr const char* PolygonId = "polygon_id";

} // namespace names

/// What the z of placed features means. The last is for sections, which know no terrain's unit.
enum class Heights { Ground, AboveGround, Own, Meters };

/// What a display needs to know of the terrain that features were placed on. It travels in their
/// field data.
struct PlacedOn {
  PlacedOn() = default;
  PlacedOn(const TerrainMap& map, Heights chosen);

  static PlacedOn Of(vtkDataObject* features);
  /// Also gives them the terrain's CRS, and the units of their arrays.
  void WriteTo(vtkDataObject* features, const TerrainMap& map) const;

  Heights heights = Heights::Own;
  /// As in TerrainMap.
  double level = 0;
  double sign = 1;
  double metersPerHeight = 1;
  /// The true length of a unit of z, in the unit of y.
  double lift = 1;
  /// The same where no display of the terrain says otherwise: 0 for what lies on a flat map.
  double restingLift = 1;
  /// How far lines and fills may run between vertices, in the unit of z.
  double lineStep = 0;
  double fillStep = 0;
  Skyline skyline;
};

} // namespace hillshade
