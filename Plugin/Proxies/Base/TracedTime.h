#pragma once

#include <vtkSMProperty.h>

namespace hillshade {

/// A trace records every property whose time moves during an edit, even one that no script can set.
/// So the time of a read-only property stands still. Its events are sent as usual.
inline vtkMTimeType TracedTime(vtkSMProperty* property) {
  return property->GetInformationOnly() ? 0 : property->vtkObject::GetMTime();
}

/// A trace also records every property of a colour map that is made during an edit, and ParaView
/// 5.13 has internal ones there, which no script can set. This dates them before any edit.
inline void KeepOutOfTraces(vtkSMProperty* property) {
  struct Clock : vtkObject {
    static auto Time() { return &Clock::MTime; }
  };
  property->*Clock::Time() = vtkTimeStamp();
}

} // namespace hillshade
