#include "Bridge/Data/DefaultArray.h"

#include <vtkCellData.h>
#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <string_view>
#include <vector>

namespace hillshade {

FoundArray DefaultArray(vtkDataSet* data, Suits use) {
  std::vector<FoundArray> choices = {{data->GetPointData()->GetScalars(), false},
                                     {data->GetCellData()->GetScalars(), true}};
  for (const bool onCells : {false, true}) {
    vtkFieldData* arrays =
        data->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
    for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
      choices.push_back({arrays->GetArray(index), onCells});
    }
  }
  for (const auto& [array, onCells] : choices) {
    const std::string_view name = array && array->GetName() ? array->GetName() : "";
    if (array && name.substr(0, 3) != "vtk" &&
        (use == Suits::Heights ? array->GetNumberOfComponents() == 1 : !name.empty())) {
      return {array, onCells};
    }
  }
  return {};
}

} // namespace hillshade
