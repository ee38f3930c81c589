#pragma once

#include "Core/Grid/Grid.h"
#include "vtkHillshadeProxiesModule.h"

class vtkSMProxy;

/// One frame per view: all that a render view shows is scaled alike, to suit those of its displays
/// that have HillshadeCorrectAspect. Nothing of this is stored; it follows from the displays.
namespace hillshade {

/// From now on, each render view keeps its frame in step with its displays.
VTKHILLSHADEPROXIES_EXPORT void WatchViews();

/// What a render view multiplies x, y and z by, for its displays as they are now.
Point3 ScaleOfView(vtkSMProxy* view);

} // namespace hillshade
