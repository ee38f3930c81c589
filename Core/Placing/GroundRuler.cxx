#include "Core/Placing/GroundRuler.h"

namespace hillshade {

double GroundRuler::Length(const Point2& from, const Point2& to) {
  const Point2 step = {to[0] - from[0], to[1] - from[1]};
  if (isEven) {
    return std::sqrt(step[0] * step[0] + step[1] * step[1]) * ground.metersPerUnit;
  }
  const auto lengthAt = [&](double share) {
    const auto [east, north] =
        OnGround(step, {from[0] + share * step[0], from[1] + share * step[1]});
    return std::sqrt(east * east + north * north);
  };
  // The scale is as good as constant over a tenth of a degree.
  const double longest = ground.IsGeographic() ? 0.1 : 1e4 / ground.metersPerUnit;
  const double reach = std::max(std::abs(step[0]), std::abs(step[1]));
  if (reach <= longest) {
    return lengthAt(0.5);
  }
  const double pieces = std::min(std::ceil(reach / longest), 4096.0);
  double sum = 0;
  for (int piece = 0; piece < pieces; ++piece) {
    sum += lengthAt((piece + 0.5) / pieces);
  }
  return sum / pieces;
}

Point2 GroundRuler::OnGround(const Point2& step, const Point2& place) {
  const auto exactly = [&](const Point2& along, const Point2& at) {
    const auto [east, north] = ground.ScaleAt(at).OnGround(along);
    return Point2{east * std::abs(ground.metersPerHeight),
                  north * std::abs(ground.metersPerHeight)};
  };
  if (!ground.IsGeographic()) {
    return exactly(step, place);
  }
  // Across a band, interpolation is off by 1 part in 10 million, and far faster than a cosine.
  constexpr double bandsPerUnit = 20;
  const double inBands = place[1] * bandsPerUnit;
  if (!(inBands >= band && inBands < band + 1)) {
    band = std::floor(inBands);
    const double highest = (90 - 1e-4) / ground.degreesPerUnit; // a pole has no scale
    for (int edge = 0; edge < 2; ++edge) {
      atEdges[edge] =
          exactly({1, 1}, {0, std::clamp((band + edge) / bandsPerUnit, -highest, highest)});
    }
  }
  const auto along = [&](int axis) {
    return step[axis] *
           (atEdges[0][axis] + (inBands - band) * (atEdges[1][axis] - atEdges[0][axis]));
  };
  return {along(0), along(1)};
}

} // namespace hillshade
