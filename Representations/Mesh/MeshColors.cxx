#include "Representations/Mesh/MeshColors.h"

#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/CellColors.h"
#include "Bridge/Shade/NodeColors.h"
#include "Core/Drape/Interpolation.h"

namespace hillshade {
namespace {

Light Unlit() {
  LightSettings off;
  off.style = Style::Off;
  return {off, {}};
}

/// Empty unless the paint is by class.
std::vector<Rgba> ClassesOf(const Paint& paint, const std::vector<Index>& ids) {
  return paint.table && paint.table->IsCategorical()
             ? PlainColors(Picked(paint, ids), static_cast<Index>(ids.size()))
             : std::vector<Rgba>();
}

} // namespace

MeshColors::MeshColors(const DrawnMeshes& drawn, const std::vector<Look>& looks,
                       std::shared_ptr<const DerivedField> drape)
    : meshes(drawn) {
  if (drape && drape->Chosen().hasShore && !drape->Name().empty()) {
    water = std::move(drape);
  }
  const Terrain& terrain = meshes.GetTerrain();
  for (const DrawnPart& part : meshes.Parts()) {
    const Look& look = looks[parts.size()];
    PartLook& own =
        parts.emplace_back(PartLook{look.light.value_or(Unlit()), look.paint, {}, false, {}});
    if (!part.lattice && !look.cells) {
      continue;
    }
    own.cells = look.paint;
    own.cells->values = part.lattice ? look.paint.values : look.cells;
    own.isLit = static_cast<bool>(look.relief);
    own.points =
        own.isLit ? Paint{look.relief, nullptr} : PaintOfLight(terrain, *part.part, own.light);
    if (!part.lattice) {
      continue;
    }
    if (const Index size = part.part->block.Size(); own.isLit) {
      own.centers = PlainColors(own.points, size);
    } else {
      own.centers.resize(size);
      terrain.Bake(*part.part, own.points, own.light, {own.centers.data()}, {ThreadCount(), {}});
    }
    corners.resize(part.first + part.Points().size);
    CellCorners::Spread(*part.lattice, own.centers.data(), corners.data());
  }
  meshes.Corners().Weld(corners.data());
}

void MeshColors::Renew(const std::vector<Look>& looks) {
  for (std::size_t part = 0; part < parts.size(); ++part) {
    parts[part].light = looks[part].light.value_or(Unlit());
  }
}

std::vector<Rgba> MeshColors::AtPoints(std::size_t part, const std::vector<Index>& points) const {
  const DrawnPart& drawn = meshes.Parts()[part];
  const PartLook& look = parts[part];
  if (drawn.lattice) {
    std::vector<Rgba> colors(points.size());
    std::transform(points.begin(), points.end(), colors.begin(),
                   [&](Index point) { return corners[drawn.first + point]; });
    return colors;
  }
  const Paint picked = Picked(look.points, points);
  return look.isLit ? PlainColors(picked, static_cast<Index>(points.size()))
                    : BakeNodes(meshes.GetTerrain(), *drawn.part, points, picked, look.light);
}

std::vector<Rgba> MeshColors::AtSeams(const SeamFaces& seams) const {
  const std::vector<DrawnPart>& all = meshes.Parts();
  const auto partOf = [&](Index point) -> std::size_t {
    const auto reaches = [&](const DrawnPart& part) { return part.first <= point; };
    return std::partition_point(all.begin(), all.end(), reaches) - all.begin() - 1;
  };
  std::map<std::size_t, std::vector<Index>> wanted;
  for (const SeamFaces::Point& point : seams.points) {
    for (const auto& [node, weight] : point.mix) {
      wanted[partOf(node)].push_back(node - all[partOf(node)].first);
    }
  }
  // For each part, the colours in the order of their use, and how many are used up.
  std::map<std::size_t, std::pair<std::vector<Rgba>, std::size_t>> found;
  for (const auto& [part, points] : wanted) {
    found[part].first = AtPoints(part, points);
  }
  std::vector<Rgba> colors;
  for (const SeamFaces::Point& point : seams.points) {
    Mean<Rgba> mean;
    for (const auto& [node, weight] : point.mix) {
      auto& [list, used] = found[partOf(node)];
      mean.Add(list[used++], weight);
    }
    colors.push_back(mean.Result());
  }
  return colors;
}

void MeshColors::ColorCells(std::size_t part, MeshPatch& patch) const {
  const DrawnPart& drawn = meshes.Parts()[part];
  const PartLook& look = parts[part];
  patch = patch.Split();
  std::vector<Index> cells(patch.PointCount());
  for (MeshPatch::Id face = 0; face < patch.FaceCount(); ++face) {
    std::fill_n(cells.begin() + patch.starts[face], patch.starts[face + 1] - patch.starts[face],
                patch.cells[face]);
  }
  patch.classes = ClassesOf(*look.cells, cells);
  // The nodes of a lattice of cells are these cells. Any other cell is shaded at its corners.
  const std::vector<Rgba> shaded =
      BakeNodes(meshes.GetTerrain(), *drawn.part, drawn.lattice ? cells : patch.nodes,
                Picked(*look.cells, cells), look.light);
  for (std::size_t begin = 0, end = 0; begin < cells.size(); begin = end) {
    int light = 0;
    for (; end < cells.size() && cells[end] == cells[begin]; ++end) {
      light += ChannelOf(drawn.lattice ? look.centers[cells[end]] : patch.colors[end], 0);
    }
    const auto count = static_cast<Index>(end - begin);
    const Rgba color = MeanOfCorners(&shaded[begin], count);
    for (std::size_t corner = begin; corner < end; ++corner) {
      patch.colors[corner] =
          Relit(color, static_cast<float>(light) / static_cast<float>(count), patch.colors[corner]);
    }
  }
}

void MeshColors::Color(const DrawnMeshes::Piece& piece, MeshPatch& patch) const {
  const DrawnPart& drawn = meshes.Parts()[piece.part];
  patch.colors = piece.cluster ? AtPoints(piece.part, patch.nodes) : AtSeams(drawn.seams);
  if (parts[piece.part].cells) {
    ColorCells(piece.part, patch);
    return;
  }
  patch.classes = ClassesOf(parts[piece.part].points, patch.nodes);
  if (water && piece.cluster) {
    const Field& field = water->ValuesOf(*drawn.part);
    std::vector<double> values(patch.PointCount());
    std::transform(patch.nodes.begin(), patch.nodes.end(), values.begin(),
                   [&](Index node) { return field.At(node); });
    CutAtShore(patch, values, water->Threshold().value_or(-Infinity));
  }
}

} // namespace hillshade
