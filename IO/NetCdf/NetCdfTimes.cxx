#include "IO/NetCdf/NetCdfTimes.h"

#include "IO/Gdal/GdalScope.h"
#include "IO/NetCdf/NetCdfPacking.h"
#include "IO/Raster/Calendar.h"

#include <algorithm>

namespace hillshade::io {
namespace {

/// WRF writes dates such as 2005-09-21_06:00:00, or zeros where there is none.
TimeAxis ReadDates(const GDALMDArray& variable) {
  const GdalScope gdal;
  TimeAxis time;
  std::optional<TimeUnit> first;
  for (GUInt64 index = 0; index < variable.GetTotalElementsCount(); ++index) {
    const std::size_t one = 1;
    char* text = nullptr;
    variable.Read(&index, &one, nullptr, nullptr, variable.GetDataType(), &text);
    std::string unit = std::string("hours since ") + (text ? text : "");
    CPLFree(text);
    std::replace(unit.begin(), unit.end(), '_', ' ');
    const auto date = TimeUnit::Parse(unit, "");
    if (!date) {
      return {};
    }
    time.unit = first ? time.unit : unit;
    first = first.value_or(*date);
    time.values.push_back(date->Convert(0, *first).value_or(0));
  }
  return time;
}

} // namespace

TimeAxis ReadTimeAxis(const GDALMDArray& variable) {
  if (variable.GetDataType().GetClass() == GEDTC_STRING) {
    return ReadDates(variable);
  }
  return {ReadCoordinates(variable), {}, variable.GetUnit(), TextAttribute(variable, "calendar")};
}

} // namespace hillshade::io
