#pragma once

#include "Core/Team.h"

namespace hillshade {

/// ParaView's ranks, in Core's terms.
Team Ranks();

} // namespace hillshade
