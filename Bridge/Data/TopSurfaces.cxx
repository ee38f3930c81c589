#include "Bridge/Data/TopSurfaces.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Data/Versions.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Mesh/MeshShape.h"

#include <vtkCellData.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkMath.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <boost/container_hash/hash.hpp>

namespace hillshade {
namespace {

constexpr const char* TopMark = "TOP_OF_VOLUME";

struct BoundaryFace {
  vtkIdType cell;
  std::vector<vtkIdType> corners;
  /// The same for faces with the same corners, in any order.
  std::size_t key;
};

Mesh PointsAsMesh(vtkDataSet* volume) {
  Mesh mesh;
  mesh.size = mesh.columns = volume->GetNumberOfPoints();
  mesh.points = FieldOf(vtkPointSet::SafeDownCast(volume)->GetPoints()->GetData());
  return mesh;
}

template <class Ids>
Point3 MiddleOf(const Mesh& mesh, const Ids& ids) {
  Point3 sum{};
  for (const vtkIdType id : ids) {
    vtkMath::Add(sum.data(), mesh.Point(id).data(), sum.data());
  }
  vtkMath::MultiplyScalar(sum.data(), 1 / static_cast<double>(ids.end() - ids.begin()));
  return sum;
}

/// 1 for a face that looks up, -1 for down, and 0 for a wall, however the cell is wound. Heights
/// need not be in the unit of x and y.
int FacingOf(const Mesh& mesh, const std::vector<vtkIdType>& corners, const Point3& inside,
             bool globe) {
  const Point3 middle = MiddleOf(mesh, corners);
  Point3 up = globe ? middle : Point3{0, 0, 1};
  vtkMath::Normalize(up.data());
  const auto spoke = [&](const Point3& point) -> Point3 {
    return {point[0] - middle[0], point[1] - middle[1], point[2] - middle[2]};
  };
  Point3 normal{};
  double width2 = 0;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Point3 from = spoke(mesh.Point(corners[k]));
    Point3 product;
    vtkMath::Cross(from.data(), spoke(mesh.Point(corners[(k + 1) % corners.size()])).data(),
                   product.data());
    vtkMath::Add(normal.data(), product.data(), normal.data());
    vtkMath::Cross(from.data(), up.data(), product.data());
    width2 = std::max(width2, vtkMath::Dot(product.data(), product.data()));
  }
  const double fromAbove = vtkMath::Dot(normal.data(), up.data());
  const double below = -fromAbove * vtkMath::Dot(normal.data(), spoke(inside).data());
  return std::abs(fromAbove) > 1e-4 * width2 ? (below > 0 ? 1 : -1) : 0;
}

/// Returns the faces that look up, and adds the keys of those that look down to `floors`.
std::vector<BoundaryFace> RoofsOf(vtkDataSet* volume, bool globe,
                                  std::vector<std::size_t>& floors) {
  // Without its flags, so that ghost cells cover the cells under them.
  const vtkNew<vtkUnstructuredGrid> bare;
  bare->CopyStructure(volume);
  const vtkNew<vtkDataSetSurfaceFilter> extract;
  extract->SetInputData(bare);
  extract->SetNonlinearSubdivisionLevel(0);
  extract->PassThroughCellIdsOn();
  extract->PassThroughPointIdsOn();
  extract->Update();
  vtkPolyData* boundary = extract->GetOutput();
  auto* cells = vtkIdTypeArray::SafeDownCast(boundary->GetCellData()->GetArray(VolumeCellIds));
  auto* points = vtkIdTypeArray::SafeDownCast(boundary->GetPointData()->GetArray(VolumePointIds));
  vtkUnsignedCharArray* flags = volume->GetCellGhostArray();
  constexpr int skipped = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;

  const Mesh mesh = PointsAsMesh(volume);
  const vtkNew<vtkIdList> ofCell;
  std::vector<BoundaryFace> roofs;
  ForEachFace(boundary, [&](Index id, const Index* corners, Index count) {
    BoundaryFace face = {cells->GetValue(id), {}, 0};
    if (CellTypes::GetDimension(volume->GetCellType(face.cell)) != 3 ||
        (flags && (flags->GetValue(face.cell) & skipped) != 0)) {
      return;
    }
    for (Index k = 0; k < count; ++k) {
      face.key +=
          boost::hash_value(mesh.Point(face.corners.emplace_back(points->GetValue(corners[k]))));
    }
    volume->GetCellPoints(face.cell, ofCell);
    const int facing = FacingOf(mesh, face.corners, MiddleOf(mesh, *ofCell), globe);
    if (facing > 0) {
      roofs.push_back(std::move(face));
    } else if (facing < 0) {
      floors.push_back(face.key);
    }
  });
  return roofs;
}

void CopyTuples(vtkDataSetAttributes* from, const std::vector<vtkIdType>& ids, const char* idName,
                vtkDataSetAttributes* to) {
  const auto count = static_cast<vtkIdType>(ids.size());
  const vtkNew<vtkIdList> list;
  list->SetNumberOfIds(count);
  std::copy(ids.begin(), ids.end(), list->begin());
  to->CopyAllOn();
  to->CopyAllocate(from, count);
  to->CopyData(from, list);
  const auto array = NewArray(idName, VTK_ID_TYPE, 1, count);
  std::copy(ids.begin(), ids.end(), static_cast<vtkIdType*>(array->GetVoidPointer(0)));
  to->AddArray(array);
}

vtkSmartPointer<vtkDataSet> SurfaceOfRoofs(vtkDataSet* volume, std::vector<BoundaryFace> roofs) {
  std::vector<vtkIdType> points;
  for (const BoundaryFace& face : roofs) {
    points.insert(points.end(), face.corners.begin(), face.corners.end());
  }
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());

