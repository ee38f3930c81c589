#include "IO/Raster/Placement.h"

#include <algorithm>
#include <cmath>

namespace hillshade::io {

void Placement::SetAxis(int axis, const std::vector<double>& coordinates, double precision) {
  size[axis] = static_cast<Index>(coordinates.size());
  origin[axis] = coordinates.front();
  if (size[axis] == 1) {
    return;
  }
  const double step = (coordinates.back() - origin[axis]) / static_cast<double>(size[axis] - 1);
  steps[axis][axis] = step;
  // Coordinates are often rounded to a few decimals, or to float.
  constexpr double cellFraction = 1e-3;
  const double largest = std::max(std::abs(coordinates.front()), std::abs(coordinates.back()));
  const double tolerance = std::max(cellFraction * std::abs(step), precision * largest);
  for (Index index = 0; index < size[axis]; ++index) {
    if (!(std::abs(coordinates[index] - Coordinate(axis, index)) <= tolerance)) {
      uneven[axis] = coordinates;
      return;
    }
  }
}

double Placement::Coordinate(int axis, Index index) const {
  return uneven[axis].empty() ? origin[axis] + static_cast<double>(index) * steps[axis][axis]
                              : uneven[axis][index];
}

Position Placement::At(double column, double row) const {
  return {origin[0] + column * steps[0][0] + row * steps[1][0],
          origin[1] + column * steps[0][1] + row * steps[1][1], origin[2]};
}

std::array<double, 2> Placement::SampleAt(const Position& place) const {
  const double x = place[0] - origin[0];
  const double y = place[1] - origin[1];
  return {(x * steps[1][1] - y * steps[1][0]) / SignedCellArea(),
          (y * steps[0][0] - x * steps[0][1]) / SignedCellArea()};
}

std::array<double, 6> Placement::GeoTransform(double scale) const {
  const Position corner = At(-0.5, -0.5);
  std::array transform{corner[0], steps[0][0], steps[1][0], corner[1], steps[0][1], steps[1][1]};
  for (double& term : transform) {
    term *= scale;
  }
  return transform;
}

bool Placement::IsEven() const {
  return uneven[0].empty() && uneven[1].empty() && uneven[2].empty();
}

double Placement::SignedCellArea() const {
  return steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0];
}

Box Lattice::Source(const Box& box) const {
  Box hull;
  for (int axis = 0; axis < 3; ++axis) {
    const Index from = Source(axis, box[axis].begin);
    const Index to = Source(axis, box[axis].Last());
    hull[axis] = {std::min(from, to), std::max(from, to) + 1};
  }
  return hull;
}

Box Lattice::Choosing(const Box& samples) const {
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    Interval span;
    for (const Index sample : {samples[axis].begin, samples[axis].Last()}) {
      span.Include(static_cast<double>(sample - first[axis]) / static_cast<double>(stride[axis]));
    }
    box[axis] = {std::llround(std::ceil(span.low)), std::llround(std::floor(span.high)) + 1};
  }
  return samples.Empty() ? Box{} : box;
}

void Lattice::Reverse(int axis) {
  first[axis] = Source(axis, size[axis] - 1);
  stride[axis] = -stride[axis];
}

Lattice AscendingLattice(const Placement& placement, int step, bool coarse) {
  Lattice lattice;
  lattice.stride = {step, step, 1};
  lattice.coarse = coarse;
  const bool rotated = placement.steps[0][1] != 0 || placement.steps[1][0] != 0;
  for (int axis = 0; axis < 3; ++axis) {
    lattice.first[axis] = coarse ? std::min(lattice.stride[axis], placement.size[axis]) / 2 : 0;
    lattice.size[axis] =
        (placement.size[axis] - 1 - lattice.first[axis]) / lattice.stride[axis] + 1;
    if (rotated ? axis == 1 && placement.SignedCellArea() < 0 : placement.steps[axis][axis] < 0) {
      lattice.Reverse(axis);
    }
  }
  return lattice;
}

Placement PlacementOf(const Lattice& lattice, const Placement& source) {
  Placement placement;
  placement.size = lattice.size;
  placement.origin = source.origin;
  for (int axis = 0; axis < 3; ++axis) {
    for (int component = 0; component < 3; ++component) {
      const double step = source.steps[axis][component];
      placement.origin[component] += static_cast<double>(lattice.first[axis]) * step;
      // Adding zero turns -0 into 0.
      placement.steps[axis][component] = static_cast<double>(lattice.stride[axis]) * step + 0.0;
    }
    for (Index index = 0; !source.uneven[axis].empty() && index < lattice.size[axis]; ++index) {
      placement.uneven[axis].push_back(source.uneven[axis][lattice.Source(axis, index)]);
    }
  }
  return placement;
}

} // namespace hillshade::io
