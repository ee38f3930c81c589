#include "Core/Placing/Paths.h"

#include "Core/Placing/GroundRuler.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hillshade {
namespace {

/// The shares of a segment between which it is in the extent.
Interval SharesWithin(const Point2& from, const Point2& to, const MapExtent& extent) {
  Interval shares = {0, 1};
  for (int axis = 0; axis < 2; ++axis) {
    const double step = to[axis] - from[axis];
    if (step != 0) {
      const double low = (extent[axis].low - from[axis]) / step;
      const double high = (extent[axis].high - from[axis]) / step;
      shares = {std::max(shares.low, std::min(low, high)),
                std::min(shares.high, std::max(low, high))};
    } else if (from[axis] < extent[axis].low || from[axis] > extent[axis].high) {
      return {};
    }
  }
  return shares;
}

class LineCutter {
public:
  LineCutter(const MapWindow& wanted, const Ground* metric) : window(wanted) {
    if (metric) {
      ruler.emplace(*metric);
    }
  }

  void Cut(const Paths& lines, const Paths::Path& path, double shift) {
    PathVertex from = lines.vertices[path.begin];
    from.place[0] += shift;
    for (Index index = path.begin + 1; index < path.end; ++index) {
      PathVertex to = lines.vertices[index];
      to.place[0] += shift;
      if (!std::isfinite(from.place[0] + from.place[1] + to.place[0] + to.place[1])) {
        Break(path.cell);
        to.distance = ruler ? from.distance : to.distance;
      } else if (!window.clips || (window.Holds(from.place) && window.Holds(to.place))) {
        Divide(from, to);
      } else {
        Clip(from, to, path.cell);
      }
      from = to;
    }
    Break(path.cell);
  }

  Paths cut;

private:
  void Break(Index cell) {
    if (std::exchange(open, false)) {
      cut.End(cell);
    }
  }

  void Measure(const PathVertex& from, PathVertex& to) {
    if (ruler) {
      to.distance = from.distance + ruler->Length(from.place, to.place);
    }
  }

  void Divide(const PathVertex& from, PathVertex& to) {
    if (!std::exchange(open, true)) {
      cut.vertices.push_back(from);
    }
    const double cells = std::max(std::abs(to.place[0] - from.place[0]) * perCell[0],
                                  std::abs(to.place[1] - from.place[1]) * perCell[1]);
    if (cells > 1 + 1e-6) {
      // Nothing bounds the length of a segment that is not clipped.
      const double pieces = std::ceil(window.clips ? 2 * cells : std::min(2 * cells, 1024.0));
      for (Index piece = 1; static_cast<double>(piece) < pieces; ++piece) {
        PathVertex next = from.Toward(to, static_cast<double>(piece) / pieces);
        Measure(cut.vertices.back(), next);
        cut.vertices.push_back(next);
      }
    }
    Measure(cut.vertices.back(), to);
    cut.vertices.push_back(to);
  }

  void Clip(const PathVertex& from, PathVertex& to, Index cell) {
    const Interval shares = SharesWithin(from.place, to.place, window.extent);
    PathVertex last = from;
    if (shares.Length() > 0) {
      PathVertex first = Clamped(from.Toward(to, shares.low));
      last = Clamped(from.Toward(to, shares.high));
      Measure(from, first);
      Divide(first, last);
    }
    if (!window.Holds(to.place)) {
      Break(cell);
    }
    Measure(last, to);
  }

  PathVertex Clamped(PathVertex vertex) const {
    for (int axis = 0; axis < 2; ++axis) {
      vertex.place[axis] =
          std::clamp(vertex.place[axis], window.extent[axis].low, window.extent[axis].high);
    }
    return vertex;
  }

  const MapWindow& window;
  Point2 perCell = {1 / window.cell[0], 1 / window.cell[1]};
  std::optional<GroundRuler> ruler;
  bool open = false;
};

/// A ring that ends a turn from its start runs round a pole, and is closed over the nearer one.
std::vector<Point2> CornersOfRing(const Paths& rings, const Paths::Path& path, double turn) {
  std::vector<Point2> ring;
  double sumOfY = 0;
  for (Index index = path.begin; index < path.end; ++index) {
    if (const Point2& place = rings.vertices[index].place; std::isfinite(place[0] + place[1])) {
      ring.push_back(place);
      sumOfY += place[1];
    }
  }
  if (turn > 0 && !ring.empty() && std::abs(ring.back()[0] - ring.front()[0]) > turn / 2) {
    const double pole = std::copysign(turn / 4, sumOfY);
    ring.push_back({ring.back()[0], pole});
    ring.push_back({ring.front()[0], pole});
  }
  return ring;
}

} // namespace

