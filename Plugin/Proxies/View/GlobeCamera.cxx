#include "Plugin/Proxies/View/GlobeCamera.h"

#include "Core/Geo/Globe.h"
#include "Plugin/Proxies/View/MapFrame.h"

#include <vtkCamera.h>

namespace hillshade {

GlobeCamera::GlobeCamera(vtkCamera* viewCamera, vtkSMProxy* display, const Point2& radii)
    : camera(viewCamera), fromSphere(TransformOf(display)) {
  fromSphere->Scale(radii[0], radii[0], radii[1]);
}

Vector3 GlobeCamera::Center() const {
  Vector3 center;
  fromSphere->GetPosition(center.data());
  return center;
}

Vector3 GlobeCamera::Axis() const {
  Vector3 axis = {0, 0, 1};
  fromSphere->TransformVector(axis.data(), axis.data());
  return axis.Unit();
}

double GlobeCamera::Radius() const {
  return std::abs(fromSphere->GetScale()[0]);
}

Vector3 GlobeCamera::ToSphere(const double* point) const {
  Vector3 moved;
  fromSphere->GetLinearInverse()->TransformPoint(point, moved.data());
  return moved;
}

void GlobeCamera::FocusOnGround() {
  const Vector3 eye = ToSphere(camera->GetPosition());
  const Vector3 sight = ToSphere(camera->GetFocalPoint()) - eye;
  const double nearest = -eye.Dot(sight) / sight.SquaredLength();
  const Vector3 aside = eye + sight * nearest;
  const double share = nearest - std::sqrt((1 - aside.SquaredLength()) / sight.SquaredLength());
  if (share > 0) {
    camera->SetDistance(share * camera->GetDistance());
  }
}

double GlobeCamera::DegreesPerHeight(int axis) const {
  const double height =
      2 * (camera->GetParallelProjection() != 0
               ? camera->GetParallelScale()
               : camera->GetDistance() * std::tan(camera->GetViewAngle() * RadiansPerDegree / 2));
  const Vector3 below = ToSphere(camera->GetFocalPoint()).Unit();
  const double parallel = axis == 0 ? std::fmax(0.3, std::hypot(below[0], below[1])) : 1;
  return std::min(360.0, height / (Radius() * parallel) / RadiansPerDegree);
}

double GlobeCamera::NearShare() const {
  const double distance = ToSphere(camera->GetPosition()).Length();
  const double nearest = std::min(std::abs(distance - 1), camera->GetDistance() / Radius());
  return std::clamp(0.05 * nearest / (distance + 2), 1e-7, 1e-3);
}

GlobeShot ShotOfGlobe(vtkSMProxy* display, const MapAxes& axes,
                      const std::array<Interval, 3>& drawn, double aspect) {
  const Vector3 middle = {drawn[0].Middle(), drawn[1].Middle(), drawn[2].Middle()};
  const Vector3 size = {drawn[0].Length(), drawn[1].Length(), drawn[2].Length()};
  if (axes.region != Point3{}) {
    return {middle, {}, {}, std::max(0.3, 0.38 / aspect) * size.Length()};
  }
  const GlobeCamera globe(nullptr, display, axes.radii);
  const double radius = *std::max_element(size.begin(), size.end()) / 2;
  // It faces the side that has the data; with data all around, Africa and Europe.
  Vector3 facing = middle - globe.Center();
  if (facing.Length() < 0.1 * radius) {
    TransformOf(display)->TransformVector(OnGlobe({}, 15, 25, 0).data(), facing.data());
  }
  facing = facing.Unit();
  const Vector3 east = globe.Axis().Cross(facing);
  const Vector3 top = east.Length() > 0.05 ? facing.Cross(east) : facing.Cross({0, 1, 0});
  return {middle, facing, top.Unit(), 1.12 * radius / std::min(1.0, aspect)};
}

} // namespace hillshade
