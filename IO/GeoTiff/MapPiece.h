#pragma once

#include "Core/Base/Field.h"
#include "IO/Raster/Placement.h"

#include <string>
#include <vector>

class vtkAlgorithm;

namespace hillshade::io {

/// Samples of a flat grid that one rank holds. They stay in the writer's input.
struct MapPiece {
  /// Where they lie in the layout's `whole`.
  Box box;
  /// Its flags, if it has any, are VTK's ghost flags.
  Field values;
  /// Its place in a composite input. Where blocks overlap, the first that has a value gives it.
  Index block = 0;
};

enum class PixelType { Rgba, Float, Double };

/// How pixels are stored.
struct Storage {
  bool deflate = true;
  /// 8 or 16 for numbers as levels of grey, else 0. As in gdaldem, level 0 is missing data.
  int greyBits = 0;
  /// The numbers at the first and the last level. If empty, they are 0 and 1, and any number beyond
  /// them is a fault.
  Interval greyRange;
  bool overviews = false;
};

/// All that a GeoTIFF needs to know of a whole grid.
struct MapLayout {
  Box whole;
  /// The sample under each pixel, counted from the first of the whole; north is up.
  Lattice order;
  /// Of the pixels.
  Placement placement;
  PixelType type = PixelType::Rgba;
  /// For a composite input, where the blocks of all ranks lie; samples between them are missing.
  std::vector<Box> blocks;
  /// The first of this rank's.
  std::size_t firstBlock = 0;

  std::string name;
  std::string unit;
  /// WKT or a PROJ string.
  std::string crs;
  std::string axisUnit;
  /// Of one step of a series.
  std::optional<double> time;
};

/// What the writer's input holds of the layout's array now. Throws Error.
std::vector<MapPiece> PiecesOf(vtkAlgorithm* writer, const MapLayout& layout);

/// All ranks call this together, and reach the same result or throw the same Error.
MapLayout LayoutOf(vtkAlgorithm* writer, const std::string& arrayName);

} // namespace hillshade::io
