#include "IO/Gdal/BandFile.h"

#include "Bridge/Data/CfAttributes.h"
#include "Core/Base/Regex.h"
#include "IO/Gdal/Drivers.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Gdal/LocalFiles.h"

#include <vrtdataset.h>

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

/// The band itself, unless it is a VRT's.
GDALRasterBand& FirstTileOf(GDALRasterBand& band) {
  const auto* mosaic = dynamic_cast<VRTSourcedRasterBand*>(&band);
  const auto* tile = mosaic && mosaic->nSources > 0
                         ? dynamic_cast<VRTSimpleSource*>(mosaic->papoSources[0])
                         : nullptr;
  GDALRasterBand* first = tile ? tile->GetRasterBand() : nullptr;
  return first && first->GetDataset() ? *first : band;
}

/// What heights and colours share: the choice of an overview, the place, and the block cache.
class BandRaster : public Raster {
public:
  BandRaster(std::shared_ptr<GDALDataset> file, std::shared_ptr<Folders> listings,
             std::vector<int> bandNumbers, int wholeStep)
      : dataset(std::move(file)), folders(std::move(listings)), numbers(std::move(bandNumbers)),
        samplingStep(wholeStep), driver(dataset->GetDriverName()), path(dataset->GetDescription()) {
    ChooseBands();
    GDALRasterBand& tile = FirstTileOf(FullBand(0));
    hasOverviews = FullBand(0).GetOverviewCount() > 0 || tile.GetOverviewCount() > 0;
    readsOnAnyThread = !Matches(tile.GetDataset()->GetDriverName(), "netCDF|HDF.*|BAG|S1[01].");
    placement.size = {bands[0]->GetXSize(), bands[0]->GetYSize(), 1};
    int width = 0;
    int height = 0;
    bands[0]->GetBlockSize(&width, &height);
    block = {width, height, 1};
    // A VRT's block size is not that of its sources. Large reads and a larger cache keep their
    // blocks from being decoded twice.
    if (driver == "VRT") {
      block = {16384, 256, 1};
      cacheLimit = Index{1} << 23;
    }
  }

  /// Other formats, and archives, can only be decoded from their start, or share state.
  bool ReadsInParallel() const override {
    return folders && Matches(driver, "GTiff|HFA|SRTMHGT|EHdr|ENVI|SAGA|AIG|GPKG|ISIS3|PDS4") &&
           !STARTS_WITH(path.c_str(), "/vsi");
  }

  void Locate() {
    std::array<double, 6> transform{};
    georeferenced = dataset->GetGeoTransform(transform.data()) == CE_None;
    if (!georeferenced) {
      transform = {-0.5, 1, 0, dataset->GetRasterYSize() - 0.5, 0, -1};
    } else if (const OGRSpatialReference* declared = dataset->GetSpatialRef()) {
      crs = *declared;
    }
    const double across = dataset->GetRasterXSize() / static_cast<double>(placement.size[0]);
    const double down = dataset->GetRasterYSize() / static_cast<double>(placement.size[1]);
    placement.steps[0] = {transform[1] * across, transform[4] * across, 0};
    placement.steps[1] = {transform[2] * down, transform[5] * down, 0};
    placement.origin = {transform[0], transform[3], 0};
    placement.origin = placement.At(0.5, 0.5);
    if (!std::isnormal(placement.SignedCellArea()) ||
        !std::isfinite(placement.origin[0] + placement.origin[1])) {
      throw Error("its cells have no size or no position.");
    }
  }

  /// For a coarse lattice, GDAL thins the band, through whichever overviews it or its sources have.
  bool Fill(const Lattice& lattice, const Box& wanted, Index timeStep, const Execution& execution,
            const Canvas& canvas) final {
    const Index stride = std::abs(lattice.stride[0]);
    thinning = {};
    if (!lattice.coarse || stride == 1 || (driver != "VRT" && bands[0]->GetOverviewCount() == 0)) {
      return Raster::Fill(lattice, wanted, timeStep, execution, canvas);
    }
    Lattice thinned = lattice;
    for (int axis = 0; axis < 2; ++axis) {
      thinning.stride[axis] = stride;
      thinning.first[axis] = (lattice.first[axis] % stride + stride) % stride;
      thinned.first[axis] = (lattice.first[axis] - thinning.first[axis]) / stride;
      thinned.stride[axis] /= stride;
    }
    return Raster::Fill(thinned, wanted, timeStep, {1, execution.progress}, canvas);
  }

  Index3 Read(const Box& box, Index, void* samples) final {
    Decode(box, samples);
    // No block is wanted twice, and GDAL's cache would grow to a twentieth of the memory.
    if ((cached += box.Size() * thinning.stride[0] * thinning.stride[1]) > cacheLimit) {
      cached = 0;
      for (GDALRasterBand* band : cachingBands) {
        band->FlushCache();
      }
    }
    return {1, box.columns.Size(), box.Size()};
  }

protected:
  virtual void Decode(const Box& box, void* samples) = 0;

