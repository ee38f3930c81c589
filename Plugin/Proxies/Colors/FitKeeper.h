#pragma once

#include "Core/Color/ColorStops.h"
#include "Plugin/Proxies/Base/Watch.h"

namespace hillshade {

/// Python's ColorBy ends by rescaling the map to the time step on show, even if it is locked. This
/// takes that one edit back.
class FitKeeper {
public:
  /// Until the next edit of `map`, which has just been fitted. Null keeps nothing.
  void Keep(vtkSMProxy* map);

private:
  void OnMapEdited();

  Watch edits;
  ColorStops fitted;
};

} // namespace hillshade
