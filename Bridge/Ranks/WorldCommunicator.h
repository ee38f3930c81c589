#pragma once

#include "Core/Ranks/Communicator.h"

namespace hillshade {

/// ParaView's ranks, in Core's terms.
Communicator Ranks();

} // namespace hillshade
