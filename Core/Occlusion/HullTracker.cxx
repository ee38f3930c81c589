#include "Core/Occlusion/HullTracker.h"

#include "Core/Occlusion/RayKernels.h"

namespace hillshade {

void HullTracker::Start(const Range& lines, Index pitch) {
  first = lines.begin;
  hulls.resize(lines.Size());
  for (Hull& hull : hulls) {
    hull.clear();
  }
  taps = rays.TapsInSlab(NearSteps, pitch);
}

void HullTracker::Push(Hull& hull, const Vertex& vertex) {
  // The hull may have this step already, from another piece's message.
  if (!hull.empty() && vertex.step <= hull.back().step) {
    return;
  }
  const auto isAboveChord = [&](const Vertex& before, const Vertex& middle) {
    const double base = before.heights[1];
    return (middle.heights[1] - base) * (vertex.step - before.step) >
           (vertex.heights[1] - base) * (middle.step - before.step);
  };
  while (hull.size() > 1 && !isAboveChord(hull.end()[-2], hull.back())) {
    hull.pop_back();
  }
  hull.push_back(vertex);
}

void HullTracker::Feed(const Slab& slab, Index step, const Range& lines) {
  const float* nodes = slab.At(step, lines.begin + rays.Whole(step));
  const float fraction = rays.Fraction(step);
  const auto sample = [&](Index k) {
    return rays.Gain() *
           (fraction > 0 ? nodes[k] + fraction * (nodes[k + 1] - nodes[k]) : nodes[k]);
  };
  std::array<float, 3> heights = {0, sample(-1), sample(0)};
  for (Index k = 0; k < lines.Size(); ++k) {
    heights = {heights[1], heights[2], sample(k + 1)};
    if (!std::isnan(heights[1])) {
      Push(hulls[lines.begin + k - first], {static_cast<std::int32_t>(step), heights});
    }
  }
}

float HullTracker::Sight(const Hull& hull, Index step, float height, int side, float toward) {
  auto steepest = static_cast<float>(-Infinity);
  // On a convex hull the tangent rises toward the horizon and then falls, so stop at the first
  // fall.
  for (auto vertex = hull.rbegin(); vertex != hull.rend(); ++vertex) {
    const Index distance = step - vertex->step;
    if (distance <= NearSteps) {
      continue;
    }
    const float own = vertex->heights[1];
    const float beside = vertex->heights[side];
    const float ground = std::isnan(beside) ? own : own + toward * (beside - own);
    const float tangent = (ground - height) / static_cast<float>(distance);
    if (!(tangent > steepest)) {
      break;
    }
    steepest = tangent;
  }
  return steepest;
}

void HullTracker::Answer(const Slab& slab, Index step, const Range& across, float* tangents) {
  const float* nodes = slab.At(step, across.begin);
  BestRayKernels().steepest(nodes, taps, across.Size(), tangents);
  const float fraction = rays.Fraction(step);
  const Hull* after = &hulls[across.begin - rays.Whole(step) - first];
  for (Index k = 0; k < across.Size(); ++k) {
    const float height = rays.Gain() * nodes[k];
    tangents[k] = std::max(tangents[k], Sight(after[k], step, height, 0, fraction));
    if (fraction > 0) {
      tangents[k] = std::max(tangents[k], Sight(after[k - 1], step, height, 2, 1 - fraction));
    }
  }
}

void HullTracker::Describe(Index line, std::vector<double>& numbers) const {
  for (const Vertex& vertex : hulls[line - first]) {
    numbers.push_back(vertex.step);
    numbers.insert(numbers.end(), vertex.heights.begin(), vertex.heights.end());
  }
}

void HullTracker::Merge(Index line, const double* numbers, Index count) {
  Hull& hull = hulls[line - first];
  Hull all = std::move(hull);
  for (const double* next = numbers; next < numbers + count; next += 4) {
    all.push_back(
        {static_cast<std::int32_t>(next[0]),
         {static_cast<float>(next[1]), static_cast<float>(next[2]), static_cast<float>(next[3])}});
  }
  std::sort(all.begin(), all.end(),
            [](const Vertex& a, const Vertex& b) { return a.step < b.step; });
  hull = {};
  for (const Vertex& vertex : all) {
    Push(hull, vertex);
  }
}

} // namespace hillshade
