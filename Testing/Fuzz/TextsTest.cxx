#include "Bridge/Data/DataSummary.h"
#include "Core/Geo/Georeference.h"
#include "Core/Geo/Sun.h"
#include "Testing/Fuzz/Mutations.h"

#include <gtest/gtest.h>

#include <cmath>

namespace hillshade {
namespace {

TEST(Texts, ATimeIsRefusedOrHasASun) {
  Fuzz({"2026-06-21T14:30", "1999-12-31 23:59:60.25Z", " 2024-02-29t4:05:06 -03:30 "},
       {"", "0", "1", "9", "00", "99999999999", "-", "+", ":", ".", " ", "T", "UTC", "\xFF"}, 10000,
       [](const std::string& text) {
         try {
           const double days = ParseTime(text);
           EXPECT_TRUE(days > -2001 * 365.25 && days < 8001 * 365.25) << days;
           const SunPosition sun = SunAt(days, 10, 50);
           EXPECT_TRUE(sun.azimuth >= 0 && sun.azimuth < 360 && std::abs(sun.elevation) < 90);
           return true;
         } catch (const Error& error) {
           EXPECT_EQ(std::string(error.what()).rfind("SunTime is", 0), 0U);
           return false;
         }
       });
}

TEST(Texts, AnyProjectionGivesFiniteMeasures) {
  Fuzz({"+proj=longlat +a=3396190 +b=3376200 +vunits=us-ft", "+proj=geocent +a=6378137 +rf=298.25",
        "+proj=merc +R=6378137 +lat_ts=0 +to_meter=0.3048 +vto_meter=2",
        "+proj=utm +zone=11 +a=6378137 +f=0.003 +units=km"},
       {"", "0", "9", "-", "+", "=", ".", " ", "e", "e308", "e-308", "nan", "inf", "\xFF"}, 300,
       [](const std::string& text) {
         const Georeference declared = ParseGeoreference(text, "", text.substr(text.size() / 2));
         const auto [radius, flattening] = declared.ellipsoid;
         EXPECT_TRUE(std::isfinite(radius) && radius > 0) << radius;
         EXPECT_TRUE(std::isfinite(flattening) && flattening < 1) << flattening;
         EXPECT_TRUE(std::isfinite(declared.metersPerUnit));
         EXPECT_TRUE(std::isfinite(declared.metersPerHeight));
         return declared.coordinates != Coordinates::Auto;
       });
}

TEST(Texts, ASummaryIsRefusedOrSurvivesAnotherTrip) {
  DataSummary seed;
  seed.valid = true;
  seed.elevation.name = "h\xC3\xB6he \"m\"";
  seed.range = {-3.5, 1e30};
  seed.quantiles = {1, 2.5};
  Fuzz({seed.ToText()},
       {"", "0", "-", "e999", "\"", "\\", "[", "]", "{", "}", ",", " ", "null", "\xFF"}, 3000,
       [](const std::string& text) {
         std::string once;
         try {
           once = DataSummary::FromText(text).ToText();
         } catch (const std::exception&) {
           return false;
         }
         const DataSummary again = DataSummary::FromText(once);
         EXPECT_EQ(DataSummary::FromText(again.ToText()).ToText(), again.ToText());
         EXPECT_EQ(again.quantiles, DataSummary::FromText(text).quantiles);
         return true;
       });
}

} // namespace
} // namespace hillshade
