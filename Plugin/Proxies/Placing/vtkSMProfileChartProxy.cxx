#include "vtkSMProfileChartProxy.h"

#include "Bridge/Placing/Profile.h"
#include "Plugin/Proxies/Base/ProxyTools.h"

#include <vtkObjectFactory.h>
#include <vtkSMPropertyHelper.h>

using namespace hillshade;

vtkStandardNewMacro(vtkSMProfileChartProxy);

/// A display learns of its view here.
void vtkSMProfileChartProxy::AddConsumer(vtkSMProperty* property, vtkSMProxy* consumer) {
  this->Superclass::AddConsumer(property, consumer);
  if (!consumer->GetProperty("LeftAxisTitle") || this->HasAnnotation(WasSetUp) || !InputOf(this)) {
    return;
  }
  this->SetAnnotation(WasSetUp, "");
  vtkSMPropertyHelper(this, "UseIndexForXAxis").Set(0);
  vtkSMPropertyHelper(this, "XArrayName").Set(names::DistanceInKm);
  vtkSMPropertyHelper shown(this, "SeriesVisibility");
  for (unsigned series = 0; series + 1 < shown.GetNumberOfElements(); series += 2) {
    const bool isGround = shown.GetAsString(series) == std::string_view(names::GroundHeight);
    shown.Set(series + 1, isGround ? "1" : "0");
  }
  vtkSMPropertyHelper(this, "SeriesColor")
      .SetStatus(names::GroundHeight, std::array{0.0, 0.0, 0.0}.data(), 3);
  this->UpdateVTKObjects();

  if (std::string_view(vtkSMPropertyHelper(consumer, "LeftAxisTitle").GetAsString()).empty()) {
    const std::string unit = vtkSMPropertyHelper(InputOf(this), "UnitInUse").GetAsString();
    vtkSMPropertyHelper(consumer, "LeftAxisTitle")
        .Set((unit.empty() ? "Height" : "Height (" + unit + ")").c_str());
    vtkSMPropertyHelper(consumer, "BottomAxisTitle").Set("Distance (km)");
    vtkSMPropertyHelper(consumer, "ShowLegend").Set(0);
  }
}
