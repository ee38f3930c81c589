#include "Core/Grid/Mosaic.h"

#include "Core/Grid/Overlaps.h"

#include <numeric>

namespace hillshade {
namespace {

/// The fraction of a step by which two nodes may differ and still be the same.
constexpr double Slack = 0.01;

/// What a rank tells the others about one of its grids.
struct Header {
  int rank;
  Point2 origin;
  Point2 alongRow;
  Point2 alongColumn;
  Box nodes;
};

struct JoinedAxes {
  std::vector<double> positions;
  /// Where each piece starts.
  std::vector<Index> starts;
};

/// Lays the pieces' axes on one with the given step, leaving room for any gaps.
std::optional<JoinedAxes> JoinEvenly(const std::vector<Axis>& axes, double step) {
  double first = axes.front()[0];
  for (const Axis& axis : axes) {
    first = (axis[0] - first) / step < 0 ? axis[0] : first;
  }
  JoinedAxes joined;
  for (const Axis& axis : axes) {
    constexpr double mostNodes = 1 << 26;
    const double start = (axis[0] - first) / step;
    const double length = (axis[axis.Size() - 1] - axis[0]) / step;
    if (!axis.IsEven() || start > mostNodes ||
        std::abs(start - std::round(start)) > Slack * (1 + start / 1000) ||
        std::abs(length - static_cast<double>(axis.Size() - 1)) > Slack * (1 + length / 1000)) {
      return std::nullopt;
    }
    joined.starts.push_back(std::llround(start));
    for (auto node = static_cast<Index>(joined.positions.size());
         node < joined.starts.back() + axis.Size(); ++node) {
      joined.positions.push_back(first + step * static_cast<double>(node));
    }
    for (Index node = 0; node < axis.Size(); ++node) {
      joined.positions[joined.starts.back() + node] = axis[node];
    }
  }
  return joined;
}

/// Whether `axis` starts about a step after the last of `before`.
bool Follows(const std::vector<double>& before, const Axis& axis) {
  const double gap = axis[0] - before.back();
  const auto spans = [gap](double step) { return gap / step > 0 && gap / step < 1.5; };
  return (before.size() > 1 && spans(before.back() - before[before.size() - 2])) ||
         (axis.Size() > 1 && spans(axis[1] - axis[0]));
}

/// Joins axes that need not be even. Each must start on a node of an earlier one. If `firstNodes`
/// gives their first indices, an axis may also start right after the last node so far, as its index
/// or its position shows.
std::optional<JoinedAxes> JoinInOrder(const std::vector<Axis>& axes, double step,
                                      const std::vector<Index>& firstNodes = {}) {
  std::vector<std::size_t> order(axes.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return axes[a][0] / step < axes[b][0] / step; });
  JoinedAxes joined = {{axes[order.front()][0]}, std::vector<Index>(axes.size())};
  std::vector<double>& all = joined.positions;
  for (const std::size_t piece : order) {
    const Axis& axis = axes[piece];
    const Index start = joined.starts[piece] =
        std::find(all.begin(), all.end(), axis[0]) - all.begin();
    const bool abuts =
        !firstNodes.empty() && (axis[0] - all.back()) / step > 0 &&
        (firstNodes[piece] == firstNodes[order.front()] + start || Follows(all, axis));
    if ((start == static_cast<Index>(all.size()) && !abuts) ||
        (axis.Size() > 1 && axis.MeanStep() / step < 0)) {
      return std::nullopt;
    }
    for (Index node = 0; node < axis.Size(); ++node) {
      if (start + node == static_cast<Index>(all.size())) {
        all.push_back(axis[node]);
      } else if (all[start + node] != axis[node]) {
        return std::nullopt;
      }
    }
  }
  return joined;
}

std::optional<JoinedAxes> Join(const std::vector<Axis>& axes,
                               const std::vector<Index>& firstNodes) {
  const double step = std::max_element(axes.begin(), axes.end(), [](const Axis& a, const Axis& b) {
                        return a.Size() < b.Size();
                      })->MeanStep();
  const bool even = std::all_of(axes.begin(), axes.end(), std::mem_fn(&Axis::IsEven));
  auto joined = JoinInOrder(axes, step, even ? std::vector<Index>() : firstNodes);
  return joined ? joined : JoinEvenly(axes, step);
}

} // namespace

