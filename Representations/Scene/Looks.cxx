#include "Representations/Scene/Looks.h"

#include "Bridge/Data/FieldNames.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"

namespace hillshade {

ColoredTerrain Looks::Prepare() {
  return !live && shading.input.IsBaked() ? ColoredTerrain{shading.input.Prepare(), nullptr, {}}
                                          : shading.coloring.Prepare(shading.input);
}

void Looks::Update(const ColoredTerrain& scene, const Point3& scale) {
  shading.coloring.Equalize(scene, shading.input);
  const Terrain& terrain = *scene.terrain;
  const std::vector<Part>& parts = terrain.Parts();
  const MeshFrame& common = terrain.GetSurvey().frame;
  const MeshFrame& frame =
      !parts.empty() && parts.front().block.grid ? parts.front().block.orientation.frame : common;
  const auto needsLight = [&](const Part& part) { return !BakedColors(terrain, part); };
  lighting =
      OnAnyRank(std::any_of(parts.begin(), parts.end(), needsLight))
          ? shading.Illuminate(terrain, {ThreadCount(), {}}, common.globe ? 1 : scale[frame.upAxis])
          : nullptr;
}

Appearance Looks::Of(const ColoredTerrain& scene, const Part& part) {
  if (const Field baked = BakedColors(*scene.terrain, part)) {
    return {{baked, nullptr}, std::nullopt};
  }
  const Light light = lighting ? lighting->On(part) : Light({}, {});
  // No name means Solid Color, unless the heights come from the points and have no name either.
  const std::string& array = shading.coloring.array.name;
  if (scene.derived ||
      (array.empty() ? part.block.elevation.name.empty() : part.block.HasArray(array))) {
    Paint paint = shading.coloring.PaintFor(scene, part);
    paint.solid = solid;
    return {paint, light};
  }
  return {{scene.terrain->ColorValues(part, {}, 0), nullptr, solid}, light};
}

Field Looks::BakedColors(const Terrain& terrain, const Part& part) const {
  const bool present = !live && part.block.HasArray(names::Colors);
  const ArrayChoice atNodes = {names::Colors, part.block.nodes != part.block.source};
  const Field baked = present ? terrain.ColorValues(part, atNodes, 0) : Field();
  return baked.HoldsColors() ? baked : Field();
}

} // namespace hillshade
