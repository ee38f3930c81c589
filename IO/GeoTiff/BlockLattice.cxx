#include "IO/GeoTiff/BlockLattice.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace hillshade::io {
namespace {

/// GeoTIFF counts pixels in 32 bits, and its table of tiles must fit in memory.
constexpr double LongestSide = 1 << 30;
constexpr double MostSamples = LongestSide * 1024;

Placement PlacementOf(const BlockPlace& block) {
  Placement placement;
  placement.origin = block.origin;
  std::copy(block.steps.begin(), block.steps.end(), placement.steps.begin());
  return placement;
}

/// The first or the last sample along each axis.
Position CornerOf(const BlockPlace& block, Index right, Index top) {
  return PlacementOf(block).At(static_cast<double>(right * (block.size[0] - 1)),
                               static_cast<double>(top * (block.size[1] - 1)));
}

void RequireOnLattice(const BlockPlace& block, const Box& box, const Placement& lattice) {
  for (const auto& [right, top] : {std::pair(0, 0), std::pair(1, 0), std::pair(0, 1)}) {
    const Position corner = CornerOf(block, right, top);
    const auto found = lattice.SampleAt(corner);
    for (int axis = 0; axis < 2; ++axis) {
      const Index wanted = box[axis].begin + (axis == 0 ? right : top) * (box[axis].Size() - 1);
      const double step = std::hypot(lattice.steps[axis][0], lattice.steps[axis][1]);
      // As for the coordinates of one grid.
      const double tolerance = std::max(1e-3, 2 * block.precision * std::abs(corner[axis]) / step);
      if (!(std::abs(found[axis] - static_cast<double>(wanted)) <= tolerance)) {
        throw Error("its blocks are not on one lattice: they differ in cell size or direction, or "
                    "are shifted by part of a cell. Turn on Resample.");
      }
    }
  }
  if (std::abs(block.origin[2] - lattice.origin[2]) > 1e-6 * std::abs(lattice.origin[2])) {
    throw Error("a GeoTIFF holds one horizontal layer, and its blocks differ in z.");
  }
}

} // namespace

Placement CommonLattice(const std::vector<BlockPlace>& blocks, std::vector<Box>& boxes) {
  // The largest block knows the steps best.
  const BlockPlace& largest =
      *std::max_element(blocks.begin(), blocks.end(), [](const BlockPlace& a, const BlockPlace& b) {
        return std::tuple(std::min(a.size[0], a.size[1]), a.origin) <
               std::tuple(std::min(b.size[0], b.size[1]), b.origin);
      });
  Placement lattice = PlacementOf(largest);
  if (!std::isnormal(lattice.SignedCellArea())) {
    throw Error("its cells have no size.");
  }
  const char* const tooWide = "its blocks are too far apart for one file. Check that they have "
                              "the same CRS, or save them one by one.";
  boxes.clear();
  for (const BlockPlace& block : blocks) {
    const auto [column, row] = lattice.SampleAt(block.origin);
    if (!(std::abs(column) + std::abs(row) < LongestSide / 2)) {
      throw Error(tooWide);
    }
    boxes.push_back(
        Box{{0, block.size[0]}, {0, block.size[1]}}.Moved(std::llround(column), std::llround(row)));
  }

  // The size and the steps come from the outermost blocks, so a grid that was cut into blocks gets
  // the same numbers as if it were whole.
  const auto least = [&](const auto& key) {
    const auto before = [&](const Box& a, const Box& b) { return key(a) < key(b); };
    return std::min_element(boxes.begin(), boxes.end(), before) - boxes.begin();
  };
  Index3 first{};
  for (int axis = 0; axis < 2; ++axis) {
    const auto low = least([axis](const Box& box) { return box[axis].begin; });
    const auto high = least([axis](const Box& box) { return -box[axis].end; });
    first[axis] = boxes[low][axis].begin;
    lattice.size[axis] = boxes[high][axis].end - first[axis];
    const bool fromCoordinates = largest.precision > 0 && lattice.size[axis] > 1;
    if (fromCoordinates) {
      lattice.steps[axis][axis] = (CornerOf(blocks[high], 1, 1)[axis] - blocks[low].origin[axis]) /
                                  static_cast<double>(lattice.size[axis] - 1);
    }
  }
  if (static_cast<double>(lattice.size[0]) * static_cast<double>(lattice.size[1]) > MostSamples) {
    throw Error(tooWide);
  }
  for (Box& box : boxes) {
    box = box.Moved(-first[0], -first[1]);
  }
  const auto anchor =
      least([](const Box& box) { return std::pair(box.columns.begin, box.rows.begin); });
  lattice.origin = blocks[anchor].origin;
  lattice.origin = lattice.At(0, -static_cast<double>(boxes[anchor].rows.begin));
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    RequireOnLattice(blocks[index], boxes[index], lattice);
  }
  return lattice;
}

} // namespace hillshade::io
