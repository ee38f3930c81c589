#pragma once

#include "Core/MeshLod/MeshPatch.h"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// Joins coloured patches into VTK's polygons.
class MeshExport {
public:
  void Add(const MeshPatch& patch);
  vtkSmartPointer<vtkPolyData> Result() const;

private:
  std::vector<Point3> places;
  std::vector<Rgba> colors;
  std::vector<vtkIdType> starts = {0};
  std::vector<vtkIdType> corners;
};

} // namespace hillshade
