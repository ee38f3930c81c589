#include "vtkSMPointCloudLightingProxy.h"

#include "Core/Gridding/Classes.h"
#include "Plugin/Proxies/Base/ProxyTools.h"
#include "Plugin/Proxies/Base/Watch.h"
#include "Plugin/Proxies/Clouds/ClassColors.h"
#include "Plugin/Proxies/Clouds/PointCloudViews.h"
#include "Plugin/Proxies/Display/Controls.h"

#include <vtkClientServerStream.h>
#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>
#include <vtkSMDoubleVectorProperty.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxyManager.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkWeakPointer.h>

using namespace hillshade;
using Self = vtkSMPointCloudLightingProxy;

namespace {

LightSource SourceOf(vtkSMProxy* filter) {
  return static_cast<LightSource>(vtkSMPropertyHelper(filter, "Source").GetAsInt());
}

/// A cloud in its own colours keeps its last colour map, which explains nothing.
void HideLegendsOf(vtkSMProxy* filter) {
  for (vtkSMProxy* proxy : ProxiesIn(filter->GetSessionProxyManager(), "representations")) {
    auto* display = vtkSMPVRepresentationProxy::SafeDownCast(proxy);
    if (display && InputOf(display) == filter && ViewOf(display) &&
        display->IsScalarBarVisible(ViewOf(display))) {
      display->SetScalarBarVisibility(ViewOf(display), false);
    }
  }
}

std::vector<double> Numbers(const Point3& point) {
  return {point.begin(), point.end()};
}

} // namespace

struct Self::State {
  /// Sets a property as the client's doing, not the user's.
  void Aim(const char* name, const std::vector<double>& values) {
    // Unlike SetNumberOfElements(0), this tells the panel, whose Apply would restore the old list.
    aiming = true;
    vtkSMDoubleVectorProperty::SafeDownCast(filter->GetProperty(name))
        ->SetElements(values.data(), static_cast<unsigned>(values.size()));
    aiming = false;
  }

  bool IsPlacedByUser() const {
    return placedByUser && vtkSMPropertyHelper(filter, "LightPosition").GetNumberOfElements() > 0;
  }

  Self* filter = nullptr;
  Observations observations;
  bool aiming = false;
  bool sourceChanged = false;
  /// A position from a script or a state file holds until the pointer or the selection moves.
  bool placedByUser = false;

  /// Where the pointer was last, from the middle of that window in half heights.
  vtkWeakPointer<vtkObject> pointerWindow;
  Point2 pointer{};
  bool pointerIsDrawn = true;
  /// The interactors whose last frame had the spotlight.
  std::vector<vtkObject*> spotlit;
};

vtkStandardNewMacro(vtkSMPointCloudLightingProxy);

Self::vtkSMPointCloudLightingProxy() : Seen(std::make_unique<State>()) {
  this->Seen->filter = this;
  this->Seen->observations.Add(this, vtkCommand::SelectionChangedEvent, this,
                               &Self::OnSelectionChanged);
}

Self::~vtkSMPointCloudLightingProxy() = default;

void Self::SetPropertyModifiedFlag(const char* name, int flag) {
  State& state = *this->Seen;
  state.sourceChanged = state.sourceChanged || (flag && std::string_view(name) == "Source");
  if (flag && std::string_view(name) == "LightPosition") {
    state.placedByUser = !state.aiming;
  }
  this->Superclass::SetPropertyModifiedFlag(name, flag);
}

void Self::AdaptTo(const DataSummary& data) {
  this->Superclass::AdaptTo(data);
  if (data.colorsAreDirect) {
    HideLegendsOf(this);
  }
  if (data.valid && data.colors.name == lidar::ClassArray) {
    this->UpdatePropertyInformation(this->GetProperty("ClassesFound"));
    const auto classes = vtkSMPropertyHelper(this, "ClassesFound").GetDoubleArray();
    if (!classes.empty()) {
      NameClasses(vtkSMPropertyHelper(this, "ColorMap").GetAsProxy(), classes);
    }
  }
}

bool Self::StillSuits(const DataSummary& data) {
  // Other points may bring more classes.
  return data.colors.name != lidar::ClassArray && this->Superclass::StillSuits(data);
}

void Self::UpdateVTKObjects() {
  State& state = *this->Seen;
  const bool sourceChanged = std::exchange(state.sourceChanged, false);
  if (sourceChanged && !state.IsPlacedByUser()) {
    state.Aim("LightPosition", {}); // the last source's
  }
  this->Superclass::UpdateVTKObjects();
  if (sourceChanged && this->ObjectsCreated) {
    this->WatchViews();
    this->FollowSelection();
  }
}

void Self::WatchViews() {
  State& state = *this->Seen;
  vtkSMSessionProxyManager* manager = this->GetSessionProxyManager();
  if (!state.observations.Include(manager)) {
    state.observations.Add(manager, vtkCommand::RegisterEvent, this, &Self::OnRegistered);
  }
  for (vtkSMProxy* view : ProxiesIn(manager, "views")) {
    if (vtkSMRenderViewProxy::SafeDownCast(view) && !state.observations.Include(view)) {
      state.observations.Add(view, vtkCommand::StartEvent, this, &Self::OnRenderStart);
    }
  }
}

