#pragma once

#include "Core/Geo/Georeference.h"

#include <ogr_spatialref.h>

#include <optional>
#include <string>

namespace hillshade {

/// From WKT, a PROJ string or a code such as EPSG:4326, with x toward the east. It opens no file
/// and no address. Nothing if the text is empty or not understood.
std::optional<OGRSpatialReference> ParseCrs(const std::string& text);

/// These two are empty if the CRS is, or if it has no such form.
std::string WktOf(const OGRSpatialReference& crs);
std::string ProjStringOf(const OGRSpatialReference& crs);

/// Whichever axis each takes for x.
bool IsSameCrs(const OGRSpatialReference& one, const OGRSpatialReference& other);
bool IsInDegrees(const OGRSpatialReference& crs);
Ellipsoid EllipsoidOf(const OGRSpatialReference& crs);

/// One unit of length in another; 1 if either is 0, for unknown. It is also 1 between feet and
/// survey feet, which are often called by each other's name.
double UnitRatio(double meters, double otherMeters);

/// What takes x and y to the unit of their CRS: a netCDF file may be in km under a CRS in metres.
double CrsUnitsPer(const std::string& axisUnit, const OGRSpatialReference& crs);

} // namespace hillshade
