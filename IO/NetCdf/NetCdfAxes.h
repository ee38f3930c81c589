#pragma once

#include <gdal_priv.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hillshade::io {

using NetCdfVariable = std::shared_ptr<GDALMDArray>;

/// What the dimensions of a netCDF variable mean.
struct NetCdfAxes {
  static constexpr int Time = 3;
  static constexpr int None = -1;

  /// The variable's dimension for x, y, z and time.
  std::array<int, 4> dimensions{None, None, None, None};
  /// The 1-D coordinates of each, where the file has them.
  std::array<NetCdfVariable, 4> coordinates;
  /// The 2-D coordinates of a curvilinear grid.
  NetCdfVariable longitudes;
  NetCdfVariable latitudes;
  /// The variable that describes the CRS.
  NetCdfVariable mapping;
  /// A dimension beyond these four that is longer than 1.
  std::string surplus;
};

/// Nothing if the variable is not a map. `neighbours` are the variables of its group.
std::optional<NetCdfAxes> FindAxes(const GDALMDArray& variable,
                                   const std::vector<NetCdfVariable>& neighbours);

/// The place of a dimension among those of a variable, or None.
int PlaceOf(const GDALDimension& dimension, const GDALMDArray& variable);

/// Empty if there is no such attribute.
std::string TextAttribute(const GDALMDArray& variable, const std::string& name);

/// 0 for longitudes, 1 for latitudes, otherwise None.
int GeographicAxisOf(const GDALMDArray& coordinates);

} // namespace hillshade::io
