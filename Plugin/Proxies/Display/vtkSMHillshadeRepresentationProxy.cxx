#include "vtkSMHillshadeRepresentationProxy.h"

#include "Bridge/Data/FieldNames.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/Watch.h"
#include "Plugin/Proxies/Colors/ColorMaps.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/FitKeeper.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/Depths.h"
#include "Plugin/Proxies/Display/Exaggeration.h"
#include "Plugin/Proxies/Display/Inheritance.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkPVSession.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>

#include <set>

using namespace hillshade;

namespace {

constexpr std::string_view Prefix = "Hillshade";

bool IsLive(vtkSMProxy* display) {
  return vtkSMPropertyHelper(display, "HillshadeColors").GetAsInt() != 0;
}

template <class Value>
void SetUnlessEdited(vtkSMProxy* display, const char* property, Value value) {
  if (display->GetProperty(property)->IsValueDefault()) {
    vtkSMPropertyHelper(display, property).Set(value);
  }
  display->SetAnnotation(property, "chosen from the data");
}

std::string SetUpMark(const DataSummary& data) {
  return data.valid ? '"' + data.elevation.name + '"' : "";
}

/// Other arrays than the heights keep ParaView's colours and range, unless those would mislead.
bool NeedsOwnFit(const DataSummary& data) {
  return data.isLayered || !data.attribute.empty() ||
         (data.IsSigned() && data.colors.name != data.elevation.name);
}

/// Makes a display take the heights as the filter above it does.
void TakeGroundOf(vtkSMProxy* filter, vtkSMProxy* display) {
  for (const char* name :
       {"HeightFrom", "Coordinates", "HeightUnit", "PositiveDown", "DetectNoData", "NoDataValue"}) {
    vtkSMProperty* own = display->GetProperty((std::string(Prefix) + name).c_str());
    own->Copy(filter->GetProperty(name));
  }
  SetArray(display, "HillshadeElevation", LocateArray(display, GetArray(filter, "Elevation").name));
}

/// Colours a display of Terrain Attributes by one of them, unless it has one already.
void ShowAnAttribute(vtkSMProxy* display) {
  TakeGroundOf(InputOf(display), display);
  const std::string shown = GetArray(display, "ColorArrayName").name;
  const auto* first = std::find(AttributeArrays.begin(), AttributeArrays.end(), shown);
  if (first == AttributeArrays.end()) {
    first = std::find_if(AttributeArrays.begin(), AttributeArrays.end(), [&](const char* name) {
      return !LocateArray(display, name).name.empty();
    });
  }
  if (first != AttributeArrays.end()) {
    SetArray(display, "ColorArrayName", LocateArray(display, *first));
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
}

} // namespace

struct vtkSMHillshadeRepresentationProxy::State {
  std::set<std::string> edited;
  bool busy = false;
  /// The colouring that ParaView chose for a new display.
  std::optional<ArrayChoice> firstColors;
  bool inputEdited = false;
  Watch filter;
  Watch view;
  Legend legend;
  DrapeRelease drapeRelease;
  FitKeeper fitKeeper;
  /// What sampling a drape depends on in its map: categories or not, and the vector's component.
  std::array<int, 3> drapeSampling = {0, 0, 0};
};

vtkStandardNewMacro(vtkSMHillshadeRepresentationProxy);

vtkSMHillshadeRepresentationProxy::vtkSMHillshadeRepresentationProxy()
    : Seen(std::make_unique<State>()) {}

vtkSMHillshadeRepresentationProxy::~vtkSMHillshadeRepresentationProxy() = default;

void vtkSMHillshadeRepresentationProxy::SetPropertyModifiedFlag(const char* name, int flag) {
  if (flag) {
    this->Seen->edited.insert(name);
  }
  this->Superclass::SetPropertyModifiedFlag(name, flag);
}

void vtkSMHillshadeRepresentationProxy::LoadState(const vtkSMMessage* state,
                                                  vtkSMProxyLocator* locator) {
  this->Superclass::LoadState(state, locator);
  this->Seen->edited.clear(); // undo and redo also bring back what followed from an edit
}

void vtkSMHillshadeRepresentationProxy::UpdatePropertyInformationInternal(vtkSMProperty* property) {
  // ParaView would ask the client's copy of the representation, which never sees the data.
  this->CreateVTKObjects();
  const vtkTypeUInt32 everywhere = this->Location;
  this->Location &= vtkPVSession::DATA_SERVER;
  this->Superclass::UpdatePropertyInformationInternal(property);
  this->Location = everywhere;
}

vtkSMProxy* vtkSMHillshadeRepresentationProxy::ActiveDisplay() {
  vtkSMProxy* display = this->GetParentProxy();
  const char* type =
      display ? vtkSMPropertyHelper(display, "Representation").GetAsString() : nullptr;
  return type && type == Prefix && InputOf(display) ? display : nullptr;
}

void vtkSMHillshadeRepresentationProxy::UpdateVTKObjects() {
  this->Superclass::UpdateVTKObjects();
  vtkSMProxy* display = this->ActiveDisplay();
  if (this->Seen->busy) {
    return;
  }
  this->Seen->busy = true;
  if (this->GetParentProxy()) {
    this->Seen->drapeRelease.Follow(this->GetParentProxy());
  }
  const bool registered = display && IsRegistered(display, "representations");
  const bool isNew = display && !display->HasAnnotation(WasSetUp);
  if (registered && isNew) {
    this->SetUp(display);
  } else if (registered) {
    this->FollowEdits(display);
  } else if (isNew && !this->Seen->firstColors) {
    // On registering a coloured display, ParaView stretches the array's shared map over the new
    // data, which would recolour what is already on show. So it is coloured only afterwards.
    this->Seen->firstColors = GetArray(display, "ColorArrayName");
    SetArray(display, "ColorArrayName", {});
  }
  if (display) {
    this->Seen->filter.Set(FilterAbove(display), vtkCommand::UpdateEvent, this,
                           &vtkSMHillshadeRepresentationProxy::OnFilterEdited);
    display->UpdateVTKObjects();
  }
  if (isNew && !registered) {
    this->SetPropertyModifiedFlag("HillshadeColors", 1); // to be called again once registered
  }
  this->Seen->edited.clear();
  this->Seen->busy = false;
}

DataSummary vtkSMHillshadeRepresentationProxy::Summarize(vtkSMProxy* display) {
  display->UpdateVTKObjects();
  this->Superclass::UpdateVTKObjects();
  return SummarizeInput(this);
}

void vtkSMHillshadeRepresentationProxy::SetUp(vtkSMProxy* display) {
  if (const auto colors = std::exchange(this->Seen->firstColors, std::nullopt)) {
    SetArray(display, "ColorArrayName", *colors);
  }
  if (FilterAbove(display)) {
    this->FollowFilter(display);
  }
  if (InputOf(display)->GetXMLName() == std::string_view("TerrainAttributes")) {
    ShowAnAttribute(display);
  }
  if (WantsDerivedField(display)) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
  this->SetUpFor(display, this->Summarize(display));
}

void vtkSMHillshadeRepresentationProxy::SetUpFor(vtkSMProxy* display, const DataSummary& data) {
  if (!display->HasAnnotation(WasSetUp)) {
    InheritLook(display, data.hasOwnShape, SetUpMark(data));
  }
  display->RemoveAnnotation(WasSetUp); // while it is there, no inherited value is a default
  this->Seen->inputEdited = false;
  if (data.elevation.onCells) {
    SetArray(display, "HillshadeElevation", data.elevation);
  }
  if (!data.isBaked && (data.valid || !FilterAbove(display))) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  }
  if (data.hasOwnShape) {
    SetUnlessEdited(display, "HillshadeGeometry", "Relief");
  } else {
    SetUnlessEdited(display, "HillshadeVerticalExaggeration", data.exaggeration);
  }
  if (!display->HasAnnotation(FittedExaggeration)) {
    NoteFittedExaggeration(display, data);
  }
  if (data.isCube) {
    SetUnlessEdited(display, "HillshadeStyle", "Brightness");
    SetUnlessEdited(display, "HillshadeContrast", "Stretched");
  } else if (data.valid && data.elevation.name.empty() && !data.hasOwnShape) {
    SetUnlessEdited(display, "HillshadeStyle", "Off"); // imagery
  }
  display->SetAnnotation(WasSetUp, SetUpMark(data).c_str());
  if (IsLive(display) || !FilterAbove(display)) {
    const std::string colors = GetArray(display, "ColorArrayName").name;
    if (colors.empty() || colors == names::Colors) {
      SetArray(display, "ColorArrayName", data.elevation);
    }
    const bool summarized =
        data.isDerived || GetArray(display, "ColorArrayName").name == data.colors.name;
    this->ChooseColors(display, summarized || !data.valid ? data : this->Summarize(display), false);
  }
}

