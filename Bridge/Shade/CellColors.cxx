#include "Bridge/Shade/CellColors.h"

namespace hillshade {

bool BakeLight(const Terrain& terrain, const Part& part, const Light& light, Rgba* nodes,
               const Execution& execution) {
  const LightSettings& settings = light.settings;
  const bool brightens = settings.style == Style::Grdimage || settings.style == Style::Brightness ||
                         settings.style == Style::Grdgradient || settings.specular > 0;
  const Paint plain = {terrain.ColorValues(part, {}, 0), nullptr,
                       brightens ? PackRgba(160, 160, 160) : White};
  return terrain.Bake(part, plain, light, {nodes}, execution);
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

bool BakeCells(const Terrain& terrain, const Part& part, const Paint& paint, const Light& light,
               Rgba* cells, const Execution& execution) {
  const std::vector<Rgba> plain = PlainColors(paint, part.block.nodes->GetNumberOfCells());
  std::vector<Index> nodes;
  std::vector<Rgba> colors;
  // The corners of a cell's faces follow each other.
  std::vector<Index> counts(plain.size());
  ForEachFace(part.block.nodes, [&](Index cell, const Index* corners, Index count) {
    if (std::none_of(corners, corners + count,
                     [&](Index node) { return std::isnan(part.slopes.east[node]); })) {
      nodes.insert(nodes.end(), corners, corners + count);
      colors.insert(colors.end(), count, plain[cell]);
      counts[cell] += count;
    }
  });
  const auto size = static_cast<Index>(nodes.size());
  const auto atCorners = [&](const auto* values) {
    Buffer<std::decay_t<decltype(*values)>> picked(size);
    for (Index corner = 0; corner < size; ++corner) {
      picked[corner] = values[nodes[corner]];
    }
    return picked;
  };
  const auto east = atCorners(SlopesUnder(light, part).east);
  const auto north = atCorners(SlopesUnder(light, part).north);
  std::array<Buffer<std::uint8_t>, LightMasks::Count> bytesOfMasks;
  Light atEach = light;
  atEach.masks = light.masks.Mapped([&](const std::uint8_t* bytes, int mask) {
    return (bytesOfMasks[mask] = atCorners(bytes)).Data();
  });
  Paint direct;
  direct.values.data = colors.data();
  direct.values.type = ValueType::UInt8;
  direct.values.components = 4;
  const Buffer<Rgba> shaded(size);
  const auto placeOf = [&](Index corner) {
    return terrain.GetSurvey().frame.PlaceOf(part.block.mesh.Point(nodes[corner]));
  };
  if (!BakePoints({east.Data(), north.Data()}, size, direct, atEach, {shaded.Data()}, execution,
                  placeOf)) {
    return false;
  }
  const Rgba* next = shaded.Data();
  for (std::size_t cell = 0; cell < counts.size(); next += counts[cell++]) {
    cells[cell] = 0;
    for (int channel = 0; channel < 4 && counts[cell] > 0; ++channel) {
      Index sum = counts[cell] / 2;
      std::for_each(next, next + counts[cell],
                    [&](Rgba color) { sum += ChannelOf(color, channel); });
      cells[cell] |= static_cast<Rgba>(sum / counts[cell]) << (8 * channel);
    }
  }
  return true;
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
