#pragma once

#include "Core/Ranks/Team.h"

namespace hillshade {

/// ParaView's ranks, in Core's terms.
Team Ranks();

} // namespace hillshade
