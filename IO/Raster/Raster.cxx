#include "IO/Raster/Raster.h"

#include "Core/Geo/Georeference.h"

#include <algorithm>

namespace hillshade::io {

void RasterInfo::AdoptVerticalCrs() {
  if (channels > 1 || !crs.IsVertical()) {
    return;
  }
  const char* length = nullptr;
  crs.GetTargetLinearUnits("VERT_CS", &length);
  if (unit.empty() && length && MetersIn(length) > 0) {
    unit = length;
  }
  OGRAxisOrientation direction = OAO_Other;
  crs.GetAxis("VERT_CS", 0, &direction);
  positiveDown = positiveDown || (direction == OAO_Down && MetersIn(unit) > 0);
}

std::string RasterFile::Choose(const std::string& wanted) const {
  const std::vector<std::string> names = Variables();
  if (wanted.empty() || std::find(names.begin(), names.end(), wanted) != names.end()) {
    return wanted.empty() ? names.front() : wanted;
  }
  std::string list;
  for (const std::string& name : names) {
    list += (list.empty() ? "" : ", ") + name;
  }
  throw Error("it has no grid named '" + wanted + "'. Its variables are: " + list + ".");
}

} // namespace hillshade::io
