#pragma once

#include "Core/Geo/Ground.h"
#include "Core/Grid/Grid.h"
#include "Core/Shade/Light.h"

namespace hillshade {

/// The derivatives at one node, in the data's own units; NaN where a neighbour is missing.
struct SlopeSample {
  /// Equal for the same node in two pieces, so that it counts once.
  double key;
  Point2 place;
  /// NaN for a mesh.
  double height;
  /// On a turned grid these follow its own axes, so that turning it changes no statistic.
  double east;
  double north;
  /// Which of the survey's regions it lies in.
  std::size_t region = 0;
};

/// A grid's extent along its own two axes, measured from the map's origin so that pieces agree.
std::array<Interval, 2> ReachOf(const Grid& grid);

/// Adds the differences to the next nodes on a lattice that is fixed by `reach`, the union over
/// all pieces, so that the samples do not depend on how the grid is cut.
void SampleGrid(const Grid& grid, const std::array<Interval, 2>& reach,
                std::vector<SlopeSample>& samples);

SlopeStatistics SummarizeSlopes(const std::vector<SlopeSample>& samples,
                                const std::vector<Ground>& regions);

} // namespace hillshade
