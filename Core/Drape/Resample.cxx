#include "Core/Drape/Resample.h"

#include "Core/Drape/Coverage.h"
#include "Core/Drape/Interpolation.h"
#include "Core/Drape/PixelReaders.h"
#include "Core/Drape/Shore.h"

#include <mutex>
#include <numeric>
#include <utility>

namespace hillshade {
namespace {

/// Fills rows of nodes. Each thread calls `makeTaps()` once; the result, called with a row and then
/// with a column, gives that node's taps along the image's two axes.
template <class Reader, class MakeTaps>
Resampled FillFrom(const PixelFinder& finder, const Reader& source, Index columns, Index rows,
                   const Execution& execution, const MakeTaps& makeTaps) {
  using T = decltype(Reader(source).Read(0, 0));
  Resampled made = {OwnedField::Of<T>(columns, rows)};
  const Box pixels = {{0, finder.image.columns.Size()}, {0, finder.image.rows.Size()}};
  std::mutex guard;
  ParallelFor(rows, columns, execution, [&]() -> Worker {
    return [&, tapsOfRow = makeTaps()](Index begin, Index end) mutable {
      Reader reader = source;
      const auto pixelAt = [&](Index i, Index j) { return reader.Read(i, j); };
      const auto meanOf = [&](const AreaTaps& across, const AreaTaps& up) {
        if constexpr (!std::is_same_v<T, Rgba>) {
          if (finder.threshold) {
            return InterpolateToShore(across, up, pixels, *finder.threshold, pixelAt);
          }
        }
        return Interpolate(across, up, pixelAt).Result();
      };
      bool inside = false;
      for (Index j = begin; j < end; ++j) {
        const auto tapsOf = tapsOfRow(j);
        T* values = made.values.Values<T>() + j * columns;
        for (Index i = 0; i < columns; ++i) {
          const auto [across, up] = tapsOf(i);
          inside = inside || (!across.nodes.Empty() && !up.nodes.Empty());
          values[i] = across.nodes.Size() == 1 && up.nodes.Size() == 1
                          ? pixelAt(across.nodes.begin, up.nodes.begin)
                          : meanOf(across, up);
        }
      }
      const std::lock_guard lock(guard);
      made.overlaps = made.overlaps || inside;
      made.pixelRange.Include(reader.range);
    };
  });
  return made;
}

/// How nodes take their values from an image.
struct Sampler {
  const PixelFinder& finder;
  bool nearest;
  const ColorTable* categories = nullptr;

  /// For a node whose cell is `width` pixels wide along that axis of the image.
  AreaTaps TapsAt(int axis, double pixel, double width) const {
    return {pixel, (axis == 0 ? finder.image.columns : finder.image.rows).Size(), width,
            nearest && !(categories && width > 1.01)};
  }

