#pragma once

#include "Core/Relief/Neighborhood.h"

namespace hillshade {

// Missing nodes, and those beyond the edge, are left out of every mean. All ranks call each of
// these together; it returns false on one that abandoned the work.

/// The height above the mean of the square that reaches `radius` cells each way.
bool FindLocalRelief(const ReliefJob& job, int radius);

/// The mean angle, over that on level ground, at which a person looks down on the ground from 10 to
/// DominanceRadius cells away.
constexpr int DominanceRadius = 20;
bool FindLocalDominance(const ReliefJob& job);

/// The largest in size of a node's standard scores in squares around it. The three components are
/// for radii of 50 to PositionRadius cells, 5 to 50, and 1 to 5.
constexpr int PositionRadius = 500;
bool FindTopographicPosition(const ReliefJob& job);

} // namespace hillshade
