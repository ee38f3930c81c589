#include "Core/Geo/Ground.h"

#include "Core/Geo/LocalFrame.h"
#include "Core/Geo/MapProjection.h"

#include <cmath>

namespace hillshade {
namespace {

/// A map within this of true scale everywhere, as one zone of UTM is, is taken as it stands. No
/// slope is then off by more than 0.06 degrees.
constexpr double ScaleTolerance = 0.002;

/// A cylindrical map has steps of no length at its poles.
constexpr float ShortestStep = 1e-4F;

} // namespace

Point2 SlopeScale::OnMap(const Point2& step) const {
  const double sign = north < 0 ? -1 : 1;
  return {sign * step[0] * east, sign * (step[1] * north + step[0] * shear)};
}

Point2 SlopeScale::OnGround(const Point2& step) const {
  const double sign = north < 0 ? -1 : 1;
  return {sign * step[0] / east, sign * (step[1] - step[0] / east * shear) / north};
}

Ground::Ground(Coordinates chosen, const Georeference& declared, const GroundSettings& settings)
    : coordinates(chosen), ellipsoid(declared.ellipsoid) {
  if (!IsGeographic() && declared.metersPerUnit > 0) {
    metersPerUnit = declared.metersPerUnit;
  }
  switch (settings.heightUnit) {
  case HeightUnit::Auto:
    metersPerHeight = declared.metersPerHeight > 0 ? declared.metersPerHeight : metersPerUnit;
    break;
  case HeightUnit::Meters:
    metersPerHeight = 1;
    break;
  case HeightUnit::Feet:
    metersPerHeight = MetersIn("ft");
    break;
  case HeightUnit::Kilometers:
    metersPerHeight = MetersIn("km");
    break;
  }
  if (settings.positiveDown) {
    metersPerHeight = -metersPerHeight;
  }
}

void Ground::Locate(const std::shared_ptr<const MapProjection>& crs, const MapExtent& extent,
                    bool withScale) {
  const bool globe = coordinates == Coordinates::Geocentric;
  map = globe ? MapExtent{{{-180, 180}, {-90, 90}}} : extent;
  projection = crs && !globe && crs->isGeographic == IsGeographic() ? crs : nullptr;
  degreesPerUnit = projection && IsGeographic() ? projection->unit : 1;
  steps = nullptr;
  if (!projection || IsGeographic() || !withScale || map[0].Empty()) {
    return;
  }
  const auto found = std::make_shared<MapField>(map, [&](const std::vector<Point2>& points) {
    std::vector<Point3> values;
    for (const LocalFrame& frame : LocalFramesAt(*this, points)) {
      const Point3& meters = frame.steps;
      values.push_back(
          {meters[0] / metersPerUnit, meters[1] / metersPerUnit, meters[2] / metersPerUnit});
    }
    return values;
  });
  const auto strays = [&](int component, double plain) {
    const Interval& range = found->RangeOf(component);
    return std::max(range.high - plain, plain - range.low) > ScaleTolerance;
  };
  if (found->Exists() && (strays(0, 1) || strays(1, 1) || strays(2, 0))) {
    steps = found;
  }
}

SlopeScale Ground::ScaleAt(const Point2& point) const {
  if (IsGeographic()) {
    constexpr double poleTolerance = 1e-5; // single-precision axes miss 90 by this much
    const double latitude = point[1] * degreesPerUnit;
    if (std::abs(latitude) > 90 - poleTolerance) {
      return {0, 0};
    }
    const double eccentricity2 = ellipsoid.flattening * (2 - ellipsoid.flattening);
    const double cosine = std::cos(latitude * RadiansPerDegree);
    const double w2 = 1 - eccentricity2 * (1 - cosine * cosine);
    const double primeVertical =
        ellipsoid.radius / std::sqrt(w2) * RadiansPerDegree * degreesPerUnit;
    const double meridian = primeVertical * (1 - eccentricity2) / w2;
    return {metersPerHeight / (primeVertical * cosine), metersPerHeight / meridian};
  }
  const double scale = metersPerHeight / metersPerUnit;
  if (!steps) {
    return {scale, scale};
  }
  const MapField::Value step = steps->At(
      {VariesWithX() ? point[0] : map[0].Middle(), VariesWithY() ? point[1] : map[1].Middle()});
  const double east = scale / std::max(step[0], ShortestStep);
  const double north = std::max(step[1], ShortestStep);
  return {east, scale / north, -east * step[2] / north};
}

void Ground::ScalesAlongRow(const Grid& grid, Index row, Index first, Index count,
                            const MapField::Planes& scales) const {
  float* east = scales[0];
  float* north = scales[1];
  float* shear = scales[2];
  if (!steps) {
    for (Index k = 0; k < count; ++k) {
      const SlopeScale scale = ScaleAt(grid.Position(first + k, row));
      east[k] = static_cast<float>(scale.east);
      north[k] = static_cast<float>(scale.north);
      shear[k] = 0;
    }
    return;
  }
  steps->AlongRow(grid, row, first, count, scales);
  const auto scale = static_cast<float>(metersPerHeight / metersPerUnit);
  for (Index k = 0; k < count; ++k) {
    const float wide = east[k] > ShortestStep ? east[k] : ShortestStep;
    const float tall = north[k] > ShortestStep ? north[k] : ShortestStep;
    const float perArea = scale / (wide * tall);
    east[k] = perArea * tall;
    north[k] = perArea * wide;
    shear[k] *= -perArea;
  }
}

double Ground::Lift() const {
  constexpr double metersPerDegree = 111320;
  return metersPerHeight /
         (IsGeographic() ? metersPerDegree * degreesPerUnit * ellipsoid.radius / Ellipsoid().radius
                         : metersPerUnit);
}

} // namespace hillshade
