#include "Bridge/Drape/LargeDrape.h"

#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"

#include <vtkImageData.h>

namespace hillshade {

std::shared_ptr<const LargeImage> LargeImageOf(const std::shared_ptr<LevelReader>& file,
                                               const InputSelection& selection,
                                               const std::string& array, int component) {
  const auto pixelsOf = [selection, array, component](vtkImageData* image) {
    const auto block = std::make_shared<Block>(image, selection);
    Field pixels = block->FieldNamed({array}, component);
    pixels.copy = pixels.copy ? pixels.copy : block;
    return pixels;
  };
  const Field overview = pixelsOf(file->Overview({}));
  Grid corner = *Block(file->Read(0, {{0, 2}, {0, 2}}, {}), selection).grid;
  corner.heights = {};
  corner.heights.type = overview.type;
  corner.heights.components = overview.components;

  const auto latticeOf = [file, corner](int level) {
    const LevelShape shape = file->ShapeOf(level);
    const auto along = [&](int axis, const Axis& first) {
      return Axis::Even(shape.nodes[axis].Size(), first[0] + shape.first[axis] * first.MeanStep(),
                        shape.step[axis] * first.MeanStep());
    };
    Grid lattice = corner;
    lattice.columns = along(0, corner.columns);
    lattice.rows = along(1, corner.rows);
    return lattice;
  };
  const auto read = [file, overview, pixelsOf](int level, const Box& pixels) {
    if (level == file->TopLevel()) {
      return Field(overview);
    }
    Field page = pixelsOf(file->Read(level, pixels, {}));
    page.layout.first = page.layout.At(-pixels.columns.begin, -pixels.rows.begin);
    return page;
  };
  return std::make_shared<LargeImage>(LargeImage::File{file->TopLevel(), latticeOf, read});
}

Extremes ExtremesOfPages(const PixelFinder& finder, const Box& pixels) {
  constexpr int bits = LargeImage::PageBits;
  Extremes mine;
  OnAllRanks([&] {
    for (Index y = pixels.rows.begin >> bits; !pixels.Empty() && y << bits < pixels.rows.end; ++y) {
      for (Index x = (pixels.columns.begin >> bits) + (y + ThisRank()) % RankCount();
           x << bits < pixels.columns.end; x += RankCount()) {
        const Box held = finder.large->PixelsOf(finder.level, x, y);
        Field page = finder.PageAt(x, y);
        page.layout.first = page.layout.At(held.columns.begin, held.rows.begin);
        mine.Include(Extremes(page, held.columns.Size(), held.rows.Size(), {ThreadCount(), {}}));
      }
    }
  });
  Extremes all;
  for (const Extremes& share : GatherRecords<Extremes>({mine}, GatherFromRanks)) {
    all.Include(share);
  }
  return all;
}

void RequireProportion(const Box& pixels, Index nodes) {
  constexpr Index mostPerNode = 256;
  const Index perNode = pixels.Size() / std::max<Index>(1, nodes);
  if (pixels.Size() / 16 > MostNodesHeld() && perNode > mostPerNode) {
    const auto step = std::lround(std::exp2(std::floor(std::log2(perNode) / 2) - 1));
    throw Error("The drape has about " + std::to_string(perNode) +
                " pixels for each node of the terrain, and a filter reads them all. Multiply the "
                "SamplingStep of the drape's reader by " +
                std::to_string(step) +
                ", or drape it in a display, which reads only what it shows.");
  }
}

} // namespace hillshade
