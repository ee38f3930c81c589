#pragma once

#include "Core/Contours/HeightTile.h"
#include "Core/Lod/GridOnGlobe.h"
#include "Core/Lod/Tiles.h"
#include "Representations/Grid/PickIds.h"
#include "Representations/Scene/DrawStyle.h"

#include <vtkBoundingBox.h>

class vtkRenderer;

namespace hillshade {

/// One grid of a scene, with its tiles and its geometry.
class GridDrawing {
public:
  /// The grid starts at the node `first` of `lattice`. That and the scene's terrain and derived
  /// field must outlive this.
  GridDrawing(const Scene& scene, const Part& source, const Grid& lattice,
              const std::array<Index, 2>& first, const Gaps& gaps, bool onGlobe);
  virtual ~GridDrawing() = default;

  /// The result is held until the frame is drawn.
  virtual std::shared_ptr<void> BeginFrame(vtkRenderer*) { return nullptr; }
  /// Whether a tile that was baked from coarser heights can now be baked better.
  virtual bool HasBetter(const QuadKey&) const { return false; }

  /// The triangles for one frame.
  virtual DrawList Plan(const Projection& projection, double coarseness);
  /// Returns whether the tiles baked so far are out of date.
  virtual bool SetLook(const Appearance& look);
  virtual void Bake(const std::vector<Tile*>& missing);
  /// For the samples of a tile that is in view, and their rim.
  virtual NodeHeights HeightsUnder(const QuadKey& tile);
  virtual PickIds IdsOf(const Scene& scene, bool cells) const { return {scene, part.block, cells}; }

  /// `lift` is the height of one unit of elevation in the world. `patches` must be set first.
  void SetLift(double lift, const Stage& stage);
  /// The direction on the map of a step in columns and rows.
  Point2 OnMap(const Point2& step) const;

  /// Null unless it is drawn on one.
  const GridOnGlobe* Globe() const { return globe ? &*globe : nullptr; }
  /// From the local coordinates of the patches to the dataset's; on a globe, the identity.
  const std::array<double, 16>& ToDataset() const { return toDataset; }
  /// On a globe, to geocentric coordinates.
  Point3 ToDataset(const Point3& local) const;

  /// Adds what is drawn to `bounds`, in the dataset's coordinates.
  void IncludeBounds(vtkBoundingBox& all) const { all.AddBox(bounds); }

  const Part& part;
  const PieceInWhole inWhole;
  Tiles tiles;
  std::unique_ptr<Patches> patches;

protected:
  GridDrawing(const Scene& scene, const Part& source, const PieceInWhole& place,
              const FineDrape* drape);

private:
  void FindBounds(const Interval& framed);

  const Terrain& terrain;
  std::optional<GridOnGlobe> globe;
  vtkBoundingBox bounds;
  double level;
  std::array<double, 16> toDataset{};
};

} // namespace hillshade
