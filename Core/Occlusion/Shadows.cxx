#include "Core/Occlusion/Shadows.h"

#include "Core/Base/Buffer.h"
#include "Core/Base/CacheLines.h"
#include "Core/Base/System.h"
#include "Core/Occlusion/JoinedPieces.h"
#include "Core/Occlusion/LocalSun.h"
#include "Core/Occlusion/RayKernels.h"
#include "Core/Occlusion/Sweep.h"

namespace hillshade {
namespace {

constexpr Index NearSteps = 2;
constexpr Index SweepMargin = MarginFor(NearSteps);

float TangentOf(double elevation) {
  return static_cast<float>(RiseAt(elevation, 0));
}

/// The steps that a shadow of this length can span.
Index ReachOf(const Rays& rays, const SlopeScale& scale, double length, Index most) {
  return static_cast<Index>(
             std::min(1.01 * length / rays.StepLength(scale), static_cast<double>(most))) +
         SweepMargin;
}

/// Soft shadows need the horizon's angle, which the summits as seen from the sun's lower and upper
/// edges give. A wide sun needs those seen from its middle too.
Beams BeamsOf(const Sunlight& sun, float gain) {
  constexpr double narrow = 2;
  if (sun.softness == 0) {
    return {{TangentOf(sun.elevation)}, 1, gain, 0};
  }
  // Under a steeper beam, rounding would swamp the heights.
  const auto climb = [&](double side) {
    return TangentOf(std::min(sun.elevation + side * sun.softness / 2, 88.0));
  };
  return {{climb(-1), climb(1), climb(0)}, sun.softness <= narrow ? 2 : 3, gain, 0};
}

/// Keeps each line's summit for each of the sun's beams.
class ShadowTracker : public Tracker {
public:
  ShadowTracker(const Rays& lines, const Sunlight& sun, float lowestHeight)
      : rays(lines), softness(static_cast<float>(sun.softness)),
        sunTangent(TangentOf(sun.elevation)), lowest(lowestHeight),
        beams(BeamsOf(sun, rays.Gain())) {}

  void Start(const Range& lines, Index pitch) override {
    first = lines.begin;
    room = PitchFor<float>(lines.Size() + LongestVector);
    state.assign(room * Planes(), std::numeric_limits<float>::lowest() / 4);
    taps = rays.TapsInSlab(NearSteps, pitch);
  }

  Index Lag() const override { return NearSteps + 1; }

  void Feed(const Slab& slab, Index step, const Range& lines) override {
    kernels.raise(slab.At(step, lines.begin + rays.Whole(step)), rays.Fraction(step), lowest,
                  BeamsAt(step), lines.Size(), SummitsOf(lines.begin));
  }

  void Answer(const Slab& slab, Index step, const Range& across, float* values) override {
    const float* heights = slab.At(step, across.begin);
    const Index line = across.begin - rays.Whole(step) - 1;
    kernels.steepest(heights, taps, across.Size(), values);
    if (softness == 0) {
      kernels.hardShadows(heights, SummitsOf(line), rays.Fraction(step), BeamsAt(step)[0],
                          across.Size(), values);
    } else {
      kernels.softShadows(heights, SummitsOf(line), rays.Fraction(step), BeamsAt(step), sunTangent,
                          softness, across.Size(), values);
    }
  }

  void Describe(Index line, std::vector<double>& numbers) const override {
    for (Index plane = 0; plane < Planes(); ++plane) {
      numbers.push_back(state[plane * room + line - first]);
    }
  }

  void Merge(Index line, const double* numbers, Index) override {
    for (int beam = 0; beam < beams.count; ++beam, numbers += Summits::PlaneCount) {
      const Summits own = SummitsOf(line).Of(beam);
      const bool higher =
          std::pair(numbers[Summits::Rank], numbers[Summits::Step]) >
          std::pair<double, double>(*own.At(Summits::Rank, 0), *own.At(Summits::Step, 0));
      for (int plane = 0; plane < Summits::PlaneCount && higher; ++plane) {
        *own.At(plane, 0) = static_cast<float>(numbers[plane]);
      }
    }
  }

private:
  Index Planes() const { return Summits::PlaneCount * Index{beams.count}; }
  Beams BeamsAt(Index step) const {
    return {beams.climbs, beams.count, beams.gain, static_cast<float>(step)};
  }
  Summits SummitsOf(Index line) { return {state.data() + line - first, room}; }

