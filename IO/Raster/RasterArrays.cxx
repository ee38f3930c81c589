#include "IO/Raster/RasterArrays.h"

#include "Bridge/Data/Arrays.h"
#include "IO/Raster/Samples.h"

#include <vtkDoubleArray.h>
#include <vtkPoints.h>
#include <vtkStructuredGrid.h>

#include <algorithm>
#include <cmath>

namespace hillshade::io {

int VtkTypeOf(const Raster& raster) {
  const GDALDataType type = UnpackedType(raster);
  return type == GDT_Byte ? VTK_UNSIGNED_CHAR : type == GDT_Float32 ? VTK_FLOAT : VTK_DOUBLE;
}

vtkSmartPointer<vtkDataArray> CoordinatesOf(const Placement& placement, int axis,
                                            const Box& wanted) {
  auto array = vtkSmartPointer<vtkDoubleArray>::New();
  for (Index index = wanted[axis].begin; index < wanted[axis].end; ++index) {
    array->InsertNextValue(placement.Coordinate(axis, index));
  }
  return array;
}

std::vector<double> ReadPlane(Raster& raster, const Lattice& lattice, const Box& wanted) {
  Lattice flat = lattice;
  flat.first[2] = 0;
  const Box plane = {wanted.columns, wanted.rows};
  std::vector<double> values(plane.Size());
  raster.Fill(flat, plane, 0, {}, {values.data(), plane, GDT_Float64});
  return values;
}

vtkSmartPointer<vtkDataArray> ReadArray(Raster& raster, Lattice lattice, const Box& wanted,
                                        Index timeStep, const Execution& execution) {
  auto array = NewArray(raster.name.c_str(), VtkTypeOf(raster), raster.channels, wanted.Size());
  Box stored = wanted;
  if (raster.placement.size[2] == 1 && !wanted.Empty()) {
    lattice.first[2] = 0;
    stored.layers = {0, 1};
  }
  auto* values = static_cast<std::byte*>(array->GetVoidPointer(0));
  if (!ReadSamples(raster, lattice, stored, timeStep, execution, values)) {
    return nullptr;
  }
  const Index bytes = stored.Size() * raster.channels * array->GetDataTypeSize();
  for (Index layer = stored.layers.Size(); layer < wanted.layers.Size(); ++layer) {
    std::copy_n(values, bytes, values + layer * bytes);
  }
  return array;
}

void SetCurvilinearPoints(const std::vector<double>& x, const std::vector<double>& y,
                          vtkDataArray* z, vtkStructuredGrid* grid) {
  const auto count = static_cast<Index>(x.size());
  const auto array = NewArray("Points", VTK_DOUBLE, 3, count * z->GetNumberOfTuples());
  vtkNew<vtkPoints> points;
  points->SetData(array);
  grid->SetPoints(points);
  const auto placed = [&](Index node) { return std::isfinite(x[node] + y[node]); };
  Index known = 0;
  while (known + 1 < count && !placed(known)) {
    ++known;
  }
  auto* point = static_cast<Position*>(array->GetVoidPointer(0));
  for (Index layer = 0; layer < z->GetNumberOfTuples(); ++layer) {
    const double level = z->GetTuple1(layer);
    for (Index node = 0; node < count; ++node) {
      if (placed(node)) {
        known = node;
      } else {
        grid->BlankPoint(layer * count + node);
      }
      *point++ = {x[known], y[known], level};
    }
  }
}

} // namespace hillshade::io
