#include "Core/Geo/Sun.h"
#include "Core/Base/Types.h"

#include <gtest/gtest.h>

namespace hillshade {
namespace {

// The worked example of Reda and Andreas, Solar Position Algorithm for Solar Radiation
// Applications, NREL/TP-560-34302.
TEST(Sun, MatchesThePublishedPosition) {
  const SunPosition sun = SunAt(ParseTime("2003-10-17T12:30:30-07:00"), -105.1786, 39.742476);
  EXPECT_NEAR(sun.azimuth, 194.34024, 0.02);
  EXPECT_NEAR(sun.elevation, 90 - 50.11162, 0.02);
}

TEST(Sun, TimesAreReadAsPeopleTypeThem) {
  EXPECT_EQ(ParseTime("2000-01-01T12:00"), 0);
  EXPECT_EQ(ParseTime("2024-03-01T00:00") - ParseTime("2024-02-28T00:00"), 2);
  for (const char* text : {" 2026-06-21 9:30 ", "2026-06-21T09:30:00.000Z", "2026-06-21 09:30 utc",
                           "2026-06-21T15:00+05:30", "2026-06-20T23:30-10"}) {
    EXPECT_NEAR(ParseTime(text), ParseTime("2026-06-21T09:30"), 1e-9) << text;
  }
  for (const char* text : {"2026-06-21", "06/07/2026 12:00", "2026-02-29T12:00", "2026-13-01T12:00",
                           "2026-06-21T25:00", "2026-06-21 12:00 PST", "noon"}) {
    EXPECT_THROW(ParseTime(text), Error) << text;
  }
}

} // namespace
} // namespace hillshade
