#pragma once

#include "Core/Occlusion/HeightRaster.h"
#include "Core/Occlusion/Horizons.h"
#include "Core/Occlusion/Shadows.h"

namespace hillshade {

/// Finds shadows and horizons on any dataset: directly on an even grid, and otherwise on a raster
/// of its heights. Outputs have a value per node of each of this rank's occluders. All ranks call
/// every function together, and all return false if one is aborted.
class Occlusion {
public:
  /// `mosaic` is that of the occluders, if they are all grids on one lattice. `heights` is then
  /// the range of the whole dataset, of which they may be only a strip.
  Occlusion(const std::vector<Occluder>& occluders, const std::optional<Mosaic>& mosaic,
            const Survey& survey, Interval heights, const Communicator& communicator, int threads);

  bool Shadows(const Sunlight& sun, const std::vector<std::uint8_t*>& shadows,
               const Execution& execution);
  bool Horizons(HorizonSearch search, const std::vector<HorizonMeans>& means,
                const Execution& execution);

private:
  bool OnEveryRank(bool mine) const;

  Communicator ranks;
  std::optional<HeightRaster::Set> drawn;
  /// Nothing if no rank has any nodes.
  std::optional<EvenHeights> relief;
};

} // namespace hillshade
