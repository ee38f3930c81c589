#pragma once

#include "Representations/Effects/ScreenProp.h"

namespace hillshade {

/// A sky behind all that the view shows. It has the haze's colour up to the far edge of the
/// terrain, and deepens above. The view's own background is covered, and not changed.
class SkyProp : public ScreenProp {
public:
  static SkyProp* New();
  vtkTypeMacro(SkyProp, ScreenProp);

  using ScreenProp::GetBounds;
  double* GetBounds() override;
  int RenderOpaqueGeometry(vtkViewport* viewport) override;

protected:
  SkyProp() = default;

private:
  bool IsShown() const { return scene && style.sky && !style.stage.corners.empty(); }
};

} // namespace hillshade
