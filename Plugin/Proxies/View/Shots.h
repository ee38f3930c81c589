#pragma once

class vtkSMProxy;
class vtkSMRenderViewProxy;

/// Camera moves that are traced and can be undone.
namespace hillshade {

/// Frames a Hillshade display: a map from above, relief from the south, and a globe from the side
/// that has its data.
void AimAtMap(vtkSMProxy* display, vtkSMRenderViewProxy* view, bool hasLegend);

/// Turns a look from above into one from the south, keeping its place and zoom.
void TiltView(vtkSMProxy* display, vtkSMRenderViewProxy* view);

} // namespace hillshade
