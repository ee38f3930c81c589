#include "Plugin/Proxies/Colors/ColorImport.h"

#include "Core/ColorFiles/ColorFile.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/Hinges.h"
#include "Plugin/Proxies/Colors/MapStops.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkNamedColors.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkStringArray.h>
#include <vtk_utf8.h>
#include <vtksys/SystemTools.hxx>

#include <filesystem>
#include <fstream>

namespace hillshade {
namespace {

ColorNames WebColors() {
  const vtkNew<vtkNamedColors> table;
  const vtkNew<vtkStringArray> names;
  table->GetColorNames(names);
  ColorNames colors;
  for (vtkIdType index = 0; index < names->GetNumberOfValues(); ++index) {
    table->GetColorRGB(names->GetValue(index), colors[names->GetValue(index)].data());
  }
  return colors;
}

std::string ReadText(const std::string& name) {
  constexpr std::uintmax_t mostBytes = 1 << 20;
  const auto path = std::filesystem::u8path(name);
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (fault) {
    throw Error("it cannot be opened: " + fault.message() + ".");
  }
  if (size > mostBytes) {
    throw Error("it is larger than 1 MB, which no colour table is.");
  }
  std::string text(size, 0);
  if (!std::ifstream(path, std::ios::binary)
           .read(text.data(), static_cast<std::streamsize>(size))) {
    throw Error("it cannot be read.");
  }
  return text;
}

/// The range of the values that the filters, or the displays, in `group` colour by the map.
Interval ShadedRange(vtkSMProxy* map, const char* group) {
  Interval range;
  for (vtkSMProxy* consumer : ConsumersIn(group, map)) {
    if (consumer->HasAnnotation(ColoredArray)) {
      range.Include(
          SummarizeInput(consumer->GetProperty("Summarize") ? consumer : RepresentationOf(consumer))
              .range);
    }
  }
  return range;
}

/// The range of what the map colours. ParaView's own knows no filters, and counts NoDataValue, as
/// does the display of a filter's output.
Interval ColoredRange(vtkSMProxy* map) {
  Interval range = ShadedRange(map, "sources");
  range = range.Empty() ? ShadedRange(map, "representations") : range;
  double shown[2];
  return range.Empty() && vtkSMTransferFunctionProxy::ComputeDataRange(map, shown)
             ? Interval{shown[0], shown[1]}
             : range;
}

/// State files are XML, so they cannot hold a label in another encoding.
std::string AsUtf8(const std::string& text) {
  std::string valid;
  const std::string ended = text + ' '; // or a sequence cut short at the end would throw
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
  return valid.substr(0, valid.find_last_not_of(' ') + 1);
}

void ApplyCategories(vtkSMProxy* map, const ColorFile& file) {
  std::vector<double> colors;
  vtkSMPropertyHelper annotations(map, "Annotations");
  annotations.SetNumberOfElements(2 * static_cast<unsigned>(file.categories.size()));
  unsigned next = 0;
  for (const auto& [value, label, color] : file.categories) {
    annotations.Set(next++, AsUtf8(value).c_str());
    annotations.Set(next++, AsUtf8(label).c_str());
    colors.insert(colors.end(), color.begin(), color.end());
  }
  vtkSMPropertyHelper(map, "IndexedColors")
      .Set(colors.data(), static_cast<unsigned>(colors.size()));
  vtkSMPropertyHelper(map, "AnnotationsInitialized").Set(1);
}

void ApplyStops(vtkSMProxy* map, const ColorFile& file) {
  if (vtkSMPropertyHelper(map, "IndexedLookup").GetAsInt() != 0) {
    vtkSMPropertyHelper(map, "Annotations").SetNumberOfElements(0); // the categories' labels
  }
  SetStops(map, file.stops);
  RememberHinged(map, HingeOf(file.stops) ? file.stops : file.whole);
  NoteImportedTable(map);
  vtkSMPropertyHelper(map, "ColorSpace").Set("RGB");
  vtkSMPropertyHelper(map, "UseLogScale").Set(0);
  // 256 even bands would move the table's steps.
  vtkSMPropertyHelper(map, "Discretize").Set(0);
  if (!file.awaitsRange) {
    vtkSMPropertyHelper(map, "ScalarRangeInitialized").Set(1);
    vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").Set(vtkSMTransferFunctionManager::NEVER);
  }
  if (vtkSMProxy* opacity = OpacityOf(map)) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(opacity, file.stops.front().at,
                                                        file.stops.back().at);
  }
}

void Apply(vtkSMProxy* map, const ColorFile& file) {
  (file.categories.empty() ? ApplyStops : ApplyCategories)(map, file);
  vtkSMPropertyHelper(map, "IndexedLookup").Set(file.categories.empty() ? 0 : 1);
  for (const auto& [name, color] :
       {std::pair{"BelowRangeColor", file.below}, {"AboveRangeColor", file.above}}) {
    vtkSMPropertyHelper(map, (std::string("Use") + name).c_str()).Set(color ? 1 : 0);
    if (color) {
      vtkSMPropertyHelper(map, name).Set(color->data(), 3);
    }
  }
  if (file.missing) {
    vtkSMPropertyHelper(map, "NanColor").Set(file.missing->data(), 3);
    vtkSMPropertyHelper(map, "NanOpacity").Set(file.missingOpacity);
  }
  map->UpdateVTKObjects();
}

} // namespace

bool ImportColorTable(vtkSMProxy* map, const std::string& path) try {
  using vtksys::SystemTools;
  const bool namedCpt =
      SystemTools::LowerCase(SystemTools::GetFilenameLastExtension(path)) == ".cpt";
  const std::string text = ReadText(path);
  const ColorFile file = ParseColorFile(text, namedCpt, WebColors(), ColoredRange(map));
  for (const std::string& warning : file.warnings) {
    vtkWarningWithObjectMacro(map, "The colour table '" << path << "': " << warning);
  }
  Apply(map, file);
  return true;
} catch (const std::exception& error) {
  vtkErrorWithObjectMacro(map, "Cannot import the colour table '" << path << "': " << error.what());
  return false;
}

} // namespace hillshade
