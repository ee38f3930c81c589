#include "Plugin/Proxies/Colors/SecondLegend.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Colors/LegendStyle.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "vtkPVHillshadeReadout.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMTransferFunctionManager.h>

#include <filesystem>

namespace hillshade {
namespace {

/// Shows the legend of the terrain under a drape, apart from the drape's, which may be null.
void ShowBeside(vtkSMProxy* first, vtkSMProxy* display, vtkSMProxy* view) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProxy* map = MapUnderDrape(shader);
  vtkSMProxy* legend = BarOf(map, view);
  if (!legend) {
    const std::string array = ArrayUnderDrape(shader);
    legend = vtkNew<vtkSMTransferFunctionManager>()->GetScalarBarRepresentation(map, view);
    vtkSMPropertyHelper(legend, "Title").Set(array.c_str());
    vtkSMPropertyHelper(legend, "ComponentTitle").Set("");
    if (IsTailored(first)) {
      Tailor(legend, map, TitleOf(array, vtkPVHillshadeReadout::UnitOfArray(display, array)));
    }
  }
  const auto placeOf = [](vtkSMProxy* bar) {
    const int corner = vtkSMPropertyHelper(bar, "WindowLocation").GetAsInt();
    return std::pair(corner, corner == 0 ? vtkSMPropertyHelper(bar, "Position").GetDoubleArray()
                                         : std::vector<double>());
  };
  if (first && placeOf(first) == placeOf(legend)) {
    vtkSMPropertyHelper(legend, "WindowLocation").Set("Upper Right Corner");
    if (placeOf(first) == placeOf(legend)) {
      vtkSMPropertyHelper(legend, "WindowLocation").Set("Lower Right Corner");
    }
  }
  SetOnShow(legend, true);
}

/// Sets the drape's legend up like the terrain's, unless it has a title of its own.
void MatchSecond(vtkSMProxy* first, vtkSMProxy* second, vtkSMProxy* display) {
  std::string array = GetArray(display, "ColorArrayName").name;
  if (!first || IsTailored(first) || !IsTailored(second) ||
      array != vtkSMPropertyHelper(first, "Title").GetAsString()) {
    return;
  }
  vtkSMProxy* drape = DrapeOf(ShaderOf(display));
  const std::string unit = vtkPVHillshadeReadout::UnitOfArray(display, array);
  // The reader calls any band Elevation, so the file's name says more.
  if (array == "draped_Elevation" && drape && drape->GetProperty("FileName")) {
    array = std::filesystem::u8path(vtkSMPropertyHelper(drape, "FileName").GetAsString())
                .stem()
                .u8string();
  }
  Tailor(first, MapOf(display), TitleOf(array, unit));
  ShortenLegend(first);
  ShortenLegend(second);
}

} // namespace

void SecondLegend::Follow(vtkSMProxy* display, vtkSMProxy* view, bool wanted) {
  vtkSMProxy* shader = ShaderOf(display);
  vtkSMProxy* map = shader ? MapUnderDrape(shader) : nullptr;
  if (!map || !wanted ||
      vtkSMPropertyHelper(ShadingProperty(shader, "TerrainLegend")).GetAsInt() == 0) {
    second = map ? BarOf(map, view) : second.Get();
    Hide();
    return;
  }
  vtkSMProxy* first = BarOf(MapOf(display), view);
  ShowBeside(first, display, view);
  if (second != BarOf(map, view)) {
    Hide();
    second = BarOf(map, view);
    MatchSecond(first, second, display);
  }
}

void SecondLegend::Hide() {
  vtkSMProxy* view = IsOnShow(second) ? ViewOf(second) : nullptr;
  const auto displays = view ? DisplaysIn(view) : std::vector<vtkSMProxy*>();
  const auto needsIt = [&](vtkSMProxy* display) {
    return IsVisible(display) && display->GetProperty("ColorArrayName") &&
           BarOf(MapOf(display), view) == second;
  };
  if (view && std::none_of(displays.begin(), displays.end(), needsIt)) {
    SetOnShow(second, false);
  }
  second = nullptr;
}

} // namespace hillshade
