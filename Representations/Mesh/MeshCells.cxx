#include "Representations/Mesh/MeshCells.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

namespace hillshade {
namespace {

template <class T>
vtkSmartPointer<vtkDataArray> ArrayOf(const char* name, int dataType,
                                      const std::vector<T>& values) {
  auto array = NewArray(name, dataType, 1, static_cast<Index>(values.size()));
  std::copy(values.begin(), values.end(), static_cast<T*>(array->GetVoidPointer(0)));
  return array;
}

/// The id that a selection reports for a node. For a cell centre it is the cell's first corner.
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

/// A predicate for the cells that are neither hidden nor another rank's.
auto DrawnCells(const Block& block) {
  vtkUnsignedCharArray* ghosts = block.nodes->GetCellGhostArray();
  return [flags = ghosts ? ghosts->GetPointer(0) : nullptr](Index cell) {
    constexpr int skipped = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;
    return !flags || (flags[cell] & skipped) == 0;
  };
}

/// The id that a selection reports for a face. For one between cell centres it is the cell whose
/// centre is its first corner.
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
  // A face that closes the globe is no cell of the input, so it takes the id of the last in its
  // row.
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

std::vector<GapFace> FindGaps(const std::vector<const Part*>& parts, const Survey& survey) {
  std::vector<MeshPiece> pieces;
  Index first = 0;
  for (const Part* part : parts) {
    pieces.push_back({&part->block.mesh, &part->slopes, first, DrawnCells(part->block)});
    first += part->block.Size();
  }
  return FacesInGaps(pieces, survey.frame, survey.ground.IsGeographic(), Ranks());
}

AddedPoints BuildCells(const Scene& scene, const std::vector<const Part*>& parts,
                       const std::vector<GapFace>& gaps, vtkPolyData* surface) {
  AddedPoints added;
  CellList vertices;
  FaceList faces;
  faces.firstCut = 4 * static_cast<Index>(gaps.size());
  for (const Part* part : parts) {
    faces.firstCut += part->block.Size();
  }
  std::vector<vtkIdType> pointIds;
  std::vector<Index> firsts;
  for (const Part* part : parts) {
    const Index first = firsts.emplace_back(pointIds.size());
    if (part->block.mesh.IsCloud()) {
      AddVertices(*part, scene, first, vertices);
    } else {
      AddFaces(*part, scene, first, faces);
    }
    for (Index node = 0; node < part->block.Size(); ++node) {
      pointIds.push_back(InputPoint(part->block, node));
    }
  }
  const Survey& survey = scene.terrain->GetSurvey();
  for (const GapFace& gap : gaps) {
    const Part& part = *parts[gap.piece];
    const Index cell = InputCell(part.block, gap.cell, gap.corners[0].nodes[0] - firsts[gap.piece]);
    MapFace face;
    for (const GapCorner& corner : gap.corners) {
      face.push_back(OnMap(static_cast<Index>(pointIds.size()), corner.point, survey.frame));
      pointIds.push_back(pointIds[corner.nodes[0]]);
      added.gapCorners.push_back(corner);
    }
    if (survey.ground.IsGeographic()) {
      faces.AddCut(face, survey, cell, scene.flatIndices[part.position]);
    } else {
      constexpr Index quad[] = {0, 1, 2, 3};
      faces.Add(face[0].from, quad, 4, cell, scene.flatIndices[part.position]);
    }
  }
  added.cuts = std::move(faces.cuts);
  for (const MapCorner& cut : added.cuts) {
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
  return added;
}

} // namespace hillshade
