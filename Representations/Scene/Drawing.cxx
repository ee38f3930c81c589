#include "Representations/Scene/Drawing.h"

#include "Representations/Cloud/CloudProp.h"
#include "Representations/Effects/LabelProp.h"
#include "Representations/Effects/SkyProp.h"
#include "Representations/Export/ExportActor.h"
#include "Representations/Grid/TileProp.h"
#include "Representations/Mesh/MeshProp.h"

namespace hillshade {
namespace {

template <class VtkObject>
std::shared_ptr<VtkObject> NewShared() {
  return {VtkObject::New(), [](VtkObject* object) { object->Delete(); }};
}

std::shared_ptr<ExportActor> ExportOf(std::shared_ptr<Exported> drawable, bool reports = false) {
  auto actor = NewShared<ExportActor>();
  actor->StandFor(std::move(drawable), reports);
  return actor;
}

} // namespace

Drawing::Drawing() {
  const auto grids = NewShared<TileProp>();
  const auto meshes = NewShared<MeshProp>();
  const auto clouds = NewShared<CloudProp>();
  const auto labels = NewShared<LabelProp>();
  labels->SetGround({grids.get(), meshes.get()});
  drawables = {grids,
               meshes,
               clouds,
               ExportOf(grids, true),
               ExportOf(meshes),
               ExportOf(clouds),
               labels,
               NewShared<SkyProp>()};
}

std::vector<vtkProp3D*> Drawing::Props() const {
  std::vector<vtkProp3D*> props;
  for (const auto& drawable : drawables) {
    props.push_back(drawable->Prop());
  }
  return props;
}

void Drawing::SetScene(const std::shared_ptr<const Scene>& wanted) {
  // Drawables compare values by their address, which a new derived field may share with a freed
  // one.
  if (scene && wanted && scene->derived != wanted->derived) {
    SetScene(nullptr);
  }
  scene = wanted;
  for (const auto& drawable : drawables) {
    drawable->SetScene(scene);
  }
}

void Drawing::SetLift(std::optional<double> lift) {
  for (const auto& drawable : drawables) {
    drawable->SetLift(lift);
  }
}

void Drawing::SetLooks(const LookOf& lookOf) {
  for (const auto& drawable : drawables) {
    drawable->SetLooks(lookOf);
  }
}

vtkBoundingBox Drawing::DataBounds() const {
  vtkBoundingBox bounds;
  for (const auto& drawable : drawables) {
    drawable->IncludeBounds(bounds);
  }
  return bounds;
}

} // namespace hillshade
