#include "Representations/Drawing.h"

namespace hillshade {

bool Drawing::IsRefined() const {
  return scene && scene->overlay && scene->overlay->Drawn() != scene->terrain;
}

void Drawing::SetScene(const std::shared_ptr<const Scene>& wanted) {
  // Colours are told apart by their addresses, which a new overlay may have from an old one.
  if (scene && wanted && scene->overlay != wanted->overlay) {
    tiles->SetScene(nullptr);
    meshes.SetScene(nullptr);
  }
  scene = wanted;
  std::shared_ptr<Scene> finer;
  if (IsRefined()) {
    finer = std::make_shared<Scene>(*scene);
    finer->terrain = scene->overlay->Drawn();
  }
  tiles->SetScene(finer ? finer : scene);
  picking->SetScene(finer ? scene : nullptr);
  meshes.SetScene(scene);
  SetPickable(pickable);
}

void Drawing::Place(std::optional<double> lift) {
  tiles->SetLift(lift);
  picking->SetLift(lift);
  meshes.SetLift(lift);
  picking->SetUserMatrix(tiles->GetMatrix());
  meshes.actor->SetUserMatrix(tiles->GetMatrix());
}

void Drawing::SetLooks(const std::function<Look(const Part&)>& lookOf) {
  tiles->SetLooks(lookOf);
  meshes.SetLooks(lookOf);
  picking->SetLooks([](const Part&) { return Look{{}, Light({}, {})}; });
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
