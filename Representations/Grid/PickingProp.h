#pragma once

#include "Representations/Grid/TileProp.h"

#include <vtkObjectFactory.h>
#include <vtkRenderer.h>

namespace hillshade {

/// Draws only for selections. Under a drape's finer lattice, it gives the ids of the input's nodes.
class PickingProp : public TileProp {
public:
  static PickingProp* New() { VTK_STANDARD_NEW_BODY(PickingProp); }

  int RenderOpaqueGeometry(vtkViewport* viewport) override {
    return vtkRenderer::SafeDownCast(viewport)->GetSelector()
               ? TileProp::RenderOpaqueGeometry(viewport)
               : 0;
  }
};

} // namespace hillshade
