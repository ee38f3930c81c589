#pragma once

#include "Core/Relief/Neighborhood.h"

namespace hillshade {

/// Heights, above the job's datum, without the forms that are smaller than `cells`. The slopes are
/// blended with those nearby that face a like way, which flattens each flank and keeps the edges
/// between flanks, and the heights are then moved to have those slopes. A plane stays as it is. All
/// ranks call it together; it returns false on one that abandoned the work.
bool Generalize(const ReliefJob& job, double cells);

/// The nodes that it reads to either side, for a scale in nodes and the most stretch on any axis.
Index ReachOfGeneralizing(double nodes, double stretch);

} // namespace hillshade
