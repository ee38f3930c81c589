#include "Plugin/Proxies/Figures/MapInView.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/MapFrame.h"

#include <vtkMatrix4x4.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkTransform.h>

namespace hillshade {
namespace {

ShownMap MapOfDisplay(vtkSMProxy* display) {
  // The view may not have told this display yet that it has updated.
  vtkSMProxy* representation = RepresentationOf(display);
  representation->UpdatePropertyInformation(representation->GetProperty("MapAxes"));

  const double* bounds = DataOf(display)->GetBounds();
  ShownMap shown = {AxesOf(display), IsRelief(display), (bounds[4] + bounds[5]) / 2};
  vtkMatrix4x4::DeepCopy(shown.toWorld.data(), TransformOf(display)->GetMatrix());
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
