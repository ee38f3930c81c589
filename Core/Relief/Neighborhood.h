#pragma once

#include "Core/Occlusion/EvenHeights.h"

namespace hillshade {

/// Takes one component of a measure at `count` consecutive nodes of one of this rank's pieces. The
/// values may be read in whole vectors. Several threads call it at once.
using StoreRun = std::function<void(std::size_t piece, int component, Index node,
                                    const float* values, Index count)>;

/// What a measure is found on, and where its values go. They are NaN where the height is missing,
/// and have the same bytes however the lattice is cut.
struct ReliefJob {
  EvenHeights& relief;
  /// Radii are in cells. A raster of a mesh has several nodes to each, and a coarse level fewer.
  double nodesPerCell;
  StoreRun store;
  Execution execution;

  /// At least one.
  Index NodesIn(double cells) const {
    return std::max<Index>(1, std::llround(cells * nodesPerCell));
  }
  /// -1 for depths.
  double Up() const { return relief.ground.metersPerHeight < 0 ? -1 : 1; }
  /// Of the heights as they are loaded.
  Interval Heights() const {
    return {relief.heights.low - relief.Datum(), relief.heights.high - relief.Datum()};
  }
};

/// One piece of a job, with the heights around it.
class Neighborhood {
public:
  Neighborhood(const EvenHeights& relief, const PieceWithHalo& padded, std::size_t number,
               const StoreRun& storeRun);

  const Box& Nodes() const { return piece.Nodes(); }
  /// No node outside this has a height.
  const Box& Known() const { return known; }

  /// A row per row of `nodes`, `pitch` apart.
  void Load(const Box& nodes, float* heights, Index pitch = 0) const {
    piece.Load(nodes, datum, heights, pitch);
  }
  void Prefetch(const Box& nodes) const { piece.Prefetch(nodes); }
  void Store(const Range& columns, Index row, const float* values, int component = 0) const {
    store(index, component, Nodes().At(columns.begin, row), values, columns.Size());
  }

  /// The piece in equal tiles of at most that size.
  std::vector<Box> Tiles(Index width, Index height) const;

private:
  const PieceWithHalo& piece;
  std::size_t index;
  const StoreRun& store;
  double datum;
  Box known;
};

/// Visits this rank's pieces, each with `margin` nodes around it, until `visit` returns false. Many
/// small pieces are joined first. All ranks call it together.
bool ForEachNeighborhood(const ReliefJob& job, Index margin, int components,
                         const std::function<bool(const Neighborhood&, const Execution&)>& visit);

/// Shares the tiles among threads. Each has a `Finder(arguments...)`, and calls its `Find(tile)`.
template <class Finder, class... Arguments>
bool FindInTiles(const std::vector<Box>& tiles, Index workPerNode, const Execution& execution,
                 const Arguments&... arguments) {
  return ParallelFor(static_cast<Index>(tiles.size()), tiles.front().Size() * workPerNode,
                     execution, [&]() -> Worker {
                       return [&, finder = std::make_shared<Finder>(arguments...)](Index begin,
                                                                                   Index end) {
                         for (Index tile = begin; tile < end; ++tile) {
                           finder->Find(tiles[tile]);
                         }
                       };
                     });
}

} // namespace hillshade
