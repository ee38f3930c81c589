#include "Representations/Scene/Drawing.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Drape/SpreadBytes.h"

#include <vtkProperty.h>

namespace hillshade {

bool Drawing::IsRefined() const {
  return scene && scene->derived && scene->derived->Drawn() != scene->terrain;
}

void Drawing::SetScene(const std::shared_ptr<const Scene>& wanted) {
  // Colours are told apart by their addresses, which a new derived field may have from an old one.
  if (scene && wanted && scene->derived != wanted->derived) {
    tiles->SetScene(nullptr);
    meshes.SetScene(nullptr);
  }
  if (!scene || !wanted || scene->derived != wanted->derived) {
    occlusions.clear();
  }
  scene = wanted;
  std::shared_ptr<Scene> finer;
  if (IsRefined()) {
    finer = std::make_shared<Scene>(*scene);
    finer->terrain = scene->derived->Drawn();
  }
  tiles->SetScene(finer ? finer : scene);
  picking->SetScene(finer ? scene : nullptr);
  meshes.SetScene(scene);
  exported->Reset(scene ? tiles.Get() : nullptr);
  SetPickable(pickable);
}

void Drawing::Place(std::optional<double> lift) {
  tiles->SetLift(lift);
  picking->SetLift(lift);
  meshes.SetLift(lift);
  picking->SetUserMatrix(tiles->GetMatrix());
  meshes.actor->SetUserMatrix(tiles->GetMatrix());
  exported->SetUserMatrix(tiles->GetMatrix());
}

void Drawing::SetLooks(const std::function<Appearance(const Part&)>& lookOf) {
  if (tiles->SetLooks(lookOf)) {
    exported->Reset(tiles);
  }
  exported->GetProperty()->SetOpacity(tiles->GetOpacity());
  meshes.SetLooks(lookOf);
  picking->SetLooks([](const Part&) { return Appearance{{}, Light({}, {})}; });
}

Light Drawing::LightOn(const Lighting& lighting, const Part& part) {
  if (!IsRefined()) {
    return lighting.On(part);
  }
  const Part& coarse = scene->terrain->Parts()[part.position];
  Light light = lighting.On(coarse);
  const auto spread = [&](const std::uint8_t*& bytes, const auto& wanted, auto& madeFor,
                          Buffer<std::uint8_t>& made) {
    if (bytes && !(madeFor == wanted)) {
      made = SpreadBytes(*coarse.block.grid, bytes, *part.block.grid, {ThreadCount(), {}});
      madeFor = wanted;
    }
    bytes = bytes ? made.Data() : nullptr;
  };
  FinerOcclusion& finer = occlusions[&part];
  spread(light.occlusion.shadow, SunlightOf(light.settings), finer.shadowFor, finer.shadow);
  spread(light.occlusion.hiddenSky, SkySearchOf(light.settings), finer.skyFor, finer.hiddenSky);
  return light;
}

void Drawing::SetPickable(bool wanted) {
  pickable = wanted;
  tiles->SetPickable(pickable && !IsRefined());
  picking->SetPickable(pickable);
  meshes.actor->SetPickable(pickable);
}

std::array<Interval, 3> Drawing::DataBounds() const {
  std::array<Interval, 3> bounds = tiles->DataBounds();
  for (std::size_t axis = 0; axis < bounds.size(); ++axis) {
    bounds[axis].Include(meshes.DataBounds()[axis]);
  }
  return bounds;
}

} // namespace hillshade
