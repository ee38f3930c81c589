#include "IO/Lists/Mosaic.h"

#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Samples.h"

#include <algorithm>

namespace hillshade::io {

Mosaic::Mosaic(const RasterInfo& info, std::vector<Tile> allTiles, Steps allSteps)
    : tiles(std::move(allTiles)), steps(std::move(allSteps)) {
  static_cast<RasterInfo&>(*this) = info;
}

Index3 Mosaic::Read(const Box& box, Index timeStep, void* samples) {
  ReadSamples(*this, {}, box, timeStep, {}, samples);
  return {1, box.columns.Size(), box.columns.Size() * box.rows.Size()};
}

bool Mosaic::Fill(const Lattice& lattice, const Box& wanted, Index timeStep,
                  const Execution& execution, const Canvas& canvas) {
  const GdalScope gdal;
  std::vector<std::pair<Use, Box>> shares;
  for (const Use& use : steps[timeStep]) {
    if (const Box share = lattice.Choosing(tiles[use.part].box) & wanted; !share.Empty()) {
      shares.emplace_back(use, share);
    }
  }
  Canvas shared = canvas;
  if (!canvas.onlyGaps && (shares.size() != 1 || shares[0].second != wanted)) {
    Clear(canvas, wanted);
    shared.onlyGaps = true;
  }
  const auto count = static_cast<Index>(shares.size());
  for (Index index = 0; index < count; ++index) {
    const Use use = shares[index].first;
    const Tile& tile = tiles[use.part];
    Lattice own = lattice;
    for (int axis = 0; axis < 3; ++axis) {
      const Range& range = tile.box[axis];
      own.first[axis] = tile.reversed[axis] ? range.Last() - lattice.first[axis]
                                            : lattice.first[axis] - range.begin;
      own.stride[axis] *= tile.reversed[axis] ? -1 : 1;
    }
    if (!OnFile(tile.file, [&] {
          return Opened(use.part).Fill(own, shares[index].second, use.step,
                                       execution.Share(index, count), shared);
        })) {
      return false;
    }
  }
  return true;
}

void Mosaic::ReadCorners() {
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    OnFile(tiles[tile].file, [&] { Opened(tile).ReadCorners(); });
  }
}

Raster& Mosaic::Opened(std::size_t tile) {
  const auto found = std::find_if(opened.begin(), opened.end(),
                                  [tile](const auto& entry) { return entry.first == tile; });
  if (found != opened.end()) {
    opened.splice(opened.begin(), opened, found);
    return *opened.front().second;
  }
  // Strips come back to a row of tiles. Each open file has buffers, so a series keeps only one.
  constexpr std::size_t mostTiles = 32;
  opened.resize(
      std::min(opened.size(), std::min(std::max<std::size_t>(1, steps[0].size()), mostTiles) - 1));
  return *opened.emplace_front(tile, tiles[tile].open()).second;
}

} // namespace hillshade::io