  template <class... Arguments>
  Resampled Fill(const Arguments&... arguments) const {
    if (categories) {
      return FillFrom(finder, CategoryReader{PixelPages(finder), *categories}, arguments...);
    }
    return VisitPixelType(finder.image.heights, [&](auto zero) {
      return FillFrom(finder, PixelReader<decltype(zero)>{PixelPages(finder)}, arguments...);
    });
  }
};

std::vector<AreaTaps> TapsAlong(const PixelFinder& finder, const Grid& grid, int axis,
                                const Sampler& sampler) {
  const Index count = (axis == 0 ? grid.columns : grid.rows).Size();
  const auto pixel = [&](Index node) -> double {
    return node < 0 || node == count
               ? Missing
               : finder.PixelAt(axis == 0 ? grid.Position(node, 0) : grid.Position(0, node))[axis];
  };
  std::vector<AreaTaps> taps;
  for (Index node = 0; node < count; ++node) {
    taps.push_back(sampler.TapsAt(axis, pixel(node),
                                  StepBetween(pixel(node - 1), pixel(node), pixel(node + 1))));
  }
  return taps;
}

/// 1 or -1 if the nodes are adjacent pixels; otherwise 0.
Index DirectionOver(const std::vector<AreaTaps>& taps) {
  const Index direction = taps.back().nodes.begin < taps.front().nodes.begin ? -1 : 1;
  Range expected = Range{0, 1}.Moved(taps.front().nodes.begin);
  for (const AreaTaps& node : taps) {
    if (node.nodes != expected) {
      return 0;
    }
    expected = expected.Moved(direction);
  }
  return direction;
}

Resampled ResampleParallel(const PixelFinder& finder, const Grid& grid, const Sampler& sampler,
                           const Execution& execution) {
  const std::vector<AreaTaps> columns = TapsAlong(finder, grid, 0, sampler);
  const std::vector<AreaTaps> rows = TapsAlong(finder, grid, 1, sampler);
  Field view = finder.image.heights;
  view.layout = {view.layout.At(columns.front().nodes.begin, rows.front().nodes.begin),
                 view.layout.columnStride * DirectionOver(columns),
                 view.layout.rowStride * DirectionOver(rows)};
  if (!finder.large && view.layout.columnStride != 0 && view.layout.rowStride != 0) {
    return {{view, nullptr}, true};
  }
  return sampler.Fill(grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&](Index j) { return [&, j](Index i) { return std::tie(columns[i], rows[j]); }; };
  });
}

Resampled ResampleByRows(const Sampler& sampler, const Grid& grid, const Execution& execution) {
  const PixelFinder& finder = sampler.finder;
  if (finder.IsParallelTo(grid)) {
    return ResampleParallel(finder, grid, sampler, execution);
  }
  const auto tapsOf = [&](const ImagePosition& spot, int axis) {
    const double a = spot.alongRow[axis];
    const double b = spot.alongColumn[axis];
    return sampler.TapsAt(axis, spot.pixel[axis], std::sqrt(a * a + b * b));
  };
  return sampler.Fill(grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&, cursor = ImagePositionCursor(grid, finder)](Index j) mutable {
      return [&, spots = cursor.Row(j).data()](Index i) {
        return std::pair(tapsOf(spots[i], 0), tapsOf(spots[i], 1));
      };
    };
  });
}

Axis PartOfAxis(const Axis& axis, const Range& nodes) {
  std::vector<double> positions;
  for (Index node = nodes.begin; node < nodes.end; ++node) {
    positions.push_back(axis[node]);
  }
  return Axis(std::move(positions));
}

OwnedField FieldLike(const Field& resampled, Index columns, Index rows) {
  return VisitPixelType(resampled,
                        [&](auto zero) { return OwnedField::Of<decltype(zero)>(columns, rows); });
}

void CopyValues(const Field& from, Index first, Index count, const OwnedField& to, Index start) {
  VisitPixelType(from, [&](auto zero) {
    using T = decltype(zero);
    std::copy_n(static_cast<const T*>(from.data) + first, count, to.Values<T>() + start);
  });
}

