#pragma once

namespace hillshade {

/// The bytes that this process can still have.
double FreeMemory();

} // namespace hillshade
