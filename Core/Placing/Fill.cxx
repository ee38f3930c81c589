#include "Core/Placing/Fill.h"

#include "Core/Grid/Box.h"

#include <algorithm>
#include <cmath>

namespace hillshade {
namespace {

using Ring = std::vector<Point2>;

/// Halves a ring along the lines of the lattice until it is a block of whole squares, or lies in
/// one square. Clipping leaves edges that run there and back, which the even-odd rule ignores.
class RingFiller {
public:
  RingFiller(Fill& result, const Point2& first) : fill(result), origin(first) {}

  void Cover(const Ring& ring, Index source) {
    cell = source;
    const MapExtent extent = ExtentOfRing(ring);
    Box squares;
    for (int axis = 0; axis < 2; ++axis) {
      const auto squareOf = [&](double at) {
        return static_cast<Index>(std::floor((at - origin[axis]) / fill.step[axis]));
      };
      squares[axis] = {squareOf(extent[axis].low), squareOf(extent[axis].high) + 1};
    }
    Split(ring, squares);
  }

private:
  static MapExtent ExtentOfRing(const Ring& ring) {
    MapExtent extent;
    for (const Point2& corner : ring) {
      extent[0].Include(corner[0]);
      extent[1].Include(corner[1]);
    }
    return extent;
  }

  double LineAt(int axis, Index line) const {
    return origin[axis] + static_cast<double>(line) * fill.step[axis];
  }

  bool KeepsToBorder(const Ring& ring, const Box& squares) const {
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Point2& from = ring[index];
      const Point2& to = ring[(index + 1) % ring.size()];
      const auto along = [&](int axis) {
        return from[axis] == to[axis] && (to[axis] == LineAt(axis, squares[axis].begin) ||
                                          to[axis] == LineAt(axis, squares[axis].end));
      };
      if (!along(0) && !along(1)) {
        return false;
      }
    }
    return true;
  }

  static bool Encloses(const Ring& ring, const Point2& place) {
    bool inside = false;
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Point2& to = ring[(index + 1) % ring.size()];
      inside ^= (ring[index][1] < place[1]) != (to[1] < place[1]) && to[0] < place[0];
    }
    return inside;
  }

  void Split(const Ring& ring, const Box& squares) {
    if (ring.size() < 3) {
      return;
    }
    if (KeepsToBorder(ring, squares)) {
      if (Encloses(ring, {LineAt(0, squares.columns.begin) + fill.step[0] / 2,
                          LineAt(1, squares.rows.begin) + fill.step[1] / 2})) {
        AddSquares(squares);
      }
    } else if (squares.Size() == 1) {
      SplitWithinSquare(ring, 0);
    } else {
      const int axis = squares.columns.Size() >= squares.rows.Size() ? 0 : 1;
      const Index middle = squares[axis].begin + squares[axis].Size() / 2;
      for (const int side : {-1, 1}) {
        Box half = squares;
        (side < 0 ? half[axis].end : half[axis].begin) = middle;
        Split(ClipRing(ring, axis, LineAt(axis, middle), side), half);
      }
    }
  }

  /// Trapezoids take a time that grows with the square of the corners.
  void SplitWithinSquare(const Ring& ring, int depth) {
    constexpr std::size_t few = 32;
    constexpr int deepest = 24;
    if (ring.size() <= few || depth == deepest) {
      AddTrapezoids(ring);
      return;
    }
    const int axis = depth % 2;
    const double middle = ExtentOfRing(ring)[axis].Middle();
    for (const int side : {-1, 1}) {
      SplitWithinSquare(WithoutRuns(ClipRing(ring, axis, middle, side)), depth + 1);
    }
  }

  /// Leaves out the corners within a straight run along an axis, which no halving would part.
  static Ring WithoutRuns(const Ring& ring) {
    Ring kept;
    for (const Point2& corner : ring) {
      const auto continues = [&](int axis) {
        return kept.back()[axis] == corner[axis] && kept[kept.size() - 2][axis] == corner[axis];
      };
      while (kept.size() > 1 && (continues(0) || continues(1))) {
        kept.pop_back();
      }
      kept.push_back(corner);
    }
    return kept;
  }

  void AddTriangle(Index a, Index b, Index c) {
    fill.triangles.push_back({a, b, c});
    fill.cells.push_back(cell);
  }

