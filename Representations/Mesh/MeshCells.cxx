#include "Representations/Mesh/MeshCells.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/TopSurfaces.h"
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

/// Drawn whole, such a face would be smeared from one edge of the map to the other.
bool CrossesDateLine(const Mesh& mesh, int eastAxis, const Index* nodes, Index count) {
  Interval longitudes;
  std::for_each(nodes, nodes + count,
                [&](Index node) { longitudes.Include(mesh.Point(node)[eastAxis]); });
  return longitudes.Length() > 180;
}

/// Cells of one kind, with the part and the cell that each comes from.
struct CellList {
  std::vector<vtkIdType> offsets = {0};
  std::vector<vtkIdType> corners;
  std::vector<std::pair<std::size_t, Index>> origins;

  void Add(Index first, const Index* nodes, Index count, Index cell, std::size_t drawn) {
    std::transform(nodes, nodes + count, std::back_inserter(corners),
                   [&](Index node) { return first + node; });
    offsets.push_back(static_cast<vtkIdType>(corners.size()));
    origins.emplace_back(drawn, cell);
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

  void AddCut(const MapFace& face, const Survey& survey, Index cell, std::size_t drawn) {
    for (const MapFace& piece : CutAtDateLine(face, survey.map[0])) {
      std::vector<Index> points(piece.size());
      std::iota(points.begin(), points.end(), static_cast<Index>(cuts.size()));
      Add(firstCut, points.data(), static_cast<Index>(points.size()), cell, drawn);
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
    constexpr int skipped = vtkDataSetAttributes::DUPLICATECELL | UnseenCell;
    return !flags || (flags[cell] & skipped) == 0;
  };
}

/// A face with a missing corner is left out.
void AddFaces(const DrawnPart& drawn, std::size_t number, const Survey& survey, FaceList& faces) {
  const Part& part = *drawn.part;
  const auto add = [&](Index cell, const Index* nodes, Index count) {
    if (survey.ground.IsGeographic() &&
        CrossesDateLine(drawn.Points(), survey.frame.EastAxis(), nodes, count)) {
      MapFace face(count);
      std::transform(nodes, nodes + count, face.begin(), [&](Index node) {
        return OnMap(drawn.first + node, drawn.Points().Point(node), survey.frame);
      });
      faces.AddCut(face, survey, cell, number);
    } else {
      faces.Add(drawn.first, nodes, count, cell, number);
    }
  };
  if (const auto& lattice = drawn.lattice) {
    for (Index cell = 0; cell < lattice->centers->size; ++cell) {
      if (lattice->Has(cell) && lattice->isOwn(cell)) {
        add(cell, lattice->CornersOf(cell).data(), 4);
      }
    }
    return;
  }
  const auto isDrawn = DrawnCells(part.block);
  const auto addWhole = [&](Index cell, const Index* nodes, Index count) {
    const auto missing = [&](Index node) { return std::isnan(part.slopes.east[node]); };
    if (isDrawn(cell) && std::none_of(nodes, nodes + count, missing)) {
      add(cell, nodes, count);
    }
  };
  ForEachFace(part.block.nodes, addWhole);
  // A face that closes the globe is no cell of the input, so it takes the id of the last in its
  // row.
  Index lastCell = -1;
  ForEachClosingFace(part.block.mesh, part.slopes, [&](const Index* nodes, Index count) {
    addWhole(lastCell += part.block.mesh.columns - 1, nodes, count);
  });
}

/// A predicate for the nodes that are not another rank's.
auto OwnNodes(const Block& block) {
  vtkUnsignedCharArray* ghosts = block.nodes->GetPointGhostArray();
  return [flags = ghosts ? ghosts->GetPointer(0) : nullptr](Index node) {
    return !flags || (flags[node] & vtkDataSetAttributes::DUPLICATEPOINT) == 0;
  };
}

/// Every point of a cloud that is this rank's, whether or not a cell uses it.
void AddVertices(const DrawnPart& drawn, std::size_t number, CellList& vertices) {
  const Block& block = drawn.part->block;
  std::vector<Index> cellOf(block.Size(), -1);
  ForEachCell(block.nodes, [&](Index cell, int, const Index* nodes, Index count) {
    std::for_each(nodes, nodes + count, [&](Index node) { cellOf[node] = cell; });
  });
  const auto isOwn = OwnNodes(block);
  for (Index node = 0, count = block.Size(); node < count; ++node) {
    if (!std::isnan(drawn.part->slopes.east[node]) && isOwn(node)) {
      vertices.Add(drawn.first, &node, 1, cellOf[node], number);
    }
  }
}

/// Turns the numbers of a part's points, or of its cells, into those of the display's input.
std::function<Index(Index)> InputIds(const DrawnPart& drawn, const Scene& scene, bool ofCells) {
  const Block& block = drawn.part->block;
  if (drawn.lattice && block.nodes == block.source) {
    // The input has only the centres.
    const Index columns = block.mesh.columns;
    const Index drawn = ofCells ? columns : columns + 1;
    const Index rows = std::max<Index>(1, block.Size() / columns - (ofCells ? 1 : 0));
    const Index held = std::max<Index>(1, drawn - 1);
    return [=](Index id) {
      return std::min(id / drawn, rows - 1) * held + std::min(id % drawn, held - 1);
    };
  }
  vtkFieldData* arrays =
      block.nodes->GetAttributes(ofCells ? vtkDataObject::CELL : vtkDataObject::POINT);
  vtkDataArray* inVolume = arrays->GetArray(ofCells ? VolumeCellIds : VolumePointIds);
  if (inVolume && scene.ownsTopSurfaces && IsTopSurface(block.source)) {
    return [ids = FieldOf(inVolume)](Index id) { return static_cast<Index>(ids.At(id)); };
  }
  if (const auto nodes = scene.cube ? BoxOf(block.source) : std::nullopt) {
    // A selection is extracted from the whole cube, as in PickIds.
    const int axis = nodes->FlatAxis();
    Box held = ofCells ? nodes->Cells() : *nodes;
    Box numbered = held;
    numbered[axis] = (ofCells ? scene.cube->Cells() : *scene.cube)[axis];
    held[axis] = Range{0, 1}.Moved(std::min(held[axis].begin, numbered[axis].Last()));
    return [=](Index id) {
      const Index row = id / held.columns.Size();
      return numbered.At(held.columns.begin + id % held.columns.Size(),
                         held.rows.begin + row % held.rows.Size(),
                         held.layers.begin + row / held.rows.Size());
    };
  }
  return [](Index id) { return id; };
}

} // namespace

DrawnPart::DrawnPart(const Part& drawn, Index firstPoint) : part(&drawn), first(firstPoint) {
  const Mesh& centers = drawn.block.mesh;
  corners = HoldsCells(drawn.block) ? CellCornersOf(drawn.block) : nullptr;
  if (!corners) {
    return;
  }
  Mesh points;
  points.columns = centers.columns + 1;
  points.size = points.columns * (centers.size / centers.columns + 1);
  points.points = FieldOf(corners);
  // The corners of a layer of voxels are twice as many.
  if (corners->GetNumberOfTuples() == points.size && points.points.components == 3) {
    lattice = {&centers, &drawn.slopes, points, first, OwnNodes(drawn.block)};
  }
}

std::vector<GapFace> FindGaps(const std::vector<DrawnPart>& drawnParts, const Survey& survey) {
  std::vector<MeshPiece> pieces;
  static const Mesh none; // cells are drawn to their edges, and leave no gaps
  for (const DrawnPart& drawn : drawnParts) {
    const Block& block = drawn.part->block;
    pieces.push_back(
        {drawn.lattice ? &none : &block.mesh, &drawn.part->slopes, drawn.first, DrawnCells(block)});
  }
  return FacesInGaps(pieces, survey.frame, survey.ground.IsGeographic(), Ranks());
}

AddedPoints BuildCells(const Scene& scene, const std::vector<DrawnPart>& drawnParts,
                       const std::vector<GapFace>& gaps, vtkPolyData* surface) {
  const Survey& survey = scene.terrain->GetSurvey();
  AddedPoints added;
  CellList vertices;
  FaceList faces;
  faces.firstCut = drawnParts.back().first + drawnParts.back().Points().size +
                   4 * static_cast<Index>(gaps.size());
  std::vector<vtkIdType> pointIds;
  std::vector<std::function<Index(Index)>> inputCells;
  for (std::size_t number = 0; number < drawnParts.size(); ++number) {
    const DrawnPart& drawn = drawnParts[number];
    if (drawn.part->block.mesh.IsCloud()) {
      AddVertices(drawn, number, vertices);
    } else {
      AddFaces(drawn, number, survey, faces);
    }
    const auto inputPoint = InputIds(drawn, scene, false);
    for (Index point = 0; point < drawn.Points().size; ++point) {
      pointIds.push_back(inputPoint(point));
    }
    inputCells.push_back(InputIds(drawn, scene, true));
  }
  for (const GapFace& gap : gaps) {
    MapFace face;
    for (const GapCorner& corner : gap.corners) {
      face.push_back(OnMap(static_cast<Index>(pointIds.size()), corner.point, survey.frame));
      pointIds.push_back(pointIds[corner.nodes[0]]);
      added.gapCorners.push_back(corner);
    }
    if (survey.ground.IsGeographic()) {
      faces.AddCut(face, survey, gap.cell, gap.piece);
    } else {
      constexpr Index quad[] = {0, 1, 2, 3};
      faces.Add(face[0].from, quad, 4, gap.cell, gap.piece);
    }
  }
  added.cuts = std::move(faces.cuts);
  for (const MapCorner& cut : added.cuts) {
    pointIds.push_back(pointIds[cut.share < 0.5 ? cut.from : cut.to]);
  }
  surface->SetVerts(vertices.Cells());
  surface->SetPolys(faces.Cells());
  // VTK numbers the vertices first.
  added.origins = std::move(vertices.origins);
  added.origins.insert(added.origins.end(), faces.origins.begin(), faces.origins.end());
  std::vector<vtkIdType> cellIds;
  std::vector<unsigned> blockIds;
  for (const auto& [drawn, cell] : added.origins) {
    cellIds.push_back(inputCells[drawn](cell));
    blockIds.push_back(scene.flatIndices[drawnParts[drawn].part->position]);
  }
  surface->GetPointData()->AddArray(ArrayOf(PointIds, VTK_ID_TYPE, pointIds));
  surface->GetCellData()->AddArray(ArrayOf(CellIds, VTK_ID_TYPE, cellIds));
  surface->GetCellData()->AddArray(ArrayOf(BlockIds, VTK_UNSIGNED_INT, blockIds));
  return added;
}

} // namespace hillshade
