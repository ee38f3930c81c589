#include "Plugin/Qt/Dock/Target.h"

#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Qt/Dock/Swatches.h"
#include "Plugin/Qt/ShadeAction.h"
#include "vtkSMHillshadeProxy.h"

#include <pqActiveObjects.h>
#include <pqRenderView.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>

namespace hillshade {
namespace {

/// Heights that come from a mesh's points are mapped too, though they have no array.
bool ShowsColorMap(vtkSMProxy* display) {
  const char* array = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess();
  return MapsAnArray(display) ||
         (qstrlen(array) == 0 && DataOf(display)->DataSetTypeIsA("vtkPointSet"));
}

vtkSMProxy* TimedSource(pqOutputPort* port, vtkSMProxy* shader) {
  if (port->getDataInformation()->GetNumberOfTimeSteps() > 1) {
    return port->getSourceProxy();
  }
  auto* drape = vtkSMSourceProxy::SafeDownCast(shader ? DrapeOf(shader) : nullptr);
  return drape && drape->GetDataInformation()->GetNumberOfTimeSteps() > 1 ? drape : nullptr;
}

QString Caption(const Target& target) {
  if (target.IsEmpty()) {
    return ShadeAction::CanShade()
               ? QObject::tr("%1 is not shown as shaded relief. Press the button below, or choose "
                             "Filters > Terrain > Hillshade.")
                     .arg(target.source->getSMName())
               : QObject::tr("Select an elevation grid, a cube or a surface in the Pipeline "
                             "Browser, or open one with File > Open.");
  }
  if (!target.shader) {
    return QObject::tr("The colors of %1 are baked. To move the sun, set its display's Colors to "
                       "Live.")
        .arg(target.source->getSMName());
  }
  return target.shader == target.display
             ? target.source->getSMName()
             : target.shader->GetSessionProxyManager()->GetProxyName("sources", target.shader);
}

} // namespace

Target Target::Active() {
  const pqActiveObjects& active = pqActiveObjects::instance();
  Target target;
  target.source = active.activeSource();
  if (target.source && target.source->modifiedState() != pqProxy::UNINITIALIZED) {
    pqDataRepresentation* shown = active.activeRepresentation();
    auto* view = qobject_cast<pqRenderView*>(active.activeView());
    if (shown && view && IsHillshadeDisplay(shown->getProxy())) {
      target.display = shown->getProxy();
      target.view = view;
      target.shader = ShaderOf(target.display);
    } else {
      target.shader = vtkSMHillshadeProxy::SafeDownCast(target.source->getProxy());
    }
  }
  if (!target.IsEmpty()) {
    target.layerChooser = LayerChooserOf(target.display ? target.display : target.shader);
    target.timed = TimedSource(active.activePort(), target.shader);
    target.hasColorMap = target.shader && Swatches::MapOf(target.shader) &&
                         (!target.display || ShowsColorMap(target.display));
  }
  target.caption = Caption(target);
  return target;
}

bool Target::IsCloud() const {
  return shader && !ShadingProperty(shader, "Style");
}

bool Target::operator==(const Target& other) const {
  const auto members = [](const Target& target) {
    return std::tie(target.source, target.display, target.view, target.shader, target.layerChooser,
                    target.timed, target.hasColorMap, target.caption);
  };
  return members(*this) == members(other);
}

} // namespace hillshade
