#pragma once

#include "Bridge/Furniture/ShownMap.h"

class vtkSMProxy;

namespace hillshade {

/// That of the first Hillshade display that an updated view shows, widened by others that lie in
/// the same way. Its axes are unknown if there is none.
ShownMap MapInView(vtkSMProxy* view);

} // namespace hillshade
