#pragma once

#include "Core/Base/Types.h"

#include <array>

namespace hillshade {

/// The indices from `begin` up to, but not including, `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  Index Size() const { return std::max<Index>(0, end - begin); }
  Index Last() const { return end - 1; }
  bool Empty() const { return end <= begin; }
  bool Holds(Index index) const { return index >= begin && index < end; }
  Range Grown(Index margin) const { return {begin - margin, end + margin}; }
  Range Moved(Index offset) const { return {begin + offset, end + offset}; }
  /// The intersection.
  Range operator&(const Range& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  /// The smallest range that holds both.
  Range operator|(const Range& other) const {
    if (Empty() || other.Empty()) {
      return Empty() ? other : *this;
    }
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
  bool operator==(const Range& other) const { return begin == other.begin && end == other.end; }
  bool operator!=(const Range& other) const { return !(*this == other); }
};

/// A box of nodes, cells or pixels. `{columns, rows}` is a rectangle: a box of one layer.
struct Box {
  Range columns;
  Range rows;
  Range layers = {0, 1};

  Range& operator[](int axis) { return axis == 0 ? columns : axis == 1 ? rows : layers; }
  const Range& operator[](int axis) const {
    return axis == 0 ? columns : axis == 1 ? rows : layers;
  }
  Index Size() const { return columns.Size() * rows.Size() * layers.Size(); }
  bool Empty() const { return columns.Empty() || rows.Empty() || layers.Empty(); }
  bool Holds(Index i, Index j) const { return columns.Holds(i) && rows.Holds(j); }
  bool Holds(const Box& other) const { return (*this & other) == other; }
  /// These two leave the layers as they are.
  Box Grown(Index margin) const { return {columns.Grown(margin), rows.Grown(margin), layers}; }
  Box Moved(Index i, Index j) const { return {columns.Moved(i), rows.Moved(j), layers}; }
  /// The intersection.
  Box operator&(const Box& other) const {
    return {columns & other.columns, rows & other.rows, layers & other.layers};
  }
  /// The smallest box that holds both.
  Box operator|(const Box& other) const {
    if (Empty() || other.Empty()) {
      return Empty() ? other : *this;
    }
    return {columns | other.columns, rows | other.rows, layers | other.layers};
  }
  bool operator==(const Box& other) const {
    return columns == other.columns && rows == other.rows && layers == other.layers;
  }
  bool operator!=(const Box& other) const { return !(*this == other); }

  /// A node's place in a row-major array of this box.
  Index At(Index i, Index j) const { return (j - rows.begin) * columns.Size() + i - columns.begin; }
  Index At(Index i, Index j, Index k) const {
    return (k - layers.begin) * rows.Size() * columns.Size() + At(i, j);
  }

  bool IsVolume() const { return columns.Size() > 1 && rows.Size() > 1 && layers.Size() > 1; }
  /// The axis along which a box that is no volume is one node thick.
  int FlatAxis() const { return layers.Size() == 1 ? 2 : rows.Size() == 1 ? 1 : 0; }
  /// The cells between these nodes. As in VTK, an axis with one node counts as one cell.
  Box Cells() const {
    Box cells = *this;
    for (int axis = 0; axis < 3; ++axis) {
      cells[axis].end -= cells[axis].Size() > 1 ? 1 : 0;
    }
    return cells;
  }
};

} // namespace hillshade
