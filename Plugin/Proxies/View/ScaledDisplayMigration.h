#pragma once

class vtkSMProxy;
class vtkSMRenderViewProxy;

/// State files of 0.1.0 and 0.2.0 have the aspect correction in the Scale of the map's display.
namespace hillshade {

/// That correction, if `display` has it; otherwise 1.
double AspectInScale(vtkSMProxy* display, vtkSMRenderViewProxy* view);

/// Takes it out of each display in the view that has it, and out of the Axes Grid.
void UnscaleDisplays(vtkSMRenderViewProxy* view, double aspect);

/// Aims a camera that looked at the scaled map at the same place in data coordinates.
void UnscaleCamera(vtkSMRenderViewProxy* view, double aspect);

} // namespace hillshade
