#pragma once

#include "Plugin/Proxies/Base/Watch.h"

namespace hillshade {

/// ParaView deletes every display that uses a source along with it. So this takes a drape off its
/// display at the one sign that comes before that: the source leaves the time keeper's list.
class DrapeRelease {
public:
  /// After each edit of `display`.
  void Follow(vtkSMProxy* edited);
  /// Before each render: puts back a drape that left the list, as on loading a state, but lives on.
  void Settle();

private:
  void OnListEdited();

  Watch timeKeeper;
  vtkWeakPointer<vtkSMProxy> display;
  vtkWeakPointer<vtkSMProxy> released;
  unsigned releasedPort = 0;
};

} // namespace hillshade
