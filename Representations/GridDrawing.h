#pragma once

#include "Core/Frame.h"
#include "Representations/Scene.h"

namespace hillshade {

/// One grid of a scene, with its tiles and its geometry.
class GridDrawing {
public:
  GridDrawing(const Part& source, double drawnAt)
      : part(source), tiles(source.surface), level(drawnAt) {}

  /// `lift` is the height of one unit of elevation in the world; nothing draws the grid flat.
  void SetLift(std::optional<double> lift);

  /// From the local coordinates of the patches to the dataset's.
  const std::array<double, 16>& ToDataset() const { return toDataset; }

  /// Adds what is drawn to `bounds`, in the dataset's coordinates.
  void IncludeBounds(std::array<Interval, 3>& bounds) const;

  const Part& part;
  Tiles tiles;
  std::optional<Patches> patches;

private:
  double level;
  std::array<double, 16> toDataset{};
};

} // namespace hillshade
