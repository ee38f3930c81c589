#include "Core/Base/Buffer.h"

#include "Core/Base/System.h"

#include <boost/align/aligned_alloc.hpp>

#include <string>

namespace hillshade {

void* AllocateLarge(std::size_t bytes) {
  constexpr std::size_t cacheLine = 64;
  constexpr std::size_t hugePage = std::size_t{2} << 20U;
  const std::size_t alignment = bytes >= hugePage ? hugePage : cacheLine;
  // In whole pages, or the last one could not be huge.
  const std::size_t rounded = (bytes / alignment + 1) * alignment;
  void* memory = rounded > bytes ? boost::alignment::aligned_alloc(alignment, rounded) : nullptr;
  if (!memory) {
    throw Error("There is not enough memory for another " + std::to_string(bytes >> 20U) + " MiB.");
  }
  if (alignment == hugePage) {
    // The last page too, unless most of it would be wasted.
    PreferHugePages(memory, rounded - bytes < hugePage / 2 ? rounded : bytes);
  }
  return memory;
}

void FreeLarge(void* memory) {
  boost::alignment::aligned_free(memory);
}

} // namespace hillshade
