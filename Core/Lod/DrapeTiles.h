#pragma once

#include "Core/Drape/Resample.h"
#include "Core/Lod/PieceInWhole.h"
#include "Core/Lod/Pyramid.h"
#include "Core/Lod/Tile.h"

namespace hillshade {

/// Bakes the tiles whose texels are finer than the grid's cells. Each is a small grid of its own,
/// with colours sampled from the drape, heights from a spline through the terrain's nodes, and the
/// terrain's shadows and sky view. Where the image's axes are parallel to the terrain's, its nodes
/// are the image's pixels, or blocks of 2x2, 4x4 and so on.
class DrapeTiles {
public:
  /// All three must outlive this.
  DrapeTiles(const Surface& terrain, const PieceInWhole& place, const FineDrape& image);

  const Subdivision& GetSubdivision() const { return subdivision; }
  /// The other levels are baked from the drape's values at the terrain's nodes, unless it is a
  /// large image: that is read only under each tile, at the tile's level.
  bool Bakes(int level) const {
    return level < 0 || level == -subdivision.bits || (level == 0 && SamplesAllLevels());
  }
  bool SamplesAllLevels() const { return drape.finder && drape.finder->large; }

  /// The look for those other levels. It differs from `look` for categories, whose mean colours
  /// over the terrain's cells it finds and keeps. Under a large image it is a plain grey.
  Appearance ForCoarseTiles(Appearance look, const Execution& execution);
  /// The unshaded colours that take the place of that grey, at the texels on the given axes.
  Buffer<Rgba> ColorsOf(const Paint& whole, Tile& tile,
                        const std::function<Axis(int axis)>& texelsAlong) const;

  /// `look` must have a light. Several threads may call it at once.
  void Bake(const Appearance& look, Tile& tile) const;

private:
  double TexelStep(int axis, double wanted) const;
  Axis TexelAxis(const QuadKey& tile, int axis) const;
  Paint Sample(Paint paint, Tile& tile, const std::function<Axis(int axis)>& texelsAlong) const;

  const Surface& surface;
  const PieceInWhole& inWhole;
  const FineDrape& drape;
  /// Signed, along each axis of the terrain; 0 where texels cannot lie on pixels.
  Point2 pixelsPerUnit{};
  /// The grid's own position at the local distance 0.
  Point2 localOrigin{};
  Subdivision subdivision;
  /// The colours of categories at the terrain's nodes, and the table that gave them.
  OwnedField nodeColors;
  std::shared_ptr<const ColorTable> nodeTable;
};

} // namespace hillshade
