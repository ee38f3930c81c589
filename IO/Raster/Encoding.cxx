#include "IO/Raster/Encoding.h"

#include <algorithm>

namespace hillshade::io {
namespace {

class EncodedRaster : public Raster {
public:
  EncodedRaster(std::unique_ptr<Raster> source, Encoding code)
      : colors(std::move(source)), encoding(code) {
    static_cast<RasterInfo&>(*this) = *colors;
    name = HeightsName;
    unit = "m";
    channels = 1;
    hasOverviews = false;
    // A float holds 24 bits exactly.
    storedType = GDT_Float32;
  }

  Index3 Read(const Box& box, Index timeStep, void* samples) override {
    pixels.resize(box.Size() * colors->channels);
    const Index3 apart = colors->Read(box, timeStep, pixels.data());
    const double scale = encoding == Encoding::TerrainRgb ? 0.1 : 1.0 / 256;
    const int zero = encoding == Encoding::TerrainRgb ? 100000 : 32768 * 256;
    const int bytes = colors->channels;
    auto* heights = static_cast<float*>(samples);
    const GByte* pixel = pixels.data();
    for (Index index = 0; index < box.Size(); ++index, pixel += bytes) {
      const int number = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
      heights[index] =
          bytes == 4 && pixel[3] == 0 ? Missing : static_cast<float>((number - zero) * scale);
    }
    return apart;
  }

  bool ReadsInParallel() const override { return colors->ReadsInParallel(); }
  std::unique_ptr<Raster> Reopen() const override {
    auto raster = std::make_unique<EncodedRaster>(colors->Reopen(), encoding);
    raster->packing = packing;
    return raster;
  }

private:
  std::unique_ptr<Raster> colors;
  Encoding encoding;
  std::vector<GByte> pixels;
};

} // namespace

std::unique_ptr<Raster> OpenEncoded(RasterFile& file, Encoding encoding, int samplingStep) {
  const std::vector<std::string> names = file.Variables();
  const bool bands = std::count(names.begin(), names.end(), "Band 3") > 0;
  // No overview will do: the mean of such colours is not the mean of the heights.
  auto colors = bands || names.front() == ColorsName ? file.Open(ColorsName, 1) : nullptr;
  if (!colors || colors->channels < 3 || colors->deepColors) {
    throw Error("it has no 8-bit colours for Encoding to take heights from. Set that to None.");
  }
  auto heights = std::make_unique<EncodedRaster>(std::move(colors), encoding);
  heights->step = samplingStep;
  return heights;
}

} // namespace hillshade::io
