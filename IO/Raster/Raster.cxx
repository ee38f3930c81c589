#include "IO/Raster/Raster.h"

#include "Core/Geo/Georeference.h"

namespace hillshade::io {

void Raster::AdoptVerticalCrs() {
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

} // namespace hillshade::io
