#pragma once

#include "Core/Occlusion/HeightRaster.h"
#include "Core/Occlusion/Horizons.h"
#include "Core/Occlusion/Shadows.h"

namespace hillshade {

class TracedSurface;

/// A globe is rasterised in longitude and latitude.
Ground GroundOfRaster(Ground ground, const MeshFrame& frame);

/// Finds shadows and horizons on any dataset: directly on an even grid, else on a raster of its
/// heights if that resolves them, else by tracing rays. Outputs have a value per node of each of
/// this rank's occluders. All ranks call every function together, and all return false if one is
/// aborted.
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
  /// The same for one who keeps no floats. A search within a radius on a grid then needs no memory
  /// for them.
  bool HorizonsInRuns(const HorizonSearch& search, const WantedMeans& wanted,
                      const StoreMeans& store, const Execution& execution);

  /// The nodes of each of this rank's occluders.
  const std::vector<Index>& Sizes() const { return sizes; }
  /// Null if rays are traced, or no rank has any nodes.
  EvenHeights* Relief() { return relief ? &*relief : nullptr; }
  /// The rasters that those heights are, unless they are the occluders' own.
  const std::optional<HeightRaster::Set>& Drawn() const { return drawn; }
  bool IsGraded() const { return graded.has_value(); }

private:
  bool OnEveryRank(bool mine) const;
  const TracedSurface& Traced(double exaggeration, int threads);

  Communicator ranks;
  std::vector<Index> sizes;
  /// What to trace, if anything.
  struct Graded {
    std::vector<Occluder> occluders;
    MeshFrame frame;
    Ground ground;
  };
  std::optional<Graded> graded;
  std::shared_ptr<TracedSurface> traced;
  std::optional<HeightRaster::Set> drawn;
  /// Nothing if rays are traced, or no rank has any nodes.
  std::optional<EvenHeights> relief;
};

} // namespace hillshade
