#include "Core/Parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace hillshade {

bool ParallelFor(Index count, Index nodesPerItem, const Execution& execution,
                 const std::function<Worker()>& makeWorker) {
  // A batch outlasts the start of a thread, and fills whole huge pages of fresh output.
  constexpr Index nodesPerBatch = Index{1} << 19;
  const Index largest = std::max<Index>(1, nodesPerBatch / std::max<Index>(1, nodesPerItem));
  const Index threads = std::clamp<Index>(4 * count / largest, 1, std::max(1, execution.threads));
  const Index batch = std::clamp<Index>(count / (4 * threads), 1, largest);

  std::atomic<Index> next{0};
  std::atomic<bool> abandoned{false};
  const auto work = [&](bool reportsProgress) {
    const Worker worker = makeWorker();
    for (Index begin = 0; !abandoned && (begin = next.fetch_add(batch)) < count;) {
      const Index end = std::min(count, begin + batch);
      worker(begin, end);
      if (reportsProgress &&
          !execution.progress(static_cast<double>(end) / static_cast<double>(count))) {
        abandoned = true;
      }
    }
  };

  std::vector<std::future<void>> helpers;
  for (Index thread = 1; thread < threads; ++thread) {
    helpers.push_back(std::async(std::launch::async, work, false));
  }
  work(static_cast<bool>(execution.progress));
  for (auto& helper : helpers) {
    helper.get();
  }
  return !abandoned;
}

} // namespace hillshade
