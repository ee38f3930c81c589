#include "Core/Grid/Grid.h"

#include <algorithm>
#include <functional>

namespace hillshade {
namespace {

bool IsMonotonic(const std::vector<double>& values) {
  const auto always = [&](auto ordered) {
    return std::adjacent_find(values.begin(), values.end(), std::not_fn(ordered)) == values.end();
  };
  return always(std::less<>()) || always(std::greater<>());
}

} // namespace

Axis::Axis(std::vector<double> nodePositions) : positions(std::move(nodePositions)) {
  const auto couldBeLongitude = [](double value) { return std::abs(value) <= 360; };
  if (!IsMonotonic(positions) &&
      std::all_of(positions.begin(), positions.end(), couldBeLongitude)) {
    for (Index node = 1; node < Size(); ++node) {
      positions[node] -= 360 * std::round((positions[node] - positions[node - 1]) / 360);
    }
  }
  if (!IsMonotonic(positions) ||
      (Size() > 0 && !std::isfinite(positions.back() - positions.front()))) {
    throw Error("The grid has zero or invalid spacing: its coordinates must be finite and rise or "
                "fall along each axis. Correct the spacing in the source.");
  }
  const double step = MeanStep();
  for (Index node = 0; node < Size(); ++node) {
    const double evenPosition = positions[0] + static_cast<double>(node) * step;
    even = even && std::abs(positions[node] - evenPosition) <= 0.01 * std::abs(step);
  }
}

Axis Axis::Even(Index count, double first, double step) {
  std::vector<double> positions(count);
  for (Index node = 0; node < count; ++node) {
    positions[node] = first + static_cast<double>(node) * step;
  }
  return Axis(std::move(positions));
}

double Axis::MeanStep() const {
  return Size() < 2 ? 1 : (positions.back() - positions.front()) / static_cast<double>(Size() - 1);
}

Index Axis::Nearest(double position) const {
  const bool ascends = Ascends();
  const auto past = std::partition_point(positions.begin(), positions.end() - 1, [&](double value) {
    return ascends ? value < position : value > position;
  });
  const Index node = past - positions.begin();
  const bool earlierIsCloser =
      node > 0 && std::abs(positions[node - 1] - position) < std::abs(positions[node] - position);
  return earlierIsCloser ? node - 1 : node;
}

void Axis::Close(double period) {
  if (Size() < 3) {
    return;
  }
  const double turn = Ascends() ? period : -period;
  const auto across = [&](Index end, Index inner, double shift) {
    const double step = positions[end] - positions[inner];
    const Index node = Nearest(positions[end] + step - shift);
    const double gap = positions[node] + shift - positions[end];
    const bool adjacent = gap / step > 0.5 && gap / step < 1.5;
    return adjacent ? Neighbor{node, std::copysign(gap, turn)} : Neighbor{};
  };
  beforeFirst = across(0, 1, -turn);
  afterLast = across(Size() - 1, Size() - 2, turn);
}

void Axis::Extend(double stepBefore, double stepAfter) {
  if (beforeFirst.node == NoNode && stepBefore != 0) {
    beforeFirst = {-1, stepBefore};
  }
  if (afterLast.node == NoNode && stepAfter != 0) {
    afterLast = {Size(), stepAfter};
  }
}

Axis::Neighbor Axis::Before(Index node) const {
  return node == 0 ? beforeFirst : Neighbor{node - 1, positions[node] - positions[node - 1]};
}

Axis::Neighbor Axis::After(Index node) const {
  return node == Size() - 1 ? afterLast : Neighbor{node + 1, positions[node + 1] - positions[node]};
}

std::array<double, 4> Grid::ToWorldGradient() const {
  const double area = alongRow[0] * alongColumn[1] - alongRow[1] * alongColumn[0];
  return {alongColumn[1] / area, -alongRow[1] / area, -alongColumn[0] / area, alongRow[0] / area};
}

Point2 Grid::AlongAxes(const Point2& vector) const {
  const auto m = ToWorldGradient();
  return {m[0] * vector[0] + m[2] * vector[1], m[1] * vector[0] + m[3] * vector[1]};
}

void Grid::CloseAroundGlobe() {
  if (alongRow[1] == 0) {
    columns.Close(360 / std::abs(alongRow[0]));
  } else if (alongColumn[1] == 0) {
    rows.Close(360 / std::abs(alongColumn[0]));
  }
}

} // namespace hillshade
