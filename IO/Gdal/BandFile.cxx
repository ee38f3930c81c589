#include "IO/Gdal/BandFile.h"

#include "Bridge/Data/CfAttributes.h"
#include "IO/Gdal/BandRaster.h"
#include "IO/Gdal/Drivers.h"
#include "IO/Gdal/GdalScope.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace hillshade::io {
namespace {

std::string BandName(int number) {
  return "Band " + std::to_string(number);
}

/// The bands that hold red, green and blue, or the one that indexes a palette, or none.
std::vector<int> ColorBands(GDALDataset& dataset) {
  GDALRasterBand& first = *dataset.GetRasterBand(1);
  if (first.GetColorTable() && first.GetRasterDataType() == GDT_Byte) {
    return {1};
  }
  std::vector<int> numbers;
  for (const GDALColorInterp color : {GCI_RedBand, GCI_GreenBand, GCI_BlueBand}) {
    for (GDALRasterBand* band : dataset.GetBands()) {
      if (band->GetColorInterpretation() == color) {
        numbers.push_back(band->GetBand());
        break;
      }
    }
  }
  return numbers.size() == 3 ? numbers : std::vector<int>();
}

class ValueRaster : public BandRaster {
public:
  explicit ValueRaster(BandChoice wanted) : BandRaster(std::move(wanted)) {
    GDALRasterBand& band = FullBand(0);
    name = HeightsName;
    storedType = band.GetRasterDataType();
    if (GDALDataTypeIsComplex(storedType)) {
      throw Error("it holds complex numbers, not heights.");
    }
    // Some headers have 0 where there is no scale.
    packing.scale = std::isnormal(band.GetScale()) ? band.GetScale() : 1;
    packing.offset = band.GetOffset();
    int hasNoData = 0;
    if (const double noData = band.GetNoDataValue(&hasNoData); hasNoData) {
      packing.missing = {noData};
    }
    positiveDown = IsDepth("", "", [&](const char* key) {
      const char* text = band.GetMetadataItem(key);
      return text ? text : "";
    });
    // The mask of ISIS would read the band again, for special floats that all count as its nodata.
    const bool isis =
        storedType == GDT_Float32 && EQUAL(band.GetDataset()->GetDriverName(), "ISIS3");
    if (const int flags = band.GetMaskFlags();
        !(flags & (GMF_ALL_VALID | GMF_ALPHA)) && flags != GMF_NODATA && !isis) {
      masks.push_back(bands[0]->GetMaskBand());
    }
    // GDAL takes an alpha band for a mask only beside bytes or unsigned shorts with no nodata.
    for (GDALRasterBand* other : band.GetDataset()->GetBands()) {
      if (other != &band && other->GetColorInterpretation() == GCI_AlphaBand) {
        masks.push_back(cachingBands[other->GetBand() - 1]);
      }
    }
    // Before version 3.7, GDAL has no type for signed bytes.
    const char* pixelType = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    signedBytes = storedType == GDT_Byte && pixelType && EQUAL(pixelType, "SIGNEDBYTE");
    if (!masks.empty() || signedBytes) {
      storedType = GDALDataTypeUnion(storedType, GDT_Float32);
    }
  }

  std::unique_ptr<Raster> Reopen() const override { return ReopenAs<ValueRaster>(); }

private:
  void Decode(const Box& box, void* samples) override {
    ReadBand(*bands[0], box, storedType, samples);
    auto* floats = static_cast<float*>(samples);
    if (signedBytes) {
      std::transform(floats, floats + box.Size(), floats,
                     [](float value) { return value > 127 ? value - 256 : value; });
    }
    for (GDALRasterBand* band : masks) {
      const std::vector<GByte> mask = ReadMask(*band, box);
      for (std::size_t index = 0; index < mask.size(); ++index) {
        if (mask[index] == 0 && storedType == GDT_Float32) {
          floats[index] = Missing;
        } else if (mask[index] == 0) {
          static_cast<double*>(samples)[index] = Missing;
        }
      }
    }
  }

  std::vector<GDALRasterBand*> masks;
  bool signedBytes = false;
};

class ColorRaster : public BandRaster {
public:
  explicit ColorRaster(BandChoice wanted) : BandRaster(std::move(wanted)) {
    name = ColorsName;
    palette = bands.size() == 1 ? FullBand(0).GetColorTable() : nullptr;
    maskFlags = FullBand(0).GetMaskFlags();
    channels = palette || maskFlags != GMF_ALL_VALID ? 4 : 3;
    // Deeper colours seldom fill their type, so their largest value is taken for white.
    for (std::size_t index = 0; index < bands.size(); ++index) {
      if (FullBand(index).GetRasterDataType() != GDT_Byte) {
        std::array<double, 2> range{};
        FullBand(index).ComputeRasterMinMax(TRUE, range.data());
        deepColors = true;
        white = std::max(white, range[1]);
      }
    }
  }

