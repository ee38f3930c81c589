#include "Representations/Placed/Stance.h"

#include "Core/Grid/Vector3.h"
#include "Representations/Scene/Drawable.h"
#include "vtkHillshadeRepresentation.h"

#include <vtkInformation.h>
#include <vtkMatrix4x4.h>
#include <vtkPVView.h>

namespace hillshade {
namespace {

/// An algorithm and those that feed its first input.
std::vector<vtkAlgorithm*> LineageOf(vtkAlgorithm* algorithm) {
  std::vector<vtkAlgorithm*> lineage;
  for (; algorithm; algorithm = ProducerOf(algorithm)) {
    lineage.push_back(algorithm);
  }
  return lineage;
}

/// Of the displays on show, the one whose data is the nearest kin of the terrain. A hidden one does
/// not count: it is not updated, and after loading a state it would have no scene.
vtkHillshadeRepresentation* TerrainDisplayFor(vtkPVDataRepresentation* display,
                                              vtkInformation* viewInfo, const PlacedOn& placed) {
  vtkAlgorithm* filter = ProducerOf(display);
  const int port = filter->GetNumberOfInputPorts() - 1;
  const auto own =
      LineageOf(port > 0 && filter->GetNumberOfInputConnections(port) > 0 ? ProducerOf(filter, port)
                                                                          : filter);
  vtkView* view = display->GetView();
  vtkHillshadeRepresentation* best = nullptr;
  std::pair<bool, Index> highest;
  for (int index = 0; index < view->GetNumberOfRepresentations(); ++index) {
    auto* other = vtkHillshadeRepresentation::SafeDownCast(view->GetRepresentation(index));
    if (!other || !other->GetVisibility()) {
      continue;
    }
    other->ProcessViewRequest(vtkPVView::REQUEST_UPDATE(), viewInfo, vtkNew<vtkInformation>());
    if (!other->GetScene() || other->GetIsSection()) {
      continue;
    }
    const auto theirs = LineageOf(ProducerOf(other));
    const auto [mine, its] =
        std::mismatch(own.rbegin(), own.rend(), theirs.rbegin(), theirs.rend());
    const bool related = mine != own.rbegin();
    const MapWindow map = {other->GetScene()->terrain->GetSurvey().map};
    const std::pair<bool, Index> rank(related, -(own.rend() - mine) - (theirs.rend() - its));
    if ((related || !map.ShiftsFor(placed.skyline.extent).empty()) && (!best || rank > highest)) {
      best = other;
      highest = rank;
    }
  }
  return best;
}

} // namespace

Stance Stance::Of(vtkPVDataRepresentation* display, vtkInformation* viewInfo,
                  const PlacedOn& placed) {
  Stance stance;
  stance.followsGround =
      placed.heights == Heights::Ground || placed.heights == Heights::AboveGround;
  stance.level = placed.level;
  vtkHillshadeRepresentation* terrain = TerrainDisplayFor(display, viewInfo, placed);
  const auto geometry = terrain ? static_cast<Geometry>(terrain->GetGeometry()) : Geometry::Flat;
  // Nothing would be left of a section on a flat map.
  if (!terrain || (placed.heights == Heights::Meters && geometry == Geometry::Flat)) {
    stance.groundLift = stance.lift = placed.restingLift;
    return stance;
  }
  const Survey& survey = terrain->GetScene()->terrain->GetSurvey();
  const Ground& ground = survey.ground;
  double lift = geometry == Geometry::Flat    ? 0
                : geometry == Geometry::Globe ? ground.metersPerHeight
                                              : ground.Lift();
  lift *= terrain->GetExaggeration();
  if (survey.heightsInDegrees || placed.heights == Heights::Meters) {
    lift *= placed.metersPerHeight / std::abs(ground.metersPerHeight);
  }
  stance.groundLift = lift * placed.sign;
  stance.lift = std::abs(lift);
  if (geometry == Geometry::Globe) {
    stance.globe.emplace(ground);
  }
  vtkMatrix4x4::DeepCopy(stance.transform.data(), terrain->GetTransform());
  return stance;
}

bool Stance::operator==(const Stance& other) const {
  return followsGround == other.followsGround && level == other.level &&
         groundLift == other.groundLift && lift == other.lift &&
         globe.has_value() == other.globe.has_value() && transform == other.transform;
}

std::vector<Point3> Stance::Drawn(const Field& points, const Field& ground, Index count) const {
  std::vector<Point3> drawn(count);
  for (Index point = 0; point < count; ++point) {
    VisitType(points.type, [&](auto zero) {
      std::copy_n(static_cast<const decltype(zero)*>(points.data) + 3 * point, 3,
                  drawn[point].begin());
    });
    const double under = followsGround && ground ? ground.At(point) : Missing;
    double& z = drawn[point][2];
    z = std::isnan(under) ? z * lift : under * groundLift + (z - under) * lift;
    z += globe ? 0 : level;
  }
  if (globe) {
    globe->Place(drawn);
    std::replace_if(
        drawn.begin(), drawn.end(), [](const Point3& p) { return std::isnan(p[0]); }, Point3{});
  }
  return drawn;
}

bool Stance::Hides(const Skyline& skyline, const Point3& from, const Point3& eye) const {
  const Vector3 toEye = Vector3(eye) - from;
  if (globe) {
    return toEye.Dot(from) < 0;
  }
  return groundLift > 0 && skyline.Blocks({from[0], from[1], (from[2] - level) / groundLift},
                                          {toEye[0], toEye[1], toEye[2] / groundLift}, 1);
}

} // namespace hillshade
