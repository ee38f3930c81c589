#pragma once

#include "Representations/Grid/TileProp.h"

#include <vtkOpenGLActor.h>
#include <vtkPolyDataMapper.h>
#include <vtkTexture.h>

namespace hillshade {

/// Exporters and ray tracers know only actors with polygons, so this gives them the grids in that
/// form, with a texture. It draws nothing, and makes its polygons when its mapper is asked for. It
/// has no vtkTypeMacro, because ray tracers recognise actors by the class name of its base.
class ExportActor : public vtkOpenGLActor, public Drawable {
public:
  static ExportActor* New();

  void StandFor(TileProp* tiles) { grids = tiles; }

  vtkProp3D* Prop() override { return this; }
  void SetStyle(const DrawStyle& style) override;
  void SetScene(const std::shared_ptr<const Scene>& scene) override;
  void SetLift(std::optional<double>) override { DropPolygons(); }
  void SetLooks(const LookOf&) override;
  void IncludeBounds(vtkBoundingBox&) const override {}

  vtkMapper* GetMapper() override;

  using vtkOpenGLActor::GetBounds;
  double* GetBounds() override { return nullptr; }
  int RenderOpaqueGeometry(vtkViewport*) override { return 0; }
  int RenderTranslucentPolygonalGeometry(vtkViewport*) override { return 0; }
  vtkTypeBool HasTranslucentPolygonalGeometry() override { return 0; }

protected:
  ExportActor();

private:
  bool IsRayTraced();
  void DropPolygons();

  vtkSmartPointer<TileProp> grids;
  bool hasScene = false;
  /// The grids' LookCount when the polygons were made.
  std::optional<std::uint64_t> madeFor;
  vtkSmartPointer<vtkPolyDataMapper> polygons;
};

} // namespace hillshade
