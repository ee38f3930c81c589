#include "Representations/Mesh/MeshDrawing.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/WorldCommunicator.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDataSetAttributes.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPointData.h>
#include <vtkProperty.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

namespace hillshade {
namespace {

constexpr const char* PointIds = "vtkOriginalPointIds";
constexpr const char* CellIds = "vtkOriginalCellIds";
constexpr const char* BlockIds = "vtkCompositeIndex";

template <class T>
vtkSmartPointer<vtkDataArray> ArrayOf(const char* name, int dataType,
                                      const std::vector<T>& values) {
  auto array = NewArray(name, dataType, 1, static_cast<Index>(values.size()));
  std::copy(values.begin(), values.end(), static_cast<T*>(array->GetVoidPointer(0)));
  return array;
}

/// The input's point at a node. A cell centre stands for its cell's first corner.
Index InputPoint(const Block& block, Index node) {
  const Index columns = block.mesh.columns;
  return block.nodes == block.source ? node : node / columns * (columns + 1) + node % columns;
}

/// Drawn whole, such a face would be smeared from one edge of the map to the other.
bool CrossesDateLine(const Mesh& mesh, int eastAxis, const Index* nodes, Index count) {
  Interval longitudes;
  std::for_each(nodes, nodes + count,
                [&](Index node) { longitudes.Include(mesh.Point(node)[eastAxis]); });
  return longitudes.Length() > 180;
}

Rgba Between(Rgba from, Rgba to, double share) {
  const auto channel = [&](int index) {
    return static_cast<unsigned>(
        std::lround((1 - share) * ChannelOf(from, index) + share * ChannelOf(to, index)));
  };
  return PackRgba(channel(0), channel(1), channel(2), channel(3));
}

/// Empty unless all the parts are clouds.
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

/// Cells of one kind, with what a selection needs to know of each.
struct CellList {
  std::vector<vtkIdType> offsets = {0};
  std::vector<vtkIdType> corners;
  std::vector<vtkIdType> cellIds;
  std::vector<unsigned> blockIds;

  void Add(Index first, const Index* nodes, Index count, Index cell, unsigned block) {
    std::transform(nodes, nodes + count, std::back_inserter(corners),
                   [&](Index node) { return first + node; });
    offsets.push_back(static_cast<vtkIdType>(corners.size()));
    cellIds.push_back(cell);
    blockIds.push_back(block);
  }

  vtkSmartPointer<vtkCellArray> Cells() const {
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    cells->SetData(ArrayOf("", VTK_ID_TYPE, offsets), ArrayOf("", VTK_ID_TYPE, corners));
    return cells;
  }
};

/// Faces, and the points that cutting them at the date line adds, numbered from `firstCut`.
struct FaceList : CellList {
  Index firstCut = 0;
  std::vector<MapCorner> cuts;

