#include "Plugin/Proxies/Figures/MapInView.h"

#include "Plugin/Proxies/Display/Controls.h"

#include <vtkActor.h>
#include <vtkMatrix4x4.h>
#include <vtkNew.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

namespace hillshade {
namespace {

ShownMap MapOfDisplay(vtkSMProxy* display) {
  // The view may not have told this display yet that it has updated.
  vtkSMProxy* representation = display->GetProperty("HillshadeColors")->GetParent();
  representation->UpdatePropertyInformation(representation->GetProperty("MapAxes"));

  const double* bounds = DataOf(display)->GetBounds();
  ShownMap shown = {AxesOf(display), IsRelief(display), (bounds[4] + bounds[5]) / 2};
  const auto valuesOf = [&](const char* name) {
    return vtkSMPropertyHelper(display, name).GetDoubleArray();
  };
  const vtkNew<vtkActor> prop;
  prop->SetPosition(valuesOf(TranslationName(display)).data());
  prop->SetScale(valuesOf("Scale").data());
  prop->SetOrientation(valuesOf("Orientation").data());
  prop->SetOrigin(valuesOf("Origin").data());
  prop->GetMatrix(shown.toWorld.data());
  return shown;
}

} // namespace

ShownMap MapInView(vtkSMProxy* view) {
  ShownMap first;
  for (vtkSMProxy* display : DisplaysIn(view)) {
    if (!IsHillshadeDisplay(display) || !IsVisible(display)) {
      continue;
    }
    const ShownMap shown = MapOfDisplay(display);
    if (!first.axes.IsKnown() || first.axes.IsSection()) {
      first = shown;
    } else if (!shown.axes.IsSection() && shown.axes.crs == first.axes.crs &&
               shown.axes.geographic == first.axes.geographic &&
               shown.axes.globe == first.axes.globe && shown.toWorld == first.toWorld) {
      first.axes.map[0].Include(shown.axes.map[0]);
      first.axes.map[1].Include(shown.axes.map[1]);
      first.isLifted = first.isLifted || shown.isLifted;
    }
  }
  return first;
}

} // namespace hillshade
