#include "Representations/Mesh/MeshExport.h"

#include "Bridge/Data/Arrays.h"
#include "Representations/Export/ColoredPoints.h"

#include <vtkCellArray.h>

namespace hillshade {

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
  if (corners.empty()) {
    return vtkSmartPointer<vtkPolyData>::New();
  }
  auto surface = ColoredPoints(places, colors);
  surface->SetPolys(vtkNew<vtkCellArray>());
  surface->GetPolys()->SetData(ArrayOfTuples("", VTK_ID_TYPE, 1, starts),
                               ArrayOfTuples("", VTK_ID_TYPE, 1, corners));
  return surface;
}

} // namespace hillshade
