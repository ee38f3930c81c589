#include "Plugin/Proxies/Base/ProxyTools.h"

#include "vtkSMTerrainReaderProxy.h"

#include "vtkSMHillshadeProxy.h"

#include "Plugin/Proxies/Colors/DerivedFields.h"
#include "Plugin/Proxies/Colors/UnderDrape.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/Inheritance.h"

#include <vtkCommand.h>
#include <vtkPVDataInformation.h>
#include <vtkProcessModule.h>
#include <vtkSMInputProperty.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMProxyIterator.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSession.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtkSMVectorProperty.h>
#include <vtkSessionIterator.h>

#include <algorithm>

namespace hillshade {
namespace {

/// Gets the call data of an event of any session's proxy manager.
void ObserveManagers(unsigned long event, std::function<void(void*)> react) {
  struct Observer : vtkCommand {
    void Execute(vtkObject*, unsigned long, void* data) override { react(data); }
    std::function<void(void*)> react;
  };
  const auto observer = vtk::TakeSmartPointer(new Observer);
  observer->react = std::move(react);
  vtkSMProxyManager::GetProxyManager()->AddObserver(event, observer);
}

double PresentTime(vtkSMProxy* proxy) {
  vtkSMProxy* clock =
      vtkNew<vtkSMParaViewPipelineController>()->FindTimeKeeper(proxy->GetSession());
  return clock ? vtkSMPropertyHelper(clock, "Time").GetAsDouble() : 0;
}

} // namespace

std::vector<vtkSMProxy*> ProxiesIn(vtkSMSessionProxyManager* manager, const char* group) {
  std::vector<vtkSMProxy*> found;
  const vtkNew<vtkSMProxyIterator> proxies;
  proxies->SetSessionProxyManager(manager);
  proxies->SetModeToOneGroup();
  for (proxies->Begin(group); !proxies->IsAtEnd(); proxies->Next()) {
    found.push_back(proxies->GetProxy());
  }
  return found;
}

void OnRegistration(unsigned long event, const char* group,
                    const std::function<void(vtkSMProxy*)>& visit) {
  ObserveManagers(event, [=](void* data) {
    using Registration = vtkSMProxyManager::RegisteredProxyInformation;
    const auto* registration = static_cast<Registration*>(data);
    if (registration->Type == Registration::PROXY &&
        std::string_view(registration->GroupName) == group) {
      visit(registration->Proxy);
    }
  });
}

void OnEachProxy(const char* group, const std::function<void(vtkSMProxy*)>& visit) {
  OnRegistration(vtkCommand::RegisterEvent, group, visit);
  const auto sessions =
      vtk::TakeSmartPointer(vtkProcessModule::GetProcessModule()->NewSessionIterator());
  for (sessions->InitTraversal(); !sessions->IsDoneWithTraversal(); sessions->GoToNextItem()) {
    auto* session = vtkSMSession::SafeDownCast(sessions->GetCurrentSession());
    if (session && session->GetSessionProxyManager()) {
      for (vtkSMProxy* proxy : ProxiesIn(session->GetSessionProxyManager(), group)) {
        visit(proxy);
      }
    }
  }
}

void OnStateLoaded(const std::function<void(vtkSMSessionProxyManager*)>& visit) {
  ObserveManagers(vtkCommand::LoadStateEvent, [=](void*) {
    visit(vtkSMProxyManager::GetProxyManager()->GetActiveSessionProxyManager());
  });
}

vtkSMProxy* InputOf(vtkSMProxy* proxy) {
  return proxy->GetProperty("Input") ? vtkSMPropertyHelper(proxy, "Input", true).GetAsProxy()
                                     : nullptr;
}

vtkSMHillshadeProxy* FilterAbove(vtkSMProxy* proxy) {
  while (proxy && !vtkSMHillshadeProxy::SafeDownCast(proxy)) {
    proxy = InputOf(proxy);
  }
  return vtkSMHillshadeProxy::SafeDownCast(proxy);
}

bool IsRegistered(vtkSMProxy* proxy, const char* group) {
  vtkSMSessionProxyManager* manager = proxy->GetSessionProxyManager();
  return manager && manager->GetProxyName(group, proxy);
}

bool ChangesColoredValues(std::string_view property) {
  constexpr std::array<std::string_view, 18> properties = {
      "DrapeOver",   "DrapeThreshold", "TerrainColorArray",
      "Input",       "Elevation",      "ColorArray",
      "NoDataValue", "PositiveDown",   "HeightFrom",
      "Coordinates", "HeightUnit",     "Axis",
      "Fit",         "ColorBySlope",   "Drape",
      "DrapeArray",  "EqualizeColors", "DetectNoData"};
  return std::find(properties.begin(), properties.end(), property) != properties.end();
}

void UpdateToPresent(vtkSMProxy* source) {
  const double time = PresentTime(source);
  if (auto* reader = vtkSMTerrainReaderProxy::SafeDownCast(source)) {
    reader->UpdateWhole(time);
  } else {
    vtkSMSourceProxy::SafeDownCast(source)->UpdatePipeline(time);
  }
}

DataSummary SummarizeInput(vtkSMProxy* proxy) {
  LoadDrapeArray(proxy);
  if (auto* drape = vtkSMSourceProxy::SafeDownCast(DrapeOf(proxy))) {
    drape->UpdatePipeline(PresentTime(drape)); // of a large file, only the overview
  }
  proxy->InvokeCommand("Summarize");
  proxy->UpdatePropertyInformation();
  const char* text = vtkSMPropertyHelper(proxy, "DataSummary").GetAsString();
  return DataSummary::FromText(text ? text : "");
}

ArrayChoice GetArray(vtkSMProxy* proxy, const char* property) {
  const vtkSMPropertyHelper helper(proxy, property);
  return ArrayChoice::FromProperty(helper.GetInputArrayAssociation(),
                                   helper.GetInputArrayNameToProcess());
}

void SetArray(vtkSMProxy* proxy, const char* property, const ArrayChoice& array) {
  vtkSMPropertyHelper(proxy, property)
      .SetInputArrayToProcess(array.onCells ? vtkDataObject::CELL : vtkDataObject::POINT,
                              array.name.c_str());
}

ArrayChoice LocateArray(vtkSMProxy* display, const std::string& name) {
  vtkPVDataInformation* data = DataOf(display);
  if (data->GetNumberOfPoints() == 0 ||
      data->GetArrayInformation(name.c_str(), vtkDataObject::POINT)) {
    return {name, false};
  }
  return data->GetArrayInformation(name.c_str(), vtkDataObject::CELL) ? ArrayChoice{name, true}
                                                                      : ArrayChoice();
}

void ForgetValue(vtkSMProperty* property) {
  auto* values = vtkSMVectorProperty::SafeDownCast(property);
  if (values && values->GetNumberOfElements() == 1) {
    // A change of size keeps the value, but marks it as not yet set.
    values->SetNumberOfElements(2);
    values->SetNumberOfElements(1);
  }
}

bool WasChosenFromData(vtkSMProperty* property) {
  vtkSMProxy* display =
      property->GetParent() ? property->GetParent()->GetTrueParentProxy() : nullptr;
  return display && (display->HasAnnotation(property->GetXMLName()) ||
                     CouldInherit(display, property->GetXMLName()));
}

void FollowFittedRange(vtkSMProxy* proxy, vtkSMProxy* map) {
  if (!map || !proxy->GetProperty("FittedRange")) {
    return;
  }
  const auto fitted = vtkSMPropertyHelper(proxy, "FittedRange").GetDoubleArray();
  double shown[2];
  vtkSMTransferFunctionProxy::GetRange(map, shown);
  const double change = std::abs(shown[0] - fitted[0]) + std::abs(shown[1] - fitted[1]);
  if (fitted[0] < fitted[1] && change > 1e-9 * (fitted[1] - fitted[0])) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(map, fitted[0], fitted[1]);
  }
}

bool DependsOn(vtkSMProxy* source, vtkSMProxy* proxy) {
  bool depends = source == proxy;
  for (unsigned index = 0; !depends && source && index < source->GetNumberOfProducers(); ++index) {
    depends = vtkSMInputProperty::SafeDownCast(source->GetProducerProperty(index)) &&
              DependsOn(source->GetProducerProxy(index), proxy);
  }
  return depends;
}

vtkSMProxy* FirstSourceOf(vtkSMProxy* proxy) {
  return InputOf(proxy) ? FirstSourceOf(InputOf(proxy)) : proxy;
}

std::vector<vtkSMProxy*> ConsumersIn(const char* group, vtkSMProxy* proxy) {
  std::vector<vtkSMProxy*> consumers;
  for (unsigned index = 0; index < proxy->GetNumberOfConsumers(); ++index) {
    vtkSMProxy* consumer = proxy->GetConsumerProxy(index);
    consumer = consumer ? consumer->GetTrueParentProxy() : nullptr;
    if (consumer && IsRegistered(consumer, group) &&
        std::count(consumers.begin(), consumers.end(), consumer) == 0) {
      consumers.push_back(consumer);
    }
  }
  return consumers;
}

} // namespace hillshade
