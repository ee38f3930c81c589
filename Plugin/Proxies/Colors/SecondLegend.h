#pragma once

#include <vtkSMProxy.h>
#include <vtkWeakPointer.h>

namespace hillshade {

/// The scalar bar of the terrain under a drape. ParaView knows of one bar for each display and
/// hides any other, so this one is made to follow the first.
class SecondLegend {
public:
  /// Before each render. `wanted` tells whether the display's own legend is on.
  void Follow(vtkSMProxy* display, vtkSMProxy* view, bool wanted);
  /// Unless it is another display's own.
  void Hide();

private:
  vtkWeakPointer<vtkSMProxy> second;
};

} // namespace hillshade
