#pragma once

#include <vtkSMUncheckedPropertyHelper.h>

#include <QPointF>

#include <cmath>
#include <optional>

namespace hillshade {

/// Whether the sun follows the clock, applied or not. `time` is SunTime, or null where there is
/// none.
inline bool IsTimed(vtkSMProperty* time) {
  return time && qstrlen(vtkSMUncheckedPropertyHelper(time).GetAsString()) > 0;
}

/// Nothing unless the values are two finite numbers.
inline std::optional<QPointF> PairIn(const vtkSMPropertyHelper& values) {
  const auto pair = values.GetDoubleArray();
  return pair.size() == 2 && std::isfinite(pair[0] + pair[1])
             ? std::optional(QPointF(pair[0], pair[1]))
             : std::nullopt;
}

} // namespace hillshade
