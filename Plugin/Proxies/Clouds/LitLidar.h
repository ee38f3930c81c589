#pragma once

class vtkSMProxy;

namespace hillshade {

/// If `display` shows unlit points from a Lidar Reader, shows them through Point Cloud Lighting in
/// its place, makes that filter the active source and returns its display. Else returns `display`.
vtkSMProxy* LightLidar(vtkSMProxy* display, vtkSMProxy* view);

/// If `display` is that of such a filter, hands the array that it is coloured by to the filter, so
/// that the points stay lit. Returns whether it did.
bool RecolorLitLidar(vtkSMProxy* display);

} // namespace hillshade
