#pragma once

#include "Core/Settings/Settings.h"

#include <string>

namespace hillshade {

struct Ellipsoid {
  double radius = 6378137;
  double flattening = 1 / 298.257223563;
};

/// What a dataset declares about its coordinates. Auto and 0 mean that it does not say.
struct Georeference {
  Coordinates coordinates = Coordinates::Auto;
  Ellipsoid ellipsoid;
  double metersPerUnit = 0;
  double metersPerHeight = 0;
};

/// Metres in a unit of length such as "km" or "US survey foot"; 0 for any other text. These are the
/// words of netCDF attributes and of GDAL's bands, which GDAL does not interpret.
double MetersIn(const std::string& unit);

/// `projection` is a PROJ string or WKT. Any argument may be empty.
Georeference ParseGeoreference(const std::string& projection, const std::string& axisUnit,
                               const std::string& heightUnit);

} // namespace hillshade