  auto surface = vtkSmartPointer<vtkUnstructuredGrid>::New();
  surface->AllocateEstimate(static_cast<vtkIdType>(roofs.size()), 4);
  std::vector<vtkIdType> cells;
  for (BoundaryFace& face : roofs) {
    for (vtkIdType& corner : face.corners) {
      corner = std::lower_bound(points.begin(), points.end(), corner) - points.begin();
    }
    const auto count = static_cast<vtkIdType>(face.corners.size());
    const int type = count == 3 ? VTK_TRIANGLE : count == 4 ? VTK_QUAD : VTK_POLYGON;
    surface->InsertNextCell(type, count, face.corners.data());
    cells.push_back(face.cell);
  }
  const auto places = NewArray("Points", VTK_DOUBLE, 3, static_cast<Index>(points.size()));
  const Mesh mesh = PointsAsMesh(volume);
  std::transform(points.begin(), points.end(), static_cast<Point3*>(places->GetVoidPointer(0)),
                 [&](vtkIdType point) { return mesh.Point(point); });
  surface->SetPoints(vtkNew<vtkPoints>());
  surface->GetPoints()->SetData(places);
  CopyTuples(volume->GetPointData(), points, VolumePointIds, surface->GetPointData());
  CopyTuples(volume->GetCellData(), cells, VolumeCellIds, surface->GetCellData());
  surface->GetFieldData()->ShallowCopy(volume->GetFieldData());
  const vtkNew<vtkStringArray> mark;
  mark->SetName(TopMark);
  mark->InsertNextValue("yes");
  surface->GetFieldData()->AddArray(mark);
  return surface;
}

} // namespace

bool IsVolumeMesh(vtkDataSet* data) {
  return data->IsA("vtkUnstructuredGrid") && DimensionOfCells(data) == 3;
}

bool IsTopSurface(vtkDataSet* data) {
  return !FieldText(data, TopMark).empty();
}

bool HasTopSurface(const Terrain& terrain) {
  return std::any_of(terrain.Parts().begin(), terrain.Parts().end(),
                     [](const Part& part) { return IsTopSurface(part.block.source); });
}

std::vector<vtkSmartPointer<vtkDataSet>> TopSurfacesOf(const std::vector<vtkDataSet*>& datasets,
                                                       const InputSelection& selection) {
  std::vector<vtkSmartPointer<vtkDataSet>> surfaces(datasets.begin(), datasets.end());
  std::vector<std::size_t> volumes;
  MeshShape mine;
  OnAllRanks([&] {
    for (std::size_t index = 0; index < datasets.size(); ++index) {
      vtkDataSet* data = datasets[index];
      const bool isCloud =
          selection.heightsOptional && data->GetPointData()->HasArray(names::Colors);
      if (!isCloud && IsVolumeMesh(data)) {
        volumes.push_back(index);
        mine.Include(MeshShape(PointsAsMesh(data), {}));
      }
    }
  });
  MeshShape shape;
  for (const MeshShape& share : GatherRecords<MeshShape>({mine}, GatherFromRanks)) {
    shape.Include(share);
  }
  if (shape.nodes == 0) {
    return surfaces;
  }
  GroundSettings ground = selection.ground;
  ground.heightFrom = HeightFrom::Points;
  const bool globe = shape.ChooseFrame({}, ground).globe;

  std::vector<std::vector<BoundaryFace>> roofs;
  std::vector<std::size_t> floors;
  OnAllRanks([&] {
    for (const std::size_t index : volumes) {
      roofs.push_back(RoofsOf(datasets[index], globe, floors));
    }
  });
  floors = GatherRecords(floors, GatherFromRanks);
  std::sort(floors.begin(), floors.end());
  const auto isBuried = [&](const BoundaryFace& face) {
    return std::binary_search(floors.begin(), floors.end(), face.key);
  };
  OnAllRanks([&] {
    for (std::size_t next = 0; next < volumes.size(); ++next) {
      std::vector<BoundaryFace>& faces = roofs[next];
      faces.erase(std::remove_if(faces.begin(), faces.end(), isBuried), faces.end());
      surfaces[volumes[next]] = SurfaceOfRoofs(datasets[volumes[next]], std::move(faces));
    }
  });
  return surfaces;
}

} // namespace hillshade
