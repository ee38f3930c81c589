#pragma once

#include <vtkSmartPointer.h>
#include <vtkVector.h>

class vtkSMProperty;
class vtkSMProxy;
class vtkTransform;

namespace hillshade {

/// That of what shades a display, or else the display's own.
vtkSMProperty* DepthDownOf(vtkSMProxy* display);

/// A display's own transform.
vtkSmartPointer<vtkTransform> TransformOf(vtkSMProxy* display);

/// Where east, north and up of a Hillshade display lie in a render view's world.
struct MapFrame {
  /// On a globe, they are those of the middle of a region, or else of the ground below the view's
  /// camera.
  MapFrame(vtkSMProxy* display, vtkSMProxy* view);

  vtkVector3d east;
  vtkVector3d north;
  vtkVector3d up;
};

} // namespace hillshade
