#pragma once

#include "Core/Field.h"
#include "IO/Placement.h"

#include <string>
#include <vector>

class vtkAlgorithm;

namespace hillshade::io {

/// Samples of a flat grid that one rank holds. They stay in the writer's input.
struct MapPiece {
  Box box{{}, {0, 0, 0}};
  /// Its flags, if it has any, are VTK's ghost flags.
  Field values;
};

enum class PixelType { Rgba, Float, Double };

/// All that a GeoTIFF needs to know of a whole grid.
struct MapLayout {
  Box whole;
  /// The sample under each pixel, counted from the first of the whole; north is up.
  Lattice order;
  /// Of the pixels.
  Placement placement;
  PixelType type = PixelType::Rgba;

  std::string name;
  std::string unit;
  /// WKT or a PROJ string.
  std::string crs;
  std::string axisUnit;
};

/// What the writer's input holds of an array now. Throws Error.
MapPiece PieceOf(vtkAlgorithm* writer, const std::string& arrayName);

/// All ranks call this together, and reach the same result or throw the same Error.
MapLayout LayoutOf(vtkAlgorithm* writer, const std::string& arrayName);

} // namespace hillshade::io
