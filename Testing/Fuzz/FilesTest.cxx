#include "IO/Gdal/LocalFiles.h"
#include "IO/NetCdf/NetCdfLength.h"
#include "IO/Text/TextFields.h"
#include "IO/Text/TextGrid.h"

#include "Core/Base/Numbers.h"
#include "Core/Base/Types.h"
#include "Testing/Fuzz/Mutations.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace hillshade::io {
namespace {

const std::string Esri = "ncols 3\nnrows 2\nxllcorner 9\nyllcorner 19\ncellsize 2.0\n"
                         "NODATA_value -9999\n1.5 2.5 3.5\n4.5 5.5 6.5\n";
const Texts TextPieces = {"",
                          " ",
                          "\t",
                          "\n",
                          "\r",
                          ",",
                          ";",
                          "\"",
                          "#",
                          "-",
                          "+",
                          ".",
                          "0",
                          "9",
                          "e",
                          "x",
                          "e+308",
                          "nan",
                          "\xFF",
                          "\xEF\xBB\xBF",
                          "(",
                          "\x1a",
                          std::string(1, '\0')};

std::string Word(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string Name(std::size_t letters) {
  return Word(letters) + std::string(letters, 'n') + std::string((4 - letters % 4) % 4, '\0');
}

/// A classic netCDF file with one dimension of length 1, one attribute and one integer variable.
std::string NetCdf(std::size_t dimensionName = 1, std::size_t attributeName = 2,
                   std::size_t variableName = 3, std::size_t rank = 2) {
  const std::string dimensions = Word(10) + Word(1) + Name(dimensionName) + Word(1);
  const std::string attributes =
      Word(12) + Word(1) + Name(attributeName) + Word(4) + Word(1) + Word(7);
  const std::string variables = Word(11) + Word(1) + Name(variableName) + Word(rank) +
                                std::string(4 * rank, '\0') + Word(0) + Word(0) + Word(4) + Word(4);
  const std::string header = "CDF\1" + Word(0) + dimensions + attributes + variables;
  return header + Word(header.size() + 4) + Word(42);
}

class Files : public testing::Test {
protected:
  void SetUp() override {
    GDALAllRegister();
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string Write(const std::string& name, const std::string& bytes) const {
    std::string path = folder + "/" + name;
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  /// False if `open` throws an Error, which must say something. Any other exception fails the test.
  bool Opens(const std::string& name, const std::string& bytes,
             const std::function<void(const std::string&)>& open) const {
    try {
      open(Write(name, bytes));
      return true;
    } catch (const Error& error) {
      EXPECT_STRNE(error.what(), "");
      return false;
    }
  }

  std::string folder = testing::TempDir() + "hillshade-XXXXXX";
};

TEST(Fields, LieWithinTheirLine) {
  Fuzz({"1.5 2.5\t3.5", "\"1,5\";\"2\";NA", "1, 2, 3", "1,5 2,5 3,5"}, TextPieces, 10000,
       [](const std::string& line) {
         std::vector<std::string_view> fields;
         SplitNumbers(line, fields);
         const char* end = line.data();
         for (const std::string_view field : fields) {
           EXPECT_GE(field.data(), end);
           end = field.data() + field.size();
           EXPECT_FALSE(IsNumber(field) && MeansMissing(field));
         }
         EXPECT_LE(end, line.data() + line.size());
         EXPECT_LE(SplitTitles(line).size(), line.size() + 1);
         return fields.size() == 3;
       });
}

TEST_F(Files, ATextGridIsRefusedOrIsOneBand) {
  Fuzz({Esri, "10 22 1.5\n12 22 2.5\n10 20 4.5\n12 20 5.5\n",
        "# survey\r\nid;Lon;Lat;Depth (m)\r\n1;10;22;1,5\r\n2;12;22;NA\r\n3;10;20;4\r\n4;12;20;5"},
       TextPieces, 1500, [this](const std::string& text) {
         return Opens("grid.xyz", text, [&](const std::string& path) {
           Folders folders;
           const auto grid = OpenTextGrid(path, folders);
           EXPECT_EQ(grid->GetRasterCount(), 1);
           EXPECT_GT(grid->GetRasterXSize(), 0);
         });
       });
}

TEST_F(Files, AMosaicIsRefusedOrHasItsSource) {
  Write("a.asc", Esri);
  Fuzz({R"(<VRTDataset rasterXSize="3" rasterYSize="2"><VRTRasterBand dataType="Float32" band="1">)"
        R"(<SimpleSource><SourceFilename relativeToVRT="1">a.asc</SourceFilename></SimpleSource>)"
        "</VRTRasterBand></VRTDataset>"},
       {"", " ", "<", ">", "\"", "=", "0", "9", "&", "<a/>", "<!--", "m.vrt", "\xFF"}, 1500,
       [this](const std::string& text) {
         return Opens("m.vrt", text, [](const std::string& path) {
           Folders folders;
           const CPLStringList files(OpenLocalRaster(path, folders)->GetFileList());
           for (int index = 0; index < files.size(); ++index) {
             EXPECT_TRUE(std::filesystem::exists(files[index])) << files[index];
           }
         });
       });
}

TEST_F(Files, ADamagedNetCdfHeaderIsRefusedOrPassed) {
  Fuzz({NetCdf()}, {"", "\1", "\2", "\5", "\x0B", "\x7F", "\xFF", Word(0), Word(1), Word(300)},
       1500, [this](const std::string& bytes) { return Opens("a.nc", bytes, RequireWholeNetCdf); });
}

TEST_F(Files, NetCdfNamesAndRanksMustFitTheLibrarysBuffers) {
  EXPECT_TRUE(Opens("a.nc", NetCdf(256, 256, 256, 1024), RequireWholeNetCdf));
  for (const std::string& bytes :
       {NetCdf(257), NetCdf(1, 257), NetCdf(1, 2, 257), NetCdf(1, 2, 3, 1025)}) {
    EXPECT_FALSE(Opens("a.nc", bytes, RequireWholeNetCdf));
  }
}

} // namespace
} // namespace hillshade::io