  void ReadBand(GDALRasterBand& band, const Box& box, GDALDataType type, void* samples,
                int bytesApart = 0) const {
    const GdalScope gdal;
    const Index apart = bytesApart > 0 ? bytesApart : GDALGetDataTypeSizeBytes(type);
    const auto size = [](const Range& range) { return static_cast<int>(range.Size()); };
    for (const auto& [rows, lines] : RunsOf(box, 1)) {
      for (const auto& [columns, pixels] : RunsOf(box, 0)) {
        void* first = static_cast<GByte*>(samples) + box.At(columns.begin, rows.begin) * apart;
        gdal.Check(band.RasterIO(GF_Read, static_cast<int>(pixels.begin),
                                 static_cast<int>(lines.begin), size(pixels), size(lines), first,
                                 size(columns), size(rows), type, apart, apart * box.columns.Size(),
                                 nullptr) == CE_None,
                   "it is damaged or incomplete");
      }
    }
  }

  /// 0 where there is no data.
  std::vector<GByte> ReadMask(GDALRasterBand& band, const Box& box) const {
    const GdalScope gdal;
    std::vector<GByte> mask(box.Size());
    ReadBand(band, box, GDT_Byte, mask.data());
    band.FlushCache();
    return mask;
  }

  template <class Derived>
  std::unique_ptr<Raster> ReopenAs() const {
    auto raster =
        std::make_unique<Derived>(OpenLocalRaster(path, *folders), folders, numbers, samplingStep);
    raster->packing = packing;
    return raster;
  }

  /// At full resolution, where the metadata is.
  GDALRasterBand& FullBand(std::size_t index) { return *dataset->GetRasterBand(numbers[index]); }

  std::vector<GDALRasterBand*> bands;
  /// All of the file's, at the chosen level.
  std::vector<GDALRasterBand*> cachingBands;

private:
  /// Runs of thinned samples, each with the stored ones that it stands for. A square that juts out
  /// of the band is moved in, and read by itself, so that it does not stretch the others.
  std::vector<std::pair<Range, Range>> RunsOf(const Box& box, int axis) const {
    const Index stride = thinning.stride[axis];
    const Range all = {0, placement.size[axis]};
    const auto startOf = [&](Index sample) { return thinning.Source(axis, sample) - stride / 2; };
    std::vector<std::pair<Range, Range>> runs;
    Range inner = box[axis];
    if (startOf(inner.begin) < 0) {
      runs.emplace_back(Range{0, 1}.Moved(inner.begin++), Range{0, stride} & all);
    }
    if (!inner.Empty() && startOf(inner.end) > all.end) {
      runs.emplace_back(Range{0, 1}.Moved(--inner.end), Range{all.end - stride, all.end} & all);
    }
    if (!inner.Empty()) {
      runs.emplace_back(inner, Range{startOf(inner.begin), startOf(inner.end)});
    }
    return runs;
  }

  /// Takes the coarsest overview whose factor divides the step.
  void ChooseBands() {
    GDALRasterBand& full = FullBand(0);
    int chosen = -1;
    step = samplingStep;
    for (int level = 0; samplingStep > 1 && level < full.GetOverviewCount(); ++level) {
      GDALRasterBand* overview = full.GetOverview(level);
      const int factor = overview ? GDALComputeOvFactor(overview->GetXSize(), full.GetXSize(),
                                                        overview->GetYSize(), full.GetYSize())
                                  : 0;
      if (factor > 0 && samplingStep % factor == 0 && samplingStep / factor < step) {
        chosen = level;
        step = samplingStep / factor;
      }
    }
    const auto atLevel = [chosen](GDALRasterBand* band) {
      return chosen < 0 ? band : band->GetOverview(chosen);
    };
    // Decoding one band of interleaved pixels caches the others too.
    for (GDALRasterBand* band : dataset->GetBands()) {
      cachingBands.push_back(atLevel(band));
      if (!cachingBands.back()) {
        throw Error("its bands have different overviews.");
      }
    }
    for (const int number : numbers) {
      bands.push_back(cachingBands[number - 1]);
    }
  }

  std::shared_ptr<GDALDataset> dataset;
  std::shared_ptr<Folders> folders;
  std::vector<int> numbers;
  int samplingStep;
  std::string driver;
  std::string path;
  /// The samples that Read counts, as of the last Fill.
  Lattice thinning;
  Index cached = 0;
  Index cacheLimit = Index{1} << 16;
};

class ValueRaster : public BandRaster {
public:
  ValueRaster(std::shared_ptr<GDALDataset> file, std::shared_ptr<Folders> listings,
              std::vector<int> bandNumbers, int wholeStep)
      : BandRaster(std::move(file), std::move(listings), std::move(bandNumbers), wholeStep) {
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
  ColorRaster(std::shared_ptr<GDALDataset> file, std::shared_ptr<Folders> listings,
              std::vector<int> bandNumbers, int wholeStep)
      : BandRaster(std::move(file), std::move(listings), std::move(bandNumbers), wholeStep) {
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
      raster = std::make_unique<ColorRaster>(
          dataset, folders, marked.empty() ? std::vector{1, 2, 3} : marked, samplingStep);
    } else {
      int number = dataset->GetRasterCount();
      while (number > 1 && BandName(number) != variable) {
        --number;
      }
      raster = std::make_unique<ValueRaster>(dataset, folders, std::vector{number}, samplingStep);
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
