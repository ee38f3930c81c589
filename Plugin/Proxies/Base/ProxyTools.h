#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMHillshadeProxy;
class vtkSMProperty;
class vtkSMProxy;
class vtkSMSessionProxyManager;

namespace hillshade {

/// An annotation of a display, which state files keep: the elevation array that it was set up for,
/// in quotes, or nothing if the input was faulty.
constexpr const char* WasSetUp = "Hillshade.SetUp";

std::vector<vtkSMProxy*> ProxiesIn(vtkSMSessionProxyManager* manager, const char* group);

/// From now on, visits each proxy that joins the group in any session, or that leaves it.
void OnRegistration(unsigned long event, const char* group,
                    const std::function<void(vtkSMProxy*)>& visit);

/// Visits the proxies that any session has registered in `group`, and those that it will.
void OnEachProxy(const char* group, const std::function<void(vtkSMProxy*)>& visit);

/// After each state file that is loaded from now on.
void OnStateLoaded(const std::function<void(vtkSMSessionProxyManager*)>& visit);

/// The proxy that feeds a filter or a display; null for a reader.
vtkSMProxy* InputOf(vtkSMProxy* proxy);

/// The reader, or other source, at the head of a proxy's chain of inputs.
vtkSMProxy* FirstSourceOf(vtkSMProxy* proxy);

/// Whether `source` takes its data from `proxy`, by way of any inputs.
bool DependsOn(vtkSMProxy* source, vtkSMProxy* proxy);

/// The proxies registered in `group` that have `proxy` in a property, theirs or a part's.
std::vector<vtkSMProxy*> ConsumersIn(const char* group, vtkSMProxy* proxy);

/// The nearest proxy that bakes colours, from this one upstream.
vtkSMHillshadeProxy* FilterAbove(vtkSMProxy* proxy);

/// False while a proxy is being set up or loaded from a state file.
bool IsRegistered(vtkSMProxy* proxy, const char* group);

/// Whether a change to this property of a filter can change the values that are coloured.
bool ChangesColoredValues(std::string_view property);

/// Updates a pipeline source for the time on show.
void UpdateToPresent(vtkSMProxy* source);

/// Has the server examine the proxy's input.
DataSummary SummarizeInput(vtkSMProxy* proxy);

ArrayChoice GetArray(vtkSMProxy* proxy, const char* property);
void SetArray(vtkSMProxy* proxy, const char* property, const ArrayChoice& array);

/// The array of that name in a display's input: on its points, unless only its cells have one.
/// No array if a filter on the way has dropped it.
ArrayChoice LocateArray(vtkSMProxy* display, const std::string& name);

/// Has a property of one value count as modified when it is next set, even to the value that it
/// has. Otherwise a script that asks for a default could not be told from one that asks for
/// nothing.
void ForgetValue(vtkSMProperty* property);

/// Python state files leave out properties at their defaults, and on replay the data would choose
/// again. So once the data has chosen a value, marked by an annotation of the property's name on
/// the display, no value counts as the default. Nor does one that another display could replace.
bool WasChosenFromData(vtkSMProperty* property);

/// After an update: rescales `map` to the range that the server fitted to the layer, if it did.
void FollowFittedRange(vtkSMProxy* proxy, vtkSMProxy* map);

} // namespace hillshade
