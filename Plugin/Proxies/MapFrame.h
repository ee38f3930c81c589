#pragma once

#include <vtkVector.h>

class vtkSMProxy;

namespace hillshade {

/// Where east, north and up of a Hillshade display lie in a render view's world.
struct MapFrame {
  /// On a globe, they are those of the ground below the view's camera.
  MapFrame(vtkSMProxy* display, vtkSMProxy* view);

  vtkVector3d east;
  vtkVector3d north;
  vtkVector3d up;
  /// Of the map as it is drawn.
  double width = 0;
  double height = 0;
  bool globe = false;
};

} // namespace hillshade
