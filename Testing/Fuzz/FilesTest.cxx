#include "IO/LocalFiles.h"
#include "IO/TextFields.h"
#include "IO/TextGrid.h"

#include "Core/Types.h"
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
           const auto grid = OpenTextGrid(path);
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
           const CPLStringList files(OpenLocalRaster(path)->GetFileList());
           for (int index = 0; index < files.size(); ++index) {
             EXPECT_TRUE(std::filesystem::exists(files[index])) << files[index];
           }
         });
       });
}

} // namespace
} // namespace hillshade::io
