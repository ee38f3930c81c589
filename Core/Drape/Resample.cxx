#include "Core/Drape/Resample.h"

#include "Core/Drape/Interpolation.h"

#include <mutex>

namespace hillshade {
namespace {

template <class T>
T MeanOver(const Field& pixels, const AreaTaps& columns, const AreaTaps& rows, Interval& read) {
  const auto pixelAt = [&](Index i, Index j) {
    const T pixel = PixelOf<T>(pixels, i, j);
    if constexpr (!std::is_same_v<T, Rgba>) {
      read.Include(pixel);
    }
    return pixel;
  };
  return columns.nodes.Size() == 1 && rows.nodes.Size() == 1
             ? pixelAt(columns.nodes.begin, rows.nodes.begin)
             : Interpolate(columns, rows, pixelAt).Result();
}

/// Fills rows of nodes. Each thread calls `makeTaps()` once; the result, called with a row and then
/// with a column, gives that node's taps along the image's two axes.
template <class MakeTaps>
Resampled Fill(const Field& pixels, Index columns, Index rows, const Execution& execution,
               const MakeTaps& makeTaps) {
  return VisitPixelType(pixels, [&](auto zero) {
    using T = decltype(zero);
    Resampled made = {OwnedField::Of<T>(columns, rows)};
    std::mutex guard;
    ParallelFor(rows, columns, execution, [&]() -> Worker {
      return [&, tapsOfRow = makeTaps()](Index begin, Index end) mutable {
        bool inside = false;
        Interval read;
        for (Index j = begin; j < end; ++j) {
          const auto tapsOf = tapsOfRow(j);
          T* values = made.values.Values<T>() + j * columns;
          for (Index i = 0; i < columns; ++i) {
            const auto [across, up] = tapsOf(i);
            inside = inside || (!across.nodes.Empty() && !up.nodes.Empty());
            values[i] = MeanOver<T>(pixels, across, up, read);
          }
        }
        const std::lock_guard lock(guard);
        made.overlaps = made.overlaps || inside;
        made.pixelRange.Include(read);
      };
    });
    return made;
  });
}

std::vector<AreaTaps> TapsAlong(const PixelFinder& finder, const Grid& grid, int axis,
                                bool nearest) {
  const Index count = (axis == 0 ? grid.columns : grid.rows).Size();
  const auto pixel = [&](Index node) -> double {
    return node < 0 || node == count
               ? Missing
               : finder.PixelAt(axis == 0 ? grid.Position(node, 0) : grid.Position(0, node))[axis];
  };
  std::vector<AreaTaps> taps;
  for (Index node = 0; node < count; ++node) {
    taps.emplace_back(pixel(node), (axis == 0 ? finder.image.columns : finder.image.rows).Size(),
                      StepBetween(pixel(node - 1), pixel(node), pixel(node + 1)), nearest);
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

Resampled ResampleParallel(const PixelFinder& finder, const Grid& grid, bool nearest,
                           const Execution& execution) {
  const std::vector<AreaTaps> columns = TapsAlong(finder, grid, 0, nearest);
  const std::vector<AreaTaps> rows = TapsAlong(finder, grid, 1, nearest);
  Field view = finder.image.heights;
  view.layout = {view.layout.At(columns.front().nodes.begin, rows.front().nodes.begin),
                 view.layout.columnStride * DirectionOver(columns),
                 view.layout.rowStride * DirectionOver(rows)};
  if (view.layout.columnStride != 0 && view.layout.rowStride != 0) {
    return {{view, nullptr}, true};
  }
  return Fill(finder.image.heights, grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&](Index j) { return [&, j](Index i) { return std::tie(columns[i], rows[j]); }; };
  });
}

} // namespace

Resampled Resample(const PixelFinder& finder, const Grid& grid, bool nearest,
                   const Execution& execution) {
  if (finder.IsParallelTo(grid)) {
    return ResampleParallel(finder, grid, nearest, execution);
  }
  const Grid& image = finder.image;
  const auto tapsOf = [&](const ImagePosition& spot, int axis) {
    const double a = spot.alongRow[axis];
    const double b = spot.alongColumn[axis];
    return AreaTaps(spot.pixel[axis], (axis == 0 ? image.columns : image.rows).Size(),
                    std::sqrt(a * a + b * b), nearest);
  };
  return Fill(image.heights, grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&, cursor = ImagePositionCursor(grid, finder)](Index j) mutable {
      return [&, spots = cursor.Row(j).data()](Index i) {
        return std::pair(tapsOf(spots[i], 0), tapsOf(spots[i], 1));
      };
    };
  });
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
  const Grid& image = finder.image;
  Resampled result = Fill(image.heights, 1, static_cast<Index>(pixels.size()), execution, [&] {
    return [&](Index node) {
      return [&, node](Index) {
        const double width = std::isinf(squaredWidths[node]) ? 0 : std::sqrt(squaredWidths[node]);
        return std::pair(AreaTaps(pixels[node][0], image.columns.Size(), width, nearest),
                         AreaTaps(pixels[node][1], image.rows.Size(), width, nearest));
      };
    };
  });
  result.values.field.layout = {};
  return result;
}

} // namespace hillshade
