#include "Testing/Fuzz/Mutations.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

namespace hillshade {

void Fuzz(const Texts& seeds, const Texts& pieces, int trials,
          const std::function<bool(const std::string&)>& accepts) {
  for (const std::string& seed : seeds) {
    ASSERT_TRUE(accepts(seed)) << seed;
  }
  if (const char* factor = std::getenv("HILLSHADE_FUZZ_FACTOR")) {
    trials *= std::stoi(factor);
  }
  std::mt19937 engine(2027);
  int accepted = 0;
  for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
    std::string text = seeds[trial % seeds.size()];
    for (auto edits = 1 + engine() % 3; edits > 0; --edits) {
      const std::size_t at = engine() % (text.size() + 1);
      const std::string piece = engine() % 8 == 0 ? text.substr(engine() % (text.size() + 1), 20)
                                                  : pieces[engine() % pieces.size()];
      // Overwriting keeps the rest of a binary file in its place.
      text.replace(at, engine() % 2 == 0 ? piece.size() : engine() % 4, piece);
    }
    SCOPED_TRACE(testing::PrintToString(text));
    accepted += accepts(text) ? 1 : 0;
  }
  EXPECT_GT(accepted, trials / 200);
  EXPECT_LT(accepted, trials - trials / 200);
}

} // namespace hillshade
