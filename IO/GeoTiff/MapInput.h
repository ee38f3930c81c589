#pragma once

#include "IO/GeoTiff/MapPiece.h"

#include <map>

class vtkDataSet;

namespace hillshade::io {

/// The datasets of a writer's input that have points, by their places in it.
std::map<Index, vtkDataSet*> BlocksOf(vtkAlgorithm* writer);

/// The array to write, in one dataset of the input. A mesh that has no default array gives its z.
struct MapSource {
  /// Throws Error.
  MapSource(vtkAlgorithm* writer, vtkDataSet* data, const std::string& name);

  bool cells = false;
  /// As one row. Its flags, if it has any, are VTK's ghost flags.
  Field values;
};

/// The array that `wanted` stands for, with its type, its unit and the CRS, but with no place yet.
/// All ranks call this together, and reach the same result or throw the same Error.
MapLayout DescribeMap(vtkAlgorithm* writer, const std::string& wanted);

} // namespace hillshade::io
