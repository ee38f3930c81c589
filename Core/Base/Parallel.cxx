#include "Core/Base/Parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace hillshade {

bool ParallelFor(Index count, Index nodesPerItem, const Execution& execution,
                 const std::function<Worker()>& makeWorker) {
  constexpr Index nodesPerBatch = Index{1} << 17; // outlasts the start of a thread
  const Index batch = std::max<Index>(1, nodesPerBatch / std::max<Index>(1, nodesPerItem));
  const Index threads = std::clamp<Index>(count / batch, 1, std::max(1, execution.threads));

  // Each thread starts on a share of its own and then helps with the others. Threads that take
  // turns along one range would fault in, and clear, the same huge pages twice.
  std::vector<std::atomic<Index>> next(threads);
  for (Index share = 0; share < threads; ++share) {
    next[share] = count * share / threads;
  }
  std::atomic<Index> done{0};
  std::atomic<bool> abandoned{false};
  const auto work = [&](Index thread) {
    const Worker worker = makeWorker();
    for (Index turn = 0; turn < threads; ++turn) {
      const Index share = (thread + turn) % threads;
      const Index shareEnd = count * (share + 1) / threads;
      for (Index begin = 0; !abandoned && (begin = next[share].fetch_add(batch)) < shareEnd;) {
        const Index end = std::min(shareEnd, begin + batch);
        worker(begin, end);
        const double fraction =
            static_cast<double>(done += end - begin) / static_cast<double>(count);
        if (thread == 0 && execution.progress && !execution.progress(fraction)) {
          abandoned = true;
        }
      }
    }
  };

  std::vector<std::future<void>> helpers;
  for (Index thread = 1; thread < threads; ++thread) {
    helpers.push_back(std::async(std::launch::async, work, thread));
  }
  work(0);
  for (auto& helper : helpers) {
    helper.get();
  }
  return !abandoned;
}

} // namespace hillshade
