#pragma once

#include <atomic>
#include <cstddef>

// What standard C++ cannot ask of the system or the processor. No other file makes such calls.
namespace hillshade {

/// The cores that this process may run on, which a batch system or `taskset` can limit.
int AllowedCores();

/// Asks for huge pages behind memory that has not been touched yet. Only a hint.
void PreferHugePages(void* memory, std::size_t bytes);

/// Starts to fetch memory into the second-level cache, where hwy::Prefetch would fill the first.
inline void PrefetchForLater([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory, 0, 2);
  // GCC would drop a loop of prefetches as having no effect. This makes no instruction.
  std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
}

} // namespace hillshade
