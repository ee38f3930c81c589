#pragma once

#include "Representations/Grid/GridDrawing.h"
#include "Representations/Grid/LevelWindows.h"

namespace hillshade {

/// A grid that is too large to hold. It has the patches and tiles that it would have in memory, but
/// each takes its heights from a window at its own level.
class LevelDrawing : public GridDrawing {
public:
  explicit LevelDrawing(const Scene& scene);

  void MakePatches(bool relief);

  DrawList Plan(const Projection& projection, double coarseness) override;
  bool SetLook(const Appearance& look) override { return windows.SetLook(look); }
  void Bake(const std::vector<Tile*>& missing) override;
  PickIds IdsOf(const Scene& scene, bool cells) const override;

private:
  LevelWindows windows;
};

} // namespace hillshade
