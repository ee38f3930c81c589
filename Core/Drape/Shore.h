#pragma once

#include "Core/Drape/Interpolation.h"

// A layer such as a flood is wet above a threshold. Its dry nodes mostly hold 0 or nothing, which
// says little of where the shore is: a plain mean would push it out to them, in steps.

namespace hillshade {

/// What a dry node would hold if the wet values beside it went on falling. Where they do not fall
/// far enough, as at a dyke, the shore comes halfway.
template <class ValueAt>
double BeyondShore(Index i, Index j, const Box& nodes, double threshold, const ValueAt& valueAt) {
  const auto depthAt = [&](Index column, Index row) -> double {
    return nodes.Holds(column, row) ? valueAt(column, row) - threshold : Missing;
  };
  double sum = 0;
  int count = 0;
  for (Index up = -1; up <= 1; ++up) {
    for (Index across = -1; across <= 1; ++across) {
      if (const double near = depthAt(i + across, j + up); near > 0) {
        const double far = depthAt(i + 2 * across, j + 2 * up);
        const double onward = far > 0 ? 2 * near - far : near;
        sum += onward < 0 ? onward : -std::min(onward, near);
        ++count;
      }
    }
  }
  return threshold + std::fmin(depthAt(i, j), count > 0 ? sum / count : 0);
}

/// As Interpolate, with the shore in its true place. A wide cell is wet if half of it is.
template <class ValueAt>
auto InterpolateToShore(const AreaTaps& columns, const AreaTaps& rows, const Box& nodes,
                        double threshold, const ValueAt& valueAt) {
  using T = decltype(valueAt(0, 0));
  Mean<T> wet;
  Mean<T> dry;
  for (Index j = rows.nodes.begin; j < rows.nodes.end; ++j) {
    for (Index i = columns.nodes.begin; i < columns.nodes.end; ++i) {
      const T value = valueAt(i, j);
      const double weight = rows.Weight(j) * columns.Weight(i);
      wet.Add(value > threshold ? value : Missing, weight);
      dry.Add(value > threshold ? Missing : value, weight);
    }
  }
  T value = wet.Result();
  if (!wet.IsComplete() && !std::isnan(wet.OfKnown()) && columns.nodes.Size() <= 2 &&
      rows.nodes.Size() <= 2) {
    value = Interpolate(columns, rows, [&](Index i, Index j) {
              const T own = valueAt(i, j);
              return own > threshold ? own
                                     : static_cast<T>(BeyondShore(i, j, nodes, threshold, valueAt));
            }).Result();
  }
  return value > threshold ? value : dry.OfKnown();
}

} // namespace hillshade
