#include "Core/Drape/SmoothHeights.h"

#include "Core/Kernels/Kernels.h"

namespace hillshade {
namespace {

constexpr Index TapCount = Index{2} * SmoothingReach;

/// Cubic Hermite interpolation along one axis, as weights of adjacent nodes. The slope at a node is
/// that of the polynomial through five; with three, the slopes would ripple from cell to cell.
class Taps {
public:
  /// Uses the nodes from `low` to `high` only.
  Taps(const Axis& axis, double position, Index low, Index high)
      : nearest(std::clamp(axis.Nearest(position), low, high)) {
    const Index left = nearest - ((position < axis[nearest]) == axis.Ascends() ? 1 : 0);
    first = left - (SmoothingReach - 1);
    if (left < low || left >= high) {
      Of(nearest) = 1;
      AddSlope(axis, nearest, low, high, position - axis[nearest]);
      return;
    }
    const double step = axis[left + 1] - axis[left];
    const double t = (position - axis[left]) / step;
    Of(left + 1) = t * t * (3 - 2 * t);
    Of(left) = 1 - Of(left + 1);
    AddSlope(axis, left, low, high, step * t * (1 - t) * (1 - t));
    AddSlope(axis, left + 1, low, high, step * t * t * (t - 1));
  }

  Index nearest;
  Index first;
  std::array<double, TapCount> weights{};

private:
  double& Of(Index node) { return weights[node - first]; }

  void AddSlope(const Axis& axis, Index node, Index low, Index high, double factor) {
    const Index radius = std::clamp<Index>(std::min(node - low, high - node), 1, 2);
    const Index from = std::max(low, node - radius);
    const Index to = std::min(high, node + radius);
    for (Index other = from; other <= to; ++other) {
      if (other == node) {
        continue;
      }
      double weight = factor / (axis[other] - axis[node]);
      for (Index k = from; k <= to; ++k) {
        weight *= k == node || k == other ? 1 : (axis[node] - axis[k]) / (axis[other] - axis[k]);
      }
      Of(other) += weight;
      Of(node) -= weight;
    }
  }
};

/// `heightAt` takes any node of `taps`, and is NaN outside the axis.
template <class HeightAt>
double Interpolate(const Axis& axis, double position, const Taps& taps, const HeightAt& heightAt) {
  double sum = 0;
  for (Index k = 0; k < TapCount; ++k) {
    sum += taps.weights[k] * heightAt(taps.first + k);
  }
  if (!std::isnan(sum) || std::isnan(heightAt(taps.nearest))) {
    return sum;
  }
  Index low = taps.nearest;
  Index high = taps.nearest;
  while (low > taps.first && !std::isnan(heightAt(low - 1))) {
    --low;
  }
  while (high < taps.first + TapCount - 1 && !std::isnan(heightAt(high + 1))) {
    ++high;
  }
  const Taps fewer(axis, position, low, high);
  sum = 0;
  for (Index node = low; node <= high; ++node) {
    sum += fewer.weights[node - fewer.first] * heightAt(node);
  }
  return sum;
}

/// One thread's rows: first between the grid's rows, then along the result.
class RowSmoother {
public:
  explicit RowSmoother(const Grid& terrain)
      : grid(terrain), between(grid.columns.Size() + 2 * TapCount, Missing) {
    loadedRows.fill(-TapCount);
  }

  template <class Real>
  void Smooth(double position, const Axis& columns, const std::vector<Taps>& columnTaps,
              Real* heights) {
    const Taps taps(grid.rows, position, 0, grid.rows.Size() - 1);
    std::array<const double*, TapCount> rows{};
    for (Index k = 0; k < TapCount; ++k) {
      rows[k] = Load(taps.first + k);
    }
    double* row = between.data() + TapCount;
    for (Index i = 0; i < grid.columns.Size(); ++i) {
      row[i] =
          Interpolate(grid.rows, position, taps, [&](Index j) { return rows[j - taps.first][i]; });
    }
    for (Index i = 0; i < columns.Size(); ++i) {
      heights[i] = static_cast<Real>(
          Interpolate(grid.columns, columns[i], columnTaps[i], [&](Index k) { return row[k]; }));
    }
  }

private:
  const double* Load(Index row) {
    const Index slot = (row + TapCount) % TapCount;
    if (loadedRows[slot] != row) {
      loadedRows[slot] = row;
      loaded[slot].assign(grid.columns.Size(), Missing);
      if (row >= 0 && row < grid.rows.Size()) {
        BestKernels().wide.loadRow(grid.heights, 0, row, grid.columns.Size(), loaded[slot].data());
      }
    }
    return loaded[slot].data();
  }

  const Grid& grid;
  std::vector<double> between;
  std::array<std::vector<double>, TapCount> loaded;
  std::array<Index, TapCount> loadedRows{};
};

} // namespace

void SmoothHeights(const Grid& grid, const Axis& columns, const Axis& rows, void* heights,
                   const Execution& execution) {
  std::vector<Taps> columnTaps;
  for (Index i = 0; i < columns.Size(); ++i) {
    columnTaps.emplace_back(grid.columns, columns[i], 0, grid.columns.Size() - 1);
  }
  VisitPrecision(grid.heights, [&](auto zero) {
    auto* first = static_cast<decltype(zero)*>(heights);
    ParallelFor(rows.Size(), columns.Size(), execution, [&]() -> Worker {
      return [&, smoother = RowSmoother(grid)](Index begin, Index end) mutable {
        for (Index j = begin; j < end; ++j) {
          smoother.Smooth(rows[j], columns, columnTaps, first + j * columns.Size());
        }
      };
    });
  });
}

} // namespace hillshade
