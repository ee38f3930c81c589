#pragma once

#include "Core/Occlusion/Sweep.h"

namespace hillshade {

/// Finds the tangent of each node's horizon at any distance, from the upper convex hull of the
/// ground that each line has passed over. Minus infinity stands for no ground.
class HullTracker : public Tracker {
public:
  static constexpr Index NearSteps = 10;

  explicit HullTracker(const Rays& lines) : rays(lines) {}

  void Start(const Range& lines, Index pitch) override;
  Index Lag() const override { return 0; }
  void Feed(const Slab& slab, Index step, const Range& lines) override;
  void Answer(const Slab& slab, Index step, const Range& across, float* tangents) override;
  void Describe(Index line, std::vector<double>& numbers) const override;
  void Merge(Index line, const double* numbers, Index count) override;

private:
  struct Vertex {
    std::int32_t step;
    /// Times Rays::Gain, on the previous line, on this one, and on the next.
    std::array<float, 3> heights;
  };
  using Hull = std::vector<Vertex>;

  static void Push(Hull& hull, const Vertex& vertex);
  /// The horizon's tangent from a node between this line and a neighbour. `side` is the neighbour's
  /// index in Vertex::heights, and `toward` the fraction of the way to it.
  static float Sight(const Hull& hull, Index step, float height, int side, float toward);

  Rays rays;
  std::vector<Tap> taps;
  Index first = 0;
  std::vector<Hull> hulls;
};

} // namespace hillshade