std::optional<Mosaic> Mosaic::Of(const std::vector<const Grid*>& grids, bool geographic,
                                 const Communicator& communicator) {
  std::vector<Header> headers;
  std::array<std::vector<double>, 2> positions;
  for (const Grid* grid : grids) {
    const Box nodes = {{0, grid->columns.Size()}, {0, grid->rows.Size()}};
    headers.push_back({communicator.rank, grid->origin, grid->alongRow, grid->alongColumn,
                       nodes.Moved(grid->firstNode[0], grid->firstNode[1])});
    for (int index = 0; index < 2; ++index) {
      const Axis& axis = index == 0 ? grid->columns : grid->rows;
      for (Index node = 0; node < axis.Size(); ++node) {
        positions[index].push_back(axis[node]);
      }
    }
  }
  headers = GatherRecords(headers, communicator.gather);
  const auto isTurned = [&](const Header& header) {
    return header.alongRow != headers[0].alongRow || header.alongColumn != headers[0].alongColumn;
  };
  if (headers.empty() || std::any_of(headers.begin(), headers.end(), isTurned)) {
    return std::nullopt;
  }

  Mosaic mosaic;
  Grid& lattice = mosaic.lattice;
  lattice.origin = headers[0].origin;
  lattice.alongRow = headers[0].alongRow;
  lattice.alongColumn = headers[0].alongColumn;
  mosaic.pieces.resize(headers.size());
  for (int index = 0; index < 2; ++index) {
    const std::vector<double> all = GatherRecords(positions[index], communicator.gather);
    std::vector<Axis> axes;
    std::vector<Index> firstNodes;
    auto next = all.begin();
    for (const Header& header : headers) {
      const double offset = lattice.AlongAxes(
          {header.origin[0] - lattice.origin[0], header.origin[1] - lattice.origin[1]})[index];
      std::vector<double> moved(header.nodes[index].Size());
      std::generate(moved.begin(), moved.end(), [&] { return *next++ + offset; });
      axes.emplace_back(std::move(moved));
      firstNodes.push_back(header.nodes[index].begin);
    }
    auto joined = Join(axes, firstNodes);
    if (!joined) {
      return std::nullopt;
    }
    const auto lowest = std::min_element(joined->starts.begin(), joined->starts.end());
    const Index first = firstNodes[lowest - joined->starts.begin()];
    for (std::size_t piece = 0; piece < axes.size(); ++piece) {
      mosaic.pieces[piece].nodes[index] =
          Range{0, axes[piece].Size()}.Moved(first + joined->starts[piece]);
    }
    mosaic.bounds[index] = Range{0, static_cast<Index>(joined->positions.size())}.Moved(first);
    (index == 0 ? lattice.columns : lattice.rows) = Axis(std::move(joined->positions));
  }

  if (geographic) {
    lattice.CloseAroundGlobe();
  }
  for (int index = 0; index < 2; ++index) {
    const Index last = mosaic.AxisAlong(index).Before(0).node;
    mosaic.periods[index] = last == Axis::NoNode ? 0 : last + 1;
  }
  for (std::size_t index = 0; index < headers.size(); ++index) {
    mosaic.pieces[index].rank = headers[index].rank;
  }
  mosaic.communicator = communicator;
  mosaic.Attach(grids);
  return mosaic;
}

Mosaic Mosaic::CutInto(const std::vector<Box>& boxes, const std::vector<const Grid*>& grids) const {
  std::vector<Piece> own(boxes.size());
  std::transform(boxes.begin(), boxes.end(), own.begin(), [&](const Box& box) {
    return Piece{communicator.rank, box};
  });
  Mosaic cut = *this;
  cut.pieces = GatherRecords(own, communicator.gather);
  cut.Attach(grids);
  return cut;
}

void Mosaic::Attach(const std::vector<const Grid*>& grids) {
  auto grid = grids.begin();
  std::vector<Box> nodes;
  std::vector<Box> grown;
  mine = {};
  for (Piece& piece : pieces) {
    piece.grid = piece.rank == communicator.rank ? *grid++ : nullptr;
    mine.begin += piece.rank < communicator.rank ? 1 : 0;
    nodes.push_back(piece.nodes);
    grown.push_back(piece.nodes.Grown(1));
  }
  touching = Overlaps(grown, nodes);
  mine.end = mine.begin + static_cast<Index>(grids.size());
}

std::vector<Box> Mosaic::ImagesOf(std::size_t piece) const {
  std::vector<Box> images = {pieces[piece].nodes};
  for (int axis = 0; axis < 2; ++axis) {
    for (const Index turn : {-periods[axis], periods[axis]}) {
      if (turn != 0) {
        images.push_back(pieces[piece].nodes);
        images.back()[axis] = images.back()[axis].Moved(turn);
      }
    }
  }
  return images;
}

Mosaic::Border Mosaic::BorderOf(std::size_t piece) const {
  const Box& own = pieces[piece].nodes;
  Border border;
  std::vector<Box> around;
  for (const std::size_t other : touching[piece]) {
    if (other != piece) {
      around.push_back(pieces[other].nodes);
      if (pieces[other].grid) {
        border.neighbors.emplace_back(other - mine.begin,
                                      around.back().Moved(-own.columns.begin, -own.rows.begin));
      }
    }
  }
  for (int axis = 0; axis < 2; ++axis) {
    const auto gap = [&](Index edge, Index beyond) {
      bool abuts = false;
      for (const Box& other : around) {
        if (other[axis].Holds(beyond) && !(other[1 - axis] & own[1 - axis]).Empty()) {
          if (other[axis].Holds(edge)) {
            return 0.0;
          }
          abuts = true;
        }
      }
      const Axis& along = AxisAlong(axis);
      return abuts ? along[beyond - bounds[axis].begin] - along[edge - bounds[axis].begin] : 0;
    };
    border.gaps[axis] = {gap(own[axis].begin, own[axis].begin - 1),
                         gap(own[axis].end - 1, own[axis].end)};
  }
  return border.gaps == Gaps{} ? Border() : border;
}

std::vector<Range> Mosaic::OwnRuns(std::size_t piece, Index row) const {
  const Box& own = pieces[piece].nodes;
  std::vector<Range> runs = {{0, own.columns.Size()}};
  for (auto earlier = touching[piece].begin(); earlier != touching[piece].end() && *earlier < piece;
       ++earlier) {
    const Box& other = pieces[*earlier].nodes;
    const Range taken = other.columns.Moved(-own.columns.begin);
    for (auto run = runs.begin(); run != runs.end() && other.rows.Holds(own.rows.begin + row);
         ++run) {
      if (!(*run & taken).Empty()) {
        const Range rest = {std::min(taken.end, run->end), run->end};
        run->end = std::max(run->begin, taken.begin);
        run = runs.insert(run + 1, rest);
      }
    }
  }
  return runs;
}

} // namespace hillshade
