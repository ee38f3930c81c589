#pragma once

#include "Core/Color/ColorStops.h"

class vtkSMProxy;

namespace hillshade {

// The maps that keep their hinge are those that terrain uses, imported tables, and the plugin's
// presets. All others rescale in proportion, as ParaView has it.

/// After a change to `map`: if ParaView has rescaled a hinged map or preset in proportion, puts the
/// hinge back at 0. Any other change is the user's own, and stays.
void KeepHinge(vtkSMProxy* map);

/// Remembers the hinge of a map that comes from a state file or the settings, or into terrain's
/// use.
void NoteHinge(vtkSMProxy* map);

/// Forgets a hinge that was kept only for terrain's sake.
void ReleaseHinge(vtkSMProxy* map);

/// Marks the present colours of `map` as those of an imported table.
void NoteImportedTable(vtkSMProxy* map);
bool ShowsImportedTable(vtkSMProxy* map);

/// Makes `whole` what `map` is stretched from when it is next rescaled, or nothing if it has no
/// hinge.
void RememberHinged(vtkSMProxy* map, const ColorStops& whole);

} // namespace hillshade
