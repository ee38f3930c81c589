#include "Representations/Scene/Looks.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/CellColors.h"

#include <vtkFieldData.h>

namespace hillshade {

ColoredTerrain Looks::Prepare() {
  return !live && shading.input.IsBaked() ? ColoredTerrain{shading.input.Prepare(), nullptr, {}}
                                          : shading.coloring.Prepare(shading.input);
}

void Looks::Update(const ColoredTerrain& scene, const Point3& scale) {
  shading.coloring.Refresh(scene, shading.input);
  const Terrain& terrain = *scene.terrain;
  const std::vector<Part>& parts = terrain.Parts();
  const MeshFrame& common = terrain.GetSurvey().frame;
  const MeshFrame& frame =
      !parts.empty() && parts.front().block.grid ? parts.front().block.orientation.frame : common;
  const auto needsLight = [&](const Part& part) {
    return !BakedColors(terrain, part, names::Colors);
  };
  lighting =
      OnAnyRank(std::any_of(parts.begin(), parts.end(), needsLight))
          ? shading.Illuminate(terrain, {ThreadCount(), {}}, common.globe ? 1 : scale[frame.upAxis])
          : nullptr;
}

Look Looks::Of(const ColoredTerrain& scene, const Part& part) {
  if (const Field baked = BakedColors(*scene.terrain, part, names::Colors)) {
    const Field cells = part.block.CellField({names::Colors, true}, 0);
    return {{{baked, nullptr}, std::nullopt},
            cells.HoldsColors() ? cells : Field(),
            BakedColors(*scene.terrain, part, LightArray)};
  }
  const Light light = lighting ? lighting->On(part) : Light({}, {});
  // No name means Solid Color, unless the heights come from the points and have no name either.
  const std::string& array = shading.coloring.array.name;
  if (scene.derived ||
      (array.empty() ? part.block.elevation.name.empty() : part.block.HasArray(array))) {
    const Painting painting = shading.coloring.PaintingOf(scene);
    const Paint cells = painting.AtCells(scene, part);
    Paint paint = cells.values ? cells : painting.AtNodes(scene, part);
    paint.solid = solid;
    return {{paint, light}, cells.values};
  }
  return {{{scene.terrain->ColorValues(part, {}, 0), nullptr, solid}, light}};
}

Field Looks::BakedColors(const Terrain& terrain, const Part& part, const char* name) const {
  const Block& block = part.block;
  vtkDataArray* ofBlankedBox = block.grid ? nullptr : block.source->GetFieldData()->GetArray(name);
  Field baked;
  if (!live && ofBlankedBox && ofBlankedBox->GetNumberOfTuples() == block.Size()) {
    baked = FieldOf(ofBlankedBox);
  } else if (!live && block.HasArray(name)) {
    baked = terrain.ColorValues(part, {name, block.nodes != block.source}, 0);
  }
  return baked.HoldsColors() ? baked : Field();
}

} // namespace hillshade
