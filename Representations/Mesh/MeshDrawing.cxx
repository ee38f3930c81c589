#include "Representations/Mesh/MeshDrawing.h"

#include "Bridge/Color/ShoreCut.h"
#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/CellColors.h"
#include "Core/Contours/HeightImage.h"
#include "Core/Drape/Interpolation.h"
#include "Core/Geo/GlobeMap.h"
#include "Core/Lod/GridOnGlobe.h"
#include "Representations/Effects/ViewCamera.h"
#include "Representations/Mesh/SplitSurface.h"

#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPointData.h>
#include <vtkProperty.h>

namespace hillshade {
namespace {

/// Keeps its bounds within those that it is given, which may leave out a wild node.
class FramedMapper : public vtkOpenGLPolyDataMapper {
public:
  static vtkSmartPointer<vtkPolyDataMapper> Of(const std::array<Interval, 3>& framed) {
    auto* mapper = new FramedMapper(framed);
    mapper->InitializeObjectBase();
    return vtk::TakeSmartPointer<vtkPolyDataMapper>(mapper);
  }

private:
  explicit FramedMapper(const std::array<Interval, 3>& given) : framed(given) {}

  void ComputeBounds() override {
    vtkOpenGLPolyDataMapper::ComputeBounds();
    for (std::size_t side = 0; side < 6 && Bounds[0] <= Bounds[1] && !framed[0].Empty(); ++side) {
      Bounds[side] = std::clamp(Bounds[side], framed[side / 2].low, framed[side / 2].high);
    }
  }

