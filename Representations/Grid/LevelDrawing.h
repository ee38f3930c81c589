#pragma once

#include "Representations/Grid/GridDrawing.h"
#include "Representations/Grid/LevelWindows.h"

namespace hillshade {

/// A grid that is too large to hold. It has the patches and tiles that it would have in memory, but
/// each takes its heights from a window at its own level. Each rank draws one band of the
/// picture, and reads only that.
class LevelDrawing : public GridDrawing {
public:
  explicit LevelDrawing(const Scene& scene);

  void MakePatches(bool relief);

  std::shared_ptr<void> BeginFrame(vtkRenderer* renderer) override;
  DrawList Plan(const Projection& projection, double coarseness) override;
  bool SetLook(const Appearance& look) override { return windows.SetLook(look); }
  bool HasBetter(const QuadKey& tile) const override { return windows.HasBetter(tile); }
  void Bake(const std::vector<Tile*>& missing) override;
  NodeHeights HeightsUnder(const QuadKey& tile) override;
  PickIds IdsOf(const Scene& scene, bool cells) const override;

private:
  class Frame;

  LevelWindows windows;
  Subdivision subdivision;
  /// What this rank plans for, as in Projection.
  Interval band;
};

} // namespace hillshade
