#pragma once

#include "Core/Mesh/Mesh.h"

#include <hwy/cache_control.h>

namespace hillshade::clouds {

/// Calls visit(k, tuple) for the tuple of each of `count` ids. These may be anywhere in memory, so
/// it asks for them ahead.
template <class T, class Visitor>
void ForEachTuple(const T* tuples, Index components, const std::uint32_t* ids, Index count,
                  Visitor&& visit) {
  constexpr Index ahead = 32;
  const auto fetch = [&](Index k) {
    hwy::Prefetch(tuples + components * ids[k]);
    hwy::Prefetch(tuples + components * ids[k] + components - 1);
  };
  for (Index k = 0; k < std::min(ahead, count); ++k) {
    fetch(k);
  }
  for (Index k = 0; k < count; ++k) {
    fetch(std::min(k + ahead, count - 1));
    visit(k, tuples + components * ids[k]);
  }
}

template <class T>
Point3 PointFrom(const T* xyz) {
  return {static_cast<double>(xyz[0]), static_cast<double>(xyz[1]), static_cast<double>(xyz[2])};
}

/// Calls visit(k, point) for each of `count` ids.
template <class Visitor>
void ForEachPoint(const Field& points, const std::uint32_t* ids, Index count, Visitor&& visit) {
  VisitType(points.type, [&](auto zero) {
    ForEachTuple(static_cast<const decltype(zero)*>(points.data), 3, ids, count,
                 [&](Index k, const auto* xyz) { visit(k, PointFrom(xyz)); });
  });
}

} // namespace hillshade::clouds
