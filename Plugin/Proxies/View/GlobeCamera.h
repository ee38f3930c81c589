#pragma once

#include "Bridge/Data/MapAxes.h"
#include "Core/Grid/Vector3.h"

#include <vtkSmartPointer.h>
#include <vtkTransform.h>

class vtkCamera;
class vtkSMProxy;

namespace hillshade {

/// A view's camera, and the ellipsoid of a display with the geometry Globe.
class GlobeCamera {
public:
  /// `radii` are the equatorial and the polar one.
  GlobeCamera(vtkCamera* viewCamera, vtkSMProxy* display, const Point2& radii);

  Vector3 Center() const;
  /// Toward the north pole.
  Vector3 Axis() const;

  /// Moves the focal point along the line of sight onto the ellipsoid, if the line meets it.
  void FocusOnGround();
  /// How far to turn for the ground to move by the view's height, sideways (0) or upward.
  double DegreesPerHeight(int axis) const;
  /// The distance of the near clipping plane, as a share of the far one's.
  double NearShare() const;

private:
  /// To where the ellipsoid is the unit sphere.
  Vector3 ToSphere(const double* point) const;
  double Radius() const;

  vtkCamera* camera;
  vtkSmartPointer<vtkTransform> fromSphere;
};

/// A first look at a display with the geometry Globe. That of a region has no directions.
struct GlobeShot {
  Vector3 focus;
  Vector3 toCamera;
  Vector3 top;
  double halfHeight = 1;
};

/// `drawn` are the display's bounds, and `aspect` is the view's width over its height.
GlobeShot ShotOfGlobe(vtkSMProxy* display, const MapAxes& axes,
                      const std::array<Interval, 3>& drawn, double aspect);

} // namespace hillshade
