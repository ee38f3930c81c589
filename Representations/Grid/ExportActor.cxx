#include "Representations/Grid/ExportActor.h"

#include "Bridge/Ranks/Cluster.h"
#include "Representations/Grid/GridSurface.h"

#include <vtkObjectFactory.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

namespace hillshade {

vtkStandardNewMacro(ExportActor);

ExportActor::ExportActor() {
  polygons->SetInputData(vtkNew<vtkPolyData>());
  polygons->SetColorModeToDirectScalars();
  polygons->SetScalarModeToUsePointFieldData();
  polygons->SelectColorArray(SurfaceColors);
  SetMapper(polygons);
  GetProperty()->LightingOff();
  PickableOff();
}

void ExportActor::Reset(TileProp* grids) {
  source = grids;
  if (std::exchange(made, false)) {
    polygons->SetInputData(vtkNew<vtkPolyData>());
  }
}

/// An exporter asks between frames.
bool ExportActor::IsRayTraced() {
  auto* renderer = vtkRenderer::SafeDownCast(GetConsumer(0));
  return renderer && renderer->GetRenderWindow()->CheckInRenderStatus();
}

vtkMapper* ExportActor::GetMapper() try {
  if (!GetVisibility()) {
    return polygons;
  }
  if ((!source || RankCount() > 1) && !IsRayTraced()) {
    throw Error("The exported scene lacks the terrain of a Hillshade display, whose data is on a "
                "server, on several ranks, or faulty. Export from the builtin server, or show the "
                "Hillshade filter as Surface.");
  }
  if (source && !std::exchange(made, true)) {
    polygons->SetInputData(source->Surface());
  }
  return polygons;
} catch (const std::exception& error) {
  vtkErrorMacro(<< error.what());
  return polygons;
}

} // namespace hillshade
