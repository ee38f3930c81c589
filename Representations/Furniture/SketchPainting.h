#pragma once

#include "Core/Furniture/Sketch.h"

class vtkContext2D;

namespace hillshade {

/// Draws with smooth edges, and with a halo of paper around the ink. The paper is white or black,
/// whichever is further from the ink. The context's text must have its font. `tile` is the size of
/// what is being drawn of the picture, and `corner` its first pixel.
void PaintSketch(const Sketch& sketch, const Point3& ink, const Point2& corner, const Point2& tile,
                 vtkContext2D* context);

} // namespace hillshade
