#include "IO/NetCdf/NetCdfAxes.h"

#include "Core/Geo/Georeference.h"

#include <algorithm>
#include <initializer_list>

namespace hillshade::io {
namespace {

constexpr int None = NetCdfAxes::None;

bool IsOneOf(const std::string& text, std::initializer_list<const char*> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return EQUAL(text.c_str(), word); });
}

NetCdfVariable CoordinatesOf(const GDALDimension& dimension) {
  NetCdfVariable found = dimension.GetIndexingVariable();
  // GDAL may return a plain data variable, if it is the only one along the dimension.
  const bool fits = found && found->GetDimensionCount() == 1 && PlaceOf(dimension, *found) == 0 &&
                    found->GetDataType().GetClass() == GEDTC_NUMERIC &&
                    (found->GetName() == dimension.GetName() || !dimension.GetType().empty());
  return fits ? found : nullptr;
}

/// The axis that a dimension declares itself to be, by CF attributes or else by a customary name.
int DeclaredAxis(const GDALDimension& dimension, const NetCdfVariable& coordinates) {
  const std::string& type = dimension.GetType();
  const std::string& name = dimension.GetName();
  if (const int axis = coordinates ? GeographicAxisOf(*coordinates) : None; axis != None) {
    return axis;
  }
  if (type == GDAL_DIM_TYPE_TEMPORAL || IsOneOf(name, {"time", "t", "time_counter"}) ||
      (coordinates && coordinates->GetUnit().find(" since ") != std::string::npos)) {
    return NetCdfAxes::Time;
  }
  if (type == GDAL_DIM_TYPE_HORIZONTAL_X || IsOneOf(name, {"x", "easting", "rlon"})) {
    return 0;
  }
  if (type == GDAL_DIM_TYPE_HORIZONTAL_Y || IsOneOf(name, {"y", "northing", "rlat"})) {
    return 1;
  }
  return type == GDAL_DIM_TYPE_VERTICAL || IsOneOf(name, {"z", "depth", "lev", "level"}) ? 2 : None;
}

/// 2-D longitudes or latitudes over the given dimensions. Those that the variable names come first.
NetCdfVariable FindCurvilinear(int axis, const GDALMDArray& variable, const NetCdfAxes& axes,
                               const std::vector<NetCdfVariable>& neighbours) {
  const CPLStringList named(CSLTokenizeString(TextAttribute(variable, "coordinates").c_str()));
  const auto& dimensions = variable.GetDimensions();
  NetCdfVariable found;
  for (const NetCdfVariable& other : neighbours) {
    if (PlaceOf(*dimensions[axes.dimensions[0]], *other) != None &&
        PlaceOf(*dimensions[axes.dimensions[1]], *other) != None &&
        GeographicAxisOf(*other) == axis &&
        (!found || named.FindString(other->GetName().c_str()) >= 0)) {
      found = other;
    }
  }
  return found;
}

/// Whether 1-D coordinates are places, rather than the indices that many curvilinear files have.
bool ArePlaces(const NetCdfVariable& coordinates, const GDALMDArray& variable) {
  return coordinates &&
         (GeographicAxisOf(*coordinates) != None || MetersIn(coordinates->GetUnit()) > 0 ||
          variable.GetAttribute("grid_mapping") != nullptr);
}

} // namespace

int PlaceOf(const GDALDimension& dimension, const GDALMDArray& variable) {
  const auto& all = variable.GetDimensions();
  const auto found = std::find_if(all.begin(), all.end(), [&](const auto& other) {
    return other->GetFullName() == dimension.GetFullName();
  });
  return found == all.end() ? None : static_cast<int>(found - all.begin());
}

std::string TextAttribute(const GDALMDArray& variable, const std::string& name) {
  const auto attribute = variable.GetAttribute(name);
  const char* text = attribute ? attribute->ReadAsString() : nullptr;
  return text ? text : "";
}

int GeographicAxisOf(const GDALMDArray& coordinates) {
  const std::string& unit = coordinates.GetUnit();
  if (IsOneOf(unit, {"degrees_east", "degree_east", "degrees_E", "degree_E", "degreesE"})) {
    return 0;
  }
  if (IsOneOf(unit, {"degrees_north", "degree_north", "degrees_N", "degree_N", "degreesN"})) {
    return 1;
  }
  if (!unit.empty() && !STARTS_WITH_CI(unit.c_str(), "deg")) {
    return None;
  }
  for (const auto& name : {TextAttribute(coordinates, "standard_name"), coordinates.GetName()}) {
    if (IsOneOf(name, {"longitude", "lon", "nav_lon"})) {
      return 0;
    }
    if (IsOneOf(name, {"latitude", "lat", "nav_lat"})) {
      return 1;
    }
  }
  return None;
}

std::optional<NetCdfAxes> FindAxes(const GDALMDArray& variable,
                                   const std::vector<NetCdfVariable>& neighbours) {
  const GDALExtendedDataType& type = variable.GetDataType();
  if (type.GetClass() != GEDTC_NUMERIC || GDALDataTypeIsComplex(type.GetNumericDataType()) ||
      GeographicAxisOf(variable) != None) {
    return std::nullopt;
  }
  // UGRID's values and connectivity: their dimensions count nodes and faces.
  if (variable.GetAttribute("mesh") || variable.GetAttribute("cf_role")) {
    return std::nullopt;
  }
  NetCdfAxes axes;
  const std::string mapping = TextAttribute(variable, "grid_mapping");
  for (const NetCdfVariable& other : neighbours) {
    axes.mapping = other->GetName() == mapping ? other : axes.mapping;
  }
  const auto& dimensions = variable.GetDimensions();
  const auto assign = [&](int axis, int place) {
    axes.dimensions[axis] = place;
    axes.coordinates[axis] = CoordinatesOf(*dimensions[place]);
  };
  std::vector<int> undeclared;
  for (auto place = static_cast<int>(dimensions.size()) - 1; place >= 0; --place) {
    const int axis = DeclaredAxis(*dimensions[place], CoordinatesOf(*dimensions[place]));
    if (axis != None && axes.dimensions[axis] == None) {
      assign(axis, place);
    } else {
      undeclared.push_back(place);
    }
  }
  // The others are x, y and z, from the fastest to the slowest.
  for (const int place : undeclared) {
    const auto free = std::find(axes.dimensions.begin(), axes.dimensions.begin() + 3, None);
    const auto axis = static_cast<int>(free - axes.dimensions.begin());
    if (axis < 2 || (axis == 2 && dimensions[place]->GetSize() != 1)) {
      assign(axis, place);
    } else if (dimensions[place]->GetSize() != 1) {
      axes.surplus = dimensions[place]->GetName();
    }
  }
  if (axes.dimensions[0] == None || axes.dimensions[1] == None) {
    return std::nullopt;
  }
  if (!ArePlaces(axes.coordinates[0], variable) || !ArePlaces(axes.coordinates[1], variable)) {
    const NetCdfVariable longitudes = FindCurvilinear(0, variable, axes, neighbours);
    const NetCdfVariable latitudes = FindCurvilinear(1, variable, axes, neighbours);
    if (longitudes && latitudes) {
      axes.longitudes = longitudes;
      axes.latitudes = latitudes;
      axes.coordinates[0] = axes.coordinates[1] = nullptr;
      return axes;
    }
  }
  return axes.coordinates[0] && axes.coordinates[1] ? std::optional(axes) : std::nullopt;
}

} // namespace hillshade::io
