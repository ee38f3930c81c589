#pragma once

#include "Bridge/Ranks/Threads.h"
#include "Core/Base/Parallel.h"

#include <vector>

namespace hillshade {

/// Calls `visit` with each number below `count`, for work that is worth a thread each.
inline void ForEachOnThreads(std::size_t count, const std::function<void(std::size_t)>& visit) {
  constexpr Index oneAtATime = Index{1} << 20;
  ParallelFor(static_cast<Index>(count), oneAtATime, {ThreadCount(), {}}, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index number = begin; number < end; ++number) {
        visit(number);
      }
    };
  });
}

/// Calls `make(k)` on any thread, and `use(k, result)` on this one and in order, for each k below
/// `count`. Only a few results are held at a time.
template <class Make, class Use>
void MakeInRounds(std::size_t count, const Make& make, const Use& use) {
  const std::size_t perRound = 8 * static_cast<std::size_t>(ThreadCount());
  for (std::size_t first = 0; first < count; first += perRound) {
    std::vector<decltype(make(first))> results(std::min(perRound, count - first));
    ForEachOnThreads(results.size(), [&](std::size_t k) { results[k] = make(first + k); });
    for (std::size_t k = 0; k < results.size(); ++k) {
      use(first + k, results[k]);
    }
  }
}

} // namespace hillshade
