#pragma once

#include "IO/Lidar/LasFile.h"

#include <ogr_spatialref.h>

namespace hillshade::io {

/// What a lidar file declares of its coordinates. Texts are empty where it says nothing.
struct LasCrs {
  LasCrs() = default;
  explicit LasCrs(const ProjectionRecords& records);

  /// Whether points within a header's bounds can be in this CRS.
  bool Suits(const laszip_header& header) const;
  bool Matches(const LasCrs& other) const;

  OGRSpatialReference crs;
  std::array<std::string, 3> axisNames;
  std::array<std::string, 3> axisUnits;
  /// Sentences on what was inferred.
  std::vector<std::string> notes;
};

} // namespace hillshade::io
