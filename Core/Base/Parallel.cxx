#include "Core/Base/Parallel.h"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <algorithm>
#include <atomic>
#include <shared_mutex>
#include <thread>
#include <vector>

namespace hillshade {
namespace {

/// Runs `work(0)` here, and `work(1)` and so on on whichever threads of the pool start before that
/// ends. It never waits for a thread to start, so it may be nested, or called after a fork.
void RunWithHelpers(Index threads, const std::function<void(Index)>& work) {
  // Never destroyed: a forked process would wait at exit for threads that it does not have.
  static auto* pool =
      new boost::asio::thread_pool(std::max(2U, std::thread::hardware_concurrency()) - 1);
  std::vector<std::exception_ptr> faults(threads);
  const auto attempt = [&](Index thread) {
    try {
      work(thread);
    } catch (...) {
      faults[thread] = std::current_exception();
    }
  };
  struct Gate {
    std::shared_mutex working;
    bool open = true;
  };
  const auto gate = std::make_shared<Gate>();
  for (Index thread = 1; thread < threads; ++thread) {
    boost::asio::post(*pool, [&attempt, gate, thread] {
      if (const std::shared_lock lock(gate->working); gate->open) {
        attempt(thread);
      }
    });
  }
  attempt(0);
  const std::lock_guard lock(gate->working);
  gate->open = false;
  for (const std::exception_ptr& fault : faults) {
    if (fault) {
      std::rethrow_exception(fault);
    }
  }
}

} // namespace

bool ParallelFor(Index count, Index nodesPerItem, const Execution& execution,
                 const std::function<Worker()>& makeWorker) {
  constexpr Index nodesPerBatch = Index{1} << 17; // outlasts the waking of a thread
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
  const auto takeBatches = [&](Index thread) {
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

  if (threads == 1) {
    takeBatches(0);
  } else {
    RunWithHelpers(threads, [&](Index thread) {
      try {
        takeBatches(thread);
      } catch (...) {
        abandoned = true; // or the others would do all the rest before the fault is told
        throw;
      }
    });
  }
  return !abandoned;
}

} // namespace hillshade
