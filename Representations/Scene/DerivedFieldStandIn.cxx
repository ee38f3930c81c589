#include "Representations/Scene/DerivedFieldStandIn.h"

#include <vtkDoubleArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace hillshade {

vtkSmartPointer<vtkDataSet> StandInFor(const DerivedField& derived, const vtkBoundingBox& bounds) {
  auto standIn = vtkSmartPointer<vtkPolyData>::New();
  const Interval range = derived.Range();
  if (range.Empty() || !bounds.IsValid()) {
    return standIn;
  }
  const vtkNew<vtkPoints> corners;
  corners->SetDataTypeToDouble();
  corners->InsertNextPoint(bounds.GetMinPoint());
  corners->InsertNextPoint(bounds.GetMaxPoint());
  const vtkNew<vtkDoubleArray> values;
  values->SetName(derived.Name().c_str());
  values->InsertNextValue(range.low);
  values->InsertNextValue(range.high);
  standIn->SetPoints(corners);
  standIn->GetPointData()->AddArray(values);
  return standIn;
}

} // namespace hillshade
