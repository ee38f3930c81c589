#pragma once

#include "Core/Grid/Box.h"
#include "Representations/Effects/ShaderProp.h"

#include <vtkTextureObject.h>

namespace hillshade {

/// Puts finished pixels into a frame, each at its own depth.
class PictureQuad {
public:
  /// `pixels` is their place in the viewport. Transparent ones are left out.
  void Upload(vtkRenderer* renderer, const Box& pixels, Rgba* colors, float* depths);
  /// With the haze and the opacity of `style`, except in a selection.
  void Draw(vtkRenderer* renderer, ShaderProp& prop, const DrawStyle& style);

private:
  Box place;
  vtkSmartPointer<vtkTextureObject> colorTexture;
  vtkSmartPointer<vtkTextureObject> depthTexture;
};

} // namespace hillshade
