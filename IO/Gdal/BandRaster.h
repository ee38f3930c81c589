#pragma once

#include "IO/Gdal/Folders.h"
#include "IO/Gdal/LocalFiles.h"
#include "IO/Raster/Raster.h"

#include <gdal_priv.h>

namespace hillshade::io {

/// Some bands of a dataset.
struct BandChoice {
  std::shared_ptr<GDALDataset> dataset;
  /// Null if the dataset cannot be opened again by its name.
  std::shared_ptr<Folders> folders;
  std::vector<int> numbers;
  int samplingStep = 1;
};

/// What heights and colours share: the choice of an overview, the place, and the block cache.
class BandRaster : public Raster {
public:
  explicit BandRaster(BandChoice wanted);

  /// Finds its place and its CRS. Throws Error.
  void Locate();

  bool ReadsInParallel() const override;
  bool Fill(const Lattice& lattice, const Box& wanted, Index timeStep, const Execution& execution,
            const Canvas& canvas) final;
  Index3 Read(const Box& box, Index, void* samples) final;

protected:
  virtual void Decode(const Box& box, void* samples) = 0;

  void ReadBand(GDALRasterBand& band, const Box& box, GDALDataType type, void* samples,
                int bytesApart = 0) const;
  /// 0 where there is no data.
  std::vector<GByte> ReadMask(GDALRasterBand& band, const Box& box) const;

  template <class Derived>
  std::unique_ptr<Raster> ReopenAs() const {
    auto raster =
        std::make_unique<Derived>(BandChoice{OpenLocalRaster(path, *choice.folders), choice.folders,
                                             choice.numbers, choice.samplingStep});
    raster->packing = packing;
    return raster;
  }

  /// At full resolution, where the metadata is.
  GDALRasterBand& FullBand(std::size_t index) {
    return *choice.dataset->GetRasterBand(choice.numbers[index]);
  }

  std::vector<GDALRasterBand*> bands;
  /// All of the file's, at the chosen level.
  std::vector<GDALRasterBand*> cachingBands;

private:
  std::vector<std::pair<Range, Range>> RunsOf(const Box& box, int axis) const;
  void ChooseBands();

  BandChoice choice;
  std::string driver;
  std::string path;
  /// The samples that Read counts, as of the last Fill.
  Lattice thinning;
  Index cached = 0;
  Index cacheLimit = Index{1} << 16;
};

} // namespace hillshade::io
