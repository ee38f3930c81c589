#pragma once

#include "Core/Base/Buffer.h"
#include "Core/Base/Parallel.h"

namespace hillshade::lidar {

/// A point of the surface in one cell: its place from the cell's middle, in cells, and its height.
struct Knot {
  float x = 0;
  float y = 0;
  float z = Missing;

  bool Exists() const { return !std::isnan(z); }
};

/// A knot, or none, for each cell, row after row.
struct Knots {
  Index columns = 0;
  Index rows = 0;
  Buffer<Knot> cells;
};

/// Gives each cell's middle its height on a surface through the knots. Between them that is a thin
/// plate at the `tension` 0, and a membrane at 1. Knots on a plane give that plane. It changes the
/// knots, and returns false if abandoned.
bool FitSpline(Knots& knots, float tension, const Execution& execution, float* heights);

} // namespace hillshade::lidar
