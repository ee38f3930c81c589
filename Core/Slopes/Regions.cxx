#include "Core/Slopes/Regions.h"

#include "Core/Geo/MapProjection.h"
#include "Core/Slopes/SlopeSamples.h"

namespace hillshade {
namespace {

bool HaveOneUnit(const Declaration& a, const Declaration& b) {
  const Ground one(a.georeference.coordinates, a.georeference, {});
  const Ground other(b.georeference.coordinates, b.georeference, {});
  // Feet and survey feet are often called by each other's name, and datums differ a little.
  const auto alike = [](double x, double y) { return std::abs(x / y - 1) < 1e-3; };
  return alike(one.metersPerUnit, other.metersPerUnit) &&
         alike(one.metersPerHeight, other.metersPerHeight) &&
         (a.crs.empty() || b.crs.empty() || alike(one.ellipsoid.radius, other.ellipsoid.radius));
}

bool AreAlike(const Declaration& a, const Declaration& b) {
  if (a.georeference.coordinates != b.georeference.coordinates || !HaveOneUnit(a, b)) {
    return false;
  }
  if (a.crs == b.crs) {
    return true;
  }
  const auto one = MapProjection::Of(a.crs);
  const auto other = MapProjection::Of(b.crs);
  return one && other && one->method == other->method &&
         std::abs(one->unit / other->unit - 1) < 1e-3;
}

void Join(const Region& region, std::vector<Region>& regions) {
  const auto alike = std::find_if(regions.begin(), regions.end(), [&](const Region& other) {
    return AreAlike(region.declared, other.declared);
  });
  if (alike == regions.end()) {
    regions.push_back(region);
  } else {
    alike->footprint.Include(region.footprint);
  }
}

/// Whether a region that says less than `host` agrees with it as far as it goes.
bool CouldBeIn(const Region& region, const Region& host) {
  const Georeference& own = region.declared.georeference;
  const Coordinates wanted = host.declared.georeference.coordinates;
  const bool silent = own.coordinates == Coordinates::Auto;
  const bool agrees =
      silent ? CouldBeDegrees(region.footprint.Map({})) == CouldBeDegrees(host.footprint.Map({}))
             : own.coordinates == wanted;
  return region.declared.crs.empty() && wanted != Coordinates::Auto && agrees &&
         ((silent && own.metersPerHeight == 0) || HaveOneUnit(region.declared, host.declared));
}

/// A model is built at its origin, or along an axis: it starts there, or is centred on it.
bool LiesLikeAModel(const MapExtent& map, double step) {
  const auto followsAxis = [&](const Interval& side) {
    return std::min({std::abs(side.low), std::abs(side.Middle()), std::abs(side.high)}) <= step;
  };
  const double distance = std::hypot(std::clamp(0.0, map[0].low, map[0].high),
                                     std::clamp(0.0, map[1].low, map[1].high));
  return followsAxis(map[0]) || followsAxis(map[1]) ||
         distance < std::max({3.0, map[0].Length() / 2, map[1].Length() / 2});
}

/// Those of published DEMs that are no round decimal, as a model's step would be.
bool IsStepInArcSeconds(double step) {
  constexpr std::array seconds = {1.0 / 9, 1.0 / 3, 1.0, 2.0, 3.0, 7.5, 15.0, 30.0, 60.0};
  return std::any_of(seconds.begin(), seconds.end(),
                     [&](double usual) { return std::abs(3600 * step / usual - 1) < 1e-3; });
}

} // namespace

void Footprint::Include(const Grid& grid) {
  const auto reach = ReachOf(grid);
  for (int axis = 0; axis < 2; ++axis) {
    gridReach[axis].Include(reach[axis]);
    for (const Index j : {Index{0}, grid.rows.Size() - 1}) {
      for (const Index i : {Index{0}, grid.columns.Size() - 1}) {
        gridMap[axis].Include(grid.Position(i, j)[axis]);
      }
    }
    if (const Axis& nodes = axis == 0 ? grid.columns : grid.rows; nodes.Size() > 1) {
      gridSteps.Include(std::abs(nodes.MeanStep()));
    }
  }
}

void Footprint::Include(const Footprint& other) {
  pieces += other.pieces;
  for (int axis = 0; axis < 2; ++axis) {
    gridReach[axis].Include(other.gridReach[axis]);
    gridMap[axis].Include(other.gridMap[axis]);
  }
  gridSteps.Include(other.gridSteps);
  meshShape.Include(other.meshShape);
}

MapExtent Footprint::Map(const MeshFrame& frame) const {
  MapExtent map = gridMap;
  map[0].Include(meshShape.bounds[frame.EastAxis()]);
  map[1].Include(meshShape.bounds[frame.NorthAxis()]);
  return map;
}

std::vector<Region> GatherRegions(const std::vector<Region>& mine, const Gather& gather) {
  struct Record {
    Georeference georeference;
    Footprint footprint;
    std::size_t letters;
    bool isLevel;
  };
  std::vector<Region> regions;
  for (const Region& region : mine) {
    Join(region, regions);
  }
  std::vector<Record> records;
  std::vector<char> texts;
  for (const auto& [declared, footprint] : regions) {
    records.push_back({declared.georeference, footprint, declared.crs.size(), declared.isLevel});
    texts.insert(texts.end(), declared.crs.begin(), declared.crs.end());
  }
  texts = GatherRecords(texts, gather);
  const char* text = texts.data();
  regions.clear();
  for (const Record& record : GatherRecords(records, gather)) {
    Join({{record.georeference, {text, text + record.letters}, record.isLevel}, record.footprint},
         regions);
    text += record.letters;
  }
  regions.resize(std::max<std::size_t>(1, regions.size()));

  const auto precedence = [](const Region& region) {
    const Coordinates coordinates = region.declared.georeference.coordinates;
    return std::tuple(CouldBeDegrees(region.footprint.Map({})), region.declared.crs.empty(),
                      coordinates == Coordinates::Auto);
  };
  std::stable_sort(regions.begin(), regions.end(),
                   [&](const Region& a, const Region& b) { return precedence(a) < precedence(b); });
  for (auto region = regions.begin() + 1; region != regions.end();) {
    if (CouldBeIn(*region, regions.front())) {
      regions.front().footprint.Include(region->footprint);
      region = regions.erase(region);
    } else {
      ++region;
    }
  }
  return regions;
}

std::size_t RegionOf(const Declaration& declared, const std::vector<Region>& regions) {
  for (std::size_t index = 1; index < regions.size(); ++index) {
    if (AreAlike(declared, regions[index].declared)) {
      return index;
    }
  }
  return 0;
}

bool CouldBeDegrees(const MapExtent& map) {
  constexpr double pole = 90.01;
  return map[0].low >= -360 && map[0].high <= 720 && map[0].Length() <= 370 &&
         map[1].low >= -pole && map[1].high <= pole;
}

bool LookLikeDegrees(const Region& region, const MeshFrame& frame, double meanSlope) {
  if (meanSlope > ImpossibleSlope) {
    return true;
  }
  const Footprint& footprint = region.footprint;
  const MapExtent map = footprint.Map(frame);
  // A surface with a shape of its own may be any object.
  if (map[0].Empty() || !region.declared.isLevel || frame.upAxis != 2 || frame.heightsFromPoints) {
    return false;
  }
  if (map[0].Length() >= 350 && map[1].low <= -60 && map[1].high >= 60) {
    return true;
  }
  const bool isMesh = footprint.gridMap[0].Empty();
  const double step = isMesh
                          ? std::sqrt(map[0].Length() * map[1].Length() / footprint.meshShape.nodes)
                          : footprint.gridSteps.high;
  if (!(step > 0 && step < 0.75) || LiesLikeAModel(map, step)) {
    return false;
  }
  // Steeper on average than any bed or scanned face. Gentle slopes look right as lengths, so they
  // need another sign; for a flat mesh, whose arrays must all get one answer, its place is enough.
  constexpr double unlikelySlope = 2;
  return meanSlope > unlikelySlope ||
         (isMesh ? std::abs(std::clamp(0.0, map[1].low, map[1].high)) >= 3
                 : IsStepInArcSeconds(step));
}

bool CloudLooksLikeDegrees(const std::array<Interval, 3>& bounds) {
  const double width = std::max(bounds[0].Length(), bounds[1].Length());
  // Nothing that is scanned is so much taller than wide.
  return CouldBeDegrees({bounds[0], bounds[1]}) && width > 0 &&
         bounds[2].Length() > ImpossibleSlope * width;
}

} // namespace hillshade
