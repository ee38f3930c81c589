#include "Representations/Export/GridTexture.h"

#include "Bridge/Ranks/Threads.h"

#include <vtkObjectFactory.h>

namespace hillshade {
namespace {

/// 4096 by 4096, and no side longer than graphics cards take.
constexpr Index MostExportedTexels = Index{1} << 24;
constexpr Index LongestTexture = 16000;

/// The glTF exporter of ParaView 5.13 takes every texture for a colour map, and cuts it to one row
/// by writing into the extent that it is handed. So this hands out a copy.
class TextureImage : public vtkImageData {
public:
  static TextureImage* New() { VTK_STANDARD_NEW_BODY(TextureImage); }

  using vtkImageData::GetExtent;
  int* GetExtent() override {
    vtkImageData::GetExtent(copy.data());
    return copy.data();
  }

private:
  std::array<int, 6> copy{};
};

/// The places in `nodes`, which ascend, by the tile that colours them.
std::map<Index, Range> RunsByTile(const std::vector<Index>& nodes, int bits) {
  std::map<Index, Range> runs;
  for (Index index = 0; index < static_cast<Index>(nodes.size()); ++index) {
    // A node on the border of two tiles takes the first, since the last node has no tile after it.
    runs.try_emplace(std::max<Index>(0, nodes[index] - 1) >> bits, Range{index, index})
        .first->second.end = index + 1;
  }
  return runs;
}

Index TexelOver(const Patches& patches, const Tile& tile, int axis, Index node) {
  const TexelLayout& layout = tile.layout;
  const double at = layout.inDistances ? patches.Local(axis, node)
                                       : patches.PlaceOf(node) - StartOf(tile.key, axis);
  return static_cast<Index>((at - layout.edge[axis]) / layout.step[axis]);
}

/// Gives each pixel in a hole the nearest colour in its row.
void FillHolesInRow(Rgba* row, Index width) {
  for (Index begin = 0; begin < width; ++begin) {
    Index end = begin;
    while (end < width && ChannelOf(row[end], 3) == 0) {
      ++end;
    }
    if (end > begin && end - begin < width) {
      const Index middle = begin == 0 ? begin : end == width ? end : (begin + end) / 2;
      std::fill(row + begin, row + middle, row[std::max<Index>(0, begin - 1)]);
      std::fill(row + middle, row + end, row[std::min(end, width - 1)]);
    }
    begin = end;
  }
}

} // namespace

int LevelWithin(const std::list<GridDrawing>& grids, Index most, Index longest) {
  Index side = 0;
  Index all = 0;
  int level = 0;
  for (const GridDrawing& grid : grids) {
    side = std::max({side, grid.part.block.Columns(), grid.part.block.Rows()});
    all += grid.part.block.Size();
    level = std::min(level, -grid.patches->GetSubdivision().bits);
  }
  while ((std::floor(std::ldexp(all, -2 * level)) > static_cast<double>(most) ||
          std::ldexp(side, -level) > static_cast<double>(longest)) &&
         std::ldexp(side, -level) >= 2) {
    ++level;
  }
  return level;
}

std::vector<Rgba> ColorsAt(GridDrawing& grid, int level,
                           const std::array<std::vector<Index>, 2>& nodes) {
  const Patches& patches = *grid.patches;
  const int bits = level + patches.GetSubdivision().bits + TileBits;
  const auto width = static_cast<Index>(nodes[0].size());
  std::vector<Rgba> colors(width * nodes[1].size());
  const std::map<Index, Range> across = RunsByTile(nodes[0], bits);
  for (const auto& [y, rows] : RunsByTile(nodes[1], bits)) {
    std::list<Tile> tiles;
    std::vector<Tile*> wanted;
    wanted.reserve(across.size());
    for (const auto& [x, columns] : across) {
      wanted.push_back(&tiles.emplace_back(Tile{{level, x, y}}));
    }
    grid.tiles.Bake(wanted, {ThreadCount(), {}});
    for (const Tile& tile : tiles) {
      const Range columns = across.at(tile.key.x);
      std::vector<Index> texels;
      for (Index column = columns.begin; column < columns.end; ++column) {
        texels.push_back(TexelOver(patches, tile, 0, nodes[0][column]));
      }
      for (Index row = rows.begin; row < rows.end; ++row) {
        const Rgba* pixels =
            &tile.pixels[TexelOver(patches, tile, 1, nodes[1][row]) * tile.layout.size[0]];
        std::transform(texels.begin(), texels.end(), &colors[row * width + columns.begin],
                       [pixels](Index texel) { return pixels[texel]; });
      }
    }
  }
  return colors;
}

GridTexture::GridTexture(std::list<GridDrawing>& shown) : grids(shown) {
  std::vector<Slot*> all;
  const int level = LevelWithin(grids, MostExportedTexels, LongestTexture);
  for (const GridDrawing& grid : grids) {
    const int bits = grid.patches->GetSubdivision().bits;
    Slot& slot = slots[&grid];
    slot.level = std::max(level, -bits);
    slot.step = Index{1} << (slot.level + bits);
    for (int axis = 0; axis < 2; ++axis) {
      const Range drawn = grid.patches->Drawn(axis);
      slot.texels[axis] = Range{drawn.begin / slot.step, drawn.Last() / slot.step + 1}.Grown(1);
    }
    all.push_back(&slot);
  }
  Arrange(all);
}

vtkSmartPointer<vtkImageData> GridTexture::Bake() const {
  vtkSmartPointer<vtkImageData> image = vtkSmartPointer<TextureImage>::New();
  image->SetDimensions(static_cast<int>(size[0]), static_cast<int>(size[1]), 1);
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
  auto* bytes = static_cast<std::uint8_t*>(image->GetScalarPointer());
  std::fill_n(bytes, 3 * size[0] * size[1], 0);
  for (GridDrawing& grid : grids) {
    if (!grid.patches->Drawn(0).Empty() && !grid.patches->Drawn(1).Empty()) {
      BakeSlot(grid, bytes);
    }
  }
  return image;
}

/// On shelves, in a near square.
void GridTexture::Arrange(std::vector<Slot*> byHeight) {
  std::stable_sort(byHeight.begin(), byHeight.end(), [](const Slot* one, const Slot* other) {
    return one->texels.rows.Size() > other->texels.rows.Size();
  });
  Index area = 0;
  for (const Slot* slot : byHeight) {
    area += slot->texels.Size();
  }
  const auto width = static_cast<Index>(1.1 * std::sqrt(area));
  std::array<Index, 2> next{};
  size = {1, 1};
  for (Slot* slot : byHeight) {
    if (next[0] > 0 && next[0] + slot->texels.columns.Size() > width) {
      next = {0, size[1]};
    }
    slot->place = next;
    next[0] += slot->texels.columns.Size();
    size = {std::max(size[0], next[0]), std::max(size[1], next[1] + slot->texels.rows.Size())};
  }
}

void GridTexture::BakeSlot(GridDrawing& grid, std::uint8_t* bytes) const {
  const Slot& slot = slots.at(&grid);
  std::array<std::vector<Index>, 2> nodes;
  for (int axis = 0; axis < 2; ++axis) {
    const Range drawn = grid.patches->Drawn(axis);
    for (Index texel = slot.texels[axis].begin; texel < slot.texels[axis].end; ++texel) {
      nodes[axis].push_back(
          std::clamp(texel * slot.step + slot.step / 2, drawn.begin, drawn.Last()));
    }
  }
  std::vector<Rgba> colors = ColorsAt(grid, slot.level, nodes);
  const Index width = slot.texels.columns.Size();
  for (Index row = 0; row < slot.texels.rows.Size(); ++row) {
    FillHolesInRow(&colors[row * width], width);
    std::uint8_t* next = bytes + 3 * ((slot.place[1] + row) * size[0] + slot.place[0]);
    for (Index column = 0; column < width; ++column) {
      for (int channel = 0; channel < 3; ++channel) {
        *next++ = ChannelOf(colors[row * width + column], channel);
      }
    }
  }
}

std::array<float, 2> GridTexture::CoordinatesOf(const GridDrawing& grid,
                                                const std::array<Index, 2>& node) const {
  const Slot& slot = slots.at(&grid);
  const auto along = [&](int axis) {
    const double texel = (static_cast<double>(node[axis]) + 0.5) / static_cast<double>(slot.step);
    return static_cast<float>(
        (texel + static_cast<double>(slot.place[axis] - slot.texels[axis].begin)) /
        static_cast<double>(size[axis]));
  };
  return {along(0), along(1)};
}

} // namespace hillshade
