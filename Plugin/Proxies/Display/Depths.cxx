#include "Plugin/Proxies/Display/Depths.h"

#include "Bridge/Data/DataSummary.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

namespace hillshade {
namespace {

constexpr const char* DeclaresDepths = "Hillshade.DeclaresDepths";
constexpr const char* DepthsWereGiven = "Hillshade.DepthsWereGiven";

} // namespace

bool DepthsChanged(vtkSMProxy* shader, const DataSummary& data) {
  return data.valid && data.declaresDepths != shader->HasAnnotation(DeclaresDepths);
}

bool FollowDepths(vtkSMProxy* shader, const DataSummary& data) {
  vtkSMProperty* property = ShadingProperty(shader, "PositiveDown");
  vtkSMPropertyHelper positiveDown(property);
  if (DepthsChanged(shader, data) && !property->GetIsInternal()) {
    shader->SetAnnotation(DeclaresDepths, data.declaresDepths ? "1" : nullptr);
    shader->SetAnnotation(property->GetXMLName(), "chosen from the data");
    if (!shader->HasAnnotation(DepthsWereGiven)) {
      positiveDown.Set(data.declaresDepths ? 1 : 0);
    }
  }
  return positiveDown.GetAsInt() != 0;
}

void KeepPositiveDown(vtkSMProxy* shader) {
  shader->SetAnnotation(DepthsWereGiven, "1");
}

} // namespace hillshade
