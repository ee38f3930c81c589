#include "Representations/Export/ColoredPoints.h"

#include "Bridge/Data/Arrays.h"

#include <vtkPointData.h>

namespace hillshade {

vtkSmartPointer<vtkPolyData> ColoredPoints(const std::vector<Point3>& places,
                                           const std::vector<Rgba>& colors) {
  const auto bytes = ArrayOfTuples(SurfaceColors, VTK_UNSIGNED_CHAR, 4, colors);
  // The VTP exporter takes the active scalars for fractions, whatever the mapper says.
  const auto fractions = NewArray("Fractions", VTK_FLOAT, 4, bytes->GetNumberOfTuples());
  const auto* first = static_cast<const std::uint8_t*>(bytes->GetVoidPointer(0));
  std::transform(first, first + bytes->GetNumberOfValues(),
                 static_cast<float*>(fractions->GetVoidPointer(0)),
                 [](float byte) { return byte / 255; });

  auto shape = vtkSmartPointer<vtkPolyData>::New();
  shape->SetPoints(vtkNew<vtkPoints>());
  shape->GetPoints()->SetData(ArrayOfTuples("Points", VTK_DOUBLE, 3, places));
  shape->GetPointData()->SetScalars(fractions);
  shape->GetPointData()->AddArray(bytes);
  return shape;
}

} // namespace hillshade
