#pragma once

#include "IO/MapPiece.h"

namespace hillshade::io {

/// The pixels along a side of a tile.
constexpr Index TileSize = 256;

inline Index TilesAlong(const MapLayout& layout, int axis) {
  return (layout.order.size[axis] - 1) / TileSize + 1;
}

/// One square of a GeoTIFF, or what one rank has of it.
struct MapTile {
  /// Counted row by row from the top left.
  Index number = 0;
  /// A finished tile's bytes are those of the file. The others hold pixels and their worth.
  bool finished = false;
  std::vector<char> bytes;
};

/// Turns samples into tiles, on several threads.
class TileMaker {
public:
  TileMaker(const MapLayout& map, bool deflate) : layout(map), compress(deflate) {}

  /// The first and the last row of samples in some rows of tiles.
  std::pair<Index, Index> SampleRows(Index firstTileRow, Index tileRows) const;

  /// The tiles of one row that a piece has samples of.
  std::vector<MapTile> Cut(const MapPiece& piece, Index tileRow) const;

  /// One finished tile for each place in a row, from what all pieces gave. Throws Error if samples
  /// are lacking.
  std::vector<MapTile> Join(std::vector<MapTile> parts, Index tileRow) const;

private:
  Index PixelBytes() const { return layout.type == PixelType::Double ? 8 : 4; }
  Index TileBytes() const { return TileSize * TileSize * PixelBytes(); }
  Box PixelsOf(Index tile) const;
  Box PixelsOf(const MapPiece& piece) const;
  MapTile CutOne(const MapPiece& piece, Index number) const;
  MapTile JoinOne(const std::vector<MapTile*>& parts) const;
  void Finish(MapTile& tile) const;

  const MapLayout& layout;
  bool compress;
};

/// Every rank's tiles on the first rank, and none elsewhere. All ranks call it together.
std::vector<MapTile> GatherTiles(std::vector<MapTile> mine);

} // namespace hillshade::io
