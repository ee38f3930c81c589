#pragma once

#include "Core/ColorStops.h"

class vtkSMProxy;

namespace hillshade {

/// After a change to `map`: if ParaView has rescaled a hinged map or preset in proportion, puts the
/// hinge back at 0. Any other change is the user's own, and stays.
void KeepHinge(vtkSMProxy* map);

/// Remembers the hinge of a map that comes from a state file or the settings.
void NoteHinge(vtkSMProxy* map);

/// Makes `whole` what `map` is stretched from when it is next rescaled, or nothing if it has no
/// hinge.
void RememberHinged(vtkSMProxy* map, const ColorStops& whole);

ColorStops GetStops(vtkSMProxy* map);
void SetStops(vtkSMProxy* map, const ColorStops& stops);

} // namespace hillshade
