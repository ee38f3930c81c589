#pragma once

#include "Core/Base/Types.h"

#include <array>

namespace hillshade {

/// The indices from `begin` up to, but not including, `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  Index Size() const { return std::max<Index>(0, end - begin); }
  bool Empty() const { return end <= begin; }
  bool Holds(Index index) const { return index >= begin && index < end; }
  Range Grown(Index margin) const { return {begin - margin, end + margin}; }
  Range Moved(Index offset) const { return {begin + offset, end + offset}; }
  Range operator&(const Range& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
};

/// For each axis, the signed steps from a piece's first and last node to the nodes of pieces that
/// start just beyond them; 0 where there is no such gap.
using Gaps = std::array<std::array<double, 2>, 2>;

/// A rectangle of nodes.
struct Rect {
  Range columns;
  Range rows;

  Range& operator[](int axis) { return axis == 0 ? columns : rows; }
  const Range& operator[](int axis) const { return axis == 0 ? columns : rows; }
  Index Size() const { return columns.Size() * rows.Size(); }
  bool Empty() const { return columns.Empty() || rows.Empty(); }
  Rect Grown(Index margin) const { return {columns.Grown(margin), rows.Grown(margin)}; }
  Rect operator&(const Rect& other) const { return {columns & other.columns, rows & other.rows}; }
  /// A node's place in a row-major array of this rectangle.
  Index At(Index i, Index j) const { return (j - rows.begin) * columns.Size() + i - columns.begin; }
};

} // namespace hillshade
