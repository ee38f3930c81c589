#include "Representations/Scene/DerivedFieldStandIn.h"

#include <vtkDoubleArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace hillshade {

vtkSmartPointer<vtkDataSet> StandInFor(const DerivedField& derived,
                                       const std::array<Interval, 3>& bounds) {
  auto standIn = vtkSmartPointer<vtkPolyData>::New();
  const Interval range = derived.Range();
  if (range.Empty() || bounds[0].Empty()) {
    return standIn;
  }
  const vtkNew<vtkPoints> corners;
  corners->SetDataTypeToDouble();
  corners->InsertNextPoint(bounds[0].low, bounds[1].low, bounds[2].low);
  corners->InsertNextPoint(bounds[0].high, bounds[1].high, bounds[2].high);
  const vtkNew<vtkDoubleArray> values;
  values->SetName(derived.Name().c_str());
  values->InsertNextValue(range.low);
  values->InsertNextValue(range.high);
  standIn->SetPoints(corners);
  standIn->GetPointData()->AddArray(values);
  return standIn;
}

} // namespace hillshade
