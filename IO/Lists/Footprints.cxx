#include "IO/Lists/Footprints.h"

#include "Core/Geo/SpatialReference.h"
#include "IO/Raster/Samples.h"

#include <algorithm>

namespace hillshade::io {
namespace {

Interval SpanOf(const Part& part, int axis) {
  Interval span;
  for (const double corner : part.corners[axis]) {
    span.Include(corner);
  }
  return span;
}

bool HasDegrees(const RasterInfo& raster) {
  return raster.axisUnits[0] == GeographicUnits[0] || IsInDegrees(raster.crs);
}

} // namespace

bool IsRegular(const RasterInfo& raster) {
  return !raster.curvilinear[0] && raster.placement.uneven[0].empty() &&
         raster.placement.uneven[1].empty();
}

std::array<std::array<double, 4>, 2> FootprintOf(const RasterInfo& raster) {
  if (raster.curvilinear[0]) {
    return {CornersOf(*raster.curvilinear[0]), CornersOf(*raster.curvilinear[1])};
  }
  const Placement& placement = raster.placement;
  std::array<std::array<double, 4>, 2> corners{};
  for (int corner = 0; corner < 4; ++corner) {
    const Position place =
        placement.At(static_cast<double>(corner % 2 == 0 ? 0 : placement.size[0]) - 0.5,
                     static_cast<double>(corner < 2 ? 0 : placement.size[1]) - 0.5);
    corners[0][corner] = place[0];
    corners[1][corner] = place[1];
  }
  return corners;
}

OGRSpatialReference SystemOf(const RasterInfo& raster) {
  OGRSpatialReference crs = raster.crs;
  if (crs.IsEmpty() && raster.axisUnits[0] == GeographicUnits[0]) {
    crs.importFromEPSG(4326);
  }
  return crs;
}

void NumberSystems(std::vector<Part>& parts) {
  std::vector<OGRSpatialReference> systems;
  for (Part& part : parts) {
    if (const OGRSpatialReference crs = SystemOf(part.info); !crs.IsEmpty()) {
      part.system = std::find_if(systems.begin(), systems.end(),
                                 [&](const auto& known) { return IsSameCrs(known, crs); }) -
                    systems.begin();
      if (part.system == systems.size()) {
        systems.push_back(crs);
      }
    }
  }
  for (Part& part : parts) {
    if (!systems.empty() && part.info.crs.IsEmpty() &&
        part.info.axisUnits[0] != GeographicUnits[0]) {
      part.info.crs = systems[0];
    }
  }
}

void JoinAtDateLine(std::vector<Part>& parts) {
  std::vector<Part*> tiles;
  for (Part& part : parts) {
    if (IsRegular(part.info) && HasDegrees(part.info)) {
      tiles.push_back(&part);
    }
  }
  std::sort(tiles.begin(), tiles.end(), [](const Part* one, const Part* other) {
    return SpanOf(*one, 0).low < SpanOf(*other, 0).low;
  });
  Interval all;
  double widest = 0;
  std::size_t beyond = 0;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const Interval span = SpanOf(*tiles[index], 0);
    if (index > 0 && span.low - all.high > widest) {
      widest = span.low - all.high;
      beyond = index;
    }
    all.Include(span);
  }
  constexpr double rounding = 1e-6;
  for (std::size_t index = 0; index < beyond && widest > 360 - all.Length() + rounding; ++index) {
    tiles[index]->info.placement.origin[0] += 360;
    tiles[index]->corners = FootprintOf(tiles[index]->info);
  }
}

bool HaveOneFootprint(const Part& one, const Part& other) {
  for (int axis = 0; axis < 2; ++axis) {
    const Interval span = SpanOf(one, axis);
    const Interval second = SpanOf(other, axis);
    const Index cells = std::max(one.info.placement.size[axis], other.info.placement.size[axis]);
    const double tolerance = 0.1 * span.Length() / static_cast<double>(cells);
    if (std::abs(span.low - second.low) > tolerance ||
        std::abs(span.high - second.high) > tolerance) {
      return false;
    }
  }
  return one.system == other.system;
}

} // namespace hillshade::io
