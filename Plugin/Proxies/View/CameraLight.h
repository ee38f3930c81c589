#pragma once

#include "Core/Geo/SkyDome.h"
#include "vtkHillshadeProxiesModule.h"

class vtkSMProxy;

namespace hillshade {

/// The sky of a Hillshade display, as a render view's camera sees it.
VTKHILLSHADEPROXIES_EXPORT SkyDome SkyDomeOf(vtkSMProxy* display, vtkSMProxy* view);

/// Before a frame: puts the sun at the upper left of the view, if the display asks for that.
void FollowCamera(vtkSMProxy* display, vtkSMProxy* view);

/// Turns that off for every display that `shader` shades, so that an azimuth set by hand stays.
VTKHILLSHADEPROXIES_EXPORT void StopFollowingCamera(vtkSMProxy* shader);

} // namespace hillshade