void Self::OnRegistered(vtkObject*, unsigned long, void* information) {
  using Information = vtkSMProxyManager::RegisteredProxyInformation;
  const auto* registered = static_cast<Information*>(information);
  if (registered->Type == Information::PROXY &&
      vtkSMRenderViewProxy::SafeDownCast(registered->Proxy)) {
    this->WatchViews();
  }
}

/// The last moment at which an edit still reaches this frame.
void Self::OnRenderStart(vtkObject* caller, unsigned long, void*) {
  State& state = *this->Seen;
  auto* view = vtkSMRenderViewProxy::SafeDownCast(caller);
  const LightSource source = SourceOf(this);
  vtkSMProxy* display = clouds::FollowsView(source) ? DisplayShowing(this, view) : nullptr;
  vtkRenderWindowInteractor* interactor = view->GetInteractor();
  state.spotlit.erase(std::remove(state.spotlit.begin(), state.spotlit.end(), interactor),
                      state.spotlit.end());
  if (display && interactor && source == LightSource::Pointer) {
    state.spotlit.push_back(interactor);
    if (!state.observations.Include(interactor)) {
      // Before and after the interactor's style, which draws a frame itself during a drag.
      state.observations.Add(interactor, vtkCommand::MouseMoveEvent, this, &Self::OnPointerMoved,
                             1);
      state.observations.Add(interactor, vtkCommand::MouseMoveEvent, this, &Self::AfterPointerMoved,
                             -1);
    }
  }
  if (!display || (source != LightSource::Camera && state.IsPlacedByUser())) {
    return;
  }

  const clouds::Eye eye = EyeOf(view);
  const clouds::Eye::Ray sight = ToData(eye.Through({0, 0}), display);
  Point3 direction = sight.along;
  if (source == LightSource::Camera) {
    LightSettings angles;
    angles.sunAzimuth = vtkSMPropertyHelper(this, "SunAzimuth").GetAsDouble();
    angles.sunElevation = vtkSMPropertyHelper(this, "SunElevation").GetAsDouble();
    direction = ToData({{}, eye.SunInPicture(angles)}, display).along;
  } else if (source == LightSource::Pointer) {
    // The tiles of a large screenshot each have a camera of their own.
    const int* tiles = view->GetRenderWindow()->GetTileScale();
    const bool elsewhere = state.pointerWindow && state.pointerWindow != interactor;
    if (elsewhere || (state.pointerWindow && tiles[0] * tiles[1] > 1)) {
      return;
    }
    const clouds::Eye::Ray ray = ToData(eye.Through(state.pointer), display);
    state.Aim("LightPosition", Numbers(ray.from));
    state.pointerIsDrawn = true;
    direction = ray.along;
  } else {
    this->FollowSelection();
  }
  state.Aim("LightDirection", Numbers(direction));
  state.Aim("ViewDirection", Numbers(sight.along));
  this->UpdateVTKObjects();
}

void Self::OnPointerMoved(vtkObject* caller, unsigned long, void*) {
  State& state = *this->Seen;
  auto* interactor = vtkRenderWindowInteractor::SafeDownCast(caller);
  const int* size = interactor->GetSize();
  if (std::count(state.spotlit.begin(), state.spotlit.end(), caller) == 0 || size[1] <= 0) {
    return;
  }
  for (int axis = 0; axis < 2; ++axis) {
    state.pointer[axis] = (2.0 * interactor->GetEventPosition()[axis] + 1 - size[axis]) / size[1];
  }
  state.pointerWindow = interactor;
  state.pointerIsDrawn = false;
  state.placedByUser = false;
}

void Self::AfterPointerMoved(vtkObject* interactor, unsigned long, void*) {
  if (!std::exchange(this->Seen->pointerIsDrawn, true)) {
    vtkRenderWindowInteractor::SafeDownCast(interactor)->Render();
  }
}

void Self::OnSelectionChanged() {
  if (SourceOf(this) == LightSource::Selection) {
    this->Seen->placedByUser = false;
    this->FollowSelection();
  }
}

void Self::FollowSelection() {
  if (SourceOf(this) != LightSource::Selection || this->Seen->IsPlacedByUser()) {
    return;
  }
  std::vector<double> points;
  if (this->GetSelectionInput(0)) {
    vtkSMSourceProxy* selected = this->GetSelectionOutput(0);
    UpdateToPresent(selected);
    vtkClientServerStream stream;
    stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "ReadSelection"
           << VTKOBJECT(selected) << vtkClientServerStream::End;
    this->ExecuteStream(stream);
    this->UpdatePropertyInformation(this->GetProperty("SelectedPoints"));
    points = vtkSMPropertyHelper(this, "SelectedPoints").GetDoubleArray();
  }
  this->Seen->Aim("LightPosition", points);
  this->UpdateVTKObjects();
}
