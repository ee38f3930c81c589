#pragma once

#include "IO/Raster/Raster.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

class vtkStructuredGrid;

namespace hillshade::io {

int VtkTypeOf(const Raster& raster);

vtkSmartPointer<vtkDataArray> CoordinatesOf(const Placement& placement, int axis,
                                            const Box& wanted);

/// The values under the columns and rows of `wanted`, of a raster with one layer.
std::vector<double> ReadPlane(Raster& raster, const Lattice& lattice, const Box& wanted);

/// A raster of one layer gives it to all. Null if the work was abandoned.
vtkSmartPointer<vtkDataArray> ReadArray(Raster& raster, Lattice lattice, const Box& wanted,
                                        Index timeStep, const Execution& execution);

/// Points without a position are hidden, and put on another so that the bounds stay true.
void SetCurvilinearPoints(const std::vector<double>& x, const std::vector<double>& y,
                          vtkDataArray* z, vtkStructuredGrid* grid);

} // namespace hillshade::io