void vtkSMHillshadeRepresentationProxy::FollowEdits(vtkSMProxy* display) {
  const std::set<std::string> edited = this->Seen->edited;
  vtkSMProxy* filter = FilterAbove(display);
  const std::string colors = GetArray(display, "ColorArrayName").name;
  const char* previous = display->GetAnnotation(ColoredArray);
  const bool recolored = edited.count("ColorArrayName") && !edited.count("HillshadeColors") &&
                         (filter && !IsLive(display) ? colors != BakedArray(filter).name
                                                     : !previous || colors != previous);
  const bool overlaid = edited.count("HillshadeColorBySlope") || edited.count("HillshadeDrape");
  if (overlaid && WantsDerivedField(display)) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set("Live");
  } else if (recolored) {
    vtkSMPropertyHelper(display, "HillshadeColors").Set(colors == names::Colors ? "Baked" : "Live");
    RemoveDerivedField(display);
  }
  const bool valuesChanged = std::any_of(edited.begin(), edited.end(), [](std::string_view name) {
    return name.substr(0, Prefix.size()) == Prefix &&
           ChangesColoredValues(name.substr(Prefix.size()));
  });
  if (filter && !IsLive(display)) {
    this->FollowFilter(display);
  } else if (overlaid || (edited.count("HillshadeColors") && WantsDerivedField(display))) {
    this->ChooseColors(display, this->Summarize(display), true);
  } else if (colors.empty() && recolored) {
    display->SetAnnotation(ColoredArray, "");
  } else if (recolored || valuesChanged) {
    const DataSummary data = this->Summarize(display);
    RefitExaggeration(display, data);
    this->ChooseColors(display, data, !recolored);
    if (recolored && NeedsOwnFit(data)) {
      this->Seen->fitKeeper.Keep(vtkSMPropertyHelper(display, "LookupTable").GetAsProxy());
    }
  }
}

