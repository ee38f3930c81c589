#include "vtkSMGeoTIFFExporterProxy.h"

#include "Bridge/Furniture/MapPicture.h"
#include "Plugin/Proxies/Figures/MapInView.h"

#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkProcessModule.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMGeoTIFFExporterProxy);

bool vtkSMGeoTIFFExporterProxy::CanExport(vtkSMProxy* view) {
  return vtkSMRenderViewProxy::SafeDownCast(view) != nullptr;
}

void vtkSMGeoTIFFExporterProxy::Write() {
  const char* name = vtkSMPropertyHelper(this, "FileName").GetAsString();
  const std::string path = name ? name : "";
  try {
    auto* view = vtkSMRenderViewProxy::SafeDownCast(this->View);
    view->StillRender();
    const ShownMap shown = MapInView(view);
    const std::optional<ViewedMap> map = shown.SeenIn(view->GetRenderer());
    if (!map) {
      throw Error("the view shows no map in the Hillshade representation.");
    }
    if (!map->HasOnePlane() || !map->IsParallel()) {
      throw Error(
          "its pixels do not lie evenly on the map. Show the terrain Flat, and look straight "
          "down on it.");
    }
    constexpr double mostPixels = 1 << 30;
    const int factor = vtkSMPropertyHelper(this, "Magnification").GetAsInt();
    if (factor < 1 || map->Size()[0] * map->Size()[1] * factor * factor > mostPixels) {
      throw Error("Magnification must be at least 1, and give at most 2^30 pixels.");
    }
    const bool wasTransparent = vtkSMViewProxy::GetTransparentBackground();
    vtkSMViewProxy::SetTransparentBackground(
        vtkSMPropertyHelper(this, "TransparentBackground").GetAsInt() != 0);
    const auto picture = vtk::TakeSmartPointer(view->CaptureWindow(factor));
    vtkSMViewProxy::SetTransparentBackground(wasTransparent);
    if (vtkProcessModule::GetProcessModule()->GetPartitionId() == 0) {
      WriteMapPicture(path, picture, *map, shown.axes.crs);
    }
  } catch (const std::exception& error) {
    vtkErrorMacro("Cannot write '" << path << "': " << error.what());
  }
}
