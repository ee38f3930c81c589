#pragma once

#include "IO/GeoTiff/FlatSurface.h"

namespace hillshade::io {

/// Draws the faces of a writer's input from above, on square pixels with north up, one row of
/// tiles at a time.
class Resampler {
public:
  /// A `cellSize` of 0 stands for that of a typical face. All ranks call this together, and reach
  /// the same layout or throw the same Error.
  Resampler(vtkAlgorithm* writer, const std::string& arrayName, double cellSize);

  const MapLayout& GetLayout() const { return layout; }

  /// What each of this rank's datasets has of a row of tiles.
  std::vector<MapPiece> Draw(Index tileRow) const;

private:
  struct Dataset {
    Index block;
    FlatSurface surface;
    Box pixels;
    /// For each row of tiles, the triangles that reach into it.
    std::map<Index, std::vector<std::size_t>> bands;
  };

  void PlaceLattice(double cellSize);
  /// Those whose centres lie within the bounds.
  Box PixelsIn(const FlatSurface::Bounds& bounds) const;
  template <class Pixel>
  Field DrawBand(const Dataset& dataset, Index tileRow, const Box& box) const;

  MapLayout layout;
  std::vector<Dataset> datasets;
};

} // namespace hillshade::io
