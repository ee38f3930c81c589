#include "Representations/Export/ExportActor.h"

#include "Bridge/Ranks/Cluster.h"
#include "Representations/Export/ColoredPoints.h"

#include <vtkObjectFactory.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPointData.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

/// Colours on the points would tint a texture, so it then maps none. The POV-Ray exporter, which
/// takes no texture, is alone in asking without naming a dataset, and gets them.
class TexturedMapper : public vtkOpenGLPolyDataMapper {
public:
  static TexturedMapper* New() { VTK_STANDARD_NEW_BODY(TexturedMapper); }

  using vtkOpenGLPolyDataMapper::MapScalars;
  vtkUnsignedCharArray* MapScalars(double) override {
    return vtkUnsignedCharArray::SafeDownCast(GetInput()->GetPointData()->GetArray(SurfaceColors));
  }
};

} // namespace

vtkStandardNewMacro(ExportActor);

ExportActor::ExportActor() : polygons(vtkSmartPointer<TexturedMapper>::New()) {
  polygons->SetInputData(vtkNew<vtkPolyData>());
  polygons->SetScalarModeToUsePointFieldData();
  polygons->SetColorModeToDirectScalars();
  SetMapper(polygons);
  GetProperty()->LightingOff();
  PickableOff();
}

void ExportActor::StandFor(std::shared_ptr<Exported> drawable, bool reports) {
  source = std::move(drawable);
  reportsLack = reports;
}

void ExportActor::SetStyle(const DrawStyle& style) {
  GetProperty()->SetPointSize(static_cast<float>(style.pointSize));
  GetProperty()->SetOpacity(style.opacity);
}

void ExportActor::SetScene(const std::shared_ptr<const Scene>& scene) {
  hasScene = scene != nullptr;
  DropPolygons();
}

void ExportActor::SetLooks(const LookOf&) {
  if (madeFor != source->LookCount()) {
    DropPolygons();
  }
}

void ExportActor::DropPolygons() {
  if (std::exchange(madeFor, std::nullopt)) {
    polygons->SetInputData(vtkNew<vtkPolyData>());
    SetTexture(nullptr);
  }
}

/// A ray tracer asks for the mapper during a frame, and an exporter between frames.
bool ExportActor::IsRayTraced() {
  auto* renderer = vtkRenderer::SafeDownCast(GetConsumer(0));
  return renderer && renderer->GetRenderWindow()->CheckInRenderStatus();
}

vtkMapper* ExportActor::GetMapper() try {
  // VTK 9.6 also asks every actor for its mapper before a selection.
  auto* renderer = vtkRenderer::SafeDownCast(GetConsumer(0));
  if (!GetVisibility() || (renderer && renderer->GetSelector())) {
    return polygons;
  }
  if ((!hasScene || RankCount() > 1) && !IsRayTraced()) {
    if (!reportsLack) {
      return polygons;
    }
    throw Error("The exported scene lacks the terrain of a Hillshade display, whose data is on a "
                "server, on several ranks, or faulty. Export from the builtin server, or show the "
                "Hillshade filter as Surface.");
  }
  if (hasScene && !madeFor) {
    madeFor = source->LookCount();
    const Exported::Shape shape = source->Export();
    polygons->SetInputData(shape.cells);
    polygons->SelectColorArray(shape.texture ? "None" : SurfaceColors);
    // The X3D exporter leaves a tag open after vertices, unless they are shown as points.
    GetProperty()->SetRepresentation(shape.cells->GetNumberOfVerts() > 0 ? VTK_POINTS
                                                                         : VTK_SURFACE);
    const vtkNew<vtkTexture> texture;
    texture->SetInputData(shape.texture);
    texture->InterpolateOn();
    texture->RepeatOff();
    SetTexture(shape.texture ? texture.Get() : nullptr);
  }
  return polygons;
} catch (const std::exception& error) {
  vtkErrorMacro(<< error.what());
  return polygons;
}

} // namespace hillshade
