#include "Plugin/Proxies/Clouds/ClassColors.h"

#include "Core/Base/Types.h"

#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTrace.h>

#include <array>
#include <set>
#include <string>

namespace hillshade {
namespace {

/// An annotation of a map that has been made categorical once; the user may turn that off.
constexpr const char* NamesClasses = "Hillshade.NamesClasses";

struct ClassLook {
  std::string name;
  Rgba color;
};

/// The standard's classes are 0 to 22, of which 8 and 12 are those of LAS 1.2.
ClassLook LookOfClass(int number) {
  static const std::array<ClassLook, 23> standard = {
      {{"Never classified", PackRgba(205, 205, 210)},
       {"Unclassified", PackRgba(170, 174, 180)},
       {"Ground", PackRgba(205, 170, 120)},
       {"Low vegetation", PackRgba(190, 220, 130)},
       {"Medium vegetation", PackRgba(120, 190, 90)},
       {"High vegetation", PackRgba(50, 140, 70)},
       {"Building", PackRgba(215, 85, 65)},
       {"Low noise", PackRgba(230, 60, 200)},
       {"Key point", PackRgba(150, 105, 55)},
       {"Water", PackRgba(70, 140, 220)},
       {"Rail", PackRgba(125, 80, 100)},
       {"Road", PackRgba(100, 100, 108)},
       {"Overlap", PackRgba(225, 215, 190)},
       {"Guard wire", PackRgba(250, 235, 130)},
       {"Conductor wire", PackRgba(250, 205, 40)},
       {"Transmission tower", PackRgba(240, 145, 30)},
       {"Wire connector", PackRgba(200, 120, 150)},
       {"Bridge deck", PackRgba(135, 115, 205)},
       {"High noise", PackRgba(255, 140, 225)},
       {"Overhead structure", PackRgba(80, 180, 180)},
       {"Ignored ground", PackRgba(170, 150, 125)},
       {"Snow", PackRgba(235, 245, 255)},
       {"Temporal exclusion", PackRgba(120, 135, 160)}}};
  if (number < static_cast<int>(standard.size())) {
    return standard[number];
  }
  const double hue = 2.4 * number; // the golden angle keeps neighbours apart
  const auto channel = [&](int third) { return 0.6 + 0.3 * std::cos(hue + 2 * Pi * third / 3); };
  return {"Class " + std::to_string(number), PackFractions(channel(0), channel(1), channel(2))};
}

} // namespace

void NameClasses(vtkSMProxy* map, const std::vector<double>& classes) {
  SM_SCOPED_TRACE(BlockTraceItems); // a replay names them again
  vtkSMPropertyHelper annotations(map, "Annotations");
  if (!map->HasAnnotation(NamesClasses)) {
    map->SetAnnotation(NamesClasses, "1");
    vtkSMPropertyHelper(map, "IndexedLookup").Set(1);
  }
  std::set<std::string> named;
  for (unsigned index = 0; index < annotations.GetNumberOfElements(); index += 2) {
    named.insert(annotations.GetAsString(index));
  }
  auto colors = vtkSMPropertyHelper(map, "IndexedColors").GetDoubleArray();
  colors.resize(annotations.GetNumberOfElements() / 2 * std::size_t{3}, 0.5);
  for (const double value : classes) {
    const auto number = static_cast<int>(value);
    if (named.count(std::to_string(number)) == 0) {
      const ClassLook look = LookOfClass(number);
      const unsigned next = annotations.GetNumberOfElements();
      annotations.SetNumberOfElements(next + 2);
      annotations.Set(next, std::to_string(number).c_str());
      annotations.Set(next + 1, look.name.c_str());
      for (int channel = 0; channel < 3; ++channel) {
        colors.push_back(ChannelOf(look.color, channel) / 255.0);
      }
    }
  }
  vtkSMPropertyHelper(map, "IndexedColors")
      .Set(colors.data(), static_cast<unsigned>(colors.size()));
  vtkSMPropertyHelper(map, "AnnotationsInitialized").Set(1);
  map->UpdateVTKObjects();
}

} // namespace hillshade
