#pragma once

#include <vtkSMProperty.h>

namespace hillshade {

/// A trace records every property whose time moves during an edit, even one that no script can set.
/// So the time of a read-only property stands still. Its events are sent as usual.
inline vtkMTimeType TracedTime(vtkSMProperty* property) {
  return property->GetInformationOnly() ? 0 : property->vtkObject::GetMTime();
}

} // namespace hillshade
