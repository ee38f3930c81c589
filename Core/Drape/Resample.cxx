#include "Core/Drape/Resample.h"

#include "Core/Drape/Interpolation.h"

#include <mutex>

namespace hillshade {
namespace {

/// Reads pixels as they are, and notes the range of those that are not colours.
template <class T>
struct PixelReader {
  const Field& pixels;
  Interval range = {};

  T Read(Index i, Index j) {
    const T pixel = PixelOf<T>(pixels, i, j);
    if constexpr (!std::is_same_v<T, Rgba>) {
      range.Include(pixel);
    }
    return pixel;
  }
};

/// Reads the colours of categories. It remembers the latest, since a search of the table is slow.
struct CategoryReader {
  const Field& pixels;
  const ColorTable& table;
  Interval range = {};
  std::vector<std::pair<double, Rgba>> latest = {256, {Missing, 0}};

  Rgba Read(Index i, Index j) {
    const double value = pixels.At(i, j);
    if (std::isnan(value)) {
      return 0;
    }
    auto& entry = latest[static_cast<Index>(std::min(std::abs(value), 1e15)) & 255];
    if (entry.first != value) {
      entry = {value, table.SegmentAt(value).color};
    }
    return entry.second;
  }
};

/// Fills rows of nodes. Each thread calls `makeTaps()` once; the result, called with a row and then
/// with a column, gives that node's taps along the image's two axes.
template <class Reader, class MakeTaps>
Resampled FillFrom(const Reader& source, Index columns, Index rows, const Execution& execution,
                   const MakeTaps& makeTaps) {
  using T = decltype(Reader(source).Read(0, 0));
  Resampled made = {OwnedField::Of<T>(columns, rows)};
  std::mutex guard;
  ParallelFor(rows, columns, execution, [&]() -> Worker {
    return [&, tapsOfRow = makeTaps()](Index begin, Index end) mutable {
      Reader reader = source;
      const auto pixelAt = [&](Index i, Index j) { return reader.Read(i, j); };
      bool inside = false;
      for (Index j = begin; j < end; ++j) {
        const auto tapsOf = tapsOfRow(j);
        T* values = made.values.Values<T>() + j * columns;
        for (Index i = 0; i < columns; ++i) {
          const auto [across, up] = tapsOf(i);
          inside = inside || (!across.nodes.Empty() && !up.nodes.Empty());
          values[i] = across.nodes.Size() == 1 && up.nodes.Size() == 1
                          ? pixelAt(across.nodes.begin, up.nodes.begin)
                          : Interpolate(across, up, pixelAt).Result();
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
  const Grid& image;
  bool nearest;
  const ColorTable* categories = nullptr;

  /// For a node whose cell is `width` pixels wide along that axis of the image.
  AreaTaps TapsAt(int axis, double pixel, double width) const {
    return {pixel, (axis == 0 ? image.columns : image.rows).Size(), width,
            nearest && !(categories && width > 1.01)};
  }

  template <class... Arguments>
  Resampled Fill(const Arguments&... arguments) const {
    if (categories) {
      return FillFrom(CategoryReader{image.heights, *categories}, arguments...);
    }
    return VisitPixelType(image.heights, [&](auto zero) {
      return FillFrom(PixelReader<decltype(zero)>{image.heights}, arguments...);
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
  if (view.layout.columnStride != 0 && view.layout.rowStride != 0) {
    return {{view, nullptr}, true};
  }
  return sampler.Fill(grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&](Index j) { return [&, j](Index i) { return std::tie(columns[i], rows[j]); }; };
  });
}

} // namespace

Resampled Resample(const PixelFinder& finder, const Grid& grid, bool nearest,
                   const Execution& execution, const ColorTable* categories) {
  const Sampler sampler = {finder.image, nearest, categories};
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
  const Sampler sampler = {finder.image, nearest};
  Resampled result = sampler.Fill(1, static_cast<Index>(pixels.size()), execution, [&] {
    return [&](Index node) {
      return [&, node](Index) {
        const double width = std::isinf(squaredWidths[node]) ? 0 : std::sqrt(squaredWidths[node]);
        return std::pair(sampler.TapsAt(0, pixels[node][0], width),
                         sampler.TapsAt(1, pixels[node][1], width));
      };
    };
  });
  result.values.field.layout = {};
  return result;
}

} // namespace hillshade
