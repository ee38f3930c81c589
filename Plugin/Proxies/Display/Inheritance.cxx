#include "Plugin/Proxies/Display/Inheritance.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/Exaggeration.h"

#include <vtkSMProxy.h>
#include <vtkSMVectorProperty.h>

#include <algorithm>

namespace hillshade {
namespace {

using Names = std::vector<const char*>;

const Names LightNames = {"Style",         "SunAzimuth",       "SunElevation",  "SunTime",
                          "SunHours",      "SunLocation",      "CastShadows",   "ShadowSoftness",
                          "SkyShading",    "SkyRadius",        "Contrast",      "Ambient",
                          "Gain",          "Specular",         "SpecularPower", "LitSaturation",
                          "LitValue",      "ShadedSaturation", "ShadedValue",   "Gradient",
                          "DepthDown",     "Bounce",           "SunColor",      "SkyColor",
                          "Haze",          "VATTerrain",       "ReliefRadius",  "TextureDetail",
                          "Generalization"};
/// These decide the slopes, so they hold only for the very same data.
const Names Data = {"VerticalExaggeration", "HeightFrom",  "Coordinates", "HeightUnit",
                    "PositiveDown",         "NoDataValue", "Axis",        "Layer",
                    "DetectNoData"};
const Names Shape = {"Geometry", "VerticalExaggeration", "FollowCamera"};
const Names Aspect = {"CorrectAspect", "SectionExaggeration"};

/// Null unless `proxy` has that shading property, at another value than its default.
vtkSMProperty* Chosen(vtkSMProxy* proxy, const char* name) {
  vtkSMProperty* property = proxy ? ShadingProperty(proxy, name) : nullptr;
  return property && !property->GetIsInternal() && !property->IsValueDefault() ? property : nullptr;
}

/// Copies those of `names` that `from` has chosen, and that `to` has not.
void Copy(const Names& names, vtkSMProxy* from, vtkSMProxy* to) {
  for (const char* name : names) {
    vtkSMProperty* source = Chosen(from, name);
    vtkSMProperty* target = ShadingProperty(to, name);
    if (source && target && !target->GetIsInternal() && target->IsValueDefault()) {
      target->Copy(source);
      if (std::string_view(name) == "VerticalExaggeration") {
        to->SetAnnotation(FittedExaggeration, from->GetAnnotation(FittedExaggeration));
      }
      if (IsHillshadeDisplay(to)) {
        to->SetAnnotation(target->GetXMLName(), "inherited"); // so that the data does not choose
      }
    }
  }
}

vtkSMProxy* DisplayAbove(vtkSMProxy* display) {
  return InputOf(display) ? HillshadeDisplayOf(InputOf(InputOf(display))) : nullptr;
}

} // namespace

bool IsInheritedByFilters(std::string_view property) {
  return std::count(LightNames.begin(), LightNames.end(), property) +
             std::count(Data.begin(), Data.end(), property) >
         0;
}

void ExpectLight(vtkSMProxy* filter) {
  if (!HillshadeDisplayOf(InputOf(filter))) {
    return;
  }
  for (const Names& names : {LightNames, Data}) {
    for (const char* name : names) {
      ForgetValue(filter->GetProperty(name));
    }
  }
}

void InheritLight(vtkSMProxy* filter) {
  if (vtkSMProxy* display = HillshadeDisplayOf(InputOf(filter)); display && IsVisible(display)) {
    Copy(LightNames, ShaderOf(display), filter);
    Copy(Data, ShaderOf(display) == display ? display : nullptr, filter);
  }
}

void InheritLook(vtkSMProxy* display, bool hasOwnShape, const std::string& setUpMark) {
  vtkSMProxy* above = DisplayAbove(display);
  if (!above) {
    return;
  }
  Copy(Aspect, above, display);
  // What suits these heights may not suit another array, or a surface that has been warped.
  if (above->GetAnnotation(WasSetUp) == setUpMark && AxesOf(above).hasOwnShape == hasOwnShape) {
    Copy(Shape, above, display);
    Copy(LightNames, ShaderOf(above), display);
  }
}

bool CouldInherit(vtkSMProxy* display, const char* property) {
  vtkSMProxy* above = display->HasAnnotation(WasSetUp) ? DisplayAbove(display) : nullptr;
  const auto isOffered = [&](const Names& names, vtkSMProxy* from) {
    return std::any_of(names.begin(), names.end(), [&](const char* name) {
      return ShadingName(display, name) == property && Chosen(from, name);
    });
  };
  return above && (isOffered(Aspect, above) || isOffered(Shape, above) ||
                   isOffered(LightNames, ShaderOf(above)));
}

} // namespace hillshade
