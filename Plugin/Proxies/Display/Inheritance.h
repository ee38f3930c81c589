#pragma once

#include <string>
#include <string_view>

class vtkSMProxy;

/// What is made from a map on show starts with that map's shape and light.
namespace hillshade {

bool IsInheritedByFilters(std::string_view property);

/// Calls ForgetValue for all that a new filter could inherit.
void ExpectLight(vtkSMProxy* filter);

/// Gives a new filter the light of its input's display, if that is on show.
void InheritLight(vtkSMProxy* filter);

/// Gives a new display the look of the display of its source's input.
void InheritLook(vtkSMProxy* display, bool hasOwnShape, const std::string& setUpMark);

/// Whether a new display in the place of `display` could inherit this property.
bool CouldInherit(vtkSMProxy* display, const char* property);

} // namespace hillshade
