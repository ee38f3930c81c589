#pragma once

#include "Core/Grid/Grid.h"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

namespace hillshade {

/// The name of the colours of a shape's points, as bytes.
constexpr const char* SurfaceColors = "Colors";

/// Points with their colours in each form that an exporter asks for, and as yet without cells.
vtkSmartPointer<vtkPolyData> ColoredPoints(const std::vector<Point3>& places,
                                           const std::vector<Rgba>& colors);

} // namespace hillshade
