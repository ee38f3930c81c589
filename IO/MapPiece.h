#pragma once

#include "IO/Placement.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

class vtkDataSet;

namespace hillshade::io {

/// One rank's part of a flat grid, with all that a GeoTIFF needs to know of it.
struct MapPiece {
  /// The samples of this piece, and of all pieces together.
  Box box;
  Box whole;
  /// The origin and steps of an image, counted from index 0.
  Placement placement;
  /// The x and y of this piece, if it is a rectilinear grid, and their relative precision.
  std::array<std::vector<double>, 2> coordinates;
  double precision = 0;

  vtkSmartPointer<vtkDataArray> values;
  /// VTK's ghost flags, or null.
  vtkSmartPointer<vtkDataArray> flags;
  int hiddenBit = 0;
  double noData = Missing;

  std::string name;
  std::string unit;
  /// WKT or a PROJ string.
  std::string crs;
  std::string axisUnit;
};

/// On the first rank, the pieces that have samples; elsewhere nothing. All ranks must call it
/// together. `wholeExtent` may be null. Throws Error, on the first rank only.
std::vector<MapPiece> GatherMapPieces(vtkDataSet* data, const std::string& arrayName,
                                      const int* wholeExtent);

} // namespace hillshade::io
