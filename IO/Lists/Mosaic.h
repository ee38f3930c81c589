#pragma once

#include "IO/Lists/Part.h"

#include <list>

namespace hillshade::io {

/// A raster that is opened when needed, and its place among the samples of a mosaic.
struct Tile {
  std::string file;
  std::function<std::unique_ptr<Raster>()> open;
  Box box;
  /// The axes along which it is stored the other way round.
  std::array<bool, 3> reversed{};
};

/// Tiles on one lattice. `Use::part` counts the tiles.
class Mosaic : public Raster {
public:
  Mosaic(const RasterInfo& info, std::vector<Tile> allTiles, Steps allSteps);

  Index3 Read(const Box& box, Index timeStep, void* samples) override;
  bool Fill(const Lattice& lattice, const Box& wanted, Index timeStep, const Execution& execution,
            const Canvas& canvas) override;
  void ReadCorners() override;

private:
  Raster& Opened(std::size_t tile);

  std::vector<Tile> tiles;
  Steps steps;
  /// The latest first.
  std::list<std::pair<std::size_t, std::unique_ptr<Raster>>> opened;
};

} // namespace hillshade::io
