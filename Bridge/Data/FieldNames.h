#pragma once

#include <string>

/// The arrays by which readers, filters and writers understand each other.
namespace hillshade::names {

constexpr const char* Colors = "hillshade";
constexpr const char* Shade = "shade";
constexpr const char* Shadow = "shadow";
/// Stands in a list of arrays for no choice.
constexpr const char* DefaultArray = "(default)";

// Field data. The first two and the units of an array are also what ParaView's own readers give.

/// The CRS as a PROJ string.
constexpr const char* Projection = "MAP_PROJECTION";
/// One number per band.
constexpr const char* NoData = "NO_DATA_VALUE";
/// The CRS as WKT, which loses nothing.
constexpr const char* Crs = "CRS";
/// Three strings each, for x, y and z; empty where unknown.
constexpr const char* AxisUnits = "AXIS_UNITS";
constexpr const char* AxisNames = "AXIS_NAMES";
/// "up" or "down", if the file says which way z grows.
constexpr const char* ZPositive = "Z_POSITIVE";
/// As in CF, and under the names that ParaView's NetCDF reader gives them.
constexpr const char* TimeUnits = "time_units";
constexpr const char* TimeCalendar = "time_calendar";
/// Sentences on what the reader inferred or resampled.
constexpr const char* ReaderNotes = "READER_NOTES";

inline std::string UnitsOf(const std::string& array) {
  return array + "_units";
}

/// "down" if the file says that the array holds depths.
inline std::string PositiveOf(const std::string& array) {
  return array + "_positive";
}

} // namespace hillshade::names
