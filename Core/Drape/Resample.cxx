#include "Core/Drape/Resample.h"

#include <atomic>

namespace hillshade {
namespace {

/// For a value above -0.5. std::lround is a call, which would cost more than the rest.
Index Rounded(double value) {
  return static_cast<Index>(value + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

/// The pixels that a node covers along one axis of the image; none if it lies outside.
struct Cover {
  Index first = 0;
  Index last = -1;
  /// How much of those two it covers.
  float firstShare = 1;
  float lastShare = 1;

  Cover() = default;
  Cover(double pixel, double width, Index pixels, bool nearest) {
    // Whole steps of 1/1024, so that rounding in the coordinates never blurs or changes a node.
    constexpr Index steps = 1024;
    const auto size = static_cast<double>(pixels);
    if (!(pixel >= -0.5 - 0.4 / steps && pixel <= size - 0.5 + 0.4 / steps)) {
      return;
    }
    const Index middle = Rounded((pixel + 0.5) * steps);
    if (nearest) {
      first = last = std::min(middle / steps, pixels - 1);
      return;
    }
    const Index half = Rounded((width > 1 ? std::min(width, 2 * size) : 1) * steps / 2);
    const Index low = std::max<Index>(0, middle - half);
    const Index high = std::min(pixels * steps, middle + half);
    first = low / steps;
    last = (high - 1) / steps;
    firstShare = static_cast<float>((first + 1) * steps - low) / steps;
    lastShare = static_cast<float>(high - last * steps) / steps;
  }

  bool Empty() const { return last < first; }
  float Share(Index pixel) const {
    return pixel == first ? firstShare : pixel == last ? lastShare : 1;
  }
};

template <class T>
class Mean {
public:
  void Add(T value, float share) {
    const bool known = !std::isnan(value);
    sum += known ? static_cast<double>(value) * share : 0;
    knownArea += known ? share : 0;
    area += share;
  }
  /// Holes neither grow nor shrink.
  T Result() const {
    return area > 0 && 2 * knownArea >= area ? static_cast<T>(sum / knownArea) : Missing;
  }

private:
  double sum = 0;
  double knownArea = 0;
  double area = 0;
};

template <>
class Mean<Rgba> {
public:
  /// Weighted by opacity, so that the colour of a transparent pixel does not show.
  void Add(Rgba color, float share) {
    const double weight = share * static_cast<float>(ChannelOf(color, 3));
    red += weight * ChannelOf(color, 0);
    green += weight * ChannelOf(color, 1);
    blue += weight * ChannelOf(color, 2);
    opacity += weight;
    area += share;
  }
  Rgba Result() const {
    if (opacity == 0) {
      return 0;
    }
    const auto byte = [](double value) { return static_cast<unsigned>(Rounded(value)); };
    const double scale = 1 / opacity;
    return PackRgba(byte(red * scale), byte(green * scale), byte(blue * scale),
                    byte(opacity / area));
  }

private:
  double red = 0;
  double green = 0;
  double blue = 0;
  double opacity = 0;
  double area = 0;
};

template <class T>
T MeanOver(const Field& pixels, const Cover& columns, const Cover& rows) {
  if (columns.first == columns.last && rows.first == rows.last) {
    return PixelOf<T>(pixels, columns.first, rows.first);
  }
  Mean<T> mean;
  for (Index j = rows.first; j <= rows.last; ++j) {
    for (Index i = columns.first; i <= columns.last; ++i) {
      mean.Add(PixelOf<T>(pixels, i, j), rows.Share(j) * columns.Share(i));
    }
  }
  return mean.Result();
}

/// Fills rows of nodes. `makeCovers` gives each thread a function from a row to a function from a
/// column to that node's two covers.
template <class MakeCovers>
Resampled Fill(const Field& pixels, Index columns, Index rows, const Execution& execution,
               const MakeCovers& makeCovers) {
  return VisitPixelType(pixels, [&](auto zero) -> Resampled {
    using T = decltype(zero);
    const OwnedField made = OwnedField::Of<T>(columns, rows);
    std::atomic<bool> overlaps = false;
    ParallelFor(rows, columns, execution, [&]() -> Worker {
      return [&, coversOfRow = makeCovers()](Index begin, Index end) mutable {
        bool inside = false;
        for (Index j = begin; j < end; ++j) {
          const auto coversOf = coversOfRow(j);
          T* values = made.Values<T>() + j * columns;
          for (Index i = 0; i < columns; ++i) {
            const auto [across, up] = coversOf(i);
            inside = inside || (!across.Empty() && !up.Empty());
            values[i] = MeanOver<T>(pixels, across, up);
          }
        }
        if (inside) {
          overlaps = true;
        }
      };
    });
    return {made, overlaps};
  });
}

std::vector<Cover> CoversAlong(const PixelFinder& finder, const Grid& grid, int axis,
                               bool nearest) {
  const Index count = (axis == 0 ? grid.columns : grid.rows).Size();
  const auto pixel = [&](Index node) -> double {
    return node < 0 || node == count
               ? Missing
               : finder.PixelAt(axis == 0 ? grid.Position(node, 0) : grid.Position(0, node))[axis];
  };
  std::vector<Cover> covers;
  for (Index node = 0; node < count; ++node) {
    covers.emplace_back(pixel(node), StepBetween(pixel(node - 1), pixel(node), pixel(node + 1)),
                        (axis == 0 ? finder.image.columns : finder.image.rows).Size(), nearest);
  }
  return covers;
}

/// 1 or -1 if the nodes are adjacent pixels; otherwise 0.
Index DirectionOver(const std::vector<Cover>& covers) {
  const Index direction = covers.back().first < covers.front().first ? -1 : 1;
  Index expected = covers.front().first;
  for (const Cover& cover : covers) {
    if (cover.first != expected || cover.last != expected) {
      return 0;
    }
    expected += direction;
  }
  return direction;
}

Resampled ResampleParallel(const PixelFinder& finder, const Grid& grid, bool nearest,
                           const Execution& execution) {
  const std::vector<Cover> columns = CoversAlong(finder, grid, 0, nearest);
  const std::vector<Cover> rows = CoversAlong(finder, grid, 1, nearest);
  Field view = finder.image.heights;
  view.layout = {view.layout.At(columns.front().first, rows.front().first),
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
  const auto coverOf = [&](const ImagePosition& spot, int axis) {
    const double a = spot.alongRow[axis];
    const double b = spot.alongColumn[axis];
    return Cover(spot.pixel[axis], std::sqrt(a * a + b * b),
                 (axis == 0 ? image.columns : image.rows).Size(), nearest);
  };
  return Fill(image.heights, grid.columns.Size(), grid.rows.Size(), execution, [&] {
    return [&, cursor = ImagePositionCursor(grid, finder)](Index j) mutable {
      return [&, spots = cursor.Row(j).data()](Index i) {
        return std::pair(coverOf(spots[i], 0), coverOf(spots[i], 1));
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
        return std::pair(Cover(pixels[node][0], width, image.columns.Size(), nearest),
                         Cover(pixels[node][1], width, image.rows.Size(), nearest));
      };
    };
  });
  result.values.field.layout = {};
  return result;
}

} // namespace hillshade
