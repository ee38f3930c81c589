#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Geo/Ground.h"

#include <vector>

namespace hillshade {

/// For long vectors that are filled once: see AllocateLarge.
template <class T>
struct LargePages {
  using value_type = T;
  LargePages() = default;
  template <class Other>
  explicit LargePages(const LargePages<Other>&) {}

  // NOLINTBEGIN(readability-identifier-naming): the standard names these.
  T* allocate(std::size_t count) { return static_cast<T*>(AllocateLarge(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t) { FreeLarge(memory); }
  // NOLINTEND(readability-identifier-naming)
  bool operator==(const LargePages&) const { return true; }
  bool operator!=(const LargePages&) const { return false; }
};
template <class T>
using LongVector = std::vector<T, LargePages<T>>;

struct PathVertex {
  Point2 place{};
  /// Its place in the source's list of corners: 7.5 is halfway from corner 7 to corner 8.
  double corner = 0;
  /// In metres, from the start of the source's line.
  double distance = 0;

  PathVertex Toward(const PathVertex& other, double share) const {
    const auto mix = [share](double from, double to) { return from + share * (to - from); };
    return {{mix(place[0], other.place[0]), mix(place[1], other.place[1])},
            mix(corner, other.corner),
            mix(distance, other.distance)};
  }
};

/// Lines, or rings whose last vertex repeats the first.
struct Paths {
  struct Path {
    Index begin = 0;
    Index end = 0;
    /// The source's cell.
    Index cell = 0;
  };
  LongVector<PathVertex> vertices;
  std::vector<Path> paths;

  /// Makes a path of the vertices that are in none yet, or drops them if there are too few.
  void End(Index cell, Index fewest = 2);
  MapExtent ExtentOf(const Path& path) const;
};

/// The part of a map that paths are cut to, and how finely.
struct MapWindow {
  MapExtent extent;
  /// A longer segment is divided into pieces of at most half of this.
  Point2 cell = {Infinity, Infinity};
  /// The period of x; 0 unless it is a longitude.
  double turn = 0;
  /// If not, what lies outside is kept.
  bool clips = true;

  bool Holds(const Point2& place) const {
    return place[0] >= extent[0].low && place[0] <= extent[0].high && place[1] >= extent[1].low &&
           place[1] <= extent[1].high;
  }
  /// The whole turns that bring `x` nearest to the middle.
  double ShiftFor(double x) const;
  /// The shifts along x by which something of that extent reaches the window.
  std::vector<double> ShiftsFor(const MapExtent& reach) const;
};

/// Takes a step along x that is longer than `longest` the short way round, unless it is a whole
/// turn, as along the edge of a world map.
void UnwrapLongitudes(Paths& paths, double turn, double longest);

/// The parts of the lines in the window, divided. A vertex that is NaN breaks its line. With
/// `ground`, distances are measured anew.
Paths CutLines(const Paths& lines, const MapWindow& window, const Ground* ground = nullptr);

/// The same for rings, which follow the window's edge where they leave it.
Paths CutRings(const Paths& rings, const MapWindow& window);

/// The part of a ring that is on one side, -1 or 1, of a line across `axis`. Neither repeats its
/// first vertex.
std::vector<Point2> ClipRing(const std::vector<Point2>& ring, int axis, double at, int side);

} // namespace hillshade
