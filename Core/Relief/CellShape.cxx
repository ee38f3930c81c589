#include "Core/Relief/CellShape.h"

#include "Core/Occlusion/Bands.h"

namespace hillshade {

CellShape::CellShape(const Grid& nodes, const Ground& metric, const Interval& north)
    : lattice(nodes), ground(metric) {
  Point2 found = {1, 1};
  for (const double y : {north.low, north.high, std::max(north.low, std::min(0.0, north.high))}) {
    const Point2 stretch = Stretch(north.Empty() ? NorthOf(0) : y);
    found = {std::max(found[0], stretch[0]), std::max(found[1], stretch[1])};
  }
  most = found;
}

Point2 CellShape::SidesAt(double y) const {
  const SlopeScale scale = ScaleOffPoles(
      ground, {ground.map[0].Empty() ? lattice.origin[0] : ground.map[0].Middle(), y});
  const auto side = [&](const Point2& along, const Axis& axis) {
    const Point2 step = scale.OnGround(along);
    return std::hypot(step[0], step[1]) * std::abs(axis.MeanStep());
  };
  const Point2 sides = {side(lattice.alongRow, lattice.columns),
                        side(lattice.alongColumn, lattice.rows)};
  // A lone row or column has no step.
  return {sides[lattice.columns.Size() < 2 ? 1 : 0], sides[lattice.rows.Size() < 2 ? 0 : 1]};
}

Point2 CellShape::Stretch(double y) const {
  const Point2 sides = SidesAt(y);
  const auto along = [&](int axis) {
    // In steps, since a row's position differs in its last digits from one strip to another.
    const double ratio = std::round(sides[1 - axis] / sides[axis] * 256) / 256;
    return ratio > 1 ? std::min(ratio, most[axis]) : 1;
  };
  return {along(0), along(1)};
}

double CellShape::NorthOf(double row) const {
  const double middle = (lattice.columns[0] + lattice.columns[lattice.columns.Size() - 1]) / 2;
  return lattice.PositionAlong({middle, lattice.rows[0] + row * lattice.rows.MeanStep()})[1];
}

Point2 CellShape::StretchAt(double row) const {
  return Stretch(NorthOf(row));
}

double CellShape::LengthAt(double row) const {
  const Point2 sides = SidesAt(NorthOf(row));
  return std::max(sides[0], sides[1]);
}

} // namespace hillshade
