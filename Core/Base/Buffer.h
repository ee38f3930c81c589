#pragma once

#include "Core/Base/Types.h"

#include <cstdlib>
#include <memory>

namespace hillshade {

/// Uninitialised memory aligned for any vector, released with FreeLarge. Large blocks ask for huge
/// pages, because faulting in small ones costs more than shading them. Throws an Error if there is
/// none.
void* AllocateLarge(std::size_t bytes);
void FreeLarge(void* memory);

/// The most floats in a SIMD vector on any processor, with a few to spare.
constexpr Index LongestVector = 80;

/// Uninitialised values, with room after them for the kernels' last whole vectors.
template <class T>
class Buffer {
public:
  Buffer() = default;
  explicit Buffer(Index count)
      : values(static_cast<T*>(AllocateLarge((count + 2 * LongestVector) * sizeof(T)))) {
    std::uninitialized_fill_n(values.get() + count, 2 * LongestVector, T{});
  }
  Buffer(Index count, T value) : Buffer(count) { std::uninitialized_fill_n(Data(), count, value); }

  T* Data() const { return values.get(); }
  T& operator[](Index index) const { return values.get()[index]; }

private:
  struct Free {
    void operator()(T* memory) const { FreeLarge(memory); }
  };
  std::unique_ptr<T, Free> values;
};

} // namespace hillshade
