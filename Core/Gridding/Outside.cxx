#include "Core/Gridding/Outside.h"

namespace hillshade::lidar {
namespace {

using CellFlags = std::vector<std::uint8_t>;

/// Also flags what is within `radius` columns and rows of a flag.
CellFlags Dilated(const CellFlags& flags, Index columns, Index rows, Index radius) {
  CellFlags wide(flags.size());
  for (Index j = 0; j < rows; ++j) {
    const std::uint8_t* row = &flags[j * columns];
    Index inWindow = std::count(row, row + radius, 1);
    for (Index i = 0; i < columns; ++i) {
      inWindow += i + radius < columns ? row[i + radius] : 0;
      wide[j * columns + i] = inWindow > 0 ? 1 : 0;
      inWindow -= i >= radius ? row[i - radius] : 0;
    }
  }
  CellFlags grown(flags.size());
  std::vector<std::int32_t> inWindow(columns);
  const auto add = [&](Index j, int sign) {
    for (Index i = 0; i < columns && j >= 0 && j < rows; ++i) {
      inWindow[i] += sign * wide[j * columns + i];
    }
  };
  for (Index j = -radius; j < rows; ++j) {
    add(j + radius, 1);
    for (Index i = 0; i < columns && j >= 0; ++i) {
      grown[j * columns + i] = inWindow[i] > 0 ? 1 : 0;
    }
    add(j - radius, -1);
  }
  return grown;
}

/// The unflagged cells that are joined to the first.
CellFlags Flooded(const CellFlags& blocked, Index columns, Index rows) {
  CellFlags reached(blocked.size());
  const auto isOpen = [&](Index cell) { return blocked[cell] == 0 && reached[cell] == 0; };
  for (std::vector<Index> seeds = {0}; !seeds.empty();) {
    Index cell = seeds.back();
    seeds.pop_back();
    const Index rowStart = cell - cell % columns;
    while (cell > rowStart && isOpen(cell) && isOpen(cell - 1)) {
      --cell;
    }
    for (const Index first = cell; cell < rowStart + columns && isOpen(cell); ++cell) {
      reached[cell] = 1;
      for (const Index next : {cell - columns, cell + columns}) {
        if (next >= 0 && next < columns * rows && isOpen(next) &&
            (cell == first || !isOpen(next - 1))) {
          seeds.push_back(next);
        }
      }
    }
  }
  return reached;
}

} // namespace

CellFlags OutsideOf(const CellFlags& surveyed, Index columns, Index rows, Index radius) {
  // The margin lets the square go all around.
  const Index margin = radius + 1;
  const Index width = columns + 2 * margin;
  const Index height = rows + 2 * margin;
  CellFlags flags(width * height);
  for (Index j = 0; j < rows; ++j) {
    std::copy_n(&surveyed[j * columns], columns, &flags[(j + margin) * width + margin]);
  }
  flags = Dilated(flags, width, height, radius);
  flags = Flooded(flags, width, height);
  flags = Dilated(flags, width, height, radius);
  CellFlags outside(surveyed.size());
  for (Index j = 0; j < rows; ++j) {
    std::copy_n(&flags[(j + margin) * width + margin], columns, &outside[j * columns]);
  }
  return outside;
}

} // namespace hillshade::lidar
