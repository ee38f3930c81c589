#pragma once

#include "Core/Slopes/Survey.h"

namespace hillshade {

/// Where curvilinear grids abut without sharing nodes, or one fills hidden nodes of another, gives
/// the nodes on each rim their slopes from both sides. The spacings may differ. Collective.
void MendAbuttingLattices(const std::vector<const Mesh*>& mine,
                          const std::vector<MeshSlopes>& slopes, const Differentiate& differentiate,
                          const Communicator& communicator);

} // namespace hillshade