  void AddCut(const MapFace& face, const Survey& survey, Index cell, unsigned block) {
    for (const MapFace& piece : CutAtDateLine(face, survey.map[0])) {
      std::vector<Index> points(piece.size());
      std::iota(points.begin(), points.end(), static_cast<Index>(cuts.size()));
      Add(firstCut, points.data(), static_cast<Index>(points.size()), cell, block);
      cuts.insert(cuts.end(), piece.begin(), piece.end());
    }
  }
};

MapCorner OnMap(Index id, const Point3& point, const MeshFrame& frame) {
  return {id, id, 0, {point[frame.EastAxis()], point[frame.NorthAxis()]}};
}

/// Tells the cells that are neither hidden nor another rank's.
auto DrawnCells(const Block& block) {
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  return [flags = ghosts ? ghosts->GetPointer(0) : nullptr](Index cell) {
    constexpr int skipped = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;
    return !flags || (flags[cell] & skipped) == 0;
  };
}

/// The input's cell at a face. A face between cell centres stands for that of its first corner.
Index InputCell(const Block& block, Index cell, Index firstCorner) {
  return block.nodes == block.source ? cell : firstCorner;
}

/// A face with a missing corner is left out.
void AddFaces(const Part& part, const Scene& scene, Index first, FaceList& faces) {
  const Block& block = part.block;
  const Survey& survey = scene.terrain->GetSurvey();
  const unsigned blockId = scene.flatIndices[part.position];
  const auto isDrawn = DrawnCells(block);
  const auto add = [&](Index cell, const Index* nodes, Index count) {
    const auto missing = [&](Index node) { return std::isnan(part.slopes.east[node]); };
    if (!isDrawn(cell) || std::any_of(nodes, nodes + count, missing)) {
      return;
    }
    if (survey.ground.IsGeographic() &&
        CrossesDateLine(block.mesh, survey.frame.EastAxis(), nodes, count)) {
      MapFace face(count);
      std::transform(nodes, nodes + count, face.begin(), [&](Index node) {
        return OnMap(first + node, block.mesh.Point(node), survey.frame);
      });
      faces.AddCut(face, survey, InputCell(block, cell, nodes[0]), blockId);
    } else {
      faces.Add(first, nodes, count, InputCell(block, cell, nodes[0]), blockId);
    }
  };
  ForEachFace(block.nodes, add);
  // A face that closes the globe is no cell of the input, and stands for the last of its row.
  Index lastCell = -1;
  ForEachClosingFace(block.mesh, part.slopes, [&](const Index* nodes, Index count) {
    add(lastCell += block.mesh.columns - 1, nodes, count);
  });
}

/// Every point of a cloud that is this rank's, whether or not a cell uses it.
void AddVertices(const Part& part, const Scene& scene, Index first, CellList& vertices) {
  const Block& block = part.block;
  std::vector<Index> cellOf(block.Size(), -1);
  ForEachCell(block.nodes, [&](Index cell, int, const Index* nodes, Index count) {
    std::for_each(nodes, nodes + count, [&](Index node) { cellOf[node] = cell; });
  });
  vtkUnsignedCharArray* ghosts = block.nodes->GetPointGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  for (Index node = 0, count = block.Size(); node < count; ++node) {
    if (!std::isnan(part.slopes.east[node]) &&
        !(flags && (flags[node] & vtkDataSetAttributes::DUPLICATEPOINT) != 0)) {
      vertices.Add(first, &node, 1, cellOf[node], scene.flatIndices[part.position]);
    }
  }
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

void MeshDrawing::IncludeBounds(std::array<Interval, 3>& all) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    all[axis].Include(bounds[axis]);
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
  const auto gaps = scene ? FindGaps() : std::vector<GapFace>();
  const auto before = std::exchange(cloudTimes, CloudTimes(parts, scene.get()));
  if (!cloudTimes.empty() && cloudTimes == before) {
    return;
  }
  placed = false;
  bounds = {};
  gapCorners.clear();
  cuts.clear();
  // An emptied surface would keep its bounds.
  surface = vtkSmartPointer<vtkPolyData>::New();
  mapper->SetInputData(surface);
  if (size > 0) {
    BuildCells(gaps);
  }
}

std::vector<GapFace> MeshDrawing::FindGaps() const {
  std::vector<MeshPiece> pieces;
  Index first = 0;
  for (const Part* part : parts) {
    pieces.push_back({&part->block.mesh, &part->slopes, first, DrawnCells(part->block)});
    first += part->block.Size();
  }
  const Survey& survey = scene->terrain->GetSurvey();
  return FacesInGaps(pieces, survey.frame, survey.ground.IsGeographic(), Ranks());
}

void MeshDrawing::BuildCells(const std::vector<GapFace>& gaps) {
  CellList vertices;
  FaceList faces;
  faces.firstCut = size + 4 * static_cast<Index>(gaps.size());
  std::vector<vtkIdType> pointIds;
  std::vector<Index> firsts;
  for (const Part* part : parts) {
    const Index first = firsts.emplace_back(pointIds.size());
    if (part->block.mesh.IsCloud()) {
      AddVertices(*part, *scene, first, vertices);
    } else {
      AddFaces(*part, *scene, first, faces);
    }
    for (Index node = 0; node < part->block.Size(); ++node) {
      pointIds.push_back(InputPoint(part->block, node));
    }
  }
  const Survey& survey = scene->terrain->GetSurvey();
  for (const GapFace& gap : gaps) {
    const Part& part = *parts[gap.piece];
    const Index cell = InputCell(part.block, gap.cell, gap.corners[0].nodes[0] - firsts[gap.piece]);
    MapFace face;
    for (const GapCorner& corner : gap.corners) {
      face.push_back(OnMap(static_cast<Index>(pointIds.size()), corner.point, survey.frame));
      pointIds.push_back(pointIds[corner.nodes[0]]);
      gapCorners.push_back(corner);
    }
    if (survey.ground.IsGeographic()) {
      faces.AddCut(face, survey, cell, scene->flatIndices[part.position]);
    } else {
      constexpr Index quad[] = {0, 1, 2, 3};
      faces.Add(face[0].from, quad, 4, cell, scene->flatIndices[part.position]);
    }
  }
  cuts = std::move(faces.cuts);
  for (const MapCorner& cut : cuts) {
    pointIds.push_back(pointIds[cut.share < 0.5 ? cut.from : cut.to]);
  }
  surface->SetVerts(vertices.Cells());
  surface->SetPolys(faces.Cells());
  // VTK numbers the vertices first.
  faces.cellIds.insert(faces.cellIds.begin(), vertices.cellIds.begin(), vertices.cellIds.end());
  faces.blockIds.insert(faces.blockIds.begin(), vertices.blockIds.begin(), vertices.blockIds.end());
  surface->GetPointData()->AddArray(ArrayOf(PointIds, VTK_ID_TYPE, pointIds));
  surface->GetCellData()->AddArray(ArrayOf(CellIds, VTK_ID_TYPE, faces.cellIds));
  surface->GetCellData()->AddArray(ArrayOf(BlockIds, VTK_UNSIGNED_INT, faces.blockIds));
}

Index MeshDrawing::PointCount() const {
  return size + static_cast<Index>(gapCorners.size() + cuts.size());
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
  for (const GapCorner& corner : gapCorners) {
    place(Lifted(corner.point, corner.height));
  }
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  for (const MapCorner& cut : cuts) {
    Point3 where{};
    where[frame.EastAxis()] = cut.place[0];
    where[frame.NorthAxis()] = cut.place[1];
    where[frame.upAxis] =
        (1 - cut.share) * points[cut.from][frame.upAxis] + cut.share * points[cut.to][frame.upAxis];
    place(where);
  }
  // No face uses a missing point, but the mapper centres its coordinates on all of them.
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
  for (const GapCorner& corner : gapCorners) {
    const auto& [a, b, c, d] = corner.nodes;
    *next++ = Between(Between(colors[a], colors[b], 0.5), Between(colors[c], colors[d], 0.5), 0.5);
  }
  for (const MapCorner& cut : cuts) {
    *next++ = Between(colors[cut.from], colors[cut.to], cut.share);
  }
  surface->GetPointData()->SetScalars(array);
}

} // namespace hillshade
