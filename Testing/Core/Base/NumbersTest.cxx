#include "Core/Base/Numbers.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>

namespace hillshade {
namespace {

TEST(Numbers, ReadsDecimalsToTheNearestDouble) {
  EXPECT_EQ(ParseNumber("-12"), -12);
  EXPECT_EQ(ParseNumber("+.5"), 0.5);
  EXPECT_EQ(ParseNumber("5."), 5);
  EXPECT_EQ(ParseNumber("1.5E+003"), 1500);
  EXPECT_EQ(ParseNumber("0.30000000000000004"), 0.30000000000000004);
  EXPECT_EQ(ParseNumber("-1.7976931348623157e308"), -1.7976931348623157e308);
  EXPECT_EQ(ParseNumber(std::string_view("1234", 2)), 12);
}

TEST(Numbers, RefusesAllElse) {
  for (const char* text : {"", ".", "-", "+-1", "1e", "1e+", "e1", " 1", "1 ", "1,5", "1.2.3",
                           "0x10", "nan", "inf", "1.#INF", "1d3", "1.8e308", "-1e0999"}) {
    EXPECT_EQ(ParseNumber(text), std::nullopt) << text;
  }
  EXPECT_FALSE(IsNumber({}));
  EXPECT_FALSE(IsNumber(std::string(310, '9')));
  EXPECT_FALSE(IsNumber(std::string(250, '9') + "e99"));
}

TEST(Numbers, AgreesWithTheCLibrary) {
  constexpr std::string_view letters = "0001234567899..eE+-";
  std::mt19937 random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text(1 + random() % 9, ' ');
    for (char& letter : text) {
      letter = letters[random() % letters.size()];
    }
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool valid = *end == '\0' && std::isfinite(value);
    ASSERT_EQ(ParseNumber(text), valid ? std::optional(value) : std::nullopt) << text;
  }
}

} // namespace
} // namespace hillshade
