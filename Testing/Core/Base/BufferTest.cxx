#include "Core/Base/Buffer.h"

#include <gtest/gtest.h>

namespace hillshade {
namespace {

TEST(Buffer, IsAlignedForAnyVector) {
  for (const Index count : {0, 1, 63, 64, 1000, 1 << 21, (1 << 22) + 1}) {
    const Buffer<std::uint8_t> bytes(count, 7);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.Data()) % 64, 0U) << count;
  }
}

TEST(Buffer, RefusesASizeThatWouldWrapAround) {
  EXPECT_THROW(FreeLarge(AllocateLarge(std::numeric_limits<std::size_t>::max())), Error);
}

} // namespace
} // namespace hillshade
