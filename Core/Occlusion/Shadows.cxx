#include "Core/Occlusion/Shadows.h"

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/RayKernels.h"
#include "Core/Occlusion/Sweep.h"

namespace hillshade {
namespace {

constexpr Index NearSteps = 2;
constexpr Index SweepMargin = MarginFor(NearSteps);

float TangentOf(double elevation) {
  return static_cast<float>(std::tan(std::clamp(elevation, 0.0, 89.9999) * RadiansPerDegree));
}

/// The length of the longest possible shadow, in steps.
Index ReachOf(const Rays& rays, const Interval& heights, const Sunlight& sun, Index most) {
  const double longest = heights.Length() * std::abs(rays.Gain()) /
                         std::max(1e-30F, TangentOf(sun.elevation - sun.softness / 2));
  return static_cast<Index>(std::min(1.01 * longest, static_cast<double>(most))) + SweepMargin;
}

/// Keeps each line's summit as seen from the middle of the sun. Soft shadows need the horizon's
/// angle too, so they also keep those seen from its lower and upper edges.
class ShadowTracker : public Tracker {
public:
  ShadowTracker(const Rays& lines, const Sunlight& sun, float lowestHeight)
      : rays(lines), softness(static_cast<float>(sun.softness)),
        lowest(lowestHeight), climbs{TangentOf(sun.elevation)} {
    if (softness > 0) {
      climbs.push_back(TangentOf(sun.elevation - sun.softness / 2));
      climbs.push_back(TangentOf(sun.elevation + sun.softness / 2));
    }
  }

  void Start(const Range& lines, Index pitch) override {
    first = lines.begin;
    room = lines.Size() + LongestVector;
    state.assign(room * Planes(), std::numeric_limits<float>::lowest() / 4);
    taps = rays.Taps(NearSteps, pitch, 1);
  }

  Index Lag() const override { return NearSteps + 1; }

  void Feed(const Slab& slab, Index step, const Range& lines) override {
    for (std::size_t ray = 0; ray < climbs.size(); ++ray) {
      kernels.raise(slab.At(step, lines.begin + rays.Whole(step)), rays.Fraction(step), lowest,
                    ClimbAt(ray, step), lines.Size(), SummitsOf(ray, lines.begin));
    }
  }

  void Answer(const Slab& slab, Index step, const Range& across, float* values) override {
    const float* heights = slab.At(step, across.begin);
    const Index line = across.begin - rays.Whole(step) - 1;
    kernels.steepest(heights, taps, across.Size(), values);
    if (softness == 0) {
      kernels.hardShadows(heights, SummitsOf(0, line), rays.Fraction(step), ClimbAt(0, step),
                          across.Size(), values);
      return;
    }
    for (std::size_t ray = 0; ray < climbs.size(); ++ray) {
      kernels.sightSummits(heights, SummitsOf(ray, line), rays.Fraction(step), ClimbAt(ray, step),
                           across.Size(), values);
    }
    kernels.softShadows(climbs[0], softness, across.Size(), values);
  }

  void Describe(Index line, std::vector<double>& numbers) const override {
    for (Index plane = 0; plane < Planes(); ++plane) {
      numbers.push_back(state[plane * room + line - first]);
    }
  }

  void Merge(Index line, const double* numbers, Index) override {
    for (std::size_t ray = 0; ray < climbs.size(); ++ray, numbers += Summits::PlaneCount) {
      const Summits own = SummitsOf(ray, line);
      const bool higher =
          std::pair(numbers[Summits::Level], numbers[Summits::Step]) >
          std::pair<double, double>(*own.At(Summits::Level, 0), *own.At(Summits::Step, 0));
      for (int plane = 0; plane < Summits::PlaneCount && higher; ++plane) {
        *own.At(plane, 0) = static_cast<float>(numbers[plane]);
      }
    }
  }

private:
  Index Planes() const { return Summits::PlaneCount * static_cast<Index>(climbs.size()); }
  Climb ClimbAt(std::size_t ray, Index step) const {
    return {rays.Gain(), climbs[ray], static_cast<float>(step)};
  }
  Summits SummitsOf(std::size_t ray, Index line) {
    return {state.data() + Summits::PlaneCount * ray * room + line - first, room};
  }

  const RayKernels& kernels = BestRayKernels();
  Rays rays;
  float softness;
  float lowest;
  std::vector<float> climbs;
  std::vector<Tap> taps;
  Index first = 0;
  Index room = 0;
  std::vector<float> state;
};

} // namespace

Range RowsThatShade(const Grid& lattice, const Ground& ground, const Interval& heights,
                    const Sunlight& sun) {
  std::array<Index, 2> rows = {SweepMargin, SweepMargin};
  for (const Index row : {Index{0}, lattice.rows.Size() / 2, lattice.rows.Size() - 1}) {
    const Rays rays(lattice, ScaleOffPoles(ground, lattice.Position(0, row)[1]), sun.exaggeration,
                    sun.azimuth);
    const Index steps =
        ReachOf(rays, heights, sun, 3 * std::max(lattice.columns.Size(), lattice.rows.Size()));
    const Index toward = rays.Major() == 1 ? rays.Turned(-steps) : rays.Whole(-steps);
    Index& side = rows[toward < 0 ? 0 : 1];
    side = std::max(side, sun.elevation < 0 ? 0 : std::abs(toward) * 51 / 50 + SweepMargin);
  }
  return {-rows[0], rows[1] + 1};
}

bool CastShadows(EvenHeights& relief, const Sunlight& sun,
                 const std::vector<std::uint8_t*>& shadows, const Execution& execution) {
  const auto& paddedPieces = relief.PiecesWithHalo(SweepMargin);
  if (sun.elevation < 0 || relief.heights.Empty()) {
    for (std::size_t index = 0; index < paddedPieces.size(); ++index) {
      std::fill_n(shadows[index], paddedPieces[index].Nodes().Size(), 255);
    }
    return true;
  }
  const RayKernels& kernels = BestRayKernels();
  const auto store = [&](std::size_t padded, Index i, Index j, const float* values, Index count) {
    const Box& nodes = paddedPieces[padded].Nodes();
    // With the sun in the east or west, stores jump from row to row, so prefetch the next.
    constexpr Index rowsAhead = 16;
    const std::uint8_t* later =
        shadows[padded] + nodes.At(i, std::min(j + rowsAhead, nodes.rows.end - 1));
    for (const Index node : {Index{0}, count / 2, count - 1}) {
      __builtin_prefetch(later + node, 1, 2);
    }
    kernels.toBytes(values, count, shadows[padded] + nodes.At(i, j));
  };
  std::vector<Sweep> sweeps;
  constexpr double metricSpread = 1.015; // lengths are off by half of this at most
  for (const Band& band : BandsOf(relief.mosaic, relief.ground, relief.north, metricSpread)) {
    const Rays rays(relief.mosaic.Lattice(), band.scale, sun.exaggeration, sun.azimuth);
    const auto lowest = static_cast<float>(
        (rays.Gain() < 0 ? relief.heights.high : relief.heights.low) - relief.Datum());
    sweeps.push_back({rays, band.nodes, NearSteps,
                      ReachOf(rays, relief.heights, sun, relief.LongestReach()),
                      [=] { return std::make_unique<ShadowTracker>(rays, sun, lowest); }, store});
  }
  return RunSweeps(relief.mosaic, paddedPieces, relief.Datum(), sweeps, execution);
}

} // namespace hillshade
