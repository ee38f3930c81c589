#include "Representations/Mesh/SplitSurface.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Cells.h"
#include "Representations/Mesh/MeshCells.h"
#include "Representations/Mesh/MeshEffects.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>

#include <numeric>

namespace hillshade {
namespace {

vtkSmartPointer<vtkCellArray> Renumbered(vtkCellArray* cells, vtkIdType first) {
  const auto corners = NewArray("", VTK_ID_TYPE, 1, cells->GetNumberOfConnectivityIds());
  auto* ids = static_cast<vtkIdType*>(corners->GetVoidPointer(0));
  std::iota(ids, ids + corners->GetNumberOfTuples(), first);
  auto renumbered = vtkSmartPointer<vtkCellArray>::New();
  renumbered->SetData(cells->GetOffsetsArray(), corners);
  return renumbered;
}

template <class Tuple>
vtkSmartPointer<vtkDataArray> AtCorners(vtkPolyData* surface, vtkDataArray* array, Index count) {
  auto picked =
      NewArray(array->GetName(), array->GetDataType(), array->GetNumberOfComponents(), count);
  const auto* from = static_cast<const Tuple*>(array->GetVoidPointer(0));
  auto* to = static_cast<Tuple*>(picked->GetVoidPointer(0));
  ForEachCell(surface, [&](Index, int, const Index* points, Index size) {
    to = std::transform(points, points + size, to, [&](Index point) { return from[point]; });
  });
  return picked;
}

} // namespace

vtkSmartPointer<vtkPolyData> SplitSurface(vtkPolyData* surface) {
  const vtkIdType vertices = surface->GetVerts()->GetNumberOfConnectivityIds();
  const Index count = vertices + surface->GetPolys()->GetNumberOfConnectivityIds();
  auto split = vtkSmartPointer<vtkPolyData>::New();
  split->SetPoints(vtkNew<vtkPoints>());
  split->GetPoints()->SetData(AtCorners<Point3>(surface, surface->GetPoints()->GetData(), count));
  split->SetVerts(Renumbered(surface->GetVerts(), 0));
  split->SetPolys(Renumbered(surface->GetPolys(), vertices));
  split->GetPointData()->AddArray(
      AtCorners<vtkIdType>(surface, surface->GetPointData()->GetArray(PointIds), count));
  if (vtkDataArray* ground = surface->GetPointData()->GetArray(GroundArray)) {
    split->GetPointData()->AddArray(AtCorners<std::array<float, 4>>(surface, ground, count));
  }
  split->GetCellData()->ShallowCopy(surface->GetCellData());
  return split;
}

} // namespace hillshade
