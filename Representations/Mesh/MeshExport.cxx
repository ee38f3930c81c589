#include "Representations/Mesh/MeshExport.h"

#include "Bridge/Data/Arrays.h"
#include "Representations/Export/ExportActor.h"

#include <vtkCellArray.h>
#include <vtkPointData.h>

namespace hillshade {
namespace {

template <class Tuple>
vtkSmartPointer<vtkDataArray> ArrayOfTuples(const char* name, int dataType, int components,
                                            const std::vector<Tuple>& tuples) {
  auto array = NewArray(name, dataType, components, static_cast<Index>(tuples.size()));
  std::copy(tuples.begin(), tuples.end(), static_cast<Tuple*>(array->GetVoidPointer(0)));
  return array;
}

} // namespace

void MeshExport::Add(const MeshPatch& patch) {
  const auto append = [](auto begin, auto end, std::size_t base, std::vector<vtkIdType>& ids) {
    std::transform(begin, end, std::back_inserter(ids),
                   [&](MeshPatch::Id id) { return static_cast<vtkIdType>(base) + id; });
  };
  append(patch.starts.begin() + 1, patch.starts.end(), corners.size(), starts);
  append(patch.corners.begin(), patch.corners.end(), places.size(), corners);
  places.insert(places.end(), patch.places.begin(), patch.places.end());
  colors.insert(colors.end(), patch.colors.begin(), patch.colors.end());
}

vtkSmartPointer<vtkPolyData> MeshExport::Result() const {
  auto surface = vtkSmartPointer<vtkPolyData>::New();
  if (!corners.empty()) {
    surface->SetPoints(vtkNew<vtkPoints>());
    surface->GetPoints()->SetData(ArrayOfTuples("Points", VTK_DOUBLE, 3, places));
    surface->SetPolys(vtkNew<vtkCellArray>());
    surface->GetPolys()->SetData(ArrayOfTuples("", VTK_ID_TYPE, 1, starts),
                                 ArrayOfTuples("", VTK_ID_TYPE, 1, corners));
    surface->GetPointData()->SetScalars(ArrayOfTuples(SurfaceColors, VTK_UNSIGNED_CHAR, 4, colors));
  }
  return surface;
}

} // namespace hillshade
