#pragma once

#include "Core/Grid/Box.h"
#include "Core/Relief/CellShape.h"

namespace hillshade {

/// A value per node of a box.
struct FloatImage {
  FloatImage() = default;
  explicit FloatImage(const Box& box) : nodes(box), values(box.Size()) {}

  /// The row's first value. Rows beyond the box repeat its edge.
  const float* Row(Index row) const {
    return &values[nodes.At(nodes.columns.begin,
                            std::clamp(row, nodes.rows.begin, nodes.rows.Last()))];
  }
  float* Row(Index row) { return &values[nodes.At(nodes.columns.begin, row)]; }

  Box nodes;
  std::vector<float> values;
};

/// Heights that are blurred and halved again and again. Node i of a level lies between nodes 2i and
/// 2i + 1 of the one before, so boxes that overlap agree wherever they hold all that is in reach.
/// Level L is close to a Gaussian blur of 2^L / sqrt 2 nodes, mirrored at the edges of the box.
class Octaves {
public:
  /// The stretch at a fractional row of the heights.
  using StretchOfRow = std::function<Point2(double row)>;
  /// `heights` are NaN where missing. With `most` below 0, it halves until nothing is left to
  /// halve.
  Octaves(const FloatImage& heights, int most, const StretchOfRow& stretchAt);

  /// The nodes to either side that level `level` depends on, once it is doubled back.
  static Index Reach(int level, double stretch);

  int Top() const { return static_cast<int>(levels.size()); }
  /// From 1 to Top(). It is 0 where no height is in reach.
  const FloatImage& Mean(int level) const { return levels[level - 1].mean; }
  bool IsKnown(int level, Index node) const { return levels[level - 1].weight.values[node] > 0; }

  /// Takes values at the nodes of the top level down to those of `level`, adding on the way each
  /// level between, and that one too, times `weightOf` it.
  FloatImage Descend(FloatImage sum, int level, const std::function<double(int)>& weightOf) const;

private:
  struct Level {
    FloatImage mean;
    FloatImage weight;
  };
  std::vector<Level> levels;
};

/// One row of a finer level, from `coarse`. `scratch` is only memory.
void DoubleRow(const FloatImage& coarse, const Range& columns, Index row,
               std::vector<float>& scratch, float* values);

} // namespace hillshade
