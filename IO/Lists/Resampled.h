#pragma once

#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// An evenly spaced grid in GDAL's terms, with the corner of its first cell at 0, 0.
struct GdalGrid {
  explicit GdalGrid(const RasterInfo& raster);

  /// Where points of this grid are in `other`. Those that have no place there are left out.
  std::vector<std::array<double, 2>> In(const GdalGrid& other,
                                        const std::vector<std::array<double, 2>>& points) const;

  std::string wkt;
  std::array<double, 6> transform{};
};

/// `source` on the grid of `target`, by GDAL's bilinear resampling.
std::unique_ptr<Raster> Resampled(std::shared_ptr<Raster> source, const RasterInfo& target);

} // namespace hillshade::io
