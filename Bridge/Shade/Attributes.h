#pragma once

#include "Bridge/Data/Terrain.h"
#include "Core/Slopes/SlopeRuns.h"

namespace hillshade {

/// Visits all the nodes of a grid or a mesh. Returns false if abandoned.
bool ForEachSlopeRun(const Part& part, const Execution& execution, const SlopeRunVisitor& visit);

/// Writes `part.block.Size()` angles in degrees, in the order of the nodes, to each of `slope` and
/// `aspect` that is not null; see Core/Slopes/Angles.h. Returns false if abandoned.
bool FillSlopeAndAspect(const Part& part, float* slope, float* aspect, const Execution& execution);

} // namespace hillshade
