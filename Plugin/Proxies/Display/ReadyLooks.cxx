#include "Plugin/Proxies/Display/ReadyLooks.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkDataObject.h>
#include <vtkPVDataInformation.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTrace.h>

namespace hillshade {
namespace {

/// An annotation of a display: the array that coloured it before a grey look.
constexpr const char* ColorsBeforeGrey = "Hillshade.BeforeGrey";

void SetLookValue(vtkSMProperty* property, const std::vector<double>& values) {
  if (property->IsA("vtkSMIntVectorProperty")) {
    vtkSMPropertyHelper(property).Set(static_cast<int>(values.front()));
  } else {
    vtkSMPropertyHelper(property).Set(values.data(), static_cast<unsigned>(values.size()));
  }
}

void SetColored(vtkSMProxy* display, bool wanted) {
  const std::string shown = GetArray(display, "ColorArrayName").name;
  if (!wanted && !shown.empty()) {
    display->SetAnnotation(ColorsBeforeGrey, shown.c_str());
    SetArray(display, "ColorArrayName", {});
  } else if (wanted && shown.empty() && display->HasAnnotation(ColorsBeforeGrey)) {
    SetArray(display, "ColorArrayName",
             LocateArray(display, display->GetAnnotation(ColorsBeforeGrey)));
  }
}

} // namespace

const std::vector<ReadyLook>& ReadyLooks() {
  static const std::vector<ReadyLook> looks = [] {
    const ReadyLook daylight = {"Daylight",
                                {{"Style", {static_cast<double>(Style::Daylight)}},
                                 {"SunAzimuth", {315}},
                                 {"SunElevation", {26}},
                                 {"ShadowSoftness", {15}},
                                 {"Ambient", {0.16}},
                                 {"Bounce", {0.4}},
                                 {"SunColor", {1, 0.96, 0.9}},
                                 {"SkyColor", {0.86, 0.92, 1}},
                                 {"Haze", {0}},
                                 {"Generalization", {0}}}};
    const auto like = [&](ReadyLook look) {
      look.settings.insert(daylight.settings.begin(), daylight.settings.end());
      return look;
    };
    return std::vector{daylight,
                       like({"Evening",
                             {{"SunAzimuth", {285}},
                              {"SunElevation", {14}},
                              {"ShadowSoftness", {6}},
                              {"Ambient", {0.25}},
                              {"SunColor", {1, 0.84, 0.66}},
                              {"SkyColor", {0.72, 0.76, 1}}}}),
                       like({"Swiss Atlas",
                             {{"SunElevation", {27}},
                              {"ShadowSoftness", {40}},
                              {"Ambient", {0.14}},
                              {"Bounce", {0.3}},
                              {"SunColor", {1, 0.97, 0.86}},
                              {"SkyColor", {0.8, 0.88, 1}},
                              {"Haze", {0.6}},
                              {"Generalization", {1.5}}}}),
                       like({"Plain Grey",
                             {{"Style", {static_cast<double>(Style::Lambert)}},
                              {"SunElevation", {45}},
                              {"ShadowSoftness", {0}},
                              {"Ambient", {0.25}}},
                             false})};
  }();
  return looks;
}

void TakeLook(const ReadyLook& look, vtkSMProxy* shader) {
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", shader);
  for (const auto& [name, values] : look.settings) {
    SetLookValue(ShadingProperty(shader, name), values);
  }
  // Not every mesh can be generalised.
  if (!DataOf(shader)->DataSetTypeIsA("vtkImageData")) {
    vtkSMPropertyHelper(ShadingProperty(shader, "Generalization")).Set(0.0);
  }
  vtkSMPropertyHelper(ShadingProperty(shader, "SunTime")).Set("");
  if (IsHillshadeDisplay(shader)) {
    SetColored(shader, look.isColored);
  }
  shader->UpdateVTKObjects();
}

void SuggestLook(vtkSMProxy* display) {
  const auto hasDefault = [display](const std::string& name) {
    vtkSMProperty* own = ShadingProperty(display, name);
    return vtkSMPropertyHelper(own).GetDoubleArray() == Settings().Numbers(name);
  };
  if (ShaderOf(display) != display || !hasDefault("Style") || !hasDefault("CastShadows") ||
      !hasDefault("SkyShading") || !hasDefault("Specular")) {
    return;
  }
  const DataSummary data = SummarizeInput(RepresentationOf(display));
  if (!data.valid || (data.colors.name == data.elevation.name && !data.colorsAreHeights) ||
      DataOf(display)->GetNumberOfElements(vtkDataObject::CELL) <= 1) {
    return;
  }
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
  for (const auto& [name, values] : ReadyLooks().front().settings) {
    if (hasDefault(name)) {
      SetLookValue(ShadingProperty(display, name), values);
    }
  }
  display->UpdateVTKObjects();
}

} // namespace hillshade
