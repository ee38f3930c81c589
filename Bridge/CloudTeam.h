#pragma once

#include "Core/Clouds/Team.h"

namespace hillshade {

/// ParaView's MPI ranks.
const clouds::Team& AllRanks();

} // namespace hillshade
