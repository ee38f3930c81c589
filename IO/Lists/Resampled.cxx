#include "IO/Lists/Resampled.h"

#include "Core/Geo/SpatialReference.h"
#include "IO/Gdal/GdalScope.h"
#include "IO/Lists/Footprints.h"

#include <gdal_priv.h>
#include <gdalwarper.h>

#include <exception>
#include <utility>

namespace hillshade::io {
namespace {

using Transformer = std::unique_ptr<void, void (*)(void*)>;

Transformer TransformerBetween(const GdalGrid& from, const GdalGrid& to) {
  const GdalScope gdal;
  Transformer made(GDALCreateGenImgProjTransformer3(from.wkt.c_str(), from.transform.data(),
                                                    to.wkt.c_str(), to.transform.data()),
                   GDALDestroyGenImgProjTransformer);
  gdal.Check(made != nullptr, "its CRS cannot be converted to that of the other files");
  return made;
}

/// One layer of a raster, as the dataset that GDAL's warper needs.
class LayerDataset : public GDALDataset {
public:
  LayerDataset(Raster& source, Index sourceLayer, Index sourceStep, const RasterInfo& target)
      : raster(source), layer(sourceLayer), timeStep(sourceStep) {
    nRasterXSize = static_cast<int>(raster.placement.size[0]);
    nRasterYSize = static_cast<int>(raster.placement.size[1]);
    for (int number = 1; number <= target.channels; ++number) {
      SetBand(number, new Band(*this, target.storedType));
    }
  }

  /// It cannot be thrown through GDAL.
  std::exception_ptr fault;

private:
  class Band : public GDALRasterBand {
  public:
    Band(LayerDataset& dataset, GDALDataType type) : owner(dataset) {
      eDataType = type;
      // Wide, as files are often stored in rows.
      nBlockXSize = std::min(dataset.GetRasterXSize(), 4096);
      nBlockYSize = std::min(dataset.GetRasterYSize(), 256);
    }

  private:
    CPLErr IReadBlock(int column, int row, void* block) override try {
      const Box box = Box{{0, nBlockXSize}, {0, nBlockYSize}, {owner.layer, owner.layer + 1}}.Moved(
          Index{column} * nBlockXSize, Index{row} * nBlockYSize);
      const int channels = owner.GetRasterCount();
      std::vector<GByte> pixels(channels > 1 ? channels * box.Size() : 0);
      owner.raster.Fill({}, box & owner.raster.placement.Samples(), owner.timeStep, {},
                        {channels > 1 ? pixels.data() : block, box, eDataType, channels});
      if (channels > 1) {
        GDALCopyWords64(&pixels[nBand - 1], GDT_Byte, channels, block, GDT_Byte, 1, box.Size());
      }
      return CE_None;
    } catch (const std::exception&) {
      owner.fault = std::current_exception();
      return CE_Failure;
    }

    LayerDataset& owner;
  };

  Raster& raster;
  Index layer;
  Index timeStep;
};

/// A warped VRT works in fixed blocks, so a value does not depend on which box was asked for.
class ResampledRaster : public Raster {
public:
  ResampledRaster(std::shared_ptr<Raster> original, const RasterInfo& target)
      : source(std::move(original)), from(*source), to(target) {
    static_cast<RasterInfo&>(*this) = target;
    block = {512, 128, 1};
  }

  Index3 Read(const Box& box, Index timeStep, void* samples) override {
    const GdalScope gdal;
    const CPLConfigOptionSetter inBlocks("GDAL_VRT_WARP_USE_DATASET_RASTERIO", "NO", false);
    const auto width = static_cast<int>(box.columns.Size());
    const auto height = static_cast<int>(box.rows.Size());
    const int bytes = GDALGetDataTypeSizeBytes(storedType) * channels;
    for (Index layer = box.layers.begin; layer < box.layers.end; ++layer) {
      Prepare(layer, timeStep);
      const CPLErr result = warped->RasterIO(
          GF_Read, static_cast<int>(box.columns.begin), static_cast<int>(box.rows.begin), width,
          height, static_cast<GByte*>(samples) + box.At(box[0].begin, box[1].begin, layer) * bytes,
          width, height, storedType, channels, nullptr, bytes, 0, 1, nullptr);
      if (const std::exception_ptr fault = std::exchange(dataset->fault, nullptr)) {
        warped.reset();
        std::rethrow_exception(fault);
      }
      // Points beyond the reach of a projection are reported, and rightly left missing.
      if (result != CE_None) {
        gdal.Check(false, "it cannot be resampled");
      }
      for (GDALRasterBand* band : warped->GetBands()) {
        band->FlushCache();
      }
    }
    return {1, width, Index{width} * height};
  }

