#include "vtkSMTerrainProfileProxy.h"

#include "Bridge/Data/Extents.h"

#include <vtkObjectFactory.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
#include <vtkSMPropertyHelper.h>

vtkStandardNewMacro(vtkSMTerrainProfileProxy);

void vtkSMTerrainProfileProxy::UpdateVTKObjects() {
  for (const char* name : {"Point1", "Point2"}) {
    vtkSMPropertyHelper point(this, name);
    if (std::vector<double> values = point.GetDoubleArray(); values.size() != 3) {
      values.resize(3);
      point.Set(values.data(), 3);
    }
  }
  this->Superclass::UpdateVTKObjects();
}

vtkPVXMLElement* vtkSMTerrainProfileProxy::GetHints() {
  vtkPVXMLElement* hints = this->Superclass::GetHints();
  if (!hints || !this->ObjectsCreated) {
    return hints;
  }
  const vtkSMPropertyHelper input(this, "Input");
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  if (!source ||
      !hillshade::FromExtent(source->GetDataInformation(input.GetOutputPort())->GetExtent())
           .IsVolume()) {
    return hints;
  }
  if (this->SectionHints->GetNumberOfNestedElements() == 0) {
    hints->CopyTo(this->SectionHints);
    this->SectionHints->RemoveNestedElement(this->SectionHints->FindNestedElementByName("View"));
  }
  return this->SectionHints;
}
