#include "Bridge/Data/CellPolygons.h"

#include "Bridge/Data/Cells.h"
#include "Bridge/Data/Versions.h"

#include <vtkCellArray.h>
#include <vtkCellType.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

namespace hillshade {
namespace {

/// Without data if the array computes its values.
IdList IdsIn(vtkDataArray* array) {
  if (auto* wide = vtkAOSDataArrayTemplate<vtkTypeInt64>::FastDownCast(array)) {
    return {wide->GetPointer(0), true};
  }
  auto* narrow = vtkAOSDataArrayTemplate<vtkTypeInt32>::FastDownCast(array);
  return {narrow ? narrow->GetPointer(0) : nullptr, false};
}

bool HasOnlyPolygons(vtkUnstructuredGrid* grid) {
  const auto isPolygon = [](int type) {
    return type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON;
  };
  auto* types = vtkAOSDataArrayTemplate<unsigned char>::FastDownCast(CellTypesOf(grid));
  if (!types) {
    return grid->IsHomogeneous() && isPolygon(grid->GetCellType(0));
  }
  const unsigned char* first = types->GetPointer(0);
  return std::all_of(first, first + grid->GetNumberOfCells(), isPolygon);
}

std::optional<Polygons> ViewOfCells(vtkCellArray* cells, Index firstCell) {
  Polygons view;
  view.count = cells->GetNumberOfCells();
  view.firstCell = firstCell;
  view.corners = IdsIn(cells->GetConnectivityArray());
  view.starts = IdsIn(cells->GetOffsetsArray());
  if (!view.corners.data) {
    return std::nullopt;
  }
  if (!view.starts.data) {
    view.sides = cells->IsHomogeneous();
    return view.sides > 0 ? std::optional(view) : std::nullopt;
  }
  // Knowing this saves a read from afar for each face of a shuffled mesh.
  const Index sides = view.starts[1];
  Index face = 0;
  while (face <= view.count && view.starts[face] == sides * face) {
    ++face;
  }
  view.sides = face > view.count ? sides : 0;
  return view;
}

} // namespace

Polygons PolygonsOf(vtkDataSet* data) {
  std::optional<Polygons> view;
  auto* surface = vtkPolyData::SafeDownCast(data);
  auto* grid = vtkUnstructuredGrid::SafeDownCast(data);
  if (surface && surface->GetNumberOfPolys() > 0 && surface->GetNumberOfStrips() == 0) {
    view =
        ViewOfCells(surface->GetPolys(), surface->GetNumberOfVerts() + surface->GetNumberOfLines());
  } else if (grid && grid->GetNumberOfCells() > 0 && HasOnlyPolygons(grid)) {
    view = ViewOfCells(grid->GetCells(), 0);
  }
  if (view) {
    return *view;
  }
  PolygonList list;
  ForEachFace(data,
              [&](Index cell, const Index* nodes, Index count) { list.Add(cell, nodes, count); });
  return list.Release();
}

} // namespace hillshade
