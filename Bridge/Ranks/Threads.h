#pragma once

namespace hillshade {

/// The threads that this process may use: the user's choice for VTK if there is one, otherwise
/// this process's share of the cores.
int ThreadCount();

} // namespace hillshade