  /// Each has the diagonal that the display gives a grid's cells.
  void AddSquares(const Box& squares) {
    const auto first = static_cast<Index>(fill.points.size());
    const Index width = squares.columns.Size() + 1;
    for (Index j = 0; j <= squares.rows.Size(); ++j) {
      for (Index i = 0; i < width; ++i) {
        fill.points.push_back(
            {LineAt(0, squares.columns.begin + i), LineAt(1, squares.rows.begin + j)});
        if (const Index last = first + j * width + i; i > 0 && j > 0) {
          AddTriangle(last - width - 1, last - width, last);
          AddTriangle(last - width - 1, last, last - 1);
        }
      }
    }
  }

  void AddTrapezoids(const Ring& ring) {
    levels.clear();
    for (const Point2& corner : ring) {
      levels.push_back(corner[1]);
    }
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
    for (std::size_t level = 1; level < levels.size(); ++level) {
      AddBand(ring, levels[level - 1], levels[level]);
    }
  }

  void AddBand(const Ring& ring, double bottom, double top) {
    sides.clear();
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Point2& low = std::min(ring[index], ring[(index + 1) % ring.size()]);
      const Point2& high = std::max(ring[index], ring[(index + 1) % ring.size()]);
      const auto xAt = [&](double y) {
        return y == high[1] ? high[0]
                            : low[0] + (high[0] - low[0]) * ((y - low[1]) / (high[1] - low[1]));
      };
      if (std::min(low[1], high[1]) <= bottom && std::max(low[1], high[1]) >= top) {
        sides.push_back({xAt(bottom), xAt(top)});
      }
    }
    std::sort(sides.begin(), sides.end(),
              [](const Point2& a, const Point2& b) { return a[0] + a[1] < b[0] + b[1]; });
    // An edge that runs there and back would only part two trapezoids.
    std::size_t count = 0;
    for (const Point2& side : sides) {
      if (count > 0 && sides[count - 1] == side) {
        --count;
      } else {
        sides[count++] = side;
      }
    }
    for (std::size_t index = 0; index + 1 < count; index += 2) {
      const Point2& left = sides[index];
      const Point2& right = sides[index + 1];
      if (right[0] <= left[0] && right[1] <= left[1]) {
        continue;
      }
      const auto first = static_cast<Index>(fill.points.size());
      fill.points.insert(fill.points.end(), {{left[0], bottom}, {right[1], top}});
      if (right[0] > left[0]) {
        fill.points.push_back({right[0], bottom});
        AddTriangle(first, first + 2, first + 1);
      }
      if (right[1] > left[1]) {
        fill.points.push_back({left[1], top});
        AddTriangle(first, first + 1, static_cast<Index>(fill.points.size()) - 1);
      }
    }
  }

  Fill& fill;
  Point2 origin;
  Index cell = 0;
  std::vector<double> levels;
  /// The x of an edge at the bottom and at the top of a band.
  std::vector<Point2> sides;
};

double AreaOfRing(const Paths& rings, const Paths::Path& path) {
  double twice = 0;
  const double base = rings.vertices[path.begin].place[1];
  for (Index index = path.begin + 1; index < path.end; ++index) {
    const Point2& from = rings.vertices[index - 1].place;
    const Point2& to = rings.vertices[index].place;
    twice += (to[0] - from[0]) * (to[1] + from[1] - 2 * base);
  }
  return std::abs(twice) / 2;
}

} // namespace

Fill FillRings(const Paths& rings, const MapWindow& window, double mostSquares) {
  double area = 0;
  for (const Paths::Path& path : rings.paths) {
    area += AreaOfRing(rings, path);
  }
  const double cells =
      std::max(1.0, std::ceil(std::sqrt(area / (window.cell[0] * window.cell[1]) / mostSquares)));
  Fill fill;
  fill.step = {cells * window.cell[0], cells * window.cell[1]};
  RingFiller filler(fill, {window.extent[0].low, window.extent[1].low});
  for (auto first = rings.paths.begin(); first != rings.paths.end();) {
    const auto last = std::find_if(first, rings.paths.end(),
                                   [&](const auto& path) { return path.cell != first->cell; });
    // One ring that visits each in turn, and comes back the same way.
    Ring joined;
    for (auto path = first; path != last; ++path) {
      for (Index index = path->begin; index < path->end; ++index) {
        joined.push_back(rings.vertices[index].place);
      }
    }
    for (auto path = last - 1; path != first;) {
      joined.push_back(rings.vertices[(--path)->begin].place);
    }
    filler.Cover(joined, first->cell);
    first = last;
  }
  return fill;
}

} // namespace hillshade
