#pragma once

#include "Bridge/Shade/Lighting.h"
#include "Representations/Grid/ExportActor.h"
#include "Representations/Grid/PickingProp.h"
#include "Representations/Mesh/MeshDrawing.h"

namespace hillshade {

/// The props that draw a scene. The transform of `tiles` is that of them all.
class Drawing {
public:
  std::array<vtkProp3D*, 4> Props() { return {tiles, meshes.actor, picking, exported}; }

  void SetScene(const std::shared_ptr<const Scene>& wanted);
  /// `lift` is the height of one unit of elevation in the world; nothing draws the scene flat.
  void Place(std::optional<double> lift);
  void SetLooks(const std::function<Appearance(const Part&)>& lookOf);
  void SetPickable(bool wanted);

  /// For a part that is drawn. `lighting` is that of the scene's own terrain: a drape's finer
  /// lattice takes its shadows and sky view from there, so that a drape does not change them.
  Light LightOn(const Lighting& lighting, const Part& part);

  /// Before the transform.
  std::array<Interval, 3> DataBounds() const;

  std::shared_ptr<const Scene> scene;
  vtkNew<TileProp> tiles;
  MeshDrawing meshes;

private:
  struct FinerOcclusion {
    std::optional<Sunlight> shadowFor;
    Buffer<std::uint8_t> shadow;
    std::optional<HorizonSearch> skyFor;
    Buffer<std::uint8_t> hiddenSky;
  };

  bool IsRefined() const;

  vtkNew<PickingProp> picking;
  vtkNew<ExportActor> exported;
  bool pickable = true;
  std::map<const Part*, FinerOcclusion> occlusions;
};

} // namespace hillshade
