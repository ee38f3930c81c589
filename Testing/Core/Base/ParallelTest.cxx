#include "Core/Base/Parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

static bool isForked = false;

/// LeakSanitizer asks this. In a forked process, it would take what the parent's other threads hold
/// for leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default")]] int __lsan_is_turned_off() {
  return isForked ? 1 : 0;
}

namespace hillshade {
namespace {

constexpr Index NodesForABatch = Index{1} << 17;

void ForEachItem(Index count, int threads, const std::function<void(Index)>& visit) {
  ParallelFor(count, NodesForABatch, {threads, {}}, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index item = begin; item < end; ++item) {
        visit(item);
      }
    };
  });
}

TEST(ParallelFor, DoesEachItemOnceEvenWhenNested) {
  for (const int threads : {1, 2, 7}) {
    std::array<std::atomic<int>, 600> visits{};
    ForEachItem(20, threads, [&](Index row) {
      ForEachItem(30, threads, [&](Index column) { ++visits[row * 30 + column]; });
    });
    EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 600);
  }
}

TEST(ParallelFor, PassesOnAFaultOfAnyThread) {
  for (Index faulty = 0; faulty < 8; ++faulty) {
    const auto visit = [&](Index item) {
      if (item == faulty) {
        throw Error("a fault");
      }
    };
    EXPECT_THROW(ForEachItem(8, 4, visit), Error);
  }
}

TEST(ParallelFor, StopsAllThreadsAtAFault) {
  std::atomic<int> done{0};
  const auto visit = [&](Index item) {
    if (item == 0) {
      // Once another thread is at work, if there is one.
      for (int wait = 0; wait < 1000 && done == 0; ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      throw Error("a fault");
    }
    ++done;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  EXPECT_THROW(ForEachItem(5000, 2, visit), Error);
  EXPECT_LT(done, 4999);
}

TEST(ParallelFor, WorksInAForkedProcess) {
  std::atomic<int> done{0};
  ForEachItem(8, 4, [&](Index) { ++done; });
  // A thread that is still starting may hold a lock of the allocator, which the child would
  // inherit.
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  EXPECT_EXIT((isForked = true, ForEachItem(8, 4, [&](Index) { ++done; }), std::exit(done)),
              testing::ExitedWithCode(16), "");
}

} // namespace
} // namespace hillshade