  const RayKernels& kernels = BestRayKernels();
  Rays rays;
  float softness;
  float sunTangent;
  float lowest;
  Beams beams;
  std::vector<Tap> taps;
  Index first = 0;
  Index room = 0;
  std::vector<float> state;
};

bool SweepShadows(EvenHeights& relief, const Sunlight& sun,
                  const std::vector<std::uint8_t*>& shadows, const Execution& execution) {
  const auto& paddedPieces = relief.PiecesWithHalo(SweepMargin);
  if ((sun.elevation < 0 && !sun.suns) || relief.heights.Empty()) {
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
      PrefetchForLater(later + node);
    }
    kernels.toBytes(values, count, shadows[padded] + nodes.At(i, j));
  };
  const Grid& lattice = relief.mosaic.Lattice();
  const LocalSun local(sun, relief.ground, relief.heights);
  constexpr double tolerance = 0.0075;
  const double cell = std::abs(
      lattice.rows.MeanStep() /
      ScaleOffPoles(relief.ground, {relief.ground.map[0].Middle(), relief.north.Middle()}).north);
  const std::vector<Band> bands = BandsOf(relief, tolerance, local.MisfitFor(tolerance, cell));
  std::vector<Sweep> sweeps;
  for (const Band& band : bands) {
    const SunPosition here = local.At(band.middle);
    const Rays rays(lattice, band.scale, sun.exaggeration, here.azimuth);
    // Rays cannot sink, so under a sun that has set the ground is tilted instead.
    const Sunlight own = {here.azimuth,
                          sun.suns ? std::max(here.elevation, sun.softness / 2) : here.elevation,
                          sun.softness};
    const double depth = sun.suns ? 1e20 : 0;
    const auto lowest = static_cast<float>(
        (rays.Gain() < 0 ? relief.heights.high + depth : relief.heights.low - depth) -
        relief.Datum());
    sweeps.push_back(
        {rays, band.nodes, NearSteps,
         ReachOf(rays, band.scale, local.LongestShadow(here, band.radius), relief.LongestReach()),
         [=] { return std::make_unique<ShadowTracker>(rays, own, lowest); }, store,
         local.CurveOf(band, rays, here, own.elevation)});
  }
  const bool finished = RunSweeps(relief.mosaic, paddedPieces, relief.Datum(), sweeps, execution);
  for (std::size_t index = 0; index < paddedPieces.size() && finished && sun.suns; ++index) {
    for (const Band& band : bands) {
      local.AddNight(band, lattice, relief.mosaic.Bounds(), paddedPieces[index], shadows[index],
                     execution.threads);
    }
  }
  return finished;
}

} // namespace

Range RowsThatShade(const Grid& lattice, const Ground& ground, const Interval& heights,
                    const Sunlight& sun) {
  std::array<Index, 2> rows = {SweepMargin, SweepMargin};
  const LocalSun local(sun, ground, heights);
  const Index parts = sun.suns || ground.VariesAlong(lattice) ? 16 : 2;
  const auto placeOf = [&](Index i, Index j) {
    return lattice.Position((lattice.columns.Size() - 1) * i / parts,
                            (lattice.rows.Size() - 1) * j / parts);
  };
  const Point2 diagonal = {placeOf(1, 1)[0] - placeOf(0, 0)[0],
                           placeOf(1, 1)[1] - placeOf(0, 0)[1]};
  for (Index sample = 0; sample < (parts + 1) * (parts + 1) && (sun.suns || sun.elevation >= 0);
       ++sample) {
    const Point2 place = placeOf(sample % (parts + 1), sample / (parts + 1));
    const SlopeScale scale = ScaleOffPoles(ground, place);
    const SunPosition here = local.At(place);
    const Rays rays(lattice, scale, sun.exaggeration, here.azimuth);
    const Point2 apart = scale.OnGround(diagonal);
    const Index steps =
        ReachOf(rays, scale, local.LongestShadow(here, std::hypot(apart[0], apart[1])),
                3 * std::max(lattice.columns.Size(), lattice.rows.Size()));
    const Index toward = rays.Major() == 1 ? rays.Turned(-steps) : rays.Whole(-steps);
    // Between the samples the rays turn a little.
    const Index slack = SweepMargin + (parts > 2 ? steps / 16 : 0);
    rows[0] = std::max(rows[0], slack - toward * 51 / 50);
    rows[1] = std::max(rows[1], slack + toward * 51 / 50);
  }
  return {-rows[0], rows[1] + 1};
}

bool CastShadows(EvenHeights& relief, const Sunlight& sun,
                 const std::vector<std::uint8_t*>& shadows, const Execution& execution) {
  JoinedPieces* joined = relief.Joined();
  if (!joined) {
    return SweepShadows(relief, sun, shadows, execution);
  }
  const auto values = joined->Allocate<std::uint8_t>();
  std::vector<std::uint8_t*> outputs(values.size());
  std::transform(values.begin(), values.end(), outputs.begin(),
                 [](const auto& own) { return own.Data(); });
  const bool finished = SweepShadows(joined->Relief(), sun, outputs, execution);
  for (std::size_t piece = 0; piece < shadows.size() && finished; ++piece) {
    joined->Return(values, piece, shadows[piece]);
  }
  return finished;
}

} // namespace hillshade