  std::unique_ptr<Raster> Reopen() const override { return ReopenAs<ColorRaster>(); }

private:
  void Decode(const Box& box, void* samples) override {
    auto* pixels = static_cast<GByte*>(samples);
    for (std::size_t channel = 0; channel < bands.size(); ++channel) {
      ReadChannel(*bands[channel], box, pixels + channel);
    }
    if (channels == 4) {
      const std::vector<GByte> opacity = ReadOpacity(box);
      for (std::size_t index = 0; index < opacity.size(); ++index) {
        pixels[4 * index + 3] = opacity[index];
      }
    }
    for (Index index = 0; palette && index < box.Size(); ++index) {
      GByte* pixel = pixels + 4 * index;
      const GDALColorEntry* entry = palette->GetColorEntry(pixel[0]);
      const Rgba color =
          entry ? PackRgba(entry->c1, entry->c2, entry->c3, std::min<int>(entry->c4, pixel[3])) : 0;
      std::memcpy(pixel, &color, sizeof color);
    }
  }

  void ReadChannel(GDALRasterBand& band, const Box& box, GByte* channel) {
    if (white <= 0) {
      ReadBand(band, box, GDT_Byte, channel, channels);
      return;
    }
    std::vector<float> values(box.Size());
    ReadBand(band, box, GDT_Float32, values.data());
    for (float& value : values) {
      value *= static_cast<float>(255 / white);
    }
    GDALCopyWords64(values.data(), GDT_Float32, sizeof(float), channel, GDT_Byte, channels,
                    box.Size());
  }

  /// A pixel is missing only if all its channels are: pure red is not a hole when nodata is 0.
  std::vector<GByte> ReadOpacity(const Box& box) {
    std::vector<GByte> opacity = ReadMask(*bands[0]->GetMaskBand(), box);
    for (std::size_t index = 1; !(maskFlags & GMF_PER_DATASET) && index < bands.size(); ++index) {
      const std::vector<GByte> mask = ReadMask(*bands[index]->GetMaskBand(), box);
      std::transform(mask.begin(), mask.end(), opacity.begin(), opacity.begin(), std::bit_or<>());
    }
    return opacity;
  }

  const GDALColorTable* palette = nullptr;
  int maskFlags = 0;
  double white = 0;
};

class BandFile : public RasterFile {
public:
  BandFile(GDALDatasetUniquePtr file, std::shared_ptr<Folders> listings)
      : dataset(KeptOpen(std::move(file))), folders(std::move(listings)) {
    if (dataset->GetRasterCount() == 0) {
      throw Error("it has no bands.");
    }
  }

  std::vector<std::string> Variables() const override {
    const GdalScope gdal;
    std::vector<std::string> names;
    if (!ColorBands(*dataset).empty()) {
      names.emplace_back(ColorsName);
    }
    const int count = dataset->GetRasterCount();
    for (int number = 1; number <= count; ++number) {
      names.push_back(count == 1 ? HeightsName : BandName(number));
    }
    return names;
  }

  std::unique_ptr<Raster> Open(const std::string& variable, int samplingStep) override {
    const GdalScope gdal;
    std::unique_ptr<BandRaster> raster;
    if (variable == ColorsName) {
      // Bands that encode heights need not be marked as colours.
      const std::vector<int> marked = ColorBands(*dataset);
      raster = std::make_unique<ColorRaster>(BandChoice{
          dataset, folders, marked.empty() ? std::vector{1, 2, 3} : marked, samplingStep});
    } else {
      int number = dataset->GetRasterCount();
      while (number > 1 && BandName(number) != variable) {
        --number;
      }
      raster = std::make_unique<ValueRaster>(BandChoice{dataset, folders, {number}, samplingStep});
      raster->unit = dataset->GetRasterBand(number)->GetUnitType();
    }
    raster->Locate();
    raster->AdoptVerticalCrs();
    // The first band of a BAG is heights, though its vertical CRS is one of depths. S-102 has
    // depths.
    if (const std::string driver = dataset->GetDriverName(); driver == "BAG" || driver == "S102") {
      raster->positiveDown = driver == "S102" && variable == Variables().front();
    }
    return raster;
  }

private:
  std::shared_ptr<GDALDataset> dataset;
  std::shared_ptr<Folders> folders;
};

} // namespace

std::unique_ptr<RasterFile> BandFileOf(GDALDatasetUniquePtr dataset,
                                       std::shared_ptr<Folders> folders) {
  return std::make_unique<BandFile>(std::move(dataset), std::move(folders));
}

} // namespace hillshade::io
