#pragma once

#include "Core/Grid/Box.h"

class vtkPointData;

namespace hillshade {

/// Moves an image between ranks. `from` has this rank's arrays over the pixels `held`, and `to`
/// receives the same arrays over the pixels `wanted`. Collective; throws on all ranks if a wanted
/// pixel is on none of them.
void Redistribute(vtkPointData* from, const Box& held, vtkPointData* to, const Box& wanted);

} // namespace hillshade
