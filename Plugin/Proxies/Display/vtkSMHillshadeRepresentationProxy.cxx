#include "vtkSMHillshadeRepresentationProxy.h"

#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/Watch.h"
#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/DrapeRelease.h"
#include "Plugin/Proxies/Colors/Legend.h"
#include "Plugin/Proxies/Colors/LegendPainter.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/DisplayLook.h"
#include "Plugin/Proxies/Display/Exaggeration.h"
#include "vtkSMHillshadeProxy.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkPVSession.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>

#include <set>

using namespace hillshade;

struct vtkSMHillshadeRepresentationProxy::State {
  explicit State(vtkSMRepresentationProxy* owner) : look(owner) {}

  DisplayLook look;
  std::set<std::string> edited;
  bool busy = false;
  bool textureEdited = false;
  Watch filter;
  Watch view;
  LegendPainter legend;
  DrapeRelease drapeRelease;
  /// What sampling a drape depends on in its map: categories or not, and the vector's component.
  std::array<int, 3> drapeSampling = {0, 0, 0};
};

vtkStandardNewMacro(vtkSMHillshadeRepresentationProxy);

vtkSMHillshadeRepresentationProxy::vtkSMHillshadeRepresentationProxy()
    : Seen(std::make_unique<State>(this)) {}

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
  return display && IsHillshadeDisplay(display) && InputOf(display) ? display : nullptr;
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
    this->Seen->look.SetUp(display);
  } else if (registered) {
    this->Seen->look.FollowEdits(display, std::exchange(this->Seen->edited, {}));
  } else if (isNew) {
    this->Seen->look.HoldColors(display);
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

void vtkSMHillshadeRepresentationProxy::Edit(vtkSMProxy* display,
                                             void (DisplayLook::*change)(vtkSMProxy*)) {
  if (!std::exchange(this->Seen->busy, true)) {
    (this->Seen->look.*change)(display);
    display->UpdateVTKObjects();
    this->Seen->edited.clear();
    this->Seen->busy = false;
  }
}

void vtkSMHillshadeRepresentationProxy::OnFilterEdited() {
  vtkSMProxy* display = this->ActiveDisplay();
  if (display && !IsLive(display) && FilterAbove(display)) {
    this->Edit(display, &DisplayLook::FollowFilter);
  }
}

void vtkSMHillshadeRepresentationProxy::MarkDirtyFromProducer(vtkSMProxy* modified,
                                                              vtkSMProxy* producer,
                                                              vtkSMProperty* property) {
  this->Seen->look.inputEdited =
      this->Seen->look.inputEdited || producer == InputOf(this) || producer == DrapeOf(this);
  this->Seen->textureEdited = this->Seen->textureEdited || property == this->GetProperty("Texture");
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
  this->Seen->look.fitKeeper.Keep(nullptr);
  this->UpdateLegend();
  vtkSMProxy* display = this->ActiveDisplay();
  if (!display || !IsVisible(display) || !display->HasAnnotation(WasSetUp)) {
    return;
  }
  if (vtkSMHillshadeProxy* filter = FilterAbove(display)) {
    filter->FollowInput();
  }
  const bool inputEdited = std::exchange(this->Seen->look.inputEdited, false);
  if (inputEdited && IsLive(display)) {
    this->Edit(display, &DisplayLook::FollowInput);
  } else if (inputEdited &&
             SuitsOtherHeights(display, GetArray(display, "HillshadeElevation").name)) {
    this->Edit(display, &DisplayLook::FollowBakedHeights);
  }
  this->FollowDrapeMap(display);
  // Nor does another file for its texture update a display.
  if (std::exchange(this->Seen->textureEdited, false)) {
    this->UpdateProperty("Texture", 1);
  }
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
  if (!display || !IsVisible(display) || !IsRegistered(display, "representations")) {
    this->Seen->legend.Restore();
    return;
  }
  vtkSMProxy* filter = IsLive(display) ? nullptr : FilterAbove(display);
  if ((filter ? filter : display)->HasAnnotation(DerivedArray)) {
    DropComponentTitle(display, this->Seen->view.Watched());
  }
  this->Seen->legend.Show(display, this->Seen->view.Watched(),
                          ScaleOf(filter ? filter : static_cast<vtkSMProxy*>(this)));
}
