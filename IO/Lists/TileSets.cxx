#include "IO/Lists/TileSets.h"

#include "IO/Lists/Footprints.h"
#include "IO/Lists/Mosaic.h"
#include "IO/Lists/Resampled.h"
#include "IO/Raster/Samples.h"

#include <algorithm>
#include <filesystem>

namespace hillshade::io {
namespace {

/// VTK and GDAL count samples with an int.
constexpr double MostSamples = 1 << 30;

/// The part as a tile among the samples of `base`, if it lies on them.
std::optional<Tile> TileOn(const Part& base, const Part& part) {
  const Placement& grid = base.info.placement;
  const Placement& own = part.info.placement;
  Tile tile{part.file, part.open, own.Samples()};
  if (!IsRegular(base.info) || !IsRegular(part.info)) {
    const bool same = own.size == grid.size && own.uneven[0] == grid.uneven[0] &&
                      own.uneven[1] == grid.uneven[1] && HaveOneFootprint(base, part) &&
                      !base.info.curvilinear[0] == !part.info.curvilinear[0];
    return same ? std::optional(tile) : std::nullopt;
  }
  const auto sampleAt = [&](Index column, Index row) {
    return grid.SampleAt(own.At(static_cast<double>(column), static_cast<double>(row)));
  };
  // Headers round the size of a cell, and the error adds up along a tile.
  constexpr double cellFraction = 0.02;
  const auto start = sampleAt(0, 0);
  const std::array ends{sampleAt(own.size[0], 0), sampleAt(0, own.size[1])};
  for (int axis = 0; axis < 2; ++axis) {
    const double length = ends[axis][axis] - start[axis];
    const double error = std::max({std::abs(std::remainder(start[axis], 1)),
                                   std::abs(std::abs(length) - static_cast<double>(own.size[axis])),
                                   std::abs(ends[axis][1 - axis] - start[1 - axis])});
    if (base.system != part.system || !(error < cellFraction) ||
        !(std::abs(start[axis]) < MostSamples)) {
      return std::nullopt;
    }
    tile.reversed[axis] = length < 0;
    tile.box[axis] =
        tile.box[axis].Moved(std::llround(start[axis]) - (length < 0 ? own.size[axis] - 1 : 0));
  }
  return tile;
}

/// The same lattice, cut or extended to a box of its samples.
RasterInfo Over(const Box& box, RasterInfo info) {
  if (static_cast<double>(std::max(box.columns.Size(), box.rows.Size())) >= MostSamples) {
    throw Error("the files lie too far apart for one grid.");
  }
  info.placement.origin = info.placement.At(static_cast<double>(box.columns.begin),
                                            static_cast<double>(box.rows.begin));
  info.placement.size = {box.columns.Size(), box.rows.Size(), info.placement.size[2]};
  return info;
}

/// Parts that lie on one lattice.
struct TileSet {
  /// Its first part, whose samples the boxes count.
  const Part* base = nullptr;
  RasterInfo info;
  std::vector<Tile> tiles;
  Steps steps;

  Box Bounds() const {
    Box bounds;
    for (const Tile& tile : tiles) {
      bounds = bounds | tile.box;
    }
    return bounds;
  }

  std::unique_ptr<Raster> Join() const {
    const Box bounds = Bounds();
    std::vector<Tile> moved = tiles;
    for (Tile& tile : moved) {
      tile.box = tile.box.Moved(-bounds.columns.begin, -bounds.rows.begin);
    }
    return std::make_unique<Mosaic>(Over(bounds, info), std::move(moved), steps);
  }

  /// The area of its first part's middle cell, in cells of `other`.
  double CellAreaIn(const TileSet& other) const {
    const double x = static_cast<double>(info.placement.size[0]) / 2;
    const double y = static_cast<double>(info.placement.size[1]) / 2;
    const auto cell = GdalGrid(info).In(GdalGrid(other.info), {{x, y}, {x + 1, y}, {x, y + 1}});
    return cell.size() < 3 ? Infinity
                           : std::abs((cell[1][0] - cell[0][0]) * (cell[2][1] - cell[0][1]) -
                                      (cell[1][1] - cell[0][1]) * (cell[2][0] - cell[0][0]));
  }

