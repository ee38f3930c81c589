#pragma once

#include "Core/Mesh/MeshShape.h"
#include "Core/Ranks/Communicator.h"

namespace hillshade {

/// No real ground has this mean slope. Finding it means that x and y are degrees, not lengths.
constexpr double ImpossibleSlope = 50;

/// What one piece says of its ground.
struct Declaration {
  Georeference georeference;
  /// WKT or a PROJ string; may be empty.
  std::string crs = {};
  /// False for a grid that stands upright.
  bool isLevel = true;
};

/// The extent and the shape of pieces. Include combines those of several ranks.
struct Footprint {
  double pieces = 0;
  std::array<Interval, 2> gridReach;
  MapExtent gridMap;
  Interval gridSteps;
  MeshShape meshShape;

  void Include(const Grid& grid);
  void Include(const Footprint& other);
  MapExtent Map(const MeshFrame& frame) const;
};

/// The pieces, on all ranks, whose coordinates and heights mean the same. Most datasets are one.
struct Region {
  Declaration declared;
  Footprint footprint;
};

/// Joins those of all ranks that are alike, and puts first those with lengths for coordinates.
/// Pieces without a CRS join others that have one, if they could be in it. There is always one.
/// Collective.
std::vector<Region> GatherRegions(const std::vector<Region>& mine, const Gather& gather);

/// The index of the region that holds such a piece.
std::size_t RegionOf(const Declaration& declared, const std::vector<Region>& regions);

bool CouldBeDegrees(const MapExtent& map);

/// Whether undeclared coordinates that could be degrees are. `meanSlope` takes them for lengths.
bool LookLikeDegrees(const Region& region, const MeshFrame& frame, double meanSlope);

/// The same for a cloud with those bounds.
bool CloudLooksLikeDegrees(const std::array<Interval, 3>& bounds);

} // namespace hillshade
