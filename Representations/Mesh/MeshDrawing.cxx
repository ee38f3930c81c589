#include "Representations/Mesh/MeshDrawing.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Drape/Interpolation.h"

#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPointData.h>
#include <vtkProperty.h>

namespace hillshade {
namespace {

/// Changes when the points or the cells do. Empty unless all the parts are clouds.
std::vector<vtkMTimeType> CloudTimes(const std::vector<const Part*>& parts, const Scene* scene) {
  std::vector<vtkMTimeType> times;
  for (const Part* part : parts) {
    if (!part->block.mesh.IsCloud()) {
      return {};
    }
    const auto own = GeometryTimes(part->block.nodes);
    times.insert(times.end(), own.begin(), own.end());
    times.push_back(scene->flatIndices[part->position]);
  }
  return times;
}

} // namespace

MeshDrawing::MeshDrawing() {
  mapper->SetInputData(surface);
  mapper->SetColorModeToDirectScalars();
  auto* openGL = vtkOpenGLPolyDataMapper::SafeDownCast(mapper);
  openGL->SetPointIdArrayName(PointIds);
  openGL->SetCellIdArrayName(CellIds);
  openGL->SetCompositeIdArrayName(BlockIds);
  actor->SetMapper(mapper);
  actor->GetProperty()->LightingOff();
  actor->ForceOpaqueOn();
}

void MeshDrawing::SetStyle(const DrawStyle& style) {
  actor->SetPickable(style.pickable);
  actor->GetProperty()->SetPointSize(static_cast<float>(style.pointSize));
  actor->GetProperty()->SetOpacity(style.opacity);
  // Otherwise the transparent colour of one missing point would make the whole mesh translucent.
  actor->SetForceOpaque(style.opacity >= 1);
}

void MeshDrawing::IncludeBounds(vtkBoundingBox& all) const {
  if (!bounds[0].Empty()) {
    all.AddPoint(bounds[0].low, bounds[1].low, bounds[2].low);
    all.AddPoint(bounds[0].high, bounds[1].high, bounds[2].high);
  }
}

void MeshDrawing::SetScene(const std::shared_ptr<const Scene>& wanted) {
  const bool same = wanted ? !OnAnyRank(!scene || scene->terrain != wanted->terrain) : !scene;
  scene = wanted;
  if (same) {
    return;
  }
  parts.clear();
  looks.clear();
  size = 0;
  for (std::size_t index = 0; scene && index < scene->terrain->Parts().size(); ++index) {
    const Part& part = scene->terrain->Parts()[index];
    if (!part.block.grid) {
      parts.push_back(&part);
      size += part.block.Size();
    }
  }
  const auto gaps = scene ? FindGaps(parts, scene->terrain->GetSurvey()) : std::vector<GapFace>();
  const auto before = std::exchange(cloudTimes, CloudTimes(parts, scene.get()));
  if (!cloudTimes.empty() && cloudTimes == before) {
    return;
  }
  placed = false;
  bounds = {};
  added = {};
  // A new surface, because an emptied one would keep its old bounds.
  surface = vtkSmartPointer<vtkPolyData>::New();
  mapper->SetInputData(surface);
  if (size > 0) {
    added = BuildCells(*scene, parts, gaps, surface);
  }
}

Index MeshDrawing::PointCount() const {
  return size + static_cast<Index>(added.gapCorners.size() + added.cuts.size());
}

Point3 MeshDrawing::Place(const Part& part, Index node) const {
  const Survey& survey = scene->terrain->GetSurvey();
  const Mesh& mesh = part.block.mesh;
  const Point3 point = mesh.Point(node);
  if (mesh.IsCloud()) {
    return {point[0], point[1], point[2] * currentLift.value_or(0)};
  }
  return Lifted(point,
                survey.frame.heightsFromPoints ? part.slopes.heights[node] : mesh.values.At(node));
}

Point3 MeshDrawing::Lifted(Point3 point, double height) const {
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  const double lifted = height * currentLift.value_or(0);
  if (!frame.globe) {
    point[frame.upAxis] = (frame.heightsFromPoints ? 0 : point[frame.upAxis]) + lifted;
    return point;
  }
  const double radius = std::hypot(point[0], point[1], point[2]);
  const double scale =
      1 + (frame.heightsFromPoints ? (lifted - height) / radius : lifted / frame.radius);
  return {point[0] * scale, point[1] * scale, point[2] * scale};
}

void MeshDrawing::SetLift(std::optional<double> lift) {
  if (size == 0 || (placed && lift == currentLift)) {
    return;
  }
  placed = true;
  currentLift = lift;
  bounds = {};
  const auto array = NewArray("Points", VTK_DOUBLE, 3, PointCount());
  auto* const points = static_cast<Point3*>(array->GetVoidPointer(0));
  Point3* point = points;
  const auto place = [&](const Point3& where) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(where[axis]);
    }
    *point++ = where;
  };
  for (const Part* part : parts) {
    for (Index node = 0; node < part->block.Size(); ++node) {
      place(std::isnan(part->slopes.east[node]) ? Point3{Missing, Missing, Missing}
                                                : Place(*part, node));
    }
  }
  for (const GapCorner& corner : added.gapCorners) {
    place(Lifted(corner.point, corner.height));
  }
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  for (const MapCorner& cut : added.cuts) {
    Point3 where{};
    where[frame.EastAxis()] = cut.place[0];
    where[frame.NorthAxis()] = cut.place[1];
    where[frame.upAxis] =
        (1 - cut.share) * points[cut.from][frame.upAxis] + cut.share * points[cut.to][frame.upAxis];
    place(where);
  }
  // No face uses a missing point, but a NaN would spoil the offset that the mapper subtracts.
  std::replace_if(
      points, point, [](const Point3& p) { return std::isnan(p[0]); },
      bounds[0].Empty() ? Point3{} : Point3{bounds[0].low, bounds[1].low, bounds[2].low});
  const vtkNew<vtkPoints> placedPoints;
  placedPoints->SetData(array);
  surface->SetPoints(placedPoints);
}

void MeshDrawing::SetLooks(const LookOf& lookOf) {
  std::vector<Appearance> wanted;
  for (const Part* part : parts) {
    wanted.push_back(lookOf(*part));
  }
  if (wanted == looks) {
    return;
  }
  looks = wanted;
  const auto array = NewArray("Colors", VTK_UNSIGNED_CHAR, 4, PointCount());
  auto* const colors = static_cast<Rgba*>(array->GetVoidPointer(0));
  Rgba* next = colors;
  LightSettings unlit;
  unlit.style = Style::Off;
  for (std::size_t index = 0; index < parts.size(); next += parts[index++]->block.Size()) {
    const auto light = parts[index]->block.mesh.IsCloud() ? std::nullopt : looks[index].light;
    scene->terrain->Bake(*parts[index], looks[index].paint, light.value_or(Light(unlit, {})),
                         {next}, {ThreadCount(), {}});
  }
  for (const GapCorner& corner : added.gapCorners) {
    Mean<Rgba> mean;
    for (const Index node : corner.nodes) {
      mean.Add(colors[node], 1);
    }
    *next++ = mean.Result();
  }
  for (const MapCorner& cut : added.cuts) {
    Mean<Rgba> mean;
    mean.Add(colors[cut.from], static_cast<float>(1 - cut.share));
    mean.Add(colors[cut.to], static_cast<float>(cut.share));
    *next++ = mean.Result();
  }
  surface->GetPointData()->SetScalars(array);
}

} // namespace hillshade
