#include "Core/Occlusion/LocalSun.h"

namespace hillshade {

LocalSun::LocalSun(const Sunlight& light, const Ground& metric, const Interval& range)
    : sun(light), ground(metric), heights(range),
      radius(ground.ellipsoid.radius / std::abs(ground.metersPerHeight)),
      relief(heights.Length() * std::abs(sun.exaggeration)), dip(std::sqrt(2 * relief / radius)) {}

SunPosition LocalSun::At(const Point2& point) const {
  SunPosition here = {sun.azimuth, sun.elevation};
  if (sun.suns) {
    const MapField::Value toward = sun.suns->At(point);
    here = AnglesOf({toward[0], toward[1], toward[2]});
  }
  here.azimuth +=
      std::atan2(sun.aside * RadiansPerDegree, std::cos(here.elevation * RadiansPerDegree)) /
      RadiansPerDegree;
  return here;
}

bool LocalSun::IsNight(const SunPosition& here, double distance) const {
  return RiseAt(here.elevation + sun.softness / 2 + distance / radius / RadiansPerDegree) < -dip;
}

double LocalSun::LongestShadow(const SunPosition& here, double distance) const {
  const double lowest = here.elevation - sun.softness / 2;
  if (!sun.suns) {
    return relief / std::max(1e-30, RiseAt(lowest));
  }
  if (IsNight(here, distance)) {
    return 0; // AddNight does it all
  }
  // A ray rises by rise * d + d^2 / (2 radius) over the distance d.
  const double rise = std::max(-dip, RiseAt(lowest - distance / radius / RadiansPerDegree));
  return radius * (std::hypot(rise, dip) - rise);
}

Misfit LocalSun::MisfitFor(double tolerance, double cell) const {
  if (!sun.suns) {
    return {};
  }
  return [this, tolerance, cell](const Point2& middle, const Point2& end) {
    const Point2 way =
        ScaleOffPoles(ground, middle).OnGround({end[0] - middle[0], end[1] - middle[1]});
    const double distance = std::hypot(way[0], way[1]);
    const SunPosition here = At(middle);
    const double turn =
        std::abs(std::remainder(At(end).azimuth - here.azimuth, 360)) * RadiansPerDegree;
    // CurveOf leaves an error of the second order in the distance, which coarse cells can bear.
    const double widest = radius * std::clamp(std::sqrt(0.1 * cell / radius),
                                              1.5 * RadiansPerDegree, 3 * RadiansPerDegree);
    return IsNight(here, 2 * distance)
               ? 0
               : std::max(distance / widest,
                          turn /
                              std::max(tolerance, 0.1 * cell / LongestShadow(here, 2 * distance)));
  };
}

Curve LocalSun::CurveOf(const Band& band, const Rays& rays, const SunPosition& here,
                        double elevation) const {
  if (!sun.suns || rays.Gain() == 0) {
    return {};
  }
  // Near the zenith no shadow is long enough for the curve to matter.
  const double rise = RiseAt(std::min(here.elevation, 80.0));
  const double bend = -(1 + rise * rise) * rays.StepLength(band.scale) / (2 * radius);
  return {static_cast<double>(rays.Turned(1)) * band.middleNode[rays.Major()],
          band.middleNode[1 - rays.Major()],
          static_cast<float>((RiseAt(here.elevation) - RiseAt(elevation)) / rays.Gain()),
          static_cast<float>(bend / rays.Gain())};
}

void LocalSun::AddNight(const Band& band, const Grid& lattice, const Box& bounds,
                        const PieceWithHalo& piece, std::uint8_t* shadows, int threads) const {
  const Box nodes = band.nodes & piece.Nodes();
  const double lowest = At(band.middle).elevation - 2 * band.radius / radius / RadiansPerDegree;
  if (!sun.suns || nodes.Empty() || lowest > sun.softness / 2) {
    return;
  }
  const double upward = ground.metersPerHeight < 0 ? -sun.exaggeration : sun.exaggeration;
  const Index count = nodes.columns.Size();
  const Worker darken = [&](Index begin, Index end) {
    std::vector<float> values(4 * count);
    float* above = values.data();
    float* up = above + count;
    for (Index j = nodes.rows.begin + begin; j < nodes.rows.begin + end; ++j) {
      piece.Load({nodes.columns, {j, j + 1}}, upward < 0 ? heights.high : heights.low, above, 0);
      sun.suns->AlongRow(lattice, j - bounds.rows.begin, nodes.columns.begin - bounds.columns.begin,
                         count, {up + count, up + 2 * count, up});
      std::uint8_t* row = shadows + piece.Nodes().At(nodes.columns.begin, j);
      for (Index k = 0; k < count; ++k) {
        // In the sun's radii, how far the horizon lies above its middle.
        const double chord = -(up[k] + std::sqrt(std::max(0.0, 2 * above[k] * upward / radius))) /
                             std::max(1e-30, sun.softness / 2 * RadiansPerDegree);
        row[k] =
            std::max(row[k], static_cast<std::uint8_t>(std::lround(255 * ShareBelowChord(chord))));
      }
    }
  };
  ParallelFor(nodes.rows.Size(), count, {threads, {}}, [&] { return Worker(darken); });
}

} // namespace hillshade
