#include "Bridge/Color/Textures.h"

#include "Bridge/Pipeline/HeightSource.h"

#include <sstream>

namespace hillshade {
namespace {

/// Visits a part in runs that have no slopes.
bool ForEachRun(const Part& part, const Execution& execution, const SlopeRunVisitor& visit) {
  const Index columns = part.block.Columns();
  return ParallelFor(part.block.Size(), 1, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index first = begin, count = 0; first < end; first += count) {
        count = std::min({ChunkSize, end - first, columns - first % columns});
        visit({first, count, nullptr, nullptr});
      }
    };
  });
}

/// Whether a globe is a region of the ellipsoid, too small for its shape to tell that from a
/// sphere.
bool IsRegionOfEllipsoid(const Survey& survey) {
  const double radius = survey.ground.ellipsoid.radius;
  return std::abs(survey.frame.radius / radius - 1) < 0.01 &&
         std::max(survey.map[0].Length(), survey.map[1].Length()) < radius / 4;
}

} // namespace

Textures::Textures(const Terrain& source, const TextureMap& wanted, HeightSource* times)
    : terrain(source), map(wanted), upward(source.GetSurvey().ground.metersPerHeight < 0 ? -1 : 1) {
  map.Validate();
  ChooseDatum(map.ellipsoidRadii);
  if (map.heights != Point2{0, 0}) {
    map.heights = {upward * map.heights[0], upward * map.heights[1]};
  } else if (const Interval range = map.UsesHeight() ? HeightRange(times) : Interval();
             !range.Empty()) {
    map.heights = upward > 0 ? Point2{range.low, range.high} : Point2{range.high, range.low};
  }
}

void Textures::ChooseDatum(const Point2& radii) {
  const Survey& survey = terrain.GetSurvey();
  if (!survey.frame.globe || !survey.frame.heightsFromPoints) {
    return;
  }
  if (radii != Point2{0, 0}) {
    const double polar = radii[1] == 0 ? radii[0] : radii[1];
    if (!std::isfinite(radii[0]) || !(polar > 0 && polar <= radii[0] && polar >= 0.8 * radii[0])) {
      throw Error("EllipsoidRadii needs the equatorial radius, then a polar one that is up to a "
                  "fifth smaller, or 0 for a sphere.");
    }
    datum = Ellipsoid{radii[0], 1 - polar / radii[0]};
    MeasureFromDatum();
  } else if (survey.frame.ellipsoidal) {
    datum = survey.ground.ellipsoid;
  } else if (survey.declared.coordinates == Coordinates::Geocentric ||
             IsRegionOfEllipsoid(survey)) {
    datum = survey.ground.ellipsoid;
    MeasureFromDatum();
  } else {
    datum = Ellipsoid{survey.frame.radius, 0};
  }
}

void Textures::MeasureFromDatum() {
  MeshFrame frame = terrain.GetSurvey().frame;
  frame.ellipsoidal = true;
  Ground ground = terrain.GetSurvey().ground;
  ground.ellipsoid = *datum;
  const auto scale = static_cast<float>(ground.ScaleAt(0).east);
  auto found = DifferentiatePieces(terrain.GetPieces(), frame, ground,
                                   terrain.GetSelection().ground.gradient);
  auto next = found.begin();
  for (const Part& part : terrain.Parts()) {
    const MeshSlopes& slopes = remeasured[part.position] =
        part.block.grid ? MeshSlopes() : std::move(*next++);
    for (Index node = 0; slopes.east.Data() && node < part.block.mesh.size; ++node) {
      slopes.east[node] *= scale;
      slopes.north[node] *= scale;
    }
  }
}

const MeshSlopes& Textures::SlopesOf(const Part& part) const {
  return remeasured.empty() ? part.slopes : remeasured.at(part.position);
}

Field Textures::HeightsOf(const Part& part) const {
  if (part.block.grid) {
    return part.surface.grid.heights;
  }
  if (!terrain.GetSurvey().frame.heightsFromPoints) {
    return part.block.mesh.values;
  }
  return HeightsOfPoints(part.block.mesh, SlopesOf(part));
}

Interval Textures::HeightRange(HeightSource* times) const {
  if (times && !datum &&
      (!terrain.GetSurvey().frame.heightsFromPoints || times->Elevation().name.empty())) {
    return times->ColorRange({}, -1);
  }
  return terrain.GetSurvey().frame.heightsFromPoints
             ? ExtremesOfValues(terrain, [this](const Part& part) { return HeightsOf(part); })
                   .UsualRange()
             : terrain.Source().ColorRange({}, -1);
}

bool Textures::Fill(const Part& part, float* pairs, const Execution& execution) const {
  const Field heights = HeightsOf(part);
  const Index columns = part.block.Columns();
  const auto apply = [&](const SlopeRun& run) { map.Apply(run, heights, columns, pairs); };
  if (!map.UsesSlope()) {
    return ForEachRun(part, execution, apply);
  }
  return part.block.grid ? ForEachSlopeRun(part.surface, execution, apply)
                         : ForEachSlopeRun(SlopesOf(part), columns, execution, apply);
}

std::string Textures::Describe() const {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(9);
  text << terrain.Describe();
  if (datum) {
    text << ", radii " << datum->radius << " and " << datum->radius * (1 - datum->flattening);
  }
  if (map.UsesHeight()) {
    // Adding 0 turns -0 into 0.
    text << ", heights " << upward * map.heights[0] + 0 << " to " << upward * map.heights[1] + 0;
  }
  return text.str();
}

} // namespace hillshade