void vtkSMHillshadeRepresentationProxy::FollowFilter(vtkSMProxy* display) {
  const LegendHandover handover(display);
  vtkSMProxy* filter = FilterAbove(display);
  TakeGroundOf(filter, display);
  // The array of a derived field is not there until the filter has run.
  const ArrayChoice baked = filter->HasAnnotation(DerivedArray)
                                ? BakedArray(filter)
                                : LocateArray(display, BakedArray(filter).name);
  SetArray(display, "ColorArrayName", baked);
  display->SetAnnotation(ColoredArray, baked.name.c_str());
  if (vtkSMProxy* map = vtkSMPropertyHelper(filter, "ColorMap").GetAsProxy()) {
    UseColorMap(display, map);
  }
}

void vtkSMHillshadeRepresentationProxy::ChooseColors(vtkSMProxy* display, DataSummary data,
                                                     bool onlyRefit) {
  const LegendHandover handover(display);
  const bool positiveDown = FollowDepths(display, data);
  if (FollowDerivedField(display, "LookupTable", data)) {
    const ArrayChoice before = LocateArray(display, display->GetAnnotation(ColoredArray));
    SetArray(display, "ColorArrayName", before.name.empty() ? data.elevation : before);
    if (vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy()) {
      UseColorMap(display, map);
    } else {
      onlyRefit = false;
    }
    data = this->Summarize(display);
  } else if (data.isDerived && GetArray(display, "ColorArrayName").name != data.colors.name) {
    SetArray(display, "ColorArrayName", data.colors);
    vtkSMPropertyHelper(display, "LookupTable").RemoveAllValues();
    onlyRefit = false;
  }
  const std::string colors = GetArray(display, "ColorArrayName").name;
  display->SetAnnotation(ColoredArray, colors.c_str());
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  if (!data.valid || (onlyRefit && !map) || (data.isDerived && data.colorsAreDirect)) {
    return;
  }
  const std::string array = colors.empty() ? PointHeights : colors;
  // A separate map is the user's choice.
  const bool separate = vtkSMPropertyHelper(display, "UseSeparateColorMap", true).GetAsInt() != 0;
  if (!map || (!onlyRefit && !separate)) {
    map = ColorMapFor(display, array);
    UseColorMap(display, map);
  } else if (vtkSMProxy* own = Uncontested(map, display, array); own != map) {
    UseColorMap(display, map = own);
  }
  if ((colors == data.elevation.name || data.isDerived ||
       (colors == data.colors.name && NeedsOwnFit(data))) &&
      !data.colorsAreDirect) {
    FitColorMap(map, display, data, positiveDown);
  }
}

void vtkSMHillshadeRepresentationProxy::FollowInput(vtkSMProxy* display) {
  const DataSummary data = SummarizeInput(this);
  RefitExaggeration(display, data);
  if (data.valid && SetUpMark(data) != display->GetAnnotation(WasSetUp)) {
    // Another variable, or the first good input: what was chosen for the last one does not suit it.
    SetArray(display, "ColorArrayName", data.colors);
    this->SetUpFor(display, data);
  } else if (NoLongerFits(vtkSMPropertyHelper(display, "LookupTable").GetAsProxy(), display,
                          data) ||
             DepthsChanged(display, data) ||
             (data.isDerived && data.colors.name != GetArray(display, "ColorArrayName").name)) {
    this->ChooseColors(display, data, true);
  }
}

