#include "Core/Base/RecentlyUsed.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace hillshade {
namespace {

TEST(RecentlyUsed, HoldsWhatAListInOrderOfUseWould) {
  constexpr Index budget = 20;
  RecentlyUsed<int, int> cache(budget);
  // The value of a key is its cost. The oldest comes first.
  std::vector<std::pair<int, int>> held;
  std::mt19937 engine(1);
  for (int step = 0; step < 2000; ++step) {
    const auto key = static_cast<int>(engine() % 12);
    const auto place =
        std::find_if(held.begin(), held.end(), [&](const auto& pair) { return pair.first == key; });
    const int* found = cache.Use(key);
    ASSERT_EQ(found != nullptr, place != held.end()) << step;
    if (found) {
      ASSERT_EQ(*found, place->second);
      std::rotate(place, place + 1, held.end());
      if (engine() % 2 == 0) {
        continue;
      }
      held.pop_back();
    }
    const int cost = step % 97 == 0 ? 30 : static_cast<int>(engine() % 6);
    EXPECT_EQ(cache.Keep(key, cost, cost), cost);
    held.emplace_back(key, cost);
    const auto plusCost = [](Index sum, const auto& pair) { return sum + pair.second; };
    while (held.size() > 1 &&
           std::accumulate(held.begin(), held.end(), Index{0}, plusCost) > budget) {
      held.erase(held.begin());
    }
  }
}

} // namespace
} // namespace hillshade