  bool Fill(const Lattice& lattice, const Box& wanted, Index timeStep, const Execution& execution,
            const Canvas& canvas) override {
    const bool whole = Raster::Fill(lattice, wanted, timeStep, execution, canvas);
    // This frees the blocks of the source.
    if (dataset) {
      dataset->FlushCache();
    }
    return whole;
  }

  void ReadCorners() override { source->ReadCorners(); }

private:
  void Prepare(Index layer, Index timeStep) {
    if (warped && prepared == std::pair(layer, timeStep)) {
      return;
    }
    warped.reset();
    dataset = std::make_unique<LayerDataset>(*source, layer, timeStep, *this);
    const std::unique_ptr<GDALWarpOptions, void (*)(GDALWarpOptions*)> options(
        GDALCreateWarpOptions(), GDALDestroyWarpOptions);
    options->hSrcDS = dataset.get();
    options->eResampleAlg = GRA_Bilinear;
    options->eWorkingDataType = storedType;
    GDALWarpInitDefaultBandMapping(options.get(), std::min(channels, 3));
    if (channels > 1) {
      options->nSrcAlphaBand = options->nDstAlphaBand = 4;
    } else {
      GDALWarpInitSrcNoDataReal(options.get(), Missing);
      GDALWarpInitDstNoDataReal(options.get(), Missing);
    }
    // Left to itself, GDAL would widen the kernel in some blocks and not in others.
    for (const char* setting : {channels > 1 ? "INIT_DEST=0" : "INIT_DEST=NO_DATA", "XSCALE=1",
                                "YSCALE=1", "ERROR_OUT_IF_EMPTY_SOURCE_WINDOW=FALSE"}) {
      options->papszWarpOptions = CSLAddString(options->papszWarpOptions, setting);
    }
    constexpr double cellFraction = 1e-3;
    options->pfnTransformer = GDALApproxTransform;
    options->pTransformerArg = GDALCreateApproxTransformer(
        GDALGenImgProjTransform, TransformerBetween(from, to).release(), cellFraction);
    GDALApproxTransformerOwnsSubtransformer(options->pTransformerArg, TRUE);
    const GdalScope gdal;
    warped.reset(GDALDataset::FromHandle(GDALCreateWarpedVRT(
        dataset.get(), static_cast<int>(placement.size[0]), static_cast<int>(placement.size[1]),
        to.transform.data(), options.get())));
    if (!warped) {
      gdal.Check(false, "it cannot be resampled");
    }
    prepared = {layer, timeStep};
  }

  std::shared_ptr<Raster> source;
  GdalGrid from;
  GdalGrid to;
  std::pair<Index, Index> prepared;
  std::unique_ptr<LayerDataset> dataset;
  GDALDatasetUniquePtr warped;
};

} // namespace

GdalGrid::GdalGrid(const RasterInfo& raster) {
  const OGRSpatialReference crs = SystemOf(raster);
  wkt = WktOf(crs);
  transform = raster.placement.GeoTransform(CrsUnitsPer(raster.axisUnits[0], crs));
}

std::vector<std::array<double, 2>>
GdalGrid::In(const GdalGrid& other, const std::vector<std::array<double, 2>>& points) const {
  const GdalScope failuresAreLeftOut;
  const Transformer transformer = TransformerBetween(*this, other);
  std::vector<std::array<double, 2>> placed;
  for (auto [x, y] : points) {
    double z = 0;
    int succeeded = 0;
    GDALGenImgProjTransform(transformer.get(), FALSE, 1, &x, &y, &z, &succeeded);
    if (succeeded && std::isfinite(x + y)) {
      placed.push_back({x, y});
    }
  }
  return placed;
}

std::unique_ptr<Raster> Resampled(std::shared_ptr<Raster> source, const RasterInfo& target) {
  return std::make_unique<ResampledRaster>(std::move(source), target);
}

} // namespace hillshade::io
