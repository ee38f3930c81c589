#include "Core/Placing/Skyline.h"

#include "Core/Placing/Heights.h"

namespace hillshade {

std::vector<Point2> Skyline::PlacesIn(const MapExtent& extent) {
  const auto at = [&](int axis, Index node) {
    return extent[axis].low + extent[axis].Length() * static_cast<double>(node) / (Side - 1);
  };
  std::vector<Point2> places;
  for (Index node = 0; node < Side * Side; ++node) {
    places.push_back({at(0, node % Side), at(1, node / Side)});
  }
  return places;
}

bool Skyline::Blocks(const Point3& from, const Point3& direction, double reach) const {
  const Point2 cell = {extent[0].Length() / (Side - 1), extent[1].Length() / (Side - 1)};
  const double step =
      1 / std::max(std::abs(direction[0]) / cell[0], std::abs(direction[1]) / cell[1]);
  const auto spanAt = [&](int axis, double along) {
    const double node = (from[axis] + along * direction[axis] - extent[axis].low) / cell[axis];
    const bool within = node >= 0 && node < Side - 1;
    const Index first = within ? static_cast<Index>(node) : 0;
    return AxisSpan{first, first + 1, within ? node - static_cast<double>(first) : Missing};
  };
  const auto heightAt = [&](Index i, Index j) { return heights[j * Side + i]; };
  for (int steps = 2; !heights.empty() && steps < Side && steps * step < reach; ++steps) {
    const double along = steps * step;
    if (Bilinear(spanAt(0, along), spanAt(1, along), heightAt) > from[2] + along * direction[2]) {
      return true;
    }
  }
  return false;
}

} // namespace hillshade
