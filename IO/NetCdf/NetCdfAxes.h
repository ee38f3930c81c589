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
  /// The 1-D coordinates of each, where the file has them. Times may be WRF's strings, or a scalar.
  std::array<NetCdfVariable, 4> coordinates;
  /// The 2-D x and y of a curvilinear grid.
  std::array<NetCdfVariable, 2> curvilinear;
  /// The variable that describes the CRS.
  NetCdfVariable mapping;
  /// A dimension beyond these four that is longer than 1.
  std::string surplus;
};

/// The variables of a file, in all its groups, and which of them are coordinates.
class NetCdfCatalog {
public:
  explicit NetCdfCatalog(const GDALGroup& root);

  const std::vector<NetCdfVariable>& Variables() const { return variables; }
  /// Nothing if the variable is not a map.
  std::optional<NetCdfAxes> AxesOf(const GDALMDArray& variable) const;

private:
  struct Coordinates {
    NetCdfVariable variable;
    /// 0, 1 or Time.
    int axis;
    bool geographic;
  };

  void Add(const GDALGroup& group);
  std::array<NetCdfVariable, 2> FindPlaces(const GDALMDArray& variable) const;
  NetCdfVariable FindTimes(const GDALMDArray& variable, int dimension) const;
  NetCdfVariable FindMapping(const GDALMDArray& variable) const;

  std::vector<NetCdfVariable> variables;
  std::vector<Coordinates> coordinates;
};

/// The place of a dimension among those of a variable, or None.
int PlaceOf(const GDALDimension& dimension, const GDALMDArray& variable);

/// Empty if there is no such attribute.
std::string TextAttribute(const GDALMDArray& variable, const std::string& name);

} // namespace hillshade::io
