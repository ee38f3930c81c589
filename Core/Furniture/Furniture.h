#pragma once

#include "Core/Furniture/Sketch.h"
#include "Core/Furniture/ViewedMap.h"

namespace hillshade {

/// State files store the places in these two, so only append.
enum class PictureCorner { Off, LowerLeft, LowerRight, UpperLeft, UpperRight };
enum class TickUnit { Off, Degrees, Meters };

/// Each of these adds nothing to a view in which it would be untrue. Ticks come last, since their
/// labels give way.
void AddScaleBar(const ViewedMap& map, PictureCorner corner, Sketch& sketch);
void AddNorthArrow(const ViewedMap& map, PictureCorner corner, Sketch& sketch);
void AddTicks(const ViewedMap& map, TickUnit unit, Sketch& sketch);

} // namespace hillshade
