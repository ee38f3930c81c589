#pragma once

#include "Core/Grid/Rect.h"

class vtkPointData;

namespace hillshade {

/// Moves a picture between ranks. `made` has this rank's arrays over the pixels `held`, and `dealt`
/// receives the same arrays over the pixels `wanted`. All ranks call it together, and throw
/// together if some pixel is on none of them.
void Redistribute(vtkPointData* made, const Rect& held, vtkPointData* dealt, const Rect& wanted);

} // namespace hillshade
