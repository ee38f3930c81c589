#include "IO/NetCdf/NetCdfAxes.h"

#include "Core/Base/Regex.h"
#include "Core/Geo/Georeference.h"
#include "IO/NetCdf/NetCdfNames.h"

#include <algorithm>

namespace hillshade::io {
namespace {

constexpr int None = NetCdfAxes::None;

bool IsReal(const GDALMDArray& variable) {
  const GDALExtendedDataType& type = variable.GetDataType();
  return type.GetClass() == GEDTC_NUMERIC && !GDALDataTypeIsComplex(type.GetNumericDataType());
}

NetCdfVariable CoordinatesOf(const GDALDimension& dimension) {
  NetCdfVariable found = dimension.GetIndexingVariable();
  // GDAL may return a plain data variable, if it is the only one along the dimension.
  const bool fits = found && found->GetDimensionCount() == 1 && PlaceOf(dimension, *found) == 0 &&
                    IsReal(*found) &&
                    (found->GetName() == dimension.GetName() || !dimension.GetType().empty());
  return fits ? found : nullptr;
}

/// The axis that a dimension declares itself to be, by CF attributes or else by a customary name.
int DeclaredAxis(const GDALDimension& dimension) {
  const NetCdfVariable coordinates = CoordinatesOf(dimension);
  const std::string& type = dimension.GetType();
  const std::string& name = dimension.GetName();
  if (const int axis = coordinates ? GeographicAxisOf(*coordinates) : None; axis != None) {
    return axis;
  }
  if (type == GDAL_DIM_TYPE_TEMPORAL || Matches(name, "t|(\\w+_)?time(_counter|max)?") ||
      (coordinates && coordinates->GetUnit().find(" since ") != std::string::npos)) {
    return NetCdfAxes::Time;
  }
  if (type == GDAL_DIM_TYPE_HORIZONTAL_X || Matches(name, "x|easting|rlon")) {
    return 0;
  }
  if (type == GDAL_DIM_TYPE_HORIZONTAL_Y || Matches(name, "y|northing|rlat")) {
    return 1;
  }
  return type == GDAL_DIM_TYPE_VERTICAL || Matches(name, "z|depth|lev|level") ? 2 : None;
}

/// Gives each dimension that has no axis yet the one that it declares. The others are x, y and z,
/// from the fastest to the slowest.
void AssignDimensions(const GDALMDArray& variable, NetCdfAxes& axes) {
  const auto& dimensions = variable.GetDimensions();
  const auto assign = [&](int axis, int place) {
    axes.dimensions[axis] = place;
    axes.coordinates[axis] = CoordinatesOf(*dimensions[place]);
  };
  std::vector<int> undeclared;
  for (auto place = static_cast<int>(dimensions.size()) - 1; place >= 0; --place) {
    if (place == axes.dimensions[0] || place == axes.dimensions[1]) {
      continue;
    }
    if (const int axis = DeclaredAxis(*dimensions[place]);
        axis != None && axes.dimensions[axis] == None) {
      assign(axis, place);
    } else {
      undeclared.push_back(place);
    }
  }
  for (const int place : undeclared) {
    const auto free = std::find(axes.dimensions.begin(), axes.dimensions.begin() + 3, None);
    const auto axis = static_cast<int>(free - axes.dimensions.begin());
    if (axis < 2 || (axis == 2 && dimensions[place]->GetSize() != 1)) {
      assign(axis, place);
    } else if (dimensions[place]->GetSize() != 1) {
      axes.surplus = dimensions[place]->GetName();
    }
  }
}

/// Whether 1-D coordinates are places, rather than the indices that many curvilinear files have.
bool ArePlaces(const NetCdfVariable& coordinates, const GDALMDArray& variable) {
  return coordinates &&
         (GeographicAxisOf(*coordinates) != None || MetersIn(coordinates->GetUnit()) > 0 ||
          (variable.GetAttribute("grid_mapping") &&
           (!coordinates->GetUnit().empty() || PlaneAxisOf(*coordinates) != None)));
}

std::string GroupOf(const GDALMDArray& variable) {
  return variable.GetFullName().substr(0, variable.GetFullName().rfind('/'));
}

/// How closely `other` belongs to `variable`: named in one of its attributes, then in its group.
int Kinship(const GDALMDArray& variable, const char* attribute, const GDALMDArray& other) {
  const CPLStringList named(
      CSLTokenizeString2(TextAttribute(variable, attribute).c_str(), " ,:", 0));
  int kinship = 0;
  for (int index = 0; index < named.size(); ++index) {
    kinship = std::max(kinship, other.GetFullName() == named[index]               ? 16
                                : other.GetName() == CPLGetFilename(named[index]) ? 8
                                                                                  : 0);
  }
  return kinship + (GroupOf(other) == GroupOf(variable) ? 4 : 0);
}

/// The dimensions of `variable` that coordinates vary along, from the slowest; none unless their
/// others are time or of length 1.
std::vector<int> DimensionsUnder(const GDALMDArray& coordinates, const GDALMDArray& variable) {
  std::vector<int> places;
  const auto& dimensions = coordinates.GetDimensions();
  for (std::size_t index = 0; index < dimensions.size(); ++index) {
    const GDALDimension& dimension = *dimensions[index];
    if (index + 2 >= dimensions.size()) {
      places.push_back(PlaceOf(dimension, variable));
    } else if (dimension.GetSize() > 1 && DeclaredAxis(dimension) != NetCdfAxes::Time) {
      return {};
    }
  }
  std::sort(places.begin(), places.end());
  return places.empty() || places[0] == None ? std::vector<int>() : places;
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

NetCdfCatalog::NetCdfCatalog(const GDALGroup& root) {
  Add(root);
}

void NetCdfCatalog::Add(const GDALGroup& group) {
  constexpr const char* listing[] = {"SHOW_BOUNDS=NO", "SHOW_ZERO_DIM=YES", nullptr};
  constexpr const char* opening[] = {"USE_DEFAULT_FILL_AS_NODATA=YES", nullptr};
  for (const std::string& name : group.GetMDArrayNames(listing)) {
    const NetCdfVariable variable = group.OpenMDArray(name, opening);
    if (!variable) {
      continue;
    }
    variables.push_back(variable);
    const int geographic = GeographicAxisOf(*variable);
    const int axis = geographic != None ? geographic : PlaneAxisOf(*variable);
    if (HoldsTimes(*variable)) {
      coordinates.push_back({variable, NetCdfAxes::Time, false});
    } else if (axis != None && IsReal(*variable)) {
      coordinates.push_back({variable, axis, geographic != None});
    }
  }
  for (const std::string& name : group.GetGroupNames()) {
    if (const auto inner = group.OpenGroup(name)) {
      Add(*inner);
    }
  }
}

/// The best pair of an x and a y that are both 2-D over the same dimensions, or 1-D over two.
std::array<NetCdfVariable, 2> NetCdfCatalog::FindPlaces(const GDALMDArray& variable) const {
  struct Candidate {
    const Coordinates* found;
    std::vector<int> places;
    int score;
  };
  std::array<std::vector<Candidate>, 2> candidates;
  for (const Coordinates& each : coordinates) {
    if (each.axis == NetCdfAxes::Time) {
      continue;
    }
    if (auto places = DimensionsUnder(*each.variable, variable); !places.empty()) {
      // WRF has CLAT and CLONG too, which are those of its computational grid.
      const bool computational = Matches(each.variable->GetName(), "cl(at|ong)");
      candidates[each.axis].push_back({&each, std::move(places),
                                       Kinship(variable, "coordinates", *each.variable) +
                                           (each.geographic ? 2 : 0) + (computational ? 0 : 1)});
    }
  }
  std::array<NetCdfVariable, 2> best;
  int bestScore = -1;
  for (const Candidate& x : candidates[0]) {
    for (const Candidate& y : candidates[1]) {
      const bool fit = x.places.size() == y.places.size() &&
                       (x.places == y.places) == (x.places.size() == 2) &&
                       x.found->geographic == y.found->geographic;
      if (fit && x.score + y.score > bestScore) {
        best = {x.found->variable, y.found->variable};
        bestScore = x.score + y.score;
      }
    }
  }
  return best;
}

/// Times along a dimension that has no coordinates of its own, or a scalar for None.
NetCdfVariable NetCdfCatalog::FindTimes(const GDALMDArray& variable, int dimension) const {
  NetCdfVariable best;
  constexpr int named = 8;
  int bestScore = dimension == None ? named - 1 : -1;
  for (const Coordinates& each : coordinates) {
    const GDALMDArray& times = *each.variable;
    const bool fits = dimension == None
                          ? times.GetDimensionCount() == 0 && IsReal(times)
                          : times.GetDimensionCount() == 1 &&
                                PlaceOf(*times.GetDimensions()[0], variable) == dimension;
    if (each.axis == NetCdfAxes::Time && fits) {
      if (const int score = Kinship(variable, "coordinates", times); score > bestScore) {
        best = each.variable;
        bestScore = score;
      }
    }
  }
  return best;
}

NetCdfVariable NetCdfCatalog::FindMapping(const GDALMDArray& variable) const {
  NetCdfVariable best;
  int bestScore = 4;
  for (const NetCdfVariable& other : variables) {
    if (other->GetTotalElementsCount() > 1) {
      continue;
    }
    // Some models describe their CRS and do not refer to it.
    const int score =
        Kinship(variable, "grid_mapping", *other) + (other->GetName() == "crs" ? 1 : 0);
    if (score > bestScore) {
      best = other;
      bestScore = score;
    }
  }
  return best;
}

std::optional<NetCdfAxes> NetCdfCatalog::AxesOf(const GDALMDArray& variable) const {
  // UGRID's values and connectivity: their dimensions count nodes and faces.
  if (variable.GetDimensionCount() < 2 || !IsReal(variable) || variable.GetAttribute("mesh") ||
      variable.GetAttribute("cf_role") || GeographicAxisOf(variable) != None) {
    return std::nullopt;
  }
  NetCdfAxes axes;
  AssignDimensions(variable, axes);
  if (!ArePlaces(axes.coordinates[0], variable) || !ArePlaces(axes.coordinates[1], variable)) {
    if (const auto places = FindPlaces(variable); places[0]) {
      if (PlaneAxisOf(variable) != None) {
        return std::nullopt;
      }
      const std::vector<int> under = DimensionsUnder(*places[0], variable);
      const bool flat = under.size() == 2;
      // Of two dimensions, x is the faster, unless they declare otherwise.
      const bool swapped = flat && axes.dimensions[0] == under[0] && axes.dimensions[1] == under[1];
      axes = {};
      axes.dimensions[0] = swapped ? under[0] : under.back();
      axes.dimensions[1] = swapped ? under[1] : DimensionsUnder(*places[1], variable)[0];
      std::copy(places.begin(), places.end(),
                flat ? axes.curvilinear.data() : axes.coordinates.data());
      AssignDimensions(variable, axes);
    }
  }
  if (!axes.curvilinear[0] && !(axes.coordinates[0] && axes.coordinates[1])) {
    return std::nullopt;
  }
  if (!axes.coordinates[NetCdfAxes::Time]) {
    axes.coordinates[NetCdfAxes::Time] = FindTimes(variable, axes.dimensions[NetCdfAxes::Time]);
  }
  axes.mapping = FindMapping(variable);
  return axes;
}

} // namespace hillshade::io
