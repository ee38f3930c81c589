#include "Representations/MeshDrawing.h"

#include "Bridge/Arrays.h"
#include "Bridge/Cluster.h"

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

/// A face with a missing corner is left out, as are hidden faces and other ranks'. The corners
/// of cut faces are added to `cuts`, whose points are numbered from `firstCut`.
void AddFaces(const Part& part, const Scene& scene, Index first, CellList& faces, Index firstCut,
              std::vector<MapCorner>& cuts) {
  const Block& block = part.block;
  const Survey& survey = scene.terrain->GetSurvey();
  const int eastAxis = survey.frame.EastAxis();
  const unsigned blockId = scene.flatIndices[part.position];
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  const std::uint8_t* flags = ghosts ? ghosts->GetPointer(0) : nullptr;
  constexpr int skipped = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;
  const auto add = [&](Index cell, const Index* nodes, Index count) {
    const auto missing = [&](Index node) { return std::isnan(part.slopes.east[node]); };
    if ((flags && (flags[cell] & skipped) != 0) || std::any_of(nodes, nodes + count, missing)) {
      return;
    }
    const Index cellId = block.nodes == block.source ? cell : nodes[0];
    if (!survey.ground.IsGeographic() || !CrossesDateLine(block.mesh, eastAxis, nodes, count)) {
      faces.Add(first, nodes, count, cellId, blockId);
      return;
    }
    MapFace face;
    std::for_each(nodes, nodes + count, [&](Index node) {
      const Point3 point = block.mesh.Point(node);
      face.push_back(
          {first + node, first + node, 0, {point[eastAxis], point[survey.frame.NorthAxis()]}});
    });
    for (const MapFace& piece : CutAtDateLine(face, survey.map[0])) {
      std::vector<Index> corners(piece.size());
      std::iota(corners.begin(), corners.end(), static_cast<Index>(cuts.size()));
      faces.Add(firstCut, corners.data(), static_cast<Index>(corners.size()), cellId, blockId);
      cuts.insert(cuts.end(), piece.begin(), piece.end());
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
  SetOpacity(1);
}

void MeshDrawing::SetOpacity(double opacity) {
  actor->GetProperty()->SetOpacity(opacity);
  // Otherwise the transparent colour of one missing point would make the whole mesh translucent.
  actor->SetForceOpaque(opacity >= 1);
}

void MeshDrawing::SetScene(const std::shared_ptr<const Scene>& wanted) {
  const bool same = (wanted ? wanted->terrain : nullptr) == (scene ? scene->terrain : nullptr);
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
  const auto before = std::exchange(cloudTimes, CloudTimes(parts, scene.get()));
  if (!cloudTimes.empty() && cloudTimes == before) {
    return;
  }
  placed = false;
  bounds = {};
  cuts.clear();
  // An emptied surface would keep its bounds.
  surface = vtkSmartPointer<vtkPolyData>::New();
  mapper->SetInputData(surface);
  if (size > 0) {
    BuildCells();
  }
}

void MeshDrawing::BuildCells() {
  CellList vertices;
  CellList faces;
  std::vector<vtkIdType> pointIds;
  for (const Part* part : parts) {
    const auto first = static_cast<Index>(pointIds.size());
    if (part->block.mesh.IsCloud()) {
      AddVertices(*part, *scene, first, vertices);
    } else {
      AddFaces(*part, *scene, first, faces, size, cuts);
    }
    for (Index node = 0; node < part->block.Size(); ++node) {
      pointIds.push_back(InputPoint(part->block, node));
    }
  }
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

Point3 MeshDrawing::Place(const Part& part, Index node) const {
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  const double groundLift = scene->terrain->GetSurvey().ground.Lift();
  const Mesh& mesh = part.block.mesh;
  Point3 point = mesh.Point(node);
  // Points that give the shape are in the world already, so only the exaggeration moves them.
  const bool ownShape = mesh.IsCloud() || frame.heightsFromPoints;
  const double lift = currentLift.value_or(0) / (ownShape ? groundLift : 1);
  if (mesh.IsCloud()) {
    return {point[0], point[1], point[2] * lift};
  }
  const double height = frame.heightsFromPoints ? part.slopes.heights[node] : mesh.values.At(node);
  const double lifted = height * lift;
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
  const auto array = NewArray("Points", VTK_DOUBLE, 3, size + static_cast<Index>(cuts.size()));
  auto* const points = static_cast<Point3*>(array->GetVoidPointer(0));
  Point3* point = points;
  for (const Part* part : parts) {
    for (Index node = 0; node < part->block.Size(); ++node, ++point) {
      *point = std::isnan(part->slopes.east[node]) ? Point3{Missing, Missing, Missing}
                                                   : Place(*part, node);
      for (int axis = 0; axis < 3; ++axis) {
        bounds[axis].Include((*point)[axis]);
      }
    }
  }
  const MeshFrame& frame = scene->terrain->GetSurvey().frame;
  for (const MapCorner& cut : cuts) {
    (*point)[frame.EastAxis()] = cut.place[0];
    (*point)[frame.NorthAxis()] = cut.place[1];
    (*point)[frame.upAxis] =
        (1 - cut.share) * points[cut.from][frame.upAxis] + cut.share * points[cut.to][frame.upAxis];
    bounds[frame.EastAxis()].Include(cut.place[0]);
    bounds[frame.NorthAxis()].Include(cut.place[1]);
    ++point;
  }
  // No face uses a missing point, but the mapper centres its coordinates on all of them.
  std::replace_if(
      points, point, [](const Point3& p) { return std::isnan(p[0]); },
      bounds[0].Empty() ? Point3{} : Point3{bounds[0].low, bounds[1].low, bounds[2].low});
  const vtkNew<vtkPoints> placedPoints;
  placedPoints->SetData(array);
  surface->SetPoints(placedPoints);
}

void MeshDrawing::SetLooks(const std::function<Look(const Part&)>& lookOf) {
  std::vector<Look> wanted;
  for (const Part* part : parts) {
    wanted.push_back(lookOf(*part));
  }
  if (wanted == looks) {
    return;
  }
  looks = wanted;
  const auto array =
      NewArray("Colors", VTK_UNSIGNED_CHAR, 4, size + static_cast<Index>(cuts.size()));
  auto* const colors = static_cast<Rgba*>(array->GetVoidPointer(0));
  Rgba* next = colors;
  LightSettings unlit;
  unlit.style = Style::Off;
  for (std::size_t index = 0; index < parts.size(); next += parts[index++]->block.Size()) {
    const auto light = parts[index]->block.mesh.IsCloud() ? std::nullopt : looks[index].light;
    scene->terrain->Bake(*parts[index], looks[index].paint, light.value_or(Light(unlit, {})),
                         {next}, {ThreadCount(), {}});
  }
  for (const MapCorner& cut : cuts) {
    *next++ = Between(colors[cut.from], colors[cut.to], cut.share);
  }
  surface->GetPointData()->SetScalars(array);
}

} // namespace hillshade
