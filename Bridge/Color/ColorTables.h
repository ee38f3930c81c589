#pragma once

#include "Core/Color/ColorScale.h"
#include "Core/Color/ColorStops.h"

#include <vtkSmartPointer.h>
#include <vtkType.h>

#include <memory>
#include <optional>

class vtkScalarsToColors;

namespace hillshade {

/// Where the colours of a layer let what is under it show.
struct Translucency {
  /// Whether the map's opacity counts.
  bool byOpacity = false;
  /// Values that are at most this are left out.
  std::optional<double> threshold;

  bool operator==(const Translucency& other) const {
    return byOpacity == other.byOpacity && threshold == other.threshold;
  }
};

/// Keeps the table of a VTK colour map until the map is edited.
class ColorTableCache {
public:
  /// Null for no map. If `fitted` is not empty, the map's colours are spread over that range.
  std::shared_ptr<const ColorTable> Get(vtkScalarsToColors* map, const Interval& fitted = {},
                                        const ColorScale& scale = {},
                                        const Translucency& clear = {});

private:
  std::shared_ptr<const ColorTable> table;
  vtkMTimeType builtAt = 0;
  Interval builtFor;
  ColorScale builtScale;
  Translucency builtClear;
  /// A map that follows a fitted range loses one side of its hinge on a layer that lies on the
  /// other, and gets it back only after the next layer is drawn. This has both.
  ColorStops wholeMap;
};

/// For a legend: a copy of `map` with the colours that a table of that scale has.
vtkSmartPointer<vtkScalarsToColors> RescaledCopy(vtkScalarsToColors* map, const ColorScale& scale);

/// The component of a vector that `map` colours by, or -1 for its magnitude.
int ComponentOf(vtkScalarsToColors* map);

} // namespace hillshade
