#include "Core/Ranks/PieceWithHalo.h"

#include "Core/Base/System.h"
#include "Core/Kernels/Kernels.h"
#include "Core/Ranks/MoveBoxes.h"

#include <memory>

namespace hillshade {
namespace {

std::vector<Box> FrameAround(const Box& inner, Index margin) {
  const Box outer = inner.Grown(margin);
  return {{outer.columns, {outer.rows.begin, inner.rows.begin}},
          {outer.columns, {inner.rows.end, outer.rows.end}},
          {{outer.columns.begin, inner.columns.begin}, inner.rows},
          {{inner.columns.end, outer.columns.end}, inner.rows}};
}

} // namespace

std::vector<PieceWithHalo> PieceWithHalo::Collect(const Mosaic& mosaic, Index margin,
                                                  bool fillHoles) {
  std::vector<PieceWithHalo> pieces(mosaic.Mine().Size());
  std::vector<Box> held;
  std::vector<Box> wanted;
  // The piece that each of those boxes belongs to.
  std::vector<PieceWithHalo*> holders;
  std::vector<PieceWithHalo*> receivers;
  Index index = mosaic.Mine().begin;
  for (PieceWithHalo& piece : pieces) {
    piece.heights = mosaic.Pieces()[index].grid->heights;
    piece.nodes = mosaic.Pieces()[index].nodes;
    const std::vector<Box> images = mosaic.ImagesOf(index++);
    const std::vector<Box> frame = FrameAround(piece.nodes, margin);
    held.insert(held.end(), images.begin(), images.end());
    wanted.insert(wanted.end(), frame.begin(), frame.end());
    wanted.push_back(fillHoles ? piece.nodes : Box());
    holders.resize(held.size(), &piece);
    receivers.resize(wanted.size(), &piece);
  }
  const auto read = [&](const Transfer& transfer) {
    const PieceWithHalo* holder = holders[transfer.held];
    if (transfer.to == mosaic.GetCommunicator().rank && receivers[transfer.wanted] == holder &&
        wanted[transfer.wanted] == holder->nodes) {
      return std::vector<double>(); // a piece cannot fill its own holes
    }
    const Box& image = held[transfer.held];
    const Box part = transfer.nodes.Moved(-image.columns.begin, -image.rows.begin);
    std::vector<double> values(part.Size());
    for (Index j = part.rows.begin; j < part.rows.end; ++j) {
      BestKernels().wide.loadRow(holder->heights, part.columns.begin, j, part.columns.Size(),
                                 &values[part.At(part.columns.begin, j)]);
    }
    return values;
  };
  const auto write = [&](const Transfer& transfer, std::vector<double> values) {
    receivers[transfer.wanted]->halo.push_back({transfer.nodes, std::move(values)});
  };
  MoveBoxes(held, wanted, read, write, mosaic.GetCommunicator());
  return pieces;
}

double PieceWithHalo::At(Index i, Index j) const {
  double height =
      nodes.Holds(i, j) ? heights.At(i - nodes.columns.begin, j - nodes.rows.begin) : Missing;
  for (const HaloBlock& block : halo) {
    if (std::isnan(height) && block.nodes.Holds(i, j)) {
      height = block.heights[block.nodes.At(i, j)];
    }
  }
  return height;
}

void PieceWithHalo::Load(const Box& wanted, double datum, float* values, Index pitch) const {
  const Kernels& kernels = BestKernels();
  const Range own = wanted.columns & nodes.columns;
  const auto place = [&](Index i, Index j) {
    return values + (j - wanted.rows.begin) * pitch + i - wanted.columns.begin;
  };
  std::vector<double> wide(datum != 0 ? own.Size() : 0);
  for (Index j = wanted.rows.begin; j < wanted.rows.end; ++j) {
    if (own.Empty() || !nodes.rows.Holds(j)) {
      std::fill_n(place(wanted.columns.begin, j), wanted.columns.Size(), Missing);
      continue;
    }
    std::fill(place(wanted.columns.begin, j), place(own.begin, j), Missing);
    std::fill(place(own.end, j), place(wanted.columns.end, j), Missing);
    const Index column = own.begin - nodes.columns.begin;
    const Index row = j - nodes.rows.begin;
    if (datum != 0) {
      kernels.wide.loadRow(heights, column, row, own.Size(), wide.data());
      std::transform(wide.begin(), wide.end(), place(own.begin, j),
                     [datum](double height) { return static_cast<float>(height - datum); });
    } else {
      kernels.narrow.loadRow(heights, column, row, own.Size(), place(own.begin, j));
    }
  }
  for (const HaloBlock& block : halo) {
    const Box part = block.nodes & wanted;
    for (Index j = part.rows.begin; j < part.rows.end; ++j) {
      for (Index i = part.columns.begin; i < part.columns.end; ++i) {
        if (std::isnan(*place(i, j))) {
          *place(i, j) = static_cast<float>(block.heights[block.nodes.At(i, j)] - datum);
        }
      }
    }
  }
}

void PieceWithHalo::Prefetch(const Box& wanted) const {
  const Box own = wanted & nodes;
  const Index bytes = VisitType(heights.type, [](auto zero) { return Index{sizeof zero}; });
  for (Index j = own.rows.begin; j < own.rows.end && heights.layout.columnStride == 1; ++j) {
    const char* first =
        static_cast<const char*>(heights.data) +
        heights.layout.At(own.columns.begin - nodes.columns.begin, j - nodes.rows.begin) * bytes;
    for (Index offset = 0; offset < own.columns.Size() * bytes; offset += 64) {
      PrefetchForLater(first + offset);
    }
  }
}

bool PieceWithHalo::Surrounds(const Box& wanted) const {
  return std::any_of(halo.begin(), halo.end(),
                     [&](const HaloBlock& block) { return !(block.nodes & wanted).Empty(); });
}

void JoinPieces(const Mosaic& mosaic, const std::vector<Grid*>& grids) {
  auto grid = grids.begin();
  for (PieceWithHalo& padded : PieceWithHalo::Collect(mosaic, 1)) {
    const Box nodes = padded.Nodes();
    for (int index = 0; index < 2; ++index) {
      const Range own = nodes[index].Moved(-mosaic.Bounds()[index].begin);
      const auto stepTo = [&](Index line, const Axis::Neighbor& neighbor) {
        Box border = nodes.Grown(1);
        border[index] = {line, line + 1};
        return padded.Surrounds(border) ? neighbor.step : 0;
      };
      (index == 0 ? (*grid)->columns : (*grid)->rows)
          .Extend(stepTo(nodes[index].begin - 1, mosaic.AxisAlong(index).Before(own.begin)),
                  stepTo(nodes[index].end, mosaic.AxisAlong(index).After(own.end - 1)));
    }
    (*grid++)->outside =
        [nodes, kept = std::make_shared<PieceWithHalo>(std::move(padded))](Index i, Index j) {
          return kept->At(nodes.columns.begin + i, nodes.rows.begin + j);
        };
  }
}

} // namespace hillshade
