#pragma once

#include "Core/Mesh/Mesh.h"

namespace hillshade::clouds {

/// Of a box whose sides are multiplied by `units`.
inline double LargestFace(const std::array<Interval, 3>& box, const Point3& units) {
  const double x = box[0].Length() * units[0];
  const double y = box[1].Length() * units[1];
  const double z = box[2].Length() * units[2];
  return std::max({x * y, y * z, z * x});
}

/// Some hundreds of points that lie together, ordered so that the first ones stand for the rest.
/// Level k cuts space into cubes of the side Cell(k), and has one point from each that holds any.
struct Leaf {
  static constexpr int MostPoints = 2048;
  /// The last level has all the points, however close they are.
  static constexpr int Levels = 12;

  double Cell(int level) const {
    return level + 1 < Levels ? coarsestCell / static_cast<double>(1 << level) : 0;
  }
  int Size() const { return counts.back(); }

  /// Its points' numbers.
  const std::uint32_t* ids = nullptr;
  /// How many of these each level has.
  std::array<std::uint16_t, Levels> counts{};
  /// In the points' own coordinates.
  std::array<Interval, 3> box;
  /// One of the points, and no stray.
  Point3 middle{};
  /// These two are in the unit of x and y.
  double coarsestCell = 0;
  double spacing = 0;
};

/// The levels of detail of a cloud. It holds only the numbers of the points, in a new order.
class CloudIndex {
public:
  /// Leaves out points that are missing or ghosts. `unitOfZ` is in the unit of x and y.
  CloudIndex(const Mesh& cloud, double unitOfZ, int threads);

  const std::vector<Leaf>& Leaves() const { return leaves; }
  /// Of the points that it has; empty without any.
  const std::array<Interval, 3>& Bounds() const { return bounds; }
  double UnitOfZ() const { return zUnit; }

private:
  double zUnit;
  Buffer<std::uint32_t> ids;
  std::vector<Leaf> leaves;
  std::array<Interval, 3> bounds;
};

} // namespace hillshade::clouds
