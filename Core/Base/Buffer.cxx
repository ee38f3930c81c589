#include "Core/Base/Buffer.h"

#include "Core/Base/System.h"

#include <string>

namespace hillshade {

void* AllocateLarge(std::size_t bytes) {
  constexpr std::size_t cacheLine = 64;
  constexpr std::size_t hugePage = std::size_t{2} << 20U;
  const std::size_t alignment = bytes >= hugePage ? hugePage : cacheLine;
  // The size must be a multiple of the alignment.
  const std::size_t rounded = (bytes / alignment + 1) * alignment;
  void* memory = rounded > bytes ? std::aligned_alloc(alignment, rounded) : nullptr;
  if (!memory) {
    throw Error("There is not enough memory for another " + std::to_string(bytes >> 20U) + " MiB.");
  }
  if (alignment == hugePage) {
    PreferHugePages(memory, bytes);
  }
  return memory;
}

} // namespace hillshade
