#include "Core/Occlusion/Walker.h"

#include "Core/Base/CacheLines.h"
#include "Core/Occlusion/RayKernels.h"

namespace hillshade {
namespace {

/// How many rows of the grid are transposed at a time, and the room for each.
constexpr Index TurnedRows = 16;
constexpr Index TurnedPitch = PitchFor<float>(128);

} // namespace

Walker::Walker(const Sweep& pass, const PieceWithHalo& source, double zero, const Box& image,
               const Box& ground)
    : sweep(pass), rays(pass.rays), padded(source), datum(zero), history(pass.nearSteps + 1),
      margin(MarginFor(pass.nearSteps)), offset{padded.Nodes().columns.begin - image.columns.begin,
                                                padded.Nodes().rows.begin - image.rows.begin},
      course(rays, ground), tracker(pass.makeTracker()) {
  const Index width = std::min(BundleSize(rays) + SlabSteps(rays) + history, course.across.Size());
  pitch = PitchFor<float>(width + 2 * margin + TurnedRows);
  heights = Buffer<float>((SlabSteps(rays) + history) * pitch, 0);
  answers = Buffer<float>(SlabSteps(rays) * pitch, 0);
  turning = Buffer<float>(TurnedRows * TurnedPitch, 0);
}

Tracker& Walker::Start(const Range& bundle) {
  lines = bundle;
  tracker->Start(lines, pitch);
  return *tracker;
}

/// The nodes of the piece that the lines pass during `steps`, within `across`.
Box Walker::Passed(const Range& steps, const Range& across) const {
  const Range near = lines.Grown(3);
  Box nodes;
  nodes[rays.Major()] = rays.Turned(rays.StepsOf(near, steps, across)).Moved(offset[rays.Major()]);
  nodes[1 - rays.Major()] = (rays.Crossed(steps, near) & across).Moved(offset[1 - rays.Major()]);
  return nodes;
}

Slab Walker::Load(const Range& ownSteps) {
  const Range steps = {ownSteps.begin - history, ownSteps.end};
  const Range across = rays.Crossed(steps, lines.Grown(3)) & course.across.Grown(margin);
  const Slab slab = {heights.Data(), pitch, steps.begin, across.begin};
  // A backward sweep fills the slab from its last row.
  const Index stride = rays.Turned(pitch);
  const auto placeOf = [&](Index along, Index minor) {
    return heights.Data() +
           (slab.At(rays.Turned(along - offset[rays.Major()]), minor) - slab.values);
  };
  if (rays.Major() == 1) {
    const Box nodes = {across.Moved(offset[0]), rays.Turned(steps).Moved(offset[1])};
    padded.Load(nodes, datum, placeOf(nodes.rows.begin, across.begin), stride);
    Bend(steps, across);
    return slab;
  }
  for (Index minor = across.begin; minor < across.end; minor += TurnedRows) {
    const Range group = {minor, minor + TurnedRows};
    const Range columns = Passed(steps, group).columns;
    padded.Load({columns, group.Moved(offset[1])}, datum, turning.Data(), TurnedPitch);
    BestRayKernels().transpose(turning.Data(), TurnedPitch, TurnedRows, columns.Size(),
                               placeOf(columns.begin, minor), stride);
  }
  Bend(steps, across);
  return slab;
}

void Walker::Bend(const Range& steps, const Range& across) const {
  const Curve curve = sweep.curve;
  if (curve.bend == 0) {
    return;
  }
  const Point2 advance = rays.Advance();
  const auto sideways = static_cast<float>(advance[1]);
  const auto first = static_cast<int>(across.begin);
  const auto count = static_cast<int>(across.Size());
  const auto middle = static_cast<float>(curve.minor);
  for (Index step = steps.begin; step < steps.end; ++step) {
    float* row = heights.Data() + (step - steps.begin) * pitch;
    const auto along = static_cast<float>((static_cast<double>(step) - curve.step) * advance[0]);
    for (int k = 0; k < count; ++k) {
      const float n = along + (static_cast<float>(first + k) - middle) * sideways;
      row[k] += (curve.tilt + curve.bend * n) * n;
    }
  }
}

/// Prefetches a part of the next slab during each step of `block`.
void Walker::Prefetch(const Range& block, Index step) const {
  const Range next = block.Moved(block.Size());
  const Range across = rays.Crossed(next, lines.Grown(3));
  if (rays.Major() == 1) {
    padded.Prefetch(Passed({step + block.Size(), step + block.Size() + 1}, across));
    return;
  }
  const Index share = across.Size() / block.Size() + 1;
  padded.Prefetch(Passed(next, Range{0, share}.Moved(across.begin + (step - block.begin) * share)));
}

void Walker::FeedStep(const Slab& slab, Index step) {
  const Range near = lines & course.across.Grown(margin - 2).Moved(-rays.Whole(step));
  if (!near.Empty()) {
    tracker->Feed(slab, step, near);
  }
}

void Walker::Feed(const Range& steps, const std::function<void(Index)>& before) {
  for (Index begin = steps.begin; begin < steps.end; begin += SlabSteps(rays)) {
    const Range block = Range{begin, begin + SlabSteps(rays)} & steps;
    const Slab slab = Load(block);
    for (Index step = block.begin; step < block.end; ++step) {
      before(step);
      FeedStep(slab, step);
    }
  }
}

void Walker::Answer(std::size_t paddedIndex, const Box& nodes) {
  const Course wanted(rays, nodes);
  const Range used = rays.StepsOf(lines, wanted.steps, wanted.across.Grown(1));
  const Range met = rays.StepsOf(lines, course.steps, course.across.Grown(1));
  const Range steps = {std::max(met.begin, used.begin - sweep.reach) - history, used.end};
  for (Index begin = steps.begin; begin < steps.end && !used.Empty(); begin += SlabSteps(rays)) {
    const Range block = Range{begin, begin + SlabSteps(rays)} & steps;
    const Slab slab = Load(block);
    const Range answered = block & used;
    for (Index step = block.begin; step < block.end; ++step) {
      Prefetch(block, step);
      if (step - tracker->Lag() >= steps.begin) {
        FeedStep(slab, step - tracker->Lag());
      }
      const Range across = Beside(step) & wanted.across;
      if (answered.Holds(step) && !across.Empty()) {
        // Rows are stored at once, from the first-level cache.
        float* values = answers.Data() + (rays.Major() == 1 ? 0
                                                            : (step - answered.begin) * pitch +
                                                                  across.begin - slab.firstMinor);
        tracker->Answer(slab, step, across, values);
        if (rays.Major() == 1) {
          sweep.store(paddedIndex, across.begin, rays.Turned(step), values, across.Size());
        }
      }
    }
    if (rays.Major() == 0 && !answered.Empty()) {
      Store(paddedIndex, wanted, answered, slab.firstMinor);
    }
  }
}

/// Transposes a slab's results back into runs of the grid's rows, and stores them.
void Walker::Store(std::size_t paddedIndex, const Course& wanted, const Range& steps,
                   Index firstMinor) {
  const Range own = {lines.begin + 1, lines.end};
  const Range across = rays.Crossed(steps, own) & wanted.across;
  const Range always = Beside(steps.begin) & Beside(steps.end - 1);
  const bool forward = rays.Turned(1) > 0;
  const float* first = answers.Data() + (forward ? 0 : (steps.Size() - 1) * pitch);
  for (Index minor = across.begin; minor < across.end; minor += TurnedRows) {
    BestRayKernels().transpose(first + minor - firstMinor, forward ? pitch : -pitch, steps.Size(),
                               TurnedRows, turning.Data(), TurnedPitch);
    for (Index row = minor; row < std::min(minor + TurnedRows, across.end); ++row) {
      const Range run =
          rays.Turned(always.Holds(row) ? steps : rays.StepsOf(own, steps, {row, row + 1}));
      sweep.store(paddedIndex, run.begin, row,
                  turning.Data() + (row - minor) * TurnedPitch + run.begin -
                      rays.Turned(steps).begin,
                  run.Size());
    }
  }
}

} // namespace hillshade
