#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Occlusion/Sweep.h"

namespace hillshade {

/// Nodes in a sweep's own terms.
struct Course {
  Range steps;
  Range across;

  Course(const Rays& rays, const Rect& nodes)
      : steps(rays.Turned(nodes[rays.Major()])), across(nodes[1 - rays.Major()]) {}
};

/// Leads a bundle of lines over one piece, a slab at a time. One per thread.
class Walker {
public:
  /// The most lines in a bundle, and the steps in a slab. Together they fit the second-level cache,
  /// and read long runs of the grid's rows.
  static Index BundleSize(const Rays& rays) { return rays.Major() == 1 ? 2048 : 640; }
  static Index SlabSteps(const Rays& rays) { return rays.Major() == 1 ? 8 : 128; }

  /// `ground` is the part of the piece, or of an image of it, that the sweep crosses.
  Walker(const Sweep& pass, const PieceWithHalo& source, double zero, const Rect& image,
         const Rect& ground);

  Tracker& Start(const Range& bundle);

  /// Feeds the lines up to, but not including, `steps.end`. Before each step it calls `before`.
  void Feed(const Range& steps, const std::function<void(Index step)>& before);

  /// Feeds the lines from the start of the ground, and stores the values of the wanted nodes that
  /// have one of the lines after the first beside them.
  void Answer(std::size_t paddedIndex, const Rect& wanted);

private:
  Rect Passed(const Range& steps, const Range& across) const;
  Slab Load(const Range& steps);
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
  /// The steps before a slab's own that its rays and its lagging lines read.
  Index history;
  Index margin;
  /// From the image to the piece.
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
