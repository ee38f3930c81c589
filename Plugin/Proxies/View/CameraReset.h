#pragma once

#include "Plugin/Proxies/View/ViewScale.h"

class vtkSMProxy;
class vtkSMRenderViewProxy;

namespace hillshade {

/// Of what a display draws, on all ranks; empty if it is hidden.
std::array<Interval, 3> DrawnBounds(vtkSMRenderViewProxy* view, vtkSMProxy* display);

/// A Reset Camera or a Zoom To Data that ParaView has just done, so that it can be done again.
/// ParaView frames the scale of the last frame, and in its Closest forms it scales twice.
class CameraReset {
public:
  explicit CameraReset(vtkSMRenderViewProxy* renderView);

  /// Does nothing if the camera was reset to other bounds than those of displays.
  void Repeat(ViewScale& scale) const;

private:
  bool Explains(const std::array<Interval, 3>& box, const CameraPose& pose);

  vtkSMRenderViewProxy* view;
  std::array<Interval, 3> framed;
  /// For the Closest forms, the zoom beyond that of their default margin; otherwise 0.
  double closeness = 0;
};

} // namespace hillshade
