#include "Core/Geo/MapField.h"

#include "Core/Grid/Box.h"

namespace hillshade {

MapField::MapField(const MapExtent& map, const Sampler& sample, double xPeriod)
    : extent(map), period(xPeriod) {
  constexpr double tolerance = 5e-5;
  for (int round = 0; round < 3; ++round) {
    Sample(sample);
    // Linear interpolation is off by an eighth of the second difference.
    Point2 wanted;
    for (int axis = 0; axis < 2; ++axis) {
      const double finer = std::sqrt(Difference(axis, 2) / 8 / tolerance);
      wanted[axis] = static_cast<double>(cells[axis]) * (finer > 1 ? 1.2 * finer : 1);
    }
    const double most = std::min(wanted[0], wanted[1]) < 32 ? 2048 : 256;
    const std::array<Index, 2> next = {std::llround(std::min(wanted[0], most)),
                                       std::llround(std::min(wanted[1], most))};
    if (round == 2 || (next[0] <= cells[0] && next[1] <= cells[1])) {
      break;
    }
    cells = next;
  }
  FillFromNearest(0);
  FillFromNearest(1);
  for (int axis = 0; axis < 2; ++axis) {
    varies[axis] = Difference(axis, 1) * static_cast<double>(cells[axis]) > tolerance;
  }
  for (const Value& knot : knots) {
    for (int component = 0; component < 3; ++component) {
      ranges[component].Include(knot[component]);
    }
  }
}

void MapField::Sample(const Sampler& sample) {
  Point2 step;
  for (int axis = 0; axis < 2; ++axis) {
    low[axis] = extent[axis].low;
    step[axis] = extent[axis].Length() / static_cast<double>(cells[axis]);
    density[axis] = std::isnormal(step[axis]) ? 1 / step[axis] : 0;
  }
  std::vector<Point2> points;
  for (Index j = 0; j <= cells[1]; ++j) {
    for (Index i = 0; i <= cells[0]; ++i) {
      points.push_back(
          {low[0] + step[0] * static_cast<double>(i), low[1] + step[1] * static_cast<double>(j)});
    }
  }
  knots.clear();
  for (const Point3& value : sample(points)) {
    const Value knot = {static_cast<float>(value[0]), static_cast<float>(value[1]),
                        static_cast<float>(value[2])};
    knots.push_back(std::isfinite(knot[0] + knot[1] + knot[2]) ? knot
                                                               : Value{Missing, Missing, Missing});
  }
}

void MapField::FillFromNearest(int axis) {
  for (Index line = 0; line <= cells[1 - axis]; ++line) {
    const auto knot = [&](Index k) -> Value& {
      return knots[line * Stride(1 - axis) + k * Stride(axis)];
    };
    Index known = -1;
    for (Index k = 0; k <= cells[axis]; ++k) {
      if (std::isnan(knot(k)[0])) {
        knot(k) = knot(known < 0 ? k : known);
        continue;
      }
      for (Index gap = known < 0 ? 0 : (known + k) / 2 + 1; gap < k; ++gap) {
        knot(gap) = knot(k);
      }
      known = k;
    }
  }
}

double MapField::Difference(int axis, int order) const {
  double largest = 0;
  for (Index line = 0; line <= cells[1 - axis]; ++line) {
    for (Index k = order; k <= cells[axis]; ++k) {
      const Value* last = &knots[line * Stride(1 - axis) + k * Stride(axis)];
      const Value& before = last[-Stride(axis)];
      const double size = std::max({std::abs(before[0]), std::abs(before[1]), std::abs(before[2])});
      for (int component = 0; component < 3; ++component) {
        const double difference =
            ((*last)[component] - before[component]) -
            (order == 1 ? 0 : before[component] - last[-2 * Stride(axis)][component]);
        largest = std::max(largest, std::abs(difference) / size); // which passes over NaN
      }
    }
  }
  return largest;
}

Index MapField::CellAt(int axis, double place) const {
  return place > 0 ? static_cast<Index>(std::min(place, static_cast<double>(cells[axis] - 1))) : 0;
}

MapField::Value MapField::AtColumn(Index column, double y) const {
  const double place = PlaceOf(1, y);
  const Index cell = CellAt(1, place);
  const auto fraction = static_cast<float>(std::clamp(place - static_cast<double>(cell), 0.0, 1.0));
  const Value& below = knots[cell * Stride(1) + column];
  const Value& above = knots[(cell + 1) * Stride(1) + column];
  return {below[0] + fraction * (above[0] - below[0]), below[1] + fraction * (above[1] - below[1]),
          below[2] + fraction * (above[2] - below[2])};
}

MapField::Value MapField::At(Point2 point) const {
  if (period > 0 && (point[0] < extent[0].low || point[0] > extent[0].high)) {
    point[0] = extent[0].Middle() + std::remainder(point[0] - extent[0].Middle(), period);
  }
  const double place = PlaceOf(0, point[0]);
  const Index cell = CellAt(0, place);
  const auto fraction = static_cast<float>(place - static_cast<double>(cell));
  const Value left = AtColumn(cell, point[1]);
  const Value right = AtColumn(cell + 1, point[1]);
  return {left[0] + fraction * (right[0] - left[0]), left[1] + fraction * (right[1] - left[1]),
          left[2] + fraction * (right[2] - left[2])};
}

void MapField::AlongRow(const Grid& grid, Index row, Index first, Index count,
                        const Planes& values) const {
  if (grid.alongRow[1] != 0) {
    for (Index k = 0; k < count; ++k) {
      const Value value = At(grid.Position(first + k, row));
      for (int component = 0; component < 3; ++component) {
        values[component][k] = value[component];
      }
    }
    return;
  }
  const Point2 start = grid.PositionAlong({0, grid.rows[row]});
  const double offset = PlaceOf(0, start[0]);
  const double factor = grid.alongRow[0] * density[0];
  const auto placeOf = [&](Index k) { return offset + factor * grid.columns[first + k]; };
  for (Index begin = 0; begin < count;) {
    const Index cell = CellAt(0, placeOf(begin));
    Range search = {begin + 1, count};
    while (!search.Empty()) {
      const Index middle = (search.begin + search.end) / 2;
      search = CellAt(0, placeOf(middle)) == cell ? Range{middle + 1, search.end}
                                                  : Range{search.begin, middle};
    }
    const Value left = AtColumn(cell, start[1]);
    const Value right = AtColumn(cell + 1, start[1]);
    for (Index k = begin; k < search.begin; ++k) {
      const auto fraction = static_cast<float>(placeOf(k) - static_cast<double>(cell));
      for (int component = 0; component < 3; ++component) {
        values[component][k] = left[component] + fraction * (right[component] - left[component]);
      }
    }
    begin = search.begin;
  }
}

} // namespace hillshade
