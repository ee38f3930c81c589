#pragma once

#include "Core/Base/Parallel.h"
#include "IO/GeoTiff/MapTiles.h"

#include <memory>

namespace hillshade::io {

/// A tiled GeoTIFF in the making. It replaces an existing file only once it is whole, and otherwise
/// leaves nothing behind. Every step throws Error.
class GeoTiff {
public:
  GeoTiff(const std::string& fileName, const MapLayout& layout, const Storage& storage);
  GeoTiff(const GeoTiff&) = delete;
  GeoTiff& operator=(const GeoTiff&) = delete;
  ~GeoTiff();

  /// Takes a finished tile.
  void Write(MapTile& tile);
  /// Adds the overviews, if any are wanted, and puts the file in its place.
  void Commit(const Execution& execution);

private:
  struct OpenFile;
  std::unique_ptr<OpenFile> open;
};

} // namespace hillshade::io
