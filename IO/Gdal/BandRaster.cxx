#include "IO/Gdal/BandRaster.h"

#include "Bridge/Data/Versions.h"
#include "Core/Base/Regex.h"
#include "IO/Gdal/GdalScope.h"

#include <vrtdataset.h>

#include <cmath>

namespace hillshade::io {
namespace {

/// The band itself, unless it is a VRT's.
GDALRasterBand& FirstTileOf(GDALRasterBand& band) {
  const auto* mosaic = dynamic_cast<VRTSourcedRasterBand*>(&band);
  const auto* tile = mosaic ? dynamic_cast<VRTSimpleSource*>(FirstSourceOf(*mosaic)) : nullptr;
  GDALRasterBand* first = tile ? tile->GetRasterBand() : nullptr;
  return first && first->GetDataset() ? *first : band;
}

} // namespace

BandRaster::BandRaster(BandChoice wanted)
    : choice(std::move(wanted)), driver(choice.dataset->GetDriverName()),
      path(choice.dataset->GetDescription()) {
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
bool BandRaster::ReadsInParallel() const {
  return choice.folders &&
         Matches(driver, "GTiff|HFA|SRTMHGT|EHdr|ENVI|SAGA|AIG|GPKG|ISIS3|PDS4") &&
         !STARTS_WITH(path.c_str(), "/vsi");
}

void BandRaster::Locate() {
  std::array<double, 6> transform{};
  georeferenced = choice.dataset->GetGeoTransform(transform.data()) == CE_None;
  if (!georeferenced) {
    transform = {-0.5, 1, 0, choice.dataset->GetRasterYSize() - 0.5, 0, -1};
  } else if (const OGRSpatialReference* declared = choice.dataset->GetSpatialRef()) {
    crs = *declared;
  }
  const double across = choice.dataset->GetRasterXSize() / static_cast<double>(placement.size[0]);
  const double down = choice.dataset->GetRasterYSize() / static_cast<double>(placement.size[1]);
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
bool BandRaster::Fill(const Lattice& lattice, const Box& wanted, Index timeStep,
                      const Execution& execution, const Canvas& canvas) {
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

Index3 BandRaster::Read(const Box& box, Index, void* samples) {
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

void BandRaster::ReadBand(GDALRasterBand& band, const Box& box, GDALDataType type, void* samples,
                          int bytesApart) const {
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

std::vector<GByte> BandRaster::ReadMask(GDALRasterBand& band, const Box& box) const {
  const GdalScope gdal;
  std::vector<GByte> mask(box.Size());
  ReadBand(band, box, GDT_Byte, mask.data());
  band.FlushCache();
  return mask;
}

/// Runs of thinned samples, each with the stored ones that it stands for. A square that juts out
/// of the band is moved in, and read by itself, so that it does not stretch the others.
std::vector<std::pair<Range, Range>> BandRaster::RunsOf(const Box& box, int axis) const {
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
void BandRaster::ChooseBands() {
  GDALRasterBand& full = FullBand(0);
  int chosen = -1;
  step = choice.samplingStep;
  for (int level = 0; choice.samplingStep > 1 && level < full.GetOverviewCount(); ++level) {
    GDALRasterBand* overview = full.GetOverview(level);
    const int factor = overview ? GDALComputeOvFactor(overview->GetXSize(), full.GetXSize(),
                                                      overview->GetYSize(), full.GetYSize())
                                : 0;
    if (factor > 0 && choice.samplingStep % factor == 0 && choice.samplingStep / factor < step) {
      chosen = level;
      step = choice.samplingStep / factor;
    }
  }
  const auto atLevel = [chosen](GDALRasterBand* band) {
    return chosen < 0 ? band : band->GetOverview(chosen);
  };
  // Decoding one band of interleaved pixels caches the others too.
  for (GDALRasterBand* band : choice.dataset->GetBands()) {
    cachingBands.push_back(atLevel(band));
    if (!cachingBands.back()) {
      throw Error("its bands have different overviews.");
    }
  }
  for (const int number : choice.numbers) {
    bands.push_back(cachingBands[number - 1]);
  }
}

} // namespace hillshade::io
