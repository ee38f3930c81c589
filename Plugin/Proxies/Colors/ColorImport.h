#pragma once

#include "vtkHillshadeProxiesModule.h"

#include <string>

class vtkSMProxy;

namespace hillshade {

/// Gives `map`, a colour map, the colours of a GMT or gdaldem file on the client. If the file is
/// faulty, reports that as a VTK error, leaves the map as it was and returns false.
VTKHILLSHADEPROXIES_EXPORT bool ImportColorTable(vtkSMProxy* map, const std::string& path);

} // namespace hillshade
