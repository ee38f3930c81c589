#pragma once

#include <vector>

namespace hillshade {

/// The threads that this process may use: the user's choice for VTK if there is one, otherwise
/// this process's share of the cores.
int ThreadCount();

/// Every rank's values, joined in rank order. All ranks must call it together.
std::vector<double> GatherFromRanks(const std::vector<double>& mine);

} // namespace hillshade