void vtkSMHillshadeRepresentationProxy::FollowBakedHeights(vtkSMProxy* display) {
  RefitExaggeration(display, SummarizeInput(this));
}

/// An edit of a map does not update a display, but a drape is sampled in the update.
void vtkSMHillshadeRepresentationProxy::FollowDrapeMap(vtkSMProxy* display) {
  vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  if (!map || !DrapeOf(display)) {
    return;
  }
  const auto valueOf = [&](const char* name) { return vtkSMPropertyHelper(map, name).GetAsInt(); };
  const std::array now = {valueOf("IndexedLookup"), valueOf("VectorMode"),
                          valueOf("VectorComponent")};
  if (std::exchange(this->Seen->drapeSampling, now) != now) {
    this->UpdateProperty("HillshadeColors", 1); // which updates a display that has a drape
  }
}

void vtkSMHillshadeRepresentationProxy::Edit(
    vtkSMProxy* display, void (vtkSMHillshadeRepresentationProxy::*change)(vtkSMProxy*)) {
  if (!std::exchange(this->Seen->busy, true)) {
    (this->*change)(display);
    display->UpdateVTKObjects();
    this->Seen->edited.clear();
    this->Seen->busy = false;
  }
}

void vtkSMHillshadeRepresentationProxy::OnFilterEdited() {
  vtkSMProxy* display = this->ActiveDisplay();
  if (display && !IsLive(display) && FilterAbove(display)) {
    this->Edit(display, &vtkSMHillshadeRepresentationProxy::FollowFilter);
  }
}

void vtkSMHillshadeRepresentationProxy::MarkDirtyFromProducer(vtkSMProxy* modified,
                                                              vtkSMProxy* producer,
                                                              vtkSMProperty* property) {
  this->Seen->inputEdited =
      this->Seen->inputEdited || producer == InputOf(this) || producer == DrapeOf(this);
  // An edit between Show and the first render must reach that frame too.
  if (vtkSMProxy* display = this->Seen->view.Watched() ? nullptr : this->ActiveDisplay()) {
    this->WatchView(ViewOf(display));
  }
  this->Superclass::MarkDirtyFromProducer(modified, producer, property);
}

void vtkSMHillshadeRepresentationProxy::WatchView(vtkSMProxy* view) {
  this->Seen->view.Set(view, vtkCommand::StartEvent, this,
                       &vtkSMHillshadeRepresentationProxy::OnRenderStart);
}

/// The last moment at which an edit still reaches this frame.
void vtkSMHillshadeRepresentationProxy::OnRenderStart() {
  this->Seen->drapeRelease.Settle();
  this->Seen->fitKeeper.Keep(nullptr);
  this->UpdateLegend();
  vtkSMProxy* display = this->ActiveDisplay();
  if (!display || !vtkSMPropertyHelper(display, "Visibility").GetAsInt() ||
      !display->HasAnnotation(WasSetUp)) {
    return;
  }
  if (vtkSMHillshadeProxy* filter = FilterAbove(display)) {
    filter->FollowInput();
  }
  const bool inputEdited = std::exchange(this->Seen->inputEdited, false);
  if (inputEdited && IsLive(display)) {
    this->Edit(display, &vtkSMHillshadeRepresentationProxy::FollowInput);
  } else if (inputEdited &&
             SuitsOtherHeights(display, GetArray(display, "HillshadeElevation").name)) {
    this->Edit(display, &vtkSMHillshadeRepresentationProxy::FollowBakedHeights);
  }
  this->FollowDrapeMap(display);
}

void vtkSMHillshadeRepresentationProxy::ViewUpdated(vtkSMProxy* view) {
  this->Superclass::ViewUpdated(view);
  this->WatchView(view);
  if (vtkSMProxy* display = this->ActiveDisplay()) {
    this->UpdatePropertyInformation();
    FollowFittedRange(this, vtkSMPropertyHelper(display, "LookupTable").GetAsProxy());
  }
  this->UpdateLegend();
}

void vtkSMHillshadeRepresentationProxy::UpdateLegend() {
  vtkSMProxy* display = this->ActiveDisplay();
  if (!display || !vtkSMPropertyHelper(display, "Visibility").GetAsInt() ||
      !IsRegistered(display, "representations")) {
    this->Seen->legend.Restore();
    return;
  }
  vtkSMProxy* filter = IsLive(display) ? nullptr : FilterAbove(display);
  if ((filter ? filter : display)->HasAnnotation(DerivedArray)) {
    DropComponentTitle(display, this->Seen->view.Watched());
  }
  this->Seen->legend.Show(display, this->Seen->view.Watched(),
                          filter ? ScaleOf(filter, "") : ScaleOf(this, std::string(Prefix)));
}
