#pragma once

#include "Core/ColorTable.h"

#include <vtkType.h>

#include <memory>

class vtkScalarsToColors;

namespace hillshade {

/// Keeps the table of a VTK colour map until the map is edited.
class ColorTableCache {
public:
  /// Null for no map. If `fitted` is not empty, the map's colours are spread over that range.
  std::shared_ptr<const ColorTable> Get(vtkScalarsToColors* map, const Interval& fitted = {});

private:
  std::shared_ptr<const ColorTable> table;
  vtkMTimeType builtAt = 0;
  Interval builtFor;
};

/// The component of a vector that `map` colours by, or -1 for its magnitude.
int ComponentOf(vtkScalarsToColors* map);

} // namespace hillshade
