#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/Sweep.h"

namespace hillshade {

/// A box of nodes as steps along a sweep, and places across it.
struct Course {
  Range steps;
  Range across;

  Course(const Rays& rays, const Box& nodes)
      : steps(rays.Turned(nodes[rays.Major()])), across(nodes[1 - rays.Major()]) {}
};

/// Moves a bundle of adjacent lines over one piece, loading its heights a slab at a time. One per
/// thread.
class Walker {
public:
  /// The most lines in a bundle, and the steps in a slab. Together they fit the second-level cache,
  /// and read long runs of the grid's rows.
  static Index BundleSize(const Rays& rays) { return rays.Major() == 1 ? 2048 : 640; }
  static Index SlabSteps(const Rays& rays) { return rays.Major() == 1 ? 8 : 128; }

  /// `image` is where the piece lies, or a copy of it one turn of the globe away. `ground` is the
  /// part of that which the sweep crosses.
  Walker(const Sweep& pass, const PieceWithHalo& source, double zero, const Box& image,
         const Box& ground);

  Tracker& Start(const Range& bundle);

  /// Feeds the lines up to, but not including, `steps.end`. Before each step it calls `before`.
  void Feed(const Range& steps, const std::function<void(Index step)>& before);

  /// Feeds the lines from the start of the ground, and stores the results for the wanted nodes that
  /// lie between two lines of the bundle.
  void Answer(std::size_t paddedIndex, const Box& wanted);

private:
  Box Passed(const Range& steps, const Range& across) const;
  Slab Load(const Range& steps);
  void Bend(const Range& steps, const Range& across) const;
  void Prefetch(const Range& block, Index step) const;
  void FeedStep(const Slab& slab, Index step);
  Range Beside(Index step) const {
    return Range{lines.begin + 1, lines.end}.Moved(rays.Whole(step));
  }
  void Store(std::size_t paddedIndex, const Course& wanted, const Range& steps, Index firstMinor);

  const Sweep& sweep;
  const Rays& rays;
  const PieceWithHalo& padded;
  double datum;
  /// How many earlier steps a slab must also hold, for the nearby samples and Tracker::Lag.
  Index history;
  Index margin;
  /// Added to a node of `image`, gives that of the piece.
  std::array<Index, 2> offset;
  Course course;
  std::unique_ptr<Tracker> tracker;
  Range lines;
  Index pitch;
  Buffer<float> heights;
  Buffer<float> answers;
  Buffer<float> turning;
};

} // namespace hillshade
