#include "Core/ColorFiles/ColorFile.h"

#include <gtest/gtest.h>

#include <random>

namespace hillshade {
namespace {

ColorFile Parse(const std::string& text, bool cpt, const Interval& data = {}) {
  return ParseColorFile(text, cpt, {{"red", {1, 0, 0}}, {"blue", {0, 0, 1}}}, data);
}

std::string FaultOf(const std::string& text, bool cpt) try {
  Parse(text, cpt);
  return "none";
} catch (const Error& error) {
  return error.what();
}

TEST(ColorFile, ABadLineGetsItsNumberAndTheCause) {
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"1 red 2 rde", "'rde' is not a colour"},
           {"1 red 2 0/0/256", "'256' is not from 0 to 255"},
           {"1 red 2 0-2-1", "'2' is not from 0 to 1"},
           {"1 red 2 #12345", "'#12345' is not a colour of the form"},
           {"1 red 2,5 blue", "'2,5' is not a number. Write decimals with a point"},
           {"1 red inf blue", "'inf' is not a number"},
           {"1 red 2", "a slice needs"},
           {"1 red 1 blue", "the slice starts and ends"},
           {"0.5 red 2 blue", "the slice overlaps that of line 1"},
           {"B red blue", "'B' needs one colour"},
           {"# RANGE = 5/1", "RANGE needs"},
           {"# COLOR_MODEL = LAB", "the colour model 'LAB'"}}) {
    EXPECT_EQ(FaultOf("0 red 1 blue\r\n\r\n" + line, true).rfind("line 3: " + cause, 0), 0) << line;
  }
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"5 1 2", "a value needs red, green and blue"},
           {"5 teal", "'teal' is not one of gdaldem's"},
           {"5 1 2 300", "'300' is not from 0 to 255"},
           {"5,5 1 2 3", "'5,5' is not a number"},
           {"5,5;1;2;3", "'5,5' is not a number"},
           {"5 1 2 3 4 5", "there are too many numbers"},
           {"150% red", "'150' is not from 0 to 100"},
           {"50% red", "a percentage among values needs the data's range"},
           {"#N/A,1,2,3", "'#N/A' is not a number"},
           {"5,1,,3,255", "the cell before '3' is empty"},
           {"five red", "'five' is not a number"},
           {"inf red", "'inf' is not a number"},
           {"INTERPOLATION:CUBIC", "'CUBIC' is not INTERPOLATED"}}) {
    EXPECT_EQ(FaultOf("0 red\n" + line, false).rfind("line 2: " + cause, 0), 0) << line;
  }
}

TEST(ColorFile, TablesThatCannotBeMaps) {
  EXPECT_EQ(FaultOf("# nothing\n", true), "it holds no colours.");
  EXPECT_NE(FaultOf("5 red\n5 blue\n", false).find("no usable range"), std::string::npos);
  EXPECT_NE(FaultOf("-1e308 red 1e308 blue", true).find("no usable range"), std::string::npos);
  EXPECT_NE(FaultOf({'0', 0, ' ', 0}, true).find("UTF-16"), std::string::npos);
  std::string many;
  for (std::size_t value = 0; value <= MostColorStops; ++value) {
    many += std::to_string(value) + " red\n";
  }
  EXPECT_NE(FaultOf(many, false).find("the limit is"), std::string::npos);
}

TEST(ColorFile, AsPeopleSaveThem) {
  const std::vector<double> wanted = {-5, 1, 0, 0, 10, 0, 0, 1};
  for (const char* text :
       {"-5 red\n10 blue", "\xEF\xBB\xBF-5 255 0 0\r\n+10 0 0 255\r\n", "10 blue\r-5 red\r",
        "height;r;g;b\n-5;255;0;0\n;;;\n1e1;0;0;255\n", "\"-5\",\"#FF0000\"\n\"10\",\"#0000ff\"\n",
        "\u22125, red  # deep\n10.0, blue, 255\n", "-5 red\n10 blue\n-3.4028235e+38 0 0 0\n",
        "-5 255/0/0 10 blue\n", "-5 255 0 0 10 0 0 255\n", "10 blue -5 red\n"}) {
    EXPECT_EQ(NumbersOf(Parse(text, false).stops), wanted) << text;
  }
}

/// Whatever is done to a table, the result is an Error or a map that ParaView can take.
TEST(ColorFile, SurvivesMutations) {
  const std::vector<std::string> seeds = {
      ("# COLOR_MODEL = hsv\n# HARD_HINGE\n# RANGE = -80/60\n-1 290-0.45-0.85 0 0-1-1 L\n"
       "0 red 0.5 #ffee00 ;land\n0.5 1/2/3 1 1/2/3/4\nB 0\nF -\nN p1+r2\n"),
      "# HINGE = 5\n# RANGE = 0/9\n-1 1 2 3 0 4 5 6\n0 7 8 9 1 10 11 12\n",
      "1 red ;a\n2 blue\n",
      "nv 0 0 0 0\n-9999 1 2 3\n0 blue\n0 red\n50% 1,2,3,4\n100:9:9:9\ndefault red\nend\n",
      "INTERPOLATION:DISCRETE\n1,1,2,3,255,low\n9,4,5,6,255,1 - 9\ninf,7,8,9,255,> 9\n",
      (R"(<q><colorrampshader colorRampType="DISCRETE"><item value="1" color="#010203"/>)"
       R"(<item value="inf" color="#040506"/></colorrampshader></q>)")};
  const std::vector<std::string> pieces = {" ",     "\n",    "-",   "/",   "#",  "%",   ",", ";",
                                           "@",     "0",     "1",   "9",   ".",  "=",   "e", "e-",
                                           "e+307", "e-320", "nan", "red", "\"", "\xFF"};
  std::mt19937 engine(2027);
  int accepted = 0;
  constexpr int trials = 40000;
  for (int trial = 0; trial < trials; ++trial) {
    const std::size_t seed = trial % seeds.size();
    std::string text = seeds[seed];
    for (auto edits = 1 + engine() % 4; edits > 0; --edits) {
      text.replace(engine() % (text.size() + 1), engine() % 4,
                   engine() % 8 == 0 ? text.substr(engine() % (text.size() + 1), 20)
                                     : pieces[engine() % pieces.size()]);
    }
    try {
      const ColorFile file =
          Parse(text, seed < 3, engine() % 2 == 0 ? Interval{-20, 300} : Interval());
      ++accepted;
      ASSERT_NE(file.stops.size() >= 2, !file.categories.empty()) << text;
      double previous = -Infinity;
      for (const auto& [at, color] : file.stops) {
        ASSERT_TRUE(std::isfinite(at) && at >= previous) << text;
        ASSERT_TRUE(std::all_of(color.begin(), color.end(), [](double channel) {
          return channel >= 0 && channel <= 1;
        })) << text;
        previous = at;
      }
    } catch (const Error& error) {
      const std::string message = error.what();
      ASSERT_TRUE(message.rfind("line ", 0) == 0 || message.rfind("entry ", 0) == 0 ||
                  message.rfind("it", 0) == 0)
          << message;
    }
  }
  EXPECT_GT(accepted, trials / 20);
  EXPECT_LT(accepted, trials - trials / 20);
}

} // namespace
} // namespace hillshade
