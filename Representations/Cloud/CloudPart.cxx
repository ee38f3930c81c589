#include "Representations/Cloud/CloudPart.h"

#include "Bridge/Ranks/Threads.h"
#include "Core/Geo/GlobeMap.h"

#include <vtkUnsignedCharArray.h>

namespace hillshade {

CloudPart::CloudPart(const Scene& scene, const Part& drawn, const CloudPart* earlier)
    : part(&drawn), ground(&scene.terrain->GetSurvey().grounds[drawn.region]),
      geometryTimes(GeometryTimes(drawn.block.nodes)) {
  if (earlier && earlier->geometryTimes == geometryTimes &&
      earlier->ground->coordinates == ground->coordinates &&
      earlier->ground->Lift() == ground->Lift() &&
      earlier->ground->projection == ground->projection) {
    placed = earlier->placed;
    cells = earlier->cells;
  }
}

void CloudPart::Place(const Placing& wanted) {
  if (placed && placed->placing == wanted) {
    return;
  }
  placed.reset();
  Mesh cloud = part->block.mesh;
  if (vtkUnsignedCharArray* ghosts = part->block.nodes->GetPointGhostArray()) {
    cloud.ghosts = ghosts->GetPointer(0);
  }
  double innerRadius = Infinity;
  const Field onGlobe = wanted.globeLift ? PointsOnGlobe(wanted, innerRadius) : Field();
  cloud.points = onGlobe ? onGlobe : cloud.points;
  const double unitOfZ = onGlobe ? 1 : std::abs(ground->Lift());
  placed = std::make_shared<Placed>(
      Placed{wanted, onGlobe, innerRadius, {cloud, unitOfZ, ThreadCount()}});
}

Field CloudPart::PointsOnGlobe(const Placing& placing, double& innerRadius) const {
  const Mesh& cloud = part->block.mesh;
  const auto places = std::make_shared<Buffer<float>>(3 * cloud.size);
  const GlobeMap globe(*ground);
  constexpr Index batch = 1 << 14;
  std::vector<Point3> points;
  for (Index first = 0; first < cloud.size; first += batch) {
    points.resize(std::min(batch, cloud.size - first));
    Index id = first;
    for (Point3& point : points) {
      point = cloud.Point(id++);
      point[2] *= *placing.globeLift;
    }
    globe.Place(points);
    float* next = &(*places)[3 * first];
    for (const Vector3 point : points) {
      innerRadius = std::min(innerRadius, point.Length());
      const Vector3 place = point - placing.anchor;
      next = std::copy(place.begin(), place.end(), next);
    }
  }
  Field field;
  field.data = places->Data();
  field.components = 3;
  field.copy = places;
  return field;
}

Index CloudPart::CellOf(Index point) const {
  vtkDataSet* data = part->block.nodes;
  if (!cells) {
    cells = std::make_shared<std::vector<Index>>();
    bool inOrder = data->GetNumberOfCells() == part->block.Size();
    ForEachCell(data, [&](Index cell, int, const Index* points, Index count) {
      inOrder = inOrder && count == 1 && *points == cell;
    });
    if (!inOrder) {
      cells->assign(part->block.Size(), -1);
      ForEachCell(data, [&](Index cell, int, const Index* points, Index count) {
        std::for_each(points, points + count, [&](Index own) { (*cells)[own] = cell; });
      });
    }
  }
  return cells->empty() ? point : (*cells)[point];
}

} // namespace hillshade
