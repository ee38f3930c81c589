#pragma once

#include "Representations/Grid/TileProp.h"

#include <vtkOpenGLActor.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// Stands for the grids before exporters and ray tracers, which know only actors with polygons. It
/// draws nothing, and makes its polygons when its mapper is asked for. It keeps the class name of
/// its base, by which ray tracers know it.
class ExportActor : public vtkOpenGLActor {
public:
  static ExportActor* New();

  /// Drops the polygons. `grids` must outlive this, and is null if this process has no scene.
  void Reset(TileProp* grids);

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

  TileProp* source = nullptr;
  bool made = false;
  vtkNew<vtkPolyDataMapper> polygons;
};

} // namespace hillshade
