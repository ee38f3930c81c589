#include "Core/Ranks/PieceWithHalo.h"

#include "Core/Kernels/Kernels.h"

#include <memory>

namespace hillshade {
namespace {

std::vector<Rect> FrameAround(const Rect& inner, Index margin) {
  const Rect outer = inner.Grown(margin);
  return {{outer.columns, {outer.rows.begin, inner.rows.begin}},
          {outer.columns, {inner.rows.end, outer.rows.end}},
          {{outer.columns.begin, inner.columns.begin}, inner.rows},
          {{inner.columns.end, outer.columns.end}, inner.rows}};
}

} // namespace

std::vector<PieceWithHalo> PieceWithHalo::Collect(const Mosaic& mosaic, Index margin,
                                                  bool fillHoles) {
  const auto& pieces = mosaic.Pieces();
  std::vector<PieceWithHalo> paddedPieces(mosaic.Mine().Size());
  for (std::size_t index = 0; index < paddedPieces.size(); ++index) {
    paddedPieces[index].heights = pieces[mosaic.Mine().begin + index].grid->heights;
    paddedPieces[index].nodes = pieces[mosaic.Mine().begin + index].nodes;
  }
  // Calls visit(image, part) for each part of an image of one piece that the other needs.
  const auto forEachOverlap = [&](std::size_t from, std::size_t to, const auto& visit) {
    auto wanted = FrameAround(pieces[to].nodes, margin);
    if (fillHoles && from != to) {
      wanted.push_back(pieces[to].nodes);
    }
    for (const Rect& image : mosaic.ImagesOf(from)) {
      for (const Rect& side : wanted) {
        if (!(image & side).Empty()) {
          visit(image, image & side);
        }
      }
    }
  };
  mosaic.Exchange(
      [&](std::size_t from, std::size_t to) {
        bool any = false;
        forEachOverlap(from, to, [&](const Rect&, const Rect&) { any = true; });
        return any;
      },
      [&](std::size_t from, std::size_t to) {
        std::vector<double> message;
        forEachOverlap(from, to, [&](const Rect& image, const Rect& part) {
          for (Index j = part.rows.begin; j < part.rows.end; ++j) {
            message.resize(message.size() + part.columns.Size());
            BestKernels().wide.loadRow(
                pieces[from].grid->heights, part.columns.begin - image.columns.begin,
                j - image.rows.begin, part.columns.Size(), &*(message.end() - part.columns.Size()));
          }
        });
        return message;
      },
      [&](std::size_t from, std::size_t to, const std::vector<double>& message) {
        auto next = message.begin();
        forEachOverlap(from, to, [&](const Rect&, const Rect& part) {
          paddedPieces[to - mosaic.Mine().begin].patches.push_back(
              {part, {next, next + part.Size()}});
          next += part.Size();
        });
      });
  return paddedPieces;
}

double PieceWithHalo::At(Index i, Index j) const {
  double height = nodes.columns.Holds(i) && nodes.rows.Holds(j)
                      ? heights.At(i - nodes.columns.begin, j - nodes.rows.begin)
                      : Missing;
  for (const HaloBlock& patch : patches) {
    if (std::isnan(height) && patch.nodes.columns.Holds(i) && patch.nodes.rows.Holds(j)) {
      height = patch.heights[patch.nodes.At(i, j)];
    }
  }
  return height;
}

void PieceWithHalo::Load(const Rect& wanted, double datum, float* values, Index pitch) const {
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
  for (const HaloBlock& patch : patches) {
    const Rect part = patch.nodes & wanted;
    for (Index j = part.rows.begin; j < part.rows.end; ++j) {
      for (Index i = part.columns.begin; i < part.columns.end; ++i) {
        if (std::isnan(*place(i, j))) {
          *place(i, j) = static_cast<float>(patch.heights[patch.nodes.At(i, j)] - datum);
        }
      }
    }
  }
}

void PieceWithHalo::Prefetch(const Rect& wanted) const {
  const Rect own = wanted & nodes;
  const Index bytes = VisitType(heights.type, [](auto zero) { return Index{sizeof zero}; });
  for (Index j = own.rows.begin; j < own.rows.end && heights.layout.columnStride == 1; ++j) {
    const char* first =
        static_cast<const char*>(heights.data) +
        heights.layout.At(own.columns.begin - nodes.columns.begin, j - nodes.rows.begin) * bytes;
    for (Index offset = 0; offset < own.columns.Size() * bytes; offset += 64) {
      __builtin_prefetch(first + offset, 0, 2);
      asm volatile(""); // or GCC drops the loop as having no effect
    }
  }
}

bool PieceWithHalo::Surrounds(const Rect& wanted) const {
  return std::any_of(patches.begin(), patches.end(),
                     [&](const HaloBlock& patch) { return !(patch.nodes & wanted).Empty(); });
}

void JoinPieces(const Mosaic& mosaic, const std::vector<Grid*>& grids) {
  auto grid = grids.begin();
  for (PieceWithHalo& padded : PieceWithHalo::Collect(mosaic, 1)) {
    const Rect nodes = padded.Nodes();
    for (int index = 0; index < 2; ++index) {
      const Range own = nodes[index].Moved(-mosaic.Bounds()[index].begin);
      const auto stepTo = [&](Index line, const Axis::Neighbor& neighbor) {
        Rect border = nodes.Grown(1);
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