void Paths::End(Index cell, Index fewest) {
  const Index begin = paths.empty() ? 0 : paths.back().end;
  const auto end = static_cast<Index>(vertices.size());
  if (end - begin >= fewest) {
    paths.push_back({begin, end, cell});
  } else {
    vertices.resize(begin);
  }
}

MapExtent Paths::ExtentOf(const Path& path) const {
  Interval x;
  Interval y;
  for (Index index = path.begin; index < path.end; ++index) {
    x.Include(vertices[index].place[0]);
    y.Include(vertices[index].place[1]);
  }
  return {x, y};
}

double MapWindow::ShiftFor(double x) const {
  const bool within = x >= extent[0].low && x <= extent[0].high;
  return turn > 0 && !within ? turn * std::round((extent[0].Middle() - x) / turn) : 0;
}

std::vector<double> MapWindow::ShiftsFor(const MapExtent& reach) const {
  const double nearest = ShiftFor(reach[0].Middle());
  if (!clips) {
    return {nearest};
  }
  std::vector<double> shifts;
  for (int turns = turn > 0 ? -2 : 0; turns <= (turn > 0 ? 2 : 0); ++turns) {
    const double shift = nearest + turns * turn;
    if (reach[0].low + shift <= extent[0].high && reach[0].high + shift >= extent[0].low &&
        reach[1].low <= extent[1].high && reach[1].high >= extent[1].low) {
      shifts.push_back(shift);
    }
  }
  return shifts;
}

void UnwrapLongitudes(Paths& paths, double turn, double longest) {
  for (const Paths::Path& path : paths.paths) {
    double last = Missing;
    double shift = 0;
    for (Index index = path.begin; turn > 0 && index < path.end; ++index) {
      double& x = paths.vertices[index].place[0];
      if (const double step = x - last;
          std::abs(step) > longest && std::abs(std::abs(step) - turn) > 1e-9 * turn) {
        shift -= turn * std::round(step / turn);
      }
      last = std::isnan(x) ? last : x;
      x += shift;
    }
  }
}

Paths CutLines(const Paths& lines, const MapWindow& window, const Ground* ground) {
  LineCutter cutter(window, ground);
  cutter.cut.vertices.reserve(lines.vertices.size());
  for (const Paths::Path& path : lines.paths) {
    for (const double shift : window.ShiftsFor(lines.ExtentOf(path))) {
      cutter.Cut(lines, path, shift);
    }
  }
  return std::move(cutter.cut);
}

Paths CutRings(const Paths& rings, const MapWindow& window) {
  Paths clipped;
  for (const Paths::Path& path : rings.paths) {
    const std::vector<Point2> corners = CornersOfRing(rings, path, window.turn);
    MapExtent reach;
    for (const Point2& corner : corners) {
      reach[0].Include(corner[0]);
      reach[1].Include(corner[1]);
    }
    for (const double shift : window.ShiftsFor(reach)) {
      std::vector<Point2> ring = corners;
      for (Point2& corner : ring) {
        corner[0] += shift;
      }
      for (int axis = 0; axis < 2 && window.clips; ++axis) {
        ring = ClipRing(ClipRing(ring, axis, window.extent[axis].low, 1), axis,
                        window.extent[axis].high, -1);
      }
      for (std::size_t index = 0; index <= ring.size() && !ring.empty(); ++index) {
        clipped.vertices.push_back({ring[index % ring.size()]});
      }
      clipped.End(path.cell, 4);
    }
  }
  return CutLines(clipped, {window.extent, window.cell, 0, false});
}

std::vector<Point2> ClipRing(const std::vector<Point2>& ring, int axis, double at, int side) {
  std::vector<Point2> part;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Point2& from = ring[index == 0 ? ring.size() - 1 : index - 1];
    const Point2& to = ring[index];
    if ((from[axis] < at && to[axis] > at) || (from[axis] > at && to[axis] < at)) {
      // From the lower end, so that an edge is cut at one place whichever way it runs.
      const auto& [low, high] = std::minmax(from, to);
      Point2 crossing = {at, at};
      crossing[1 - axis] = low[1 - axis] + (high[1 - axis] - low[1 - axis]) *
                                               ((at - low[axis]) / (high[axis] - low[axis]));
      part.push_back(crossing);
    }
    if ((to[axis] - at) * side >= 0) {
      part.push_back(to);
    }
  }
  return part;
}

} // namespace hillshade
