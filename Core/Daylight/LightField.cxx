#include "Core/Daylight/LightField.h"

#include "Core/Drape/Interpolation.h"

namespace hillshade {
namespace {

Surroundings Mixed(const Surroundings& a, const Surroundings& b, float share) {
  return {a.shade + share * (b.shade - a.shade), a.farSky + share * (b.farSky - a.farSky),
          a.shadow + share * (b.shadow - a.shadow), a.lowness + share * (b.lowness - a.lowness)};
}

} // namespace

LightField::LightField(const Grid& lattice)
    : size{lattice.columns.Size(), lattice.rows.Size()}, low{lattice.columns[0], lattice.rows[0]},
      density{1 / lattice.columns.MeanStep(), 1 / lattice.rows.MeanStep()},
      knots(size[0] * size[1]) {}

LightField::Between LightField::Locate(int axis, double position) const {
  constexpr Index steps = 256;
  const double place = (position - low[axis]) * (density[axis] * steps);
  const Index step = WholeSteps(
      std::min(place > 0 ? place : 0, static_cast<double>((size[axis] - 1) * steps - 1)));
  return {step / steps, static_cast<float>(step % steps) / steps};
}

Surroundings LightField::At(const Point2& point) const {
  const auto [i, across] = Locate(0, point[0]);
  const auto [j, up] = Locate(1, point[1]);
  return Mixed(Mixed(Row(j)[i], Row(j + 1)[i], up), Mixed(Row(j)[i + 1], Row(j + 1)[i + 1], up),
               across);
}

void LightField::AlongRow(const Grid& grid, Index row, Index first, Index count,
                          KnownColumns& known, Surroundings* values) const {
  if (grid.alongRow[1] != 0 || grid.alongColumn[0] != 0) {
    for (Index k = 0; k < count; ++k) {
      values[k] = At(grid.Position(first + k, row));
    }
    return;
  }
  std::vector<Between>& columns = known[first];
  for (auto k = static_cast<Index>(columns.size()); k < count; ++k) {
    columns.push_back(Locate(0, grid.Position(first + k, row)[0]));
  }
  const auto [j, up] = Locate(1, grid.Position(first, row)[1]);
  const Surroundings* below = Row(j);
  const Surroundings* above = Row(j + 1);
  const Between* places = columns.data();
  for (Index k = 0; k < count;) {
    const Index i = places[k].knot;
    const Surroundings left = Mixed(below[i], above[i], up);
    const Surroundings right = Mixed(below[i + 1], above[i + 1], up);
    for (; k < count && places[k].knot == i; ++k) {
      values[k] = Mixed(left, right, places[k].fraction);
    }
  }
}

} // namespace hillshade
