#include "Core/Base/Buffer.h"

#include <string>

#include <sys/mman.h>

namespace hillshade {

void* AllocateLarge(std::size_t bytes) {
  constexpr std::size_t cacheLine = 64;
  constexpr std::size_t hugePage = std::size_t{2} << 20U;
  const std::size_t alignment = bytes >= hugePage ? hugePage : cacheLine;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes + 1) != 0) {
    throw Error("There is not enough memory for another " + std::to_string(bytes >> 20U) + " MiB.");
  }
#ifdef MADV_HUGEPAGE
  if (alignment == hugePage) {
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

} // namespace hillshade