/// A whole row of nodes may cross more pages of a large image than it keeps.
Resampled ResampleBySquares(const Sampler& sampler, const Grid& grid, const Execution& execution) {
  const Box all = {{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  const auto side =
      static_cast<Index>(std::clamp(4096 / Coverage(sampler.finder, grid).step, 8.0, 4096.0));
  if (all.columns.Size() <= side) {
    return ResampleByRows(sampler, grid, execution);
  }
  Resampled whole;
  for (Index y = 0; y < all.rows.end; y += side) {
    for (Index x = 0; x < all.columns.end; x += side) {
      const Box own = Box{{x, x + side}, {y, y + side}} & all;
      const Box wide = own.Grown(1) & all; // a node's neighbours give the size of its cell
      const Grid square = {PartOfAxis(grid.columns, wide.columns),
                           PartOfAxis(grid.rows, wide.rows),
                           grid.origin,
                           grid.alongRow,
                           grid.alongColumn,
                           {}};
      const Resampled part = ResampleByRows(sampler, square, execution);
      if (!whole.values.memory) {
        whole.values = FieldLike(part.values.field, all.columns.Size(), all.rows.Size());
      }
      for (Index j = own.rows.begin; j < own.rows.end; ++j) {
        CopyValues(part.values.field, wide.At(x, j), own.columns.Size(), whole.values,
                   all.At(x, j));
      }
      whole.overlaps = whole.overlaps || part.overlaps;
      whole.pixelRange.Include(part.pixelRange);
    }
  }
  return whole;
}

/// The nodes of a mesh, page by page of a large image.
std::vector<Index> OrderOfPages(const std::vector<Point2>& pixels) {
  const auto pageOf = [&](Index node) {
    const auto along = [&](int axis) {
      return std::floor(std::ldexp(std::fmax(pixels[node][axis], 0), -LargeImage::PageBits));
    };
    return std::pair(along(1), along(0));
  };
  std::vector<Index> order(pixels.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return pageOf(a) < pageOf(b); });
  return order;
}

} // namespace

Resampled Resample(const PixelFinder& finder, const Grid& grid, bool nearest,
                   const Execution& execution, const ColorTable* categories) {
  const Sampler sampler = {finder, nearest, categories};
  return (finder.large ? ResampleBySquares : ResampleByRows)(sampler, grid, execution);
}

Resampled ResampleForView(const PixelFinder& finder, const Grid& grid, bool nearest,
                          const Execution& execution, const ColorTable* categories) {
  // A level whose pixels are a little wider than the cells still does.
  const auto levelFor = [&](double step) {
    return static_cast<int>(std::clamp<double>(std::log2(1.1 * step), 0, finder.large->TopLevel()));
  };
  PixelFinder own = finder.AtLevel(finder.large ? levelFor(Coverage(finder, grid).step) : 0);
  own.anchorStep = PixelFinder::AnchorStepFor(std::abs(grid.columns.MeanStep()));
  return Resample(own, grid, nearest, execution, categories);
}

Resampled Resample(const PixelFinder& finder, std::vector<Point2> positions,
                   const std::function<void(const FaceVisitor&)>& forEachFace, bool nearest,
                   const Execution& execution) {
  if (finder.reprojection) {
    finder.reprojection()(positions);
  }
  std::vector<Point2>& pixels = positions;
  for (Point2& pixel : pixels) {
    pixel = finder.PixelAt(pixel);
  }
  std::vector<double> squaredWidths(pixels.size(), Infinity);
  forEachFace([&](const Index* corners, Index count) {
    for (Index k = 0; k < count; ++k) {
      const Index a = corners[k];
      const Index b = corners[(k + 1) % count];
      const double squared =
          std::pow(pixels[a][0] - pixels[b][0], 2) + std::pow(pixels[a][1] - pixels[b][1], 2);
      for (const Index node : {a, b}) {
        squaredWidths[node] = std::min(squaredWidths[node], squared);
      }
    }
  });
  const auto size = static_cast<Index>(pixels.size());
  const std::vector<Index> order = finder.large ? OrderOfPages(pixels) : std::vector<Index>();
  const Sampler sampler = {finder, nearest};
  Resampled result = sampler.Fill(1, size, execution, [&] {
    return [&](Index turn) {
      return [&, node = order.empty() ? turn : order[turn]](Index) {
        const double width = std::isinf(squaredWidths[node]) ? 0 : std::sqrt(squaredWidths[node]);
        return std::pair(sampler.TapsAt(0, pixels[node][0], width),
                         sampler.TapsAt(1, pixels[node][1], width));
      };
    };
  });
  if (!order.empty()) {
    const OwnedField sorted = std::exchange(result.values, FieldLike(result.values.field, 1, size));
    for (Index turn = 0; turn < size; ++turn) {
      CopyValues(sorted.field, turn, 1, result.values, order[turn]);
    }
  }
  result.values.field.layout = {};
  return result;
}

} // namespace hillshade
