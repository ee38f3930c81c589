#pragma once

#include "IO/GeoTiff/MapPiece.h"

#include <unordered_map>

namespace hillshade::io {

/// The pixels along a side of a tile.
constexpr Index TileSize = 256;

inline Index TilesAlong(const MapLayout& layout, int axis) {
  return (layout.order.size[axis] - 1) / TileSize + 1;
}

/// Describes one square of a GeoTIFF, or what one piece has of it.
struct TileLabel {
  /// Counted row by row from the top left.
  Index number = 0;
  /// A finished tile's bytes are ready for the file. An unfinished one has what the piece numbered
  /// `block` holds: the pixels of `held`, then one byte of priority for each.
  bool finished = false;
  Box held;
  Index block = 0;
};

struct MapTile : TileLabel {
  std::vector<char> bytes;
};

/// Turns samples into tiles, on several threads.
class TileMaker {
public:
  TileMaker(const MapLayout& map, const Storage& how);

  /// The first and the last row of samples in some rows of tiles.
  std::pair<Index, Index> SampleRows(Index firstTileRow, Index tileRows) const;

  /// The tiles of one row that each piece has samples of.
  std::vector<MapTile> Cut(const std::vector<MapPiece>& pieces, Index tileRow) const;

  /// One finished tile for each place in a row, from what all pieces gave. Throws Error if samples
  /// of a single grid are lacking. Tiles that lie between blocks are left out.
  std::vector<MapTile> Join(std::vector<MapTile> parts, Index tileRow) const;

private:
  Index PixelBytes() const { return layout.type == PixelType::Double ? 8 : 4; }
  Index TileBytes() const { return TileSize * TileSize * PixelBytes(); }
  Box PixelsOf(Index tile) const;
  Box PixelsOf(const Box& samples) const;
  MapTile CutOne(const MapPiece& piece, Index number) const;
  MapTile JoinOne(std::vector<MapTile*> parts) const;
  void Finish(MapTile& tile) const;

  const MapLayout& layout;
  Storage storage;
  /// How many blocks of a composite have samples in each tile that any has.
  std::unordered_map<Index, int> blocksInTile;
};

/// Every rank's tiles on the first rank, and none elsewhere. All ranks call it together.
std::vector<MapTile> GatherTiles(std::vector<MapTile> mine);

} // namespace hillshade::io
