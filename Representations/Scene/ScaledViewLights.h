#pragma once

class vtkRenderer;

namespace hillshade {

/// VTK passes the directions of the lights through the camera's model transform, so a view that is
/// scaled unevenly would light all its other surfaces and labels from the wrong side. From now on,
/// the lights that follow this renderer's camera make up for that.
void CompensateLights(vtkRenderer* renderer);

} // namespace hillshade
