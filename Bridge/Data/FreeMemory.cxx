#include "Bridge/Data/FreeMemory.h"

#include <cpl_vsi.h>
#include <vtksys/SystemInformation.hxx>

#include <algorithm>

namespace hillshade {

double FreeMemory() {
  vtksys::SystemInformation system;
  const auto unused = static_cast<double>(system.GetHostMemoryTotal() - system.GetHostMemoryUsed());
  // GDAL knows the limits of a container and of the process.
  return std::min(1024 * unused, static_cast<double>(CPLGetUsablePhysicalRAM()));
}

} // namespace hillshade
