#pragma once

#include "Core/Base/Types.h"

namespace hillshade {

template <class Value>
constexpr Index ValuesPerCacheLine = 64 / sizeof(Value);

/// Room for rows of `count` values. An odd number of cache lines keeps the values of a column in
/// different cache sets.
template <class Value>
constexpr Index PitchFor(Index count) {
  constexpr Index line = ValuesPerCacheLine<Value>;
  return ((count + line - 1) / line | 1) * line;
}

} // namespace hillshade