  /// The samples of `other` that its cells may cover.
  Box BoundsIn(const TileSet& other) const {
    constexpr int divisions = 32;
    const auto along = [](const Range& range, int division) {
      return static_cast<double>(range.begin) +
             static_cast<double>(range.Size()) * division / divisions;
    };
    const Box bounds = Bounds();
    std::vector<std::array<double, 2>> points;
    for (int row = 0; row <= divisions; ++row) {
      for (int column = 0; column <= divisions; ++column) {
        points.push_back({along(bounds.columns, column), along(bounds.rows, row)});
      }
    }
    std::array<Interval, 2> spans;
    for (const auto& [x, y] : GdalGrid(info).In(GdalGrid(other.info), points)) {
      spans[0].Include(x);
      spans[1].Include(y);
    }
    Box box = bounds;
    for (int axis = 0; axis < 2; ++axis) {
      if (!(std::abs(spans[axis].low) < MostSamples && std::abs(spans[axis].high) < MostSamples)) {
        throw Error("it has no place in the CRS of '" + other.base->file + "'.");
      }
      box[axis] = {std::llround(spans[axis].low), std::llround(spans[axis].high)};
    }
    return box;
  }
};

/// What the joined raster's values are, whichever lattice it has.
RasterInfo WithValuesOf(const std::vector<Part>& parts, bool hasGaps, RasterInfo info) {
  const RasterInfo& first = parts[0].info;
  info.name = first.name;
  info.unit = first.unit;
  info.positiveDown = first.positiveDown;
  info.packing = {};
  info.storedType = UnpackedType(first);
  info.channels = hasGaps && first.channels > 1 ? 4 : first.channels;
  for (const Part& part : parts) {
    info.storedType = GDALDataTypeUnion(info.storedType, UnpackedType(part.info));
    info.channels = std::max(info.channels, part.info.channels);
    info.hasOverviews = info.hasOverviews || part.info.hasOverviews;
    info.readsOnAnyThread = info.readsOnAnyThread && part.info.readsOnAnyThread;
  }
  return info;
}

std::vector<TileSet> TileSetsOf(const std::vector<Part>& parts, const Steps& steps) {
  std::vector<TileSet> sets;
  // The set of each part, and its number there.
  std::vector<std::pair<std::size_t, std::size_t>> places;
  bool hasGaps = false;
  for (const Part& part : parts) {
    std::optional<Tile> tile;
    std::size_t set = 0;
    for (; set < sets.size(); ++set) {
      tile = TileOn(*sets[set].base, part);
      if (tile) {
        break;
      }
    }
    if (!tile) {
      const auto isMap = [](const RasterInfo& info) {
        return IsRegular(info) && info.georeferenced;
      };
      if (set > 0 && !(isMap(part.info) && isMap(parts[0].info))) {
        throw FileError(part.file, "its grid is not that of '" + parts[0].file +
                                       "'. Only evenly spaced maps can be joined or resampled.");
      }
      sets.emplace_back().base = &part;
    }
    places.emplace_back(set, sets[set].tiles.size());
    sets[set].tiles.push_back(
        tile.value_or(Tile{part.file, part.open, part.info.placement.Samples()}));
    hasGaps = hasGaps || set > 0 || sets[0].tiles.back().box != sets[0].tiles[0].box;
  }
  for (TileSet& set : sets) {
    set.info = WithValuesOf(parts, hasGaps, set.base->info);
    set.steps.resize(steps.size());
  }
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const Use& use : steps[step]) {
      const auto [set, tile] = places[use.part];
      sets[set].steps[step].push_back({tile, use.step});
    }
  }
  return sets;
}

} // namespace

std::unique_ptr<Raster> JoinParts(const std::vector<Part>& parts, const Steps& steps) {
  std::vector<TileSet> sets = TileSetsOf(parts, steps);
  // Finer first, counted in halvings of a cell's area, so that a projection's own distortion does
  // not change the order.
  std::vector<std::pair<double, std::size_t>> order{{0, 0}};
  for (std::size_t index = 1; index < sets.size(); ++index) {
    const double area =
        OnFile(sets[index].base->file, [&] { return sets[index].CellAreaIn(sets[0]); });
    order.emplace_back(std::round(std::log2(area)), index);
  }
  std::sort(order.begin(), order.end());

  TileSet& finest = sets[order[0].second];
  const std::size_t kept = finest.tiles.size();
  for (std::size_t rank = 1; rank < order.size(); ++rank) {
    const TileSet& set = sets[order[rank].second];
    const Box box = OnFile(set.base->file, [&] { return set.BoundsIn(finest); });
    for (std::size_t step = 0; step < steps.size(); ++step) {
      if (!set.steps[step].empty()) {
        finest.steps[step].push_back({finest.tiles.size(), static_cast<Index>(step)});
      }
    }
    finest.tiles.push_back({set.base->file,
                            [source = std::shared_ptr(set.Join()),
                             target = Over(box, finest.info)] { return Resampled(source, target); },
                            box});
  }
  std::unique_ptr<Raster> joined = finest.Join();
  if (kept < parts.size()) {
    joined->notes = {std::to_string(parts.size() - kept) + " of them " +
                     (parts.size() - kept == 1 ? "is" : "are") + " resampled to the grid of " +
                     std::filesystem::u8path(finest.base->file).filename().u8string() + "."};
  }
  return joined;
}

} // namespace hillshade::io
