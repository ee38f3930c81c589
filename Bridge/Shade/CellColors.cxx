#include "Bridge/Shade/CellColors.h"

#include "Bridge/Shade/NodeColors.h"

namespace hillshade {

Paint PaintOfLight(const Terrain& terrain, const Part& part, const Light& light) {
  const LightSettings& settings = light.settings;
  const bool brightens = settings.style == Style::Grdimage || settings.style == Style::Brightness ||
                         settings.style == Style::Grdgradient || settings.specular > 0;
  return {terrain.ColorValues(part, {}, 0), nullptr, brightens ? PackRgba(160, 160, 160) : White};
}

bool BakeLight(const Terrain& terrain, const Part& part, const Light& light, Rgba* nodes,
               const Execution& execution) {
  return terrain.Bake(part, PaintOfLight(terrain, part, light), light, {nodes}, execution);
}

std::vector<Rgba> PlainColors(const Paint& paint, Index count) {
  std::vector<Rgba> colors(count);
  Painter painter(paint);
  for (Index first = 0; first < count; first += ChunkSize) {
    const Index length = std::min(ChunkSize, count - first);
    std::copy_n(painter.Colors(paint.values, first, 0, length), length, &colors[first]);
  }
  return colors;
}

Rgba MeanOfCorners(const Rgba* colors, Index count) {
  Rgba mean = 0;
  for (int channel = 0; channel < 4 && count > 0; ++channel) {
    Index sum = count / 2;
    std::for_each(colors, colors + count, [&](Rgba color) { sum += ChannelOf(color, channel); });
    mean |= static_cast<Rgba>(sum / count) << (8 * channel);
  }
  return mean;
}

bool BakeCells(const Terrain& terrain, const Part& part, const Paint& paint, const Light& light,
               Rgba* cells, const Execution& execution) {
  std::vector<Index> nodes;
  std::vector<Index> cellOf;
  const Polygons faces = FacesOf(part.block.mesh);
  faces.ForEach(0, faces.count, [&](Index face, const Index* corners, Index count) {
    if (std::none_of(corners, corners + count,
                     [&](Index node) { return std::isnan(part.slopes.east[node]); })) {
      nodes.insert(nodes.end(), corners, corners + count);
      cellOf.resize(nodes.size(), faces.CellOf(face));
    }
  });
  const std::vector<Rgba> shaded =
      BakeNodes(terrain, part, nodes, Picked(paint, cellOf), light, execution);
  std::fill_n(cells, part.block.nodes->GetNumberOfCells(), 0);
  // The corners of a cell's faces follow each other.
  for (std::size_t begin = 0, end = 0; begin < shaded.size(); begin = end) {
    while (end < shaded.size() && cellOf[end] == cellOf[begin]) {
      ++end;
    }
    cells[cellOf[begin]] = MeanOfCorners(&shaded[begin], static_cast<Index>(end - begin));
  }
  return shaded.size() == nodes.size();
}

Rgba Relit(Rgba color, float mean, Rgba here) {
  const int brightest =
      std::max({1, ChannelOf(color, 0), ChannelOf(color, 1), ChannelOf(color, 2)});
  const float factor = mean > 0 ? std::min(static_cast<float>(ChannelOf(here, 0)) / mean,
                                           255.0F / static_cast<float>(brightest))
                                : 1;
  const auto scaled = [&](int channel) {
    return static_cast<unsigned>(
        std::lrint(static_cast<float>(ChannelOf(color, channel)) * factor));
  };
  return PackRgba(scaled(0), scaled(1), scaled(2), ChannelOf(color, 3));
}

} // namespace hillshade
