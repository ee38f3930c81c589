#pragma once

#include "Representations/Scene/Drawable.h"

#include <vtkImageData.h>
#include <vtkOpenGLActor.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>

namespace hillshade {

/// A drawable that can give what it draws as VTK's cells.
class Exported {
public:
  struct Shape {
    /// On ColoredPoints, before the prop's own transform.
    vtkSmartPointer<vtkPolyData> cells;
    /// If not null, it shows instead of those colours.
    vtkSmartPointer<vtkImageData> texture;
  };

  virtual ~Exported() = default;
  /// Grows whenever the colours change.
  virtual std::uint64_t LookCount() const = 0;
  virtual Shape Export() = 0;
};

/// Exporters and ray tracers know only actors with cells, so this stands for a drawable in that
/// form. It draws nothing, and makes its cells when its mapper is asked for. It has no
/// vtkTypeMacro, because ray tracers recognise actors by the class name of its base.
class ExportActor : public vtkOpenGLActor, public Drawable {
public:
  static ExportActor* New();

  /// Of a display's several actors, one `reports` that its data is out of reach.
  void StandFor(std::shared_ptr<Exported> drawable, bool reports = false);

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

  std::shared_ptr<Exported> source;
  bool reportsLack = false;
  bool hasScene = false;
  /// The source's LookCount when the polygons were made.
  std::optional<std::uint64_t> madeFor;
  vtkSmartPointer<vtkPolyDataMapper> polygons;
};

} // namespace hillshade