  const std::array<Interval, 3>& framed;
};

/// Changes when the points or the cells do. Empty unless all the parts are clouds.
std::vector<vtkMTimeType> CloudTimes(const std::vector<DrawnPart>& drawnParts, const Scene* scene) {
  std::vector<vtkMTimeType> times;
  for (const DrawnPart& drawn : drawnParts) {
    const Part* part = drawn.part;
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

MeshDrawing::MeshDrawing() : mapper(FramedMapper::Of(bounds)) {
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
  const bool wasOnGlobe = std::exchange(onGlobe, style.stage.radius.has_value());
  const bool hadEffects = effects.IsOn();
  effects.SetStyle(style);
  placed = placed && onGlobe == wasOnGlobe && effects.IsOn() == hadEffects;
  actor->SetPickable(style.pickable);
  actor->GetProperty()->SetPointSize(static_cast<float>(style.pointSize));
  actor->GetProperty()->SetEdgeVisibility(style.edges);
  actor->GetProperty()->SetEdgeColor(style.edgeColor.data());
  actor->GetProperty()->SetLineWidth(static_cast<float>(style.lineWidth));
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
  drawnParts.clear();
  std::vector<CellLattice> lattices;
  looks.clear();
  size = 0;
  for (std::size_t index = 0; scene && index < scene->terrain->Parts().size(); ++index) {
    const Part& part = scene->terrain->Parts()[index];
    if (!part.block.grid && !part.block.mesh.IsCloud()) {
      const DrawnPart& drawn = drawnParts.emplace_back(part, size);
      size += drawn.Points().size;
      if (drawn.lattice) {
        lattices.push_back(*drawn.lattice);
      }
    }
  }
  corners = scene ? CellCorners(lattices, size, scene->terrain->GetSurvey().frame, Ranks())
                  : CellCorners();
  const auto gaps =
      scene ? FindGaps(drawnParts, scene->terrain->GetSurvey()) : std::vector<GapFace>();
  const auto before = std::exchange(cloudTimes, CloudTimes(drawnParts, scene.get()));
  if (!cloudTimes.empty() && cloudTimes == before) {
    return;
  }
  placed = false;
  bounds = {};
  added = {};
  split = nullptr;
  // A new surface, because an emptied one would keep its old bounds.
  surface = vtkSmartPointer<vtkPolyData>::New();
  mapper->SetInputData(surface);
  if (size > 0) {
    added = BuildCells(*scene, drawnParts, gaps, surface);
  }
}

Index MeshDrawing::PointCount() const {
  return size + static_cast<Index>(added.gapCorners.size() + added.cuts.size());
}

double MeshDrawing::HeightOf(const DrawnPart& drawn, Index node) const {
  const Part& part = *drawn.part;
  const Mesh& mesh = drawn.Points();
  if (drawn.lattice) {
    return corners.HeightAt(drawn.first + node);
  }
  if (std::isnan(part.slopes.east[node])) {
    return Missing;
  }
  return mesh.IsCloud()                                        ? mesh.Point(node)[2]
         : scene->terrain->GetSurvey().frame.heightsFromPoints ? part.slopes.heights[node]
                                                               : mesh.values.At(node);
}

std::vector<double> MeshDrawing::Heights() const {
  std::vector<double> heights;
  heights.reserve(PointCount());
  for (const DrawnPart& drawn : drawnParts) {
    for (Index node = 0; node < drawn.Points().size; ++node) {
      heights.push_back(HeightOf(drawn, node));
    }
  }
  for (const GapCorner& corner : added.gapCorners) {
    heights.push_back(corner.height);
  }
  for (const MapCorner& cut : added.cuts) {
    heights.push_back((1 - cut.share) * heights[cut.from] + cut.share * heights[cut.to]);
  }
  return heights;
}

void MeshDrawing::DrawHeights(vtkRenderer*, const ViewCamera& camera, HeightImage& image) {
  if (surface->GetNumberOfPolys() == 0) {
    return;
  }
  const std::vector<double> heights = Heights();
  const auto* points = static_cast<const Point3*>(surface->GetPoints()->GetVoidPointer(0));
  std::vector<HeightImage::Corner> seen;
  seen.reserve(heights.size());
  std::for_each(points, points + heights.size(),
                [&](const Point3& point) { seen.emplace_back(camera.whole, point, image); });
  const auto eye = onGlobe ? std::optional(EyeOver(camera.whole, EarthRadius)) : std::nullopt;
  ForEachFace(surface, [&](Index, const Index* nodes, Index count) {
    for (Index k = 2; k < count; ++k) {
      const Vector3 own = {heights[nodes[0]], heights[nodes[k - 1]], heights[nodes[k]]};
      // Through a hole, the far side of a globe would be labelled.
      if (!eye || (*eye - points[nodes[0]]).Dot(points[nodes[0]]) > 0) {
        image.Add(seen[nodes[0]], seen[nodes[k - 1]], seen[nodes[k]],
                  [&](const Point3& shares) { return own.Dot(shares); });
      }
    }
  });
}

Point3 MeshDrawing::Place(const DrawnPart& drawn, Index node) const {
  const Point3 point = drawn.Points().Point(node);
  const double height = HeightOf(drawn, node);
  if (std::isnan(height)) {
    return {Missing, Missing, Missing};
  }
  if (!drawn.lattice && drawn.Points().IsCloud()) {
    return {point[0], point[1], height * currentLift.value_or(0)};
  }
  return Lifted(point, height);
}

Point3 MeshDrawing::Lifted(Point3 point, double height) const {
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  const double lifted = height * currentLift.value_or(0);
  if (!frame.globe) {
    point[frame.upAxis] = (frame.heightsFromPoints || onGlobe ? 0 : point[frame.upAxis]) + lifted;
    return point;
  }
  const double radius = std::hypot(point[0], point[1], point[2]);
  const double scale =
      1 + (frame.heightsFromPoints ? (lifted - height) / radius : lifted / frame.radius);
  return {point[0] * scale, point[1] * scale, point[2] * scale};
}

void MeshDrawing::PlaceOnGlobe(Point3* points) const {
  const Survey& survey = scene->terrain->GetSurvey();
  const auto place = [&](const Ground& ground, Index first, Index end) {
    std::vector<Point3> some(points + first, points + end);
    GlobeMap(ground).Place(some);
    std::copy(some.begin(), some.end(), points + first);
  };
  for (const DrawnPart& drawn : drawnParts) {
    place(survey.grounds[drawn.part->region], drawn.first, drawn.first + drawn.Points().size);
  }
  place(survey.ground, size, PointCount());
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
  for (const DrawnPart& drawn : drawnParts) {
    for (Index node = 0; node < drawn.Points().size; ++node) {
      *point++ = Place(drawn, node);
    }
  }
  for (const GapCorner& corner : added.gapCorners) {
    *point++ = Lifted(corner.point, corner.height);
  }
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  for (const MapCorner& cut : added.cuts) {
    Point3 where{};
    where[frame.EastAxis()] = cut.place[0];
    where[frame.NorthAxis()] = cut.place[1];
    where[frame.upAxis] =
        (1 - cut.share) * points[cut.from][frame.upAxis] + cut.share * points[cut.to][frame.upAxis];
    *point++ = where;
  }
  if (onGlobe) {
    PlaceOnGlobe(points);
  }
  std::for_each(points, point, [&](const Point3& where) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(where[axis]);
    }
  });
  if (lift.value_or(0) != 0 && !frame.globe && !onGlobe && !frame.heightsFromPoints &&
      !bounds[0].Empty()) {
    const Interval heights = FramedHeights(*scene->terrain, *lift);
    Interval framed;
    for (const DrawnPart& drawn : drawnParts) {
      const double level = drawn.part->block.nodes->GetCenter()[frame.upAxis];
      framed.Include(level + heights.low * *lift);
      framed.Include(level + heights.high * *lift);
    }
    Interval& up = bounds[frame.upAxis];
    up = {std::clamp(up.low, framed.low, framed.high),
          std::clamp(up.high, framed.low, framed.high)};
  }
  // No face uses a missing point, but a NaN would spoil the offset that the mapper subtracts.
  std::replace_if(
      points, point, [](const Point3& p) { return std::isnan(p[0]); },
      bounds[0].Empty() ? Point3{} : Point3{bounds[0].low, bounds[1].low, bounds[2].low});
  const vtkNew<vtkPoints> placedPoints;
  placedPoints->SetData(array);
  surface->SetPoints(placedPoints);
  surface->GetPointData()->RemoveArray(GroundArray);
  if (effects.IsOn()) {
    effects.Describe(surface, Heights());
  }
  if (split) {
    split = nullptr;
    looks.clear();
    mapper->SetInputData(surface);
  }
}

MeshDrawing::CellColors MeshDrawing::Bake(const DrawnPart& drawn, const Look& look,
                                          Rgba* points) const {
  const Terrain& terrain = *scene->terrain;
  const Part& part = *drawn.part;
  const Execution execution = {ThreadCount(), {}};
  LightSettings off;
  off.style = Style::Off;
  const Light light = look.light && !part.block.mesh.IsCloud() ? *look.light : Light(off, {});
  if (!drawn.lattice && !look.cells) {
    terrain.Bake(part, look.paint, light, {points + drawn.first}, execution);
    return {};
  }
  std::vector<Rgba> nodes(part.block.Size());
  if (look.relief) {
    nodes = PlainColors({look.relief, nullptr}, part.block.Size());
  } else {
    BakeLight(terrain, part, light, nodes.data(), execution);
  }
  CellColors cells;
  cells.colors.resize(drawn.lattice ? part.block.Size() : part.block.nodes->GetNumberOfCells());
  cells.light.resize(cells.colors.size());
  const auto levelOf = [](Rgba grey) { return static_cast<float>(ChannelOf(grey, 0)); };
  if (drawn.lattice) {
    terrain.Bake(part, look.paint, light, {cells.colors.data()}, execution);
    std::transform(nodes.begin(), nodes.end(), cells.light.begin(), levelOf);
    CellCorners::Spread(*drawn.lattice, nodes.data(), points);
    return cells;
  }
  Paint paint = look.paint;
  paint.values = look.cells;
  BakeCells(terrain, part, paint, light, cells.colors.data(), execution);
  std::copy(nodes.begin(), nodes.end(), points + drawn.first);
  std::vector<float> counts(cells.light.size());
  ForEachFace(part.block.nodes, [&](Index cell, const Index* face, Index count) {
    for (Index k = 0; k < count; ++k) {
      cells.light[cell] += (levelOf(nodes[face[k]]) - cells.light[cell]) / ++counts[cell];
    }
  });
  return cells;
}

void MeshDrawing::ShowCells(const std::vector<CellColors>& cells, const Rgba* points) {
  split = split ? split : SplitSurface(surface);
  const auto array = NewArray("Colors", VTK_UNSIGNED_CHAR, 4, split->GetNumberOfPoints());
  auto* next = static_cast<Rgba*>(array->GetVoidPointer(0));
  ForEachCell(surface, [&](Index face, int, const Index* nodes, Index count) {
    const CellColors& own = cells[added.origins[face].first];
    const Index cell = added.origins[face].second;
    next = std::transform(nodes, nodes + count, next, [&](Index node) {
      return own.colors.empty() ? points[node]
                                : Relit(own.colors[cell], own.light[cell], points[node]);
    });
  });
  split->GetPointData()->SetScalars(array);
}

void MeshDrawing::SetLooks(const LookOf& lookOf) {
  std::vector<Look> wanted;
  for (const DrawnPart& drawn : drawnParts) {
    wanted.push_back(lookOf(*drawn.part));
  }
  if (wanted == looks) {
    return;
  }
  looks = wanted;
  const auto array = NewArray("Colors", VTK_UNSIGNED_CHAR, 4, PointCount());
  auto* const colors = static_cast<Rgba*>(array->GetVoidPointer(0));
  std::vector<CellColors> cells;
  for (std::size_t index = 0; index < drawnParts.size(); ++index) {
    cells.push_back(Bake(drawnParts[index], looks[index], colors));
  }
  corners.Weld(colors);
  Rgba* next = colors + size;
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
  if (std::any_of(cells.begin(), cells.end(),
                  [](const auto& own) { return !own.colors.empty(); })) {
    ShowCells(cells, colors);
  } else {
    surface->GetPointData()->SetScalars(array);
    std::vector<std::pair<const Part*, Index>> firstPoints;
    for (const DrawnPart& drawn : drawnParts) {
      firstPoints.emplace_back(drawn.part, drawn.first);
    }
    split = scene ? CutAtShore(surface, scene->derived.get(), firstPoints) : nullptr;
  }
  mapper->SetInputData(split ? split : surface);
}

} // namespace hillshade
