#include "Core/Clouds/BoundingSphere.h"

#include <numeric>

namespace hillshade::clouds {
namespace {

double LongestOf(const Bounds& bounds) {
  return std::max({bounds[0].Length(), bounds[1].Length(), bounds[2].Length()});
}

template <class Visitor>
void ForEachInside(const std::vector<Mesh>& pieces, const Bounds& fence, Visitor&& visit) {
  for (const Mesh& piece : pieces) {
    for (Index id = 0; id < piece.size; ++id) {
      const Point3 point = piece.Point(id);
      const auto inside = [&](int axis) {
        return point[axis] >= fence[axis].low && point[axis] <= fence[axis].high;
      };
      if (inside(0) && inside(1) && inside(2)) {
        visit(point);
      }
    }
  }
}

constexpr Interval Everywhere = {-Infinity, Infinity};

Bounds BoundsInside(const std::vector<Mesh>& pieces, const Bounds& fence,
                    const Communicator& communicator) {
  Bounds bounds;
  ForEachInside(pieces, fence, [&](const Point3& point) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(point[axis]);
    }
  });
  for (const Bounds& other : GatherRecords<Bounds>({bounds}, communicator.gather)) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(other[axis]);
    }
  }
  return bounds;
}

/// The bounds without the outermost thousandth of the points on each side, widened by half their
/// longest side.
Bounds FenceAround(const std::vector<Mesh>& pieces, const Bounds& bounds,
                   const Communicator& communicator) {
  constexpr Index bins = 1024;
  const double longest = LongestOf(bounds);
  std::vector<std::uint32_t> counts(3 * bins);
  ForEachInside(pieces, bounds, [&](const Point3& point) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto bin = static_cast<Index>((point[axis] - bounds[axis].low) / longest * bins);
      ++counts[axis * bins + std::min(bin, bins - 1)];
    }
  });
  communicator.reduce(counts.data(), 3 * bins, Reduction::Sum);

  Bounds fence;
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint32_t* histogram = &counts[axis * bins];
    const Index total = std::accumulate(histogram, histogram + bins, Index{0});
    for (Index bin = 0, before = 0; bin < bins; before += histogram[bin++]) {
      if (before + histogram[bin] > total / 1000 && before < total - total / 1000) {
        fence[axis].Include(bounds[axis].low + longest / bins * static_cast<double>(bin));
        fence[axis].Include(bounds[axis].low + longest / bins * static_cast<double>(bin + 1));
      }
    }
  }
  const double margin = LongestOf(fence) / 2;
  for (Interval& side : fence) {
    side = {side.low - margin, side.high + margin};
  }
  return fence;
}

} // namespace

Bounds BoundsWithoutStrays(const std::vector<Mesh>& pieces, const Communicator& communicator) {
  Bounds bounds = BoundsInside(pieces, {Everywhere, Everywhere, Everywhere}, communicator);
  if (LongestOf(bounds) == Infinity) {
    throw Error("The points are too far apart to measure. Remove those that stand for no data.");
  }
  // One round cannot tell the cloud from a nearer stray, if another lies very far away.
  for (int round = 0; round < 4 && LongestOf(bounds) > 0; ++round) {
    const Bounds fence = FenceAround(pieces, bounds, communicator);
    const auto cuts = [&](int axis) {
      return fence[axis].low > bounds[axis].low || fence[axis].high < bounds[axis].high;
    };
    if (!cuts(0) && !cuts(1) && !cuts(2)) {
      break;
    }
    bounds = BoundsInside(pieces, fence, communicator);
  }
  return bounds;
}

BoundingSphere::BoundingSphere(const std::vector<Mesh>& pieces, const Communicator& communicator) {
  const Bounds bounds = BoundsWithoutStrays(pieces, communicator);
  if (bounds[0].Empty()) {
    return;
  }
  center = {bounds[0].Middle(), bounds[1].Middle(), bounds[2].Middle()};
  const double longest = LongestOf(bounds);
  if (longest < std::numeric_limits<double>::min()) {
    return;
  }
  double farthest = 0;
  ForEachInside(pieces, bounds, [&, scale = 1 / longest](const Vector3& point) {
    farthest = std::max(farthest, ((point - center) * scale).SquaredLength());
  });
  const std::vector<double> all = GatherRecords<double>({farthest}, communicator.gather);
  radius = longest * std::sqrt(*std::max_element(all.begin(), all.end()));
  for (int axis = 0; axis < 3; ++axis) {
    halfSides[axis] = bounds[axis].Length() / 2 / radius;
  }
}

Place BoundingSphere::PlaceOf(const Point3& point) const {
  constexpr double farthest = 1e15; // its square is a float
  const auto part = [&](int axis) {
    return static_cast<float>(
        std::clamp((point[axis] - center[axis]) / radius, -farthest, farthest));
  };
  return std::isnan(point[0]) ? Place{Missing, 0, 0} : Place{part(0), part(1), part(2)};
}

double BoundingSphere::LongestSide() const {
  return 2 * std::max({halfSides[0], halfSides[1], halfSides[2], 0.5});
}

std::vector<Point3> SpreadPoints(const std::vector<Mesh>& pieces, int limit,
                                 const Communicator& communicator) {
  struct Candidate {
    double gap;
    Point3 point;
    bool operator<(const Candidate& other) const {
      return gap != other.gap ? gap < other.gap : point < other.point;
    }
  };
  std::vector<Candidate> candidates = {{0, {}}};
  ForEachInside(pieces, {Everywhere, Everywhere, Everywhere}, [&](const Point3& point) {
    candidates.push_back({Infinity, point});
  });
  std::vector<Point3> chosen;
  while (static_cast<int>(chosen.size()) < limit) {
    const auto best = GatherRecords<Candidate>(
        {*std::max_element(candidates.begin(), candidates.end())}, communicator.gather);
    const Candidate next = *std::max_element(best.begin(), best.end());
    if (next.gap == 0) {
      break;
    }
    chosen.push_back(next.point);
    for (Candidate& candidate : candidates) {
      candidate.gap =
          std::min(candidate.gap, (Vector3(candidate.point) - next.point).SquaredLength());
    }
  }
  return chosen;
}

} // namespace hillshade::clouds
