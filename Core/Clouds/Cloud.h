#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Clouds/CloudKernels.h"
#include "Core/Color/Paint.h"

namespace hillshade::clouds {

/// Where the results for one piece go. Only `pixels` is required.
struct PointCanvas {
  Rgba* pixels = nullptr;
  float* shade = nullptr;
  float* shadow = nullptr;
};

/// This rank's pieces of a cloud, and all that stays the same while only the light moves. The
/// communicator makes every call together, except Draw.
class Cloud {
public:
  /// Copies what it needs of the pieces' points.
  Cloud(const std::vector<Mesh>& pieces, const Communicator& ranks, int threads);

  /// Takes the normals from one field of three components per piece.
  void UseNormals(const std::vector<Field>& given);
  /// Estimated or Outward.
  void FindNormals(NormalsFrom from, int threads);

  /// Places the lamps and casts their shadows. It needs normals. Returns false if abandoned.
  bool Illuminate(const CloudSettings& settings, double time, const Execution& execution);
  /// Returns false if abandoned.
  bool Draw(std::size_t piece, const Paint& paint, const PointCanvas& canvas,
            const Execution& execution) const;

  const BoundingSphere& GetBoundingSphere() const { return sphere; }
  /// Of those that are not distant, in the data's coordinates.
  std::vector<Point3> LampPositions() const;
  /// Null until shadows are cast.
  const Density* GetDensity() const { return density.get(); }

private:
  class Brush;

  const Neighborhoods& Neighbors(int threads);
  template <class NormalOf>
  void SetNormals(Index first, Index end, NormalOf&& normalOf);
  bool CastShadows(const CloudSettings& settings, const Execution& execution);

  Communicator communicator;
  BoundingSphere sphere;
  /// Each piece's first point, and then their number.
  std::vector<Index> starts = {0};
  std::vector<Place> places;
  Buffer<PackedNormal> normals;
  NormalsFrom normalsFrom = NormalsFrom::Auto;
  std::unique_ptr<Neighborhoods> neighborhoods;
  std::unique_ptr<Density> density;

  LightModel lighting;
  std::vector<Lamp> lamps;
  /// By lamp and site; empty without shadows.
  std::vector<Buffer<std::uint8_t>> passed;
};

} // namespace hillshade::clouds
