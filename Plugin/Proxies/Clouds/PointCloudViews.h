#pragma once

#include "Core/Clouds/Lamps.h"

class vtkSMProxy;
class vtkSMRenderViewProxy;

namespace hillshade {

/// A visible display in `view` of `filter` or of something made from it; null if there is none.
vtkSMProxy* DisplayShowing(vtkSMProxy* filter, vtkSMRenderViewProxy* view);

/// The view's camera, in the world.
clouds::Eye EyeOf(vtkSMRenderViewProxy* view);

/// Takes a ray from the world to the coordinates of the display's data.
clouds::Eye::Ray ToData(const clouds::Eye::Ray& ray, vtkSMProxy* display);

} // namespace hillshade
