#include "Bridge/Data/AmrBlocks.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Cells.h"
#include "Bridge/Data/FieldNames.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

namespace hillshade {
namespace {

vtkSmartPointer<vtkDataArray> ColorsAtPoints(vtkDataSet* box, Field colors) {
  // Transparent cells are left out, or they would darken the rim of a hole.
  std::vector<std::uint8_t> holes(box->GetNumberOfCells());
  for (std::size_t cell = 0; cell < holes.size(); ++cell) {
    holes[cell] = static_cast<const std::uint8_t*>(colors.data)[4 * cell + 3] == 0 ? 1 : 0;
  }
  colors.flags = holes.data();
  colors.hiddenBits = 1;
  return Average(box, colors, true);
}

vtkSmartPointer<vtkDataArray> PairsAtPoints(vtkDataSet* box, Field pairs) {
  const Index count = box->GetNumberOfPoints();
  auto array = NewArray("", VTK_FLOAT, 2, count);
  auto* values = static_cast<float*>(array->GetVoidPointer(0));
  for (pairs.component = 0; pairs.component < 2; ++pairs.component) {
    const auto means = Average(box, pairs, true);
    const auto* mean = static_cast<const double*>(means->GetVoidPointer(0));
    for (Index point = 0; point < count; ++point) {
      values[2 * point + pairs.component] = static_cast<float>(mean[point]);
    }
  }
  return array;
}

} // namespace

vtkSmartPointer<vtkDataSet> WithResultsOnCells(vtkDataSet* box, vtkDataSet* centers) {
  auto copy = vtk::TakeSmartPointer(box->NewInstance());
  copy->ShallowCopy(box);
  vtkPointData* results = centers->GetPointData();
  for (int index = 0; index < results->GetNumberOfArrays(); ++index) {
    vtkDataArray* array = results->GetArray(index);
    const char* name = array ? array->GetName() : nullptr;
    if (!name || array == box->GetCellData()->GetArray(name) ||
        array == centers->GetPointGhostArray()) {
      continue;
    }
    // ParaView 5.11 merges the blocks, and then crashes on RGBA cell colours beside ghost flags.
    if (FieldOf(array).HoldsColors() && box->GetCellGhostArray()) {
      copy->GetFieldData()->AddArray(array);
    } else {
      copy->GetCellData()->AddArray(array);
    }
    if (std::string_view(name) == names::Colors) {
      const auto colors = ColorsAtPoints(box, FieldOf(array));
      colors->SetName(name);
      copy->GetPointData()->AddArray(colors);
    } else if (array == results->GetTCoords()) {
      const auto pairs = PairsAtPoints(box, FieldOf(array));
      pairs->SetName(name);
      copy->GetPointData()->AddArray(pairs);
      copy->GetPointData()->SetActiveTCoords(name);
    }
  }
  return copy;
}

} // namespace hillshade
