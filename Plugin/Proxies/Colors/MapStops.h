#pragma once

#include "Core/Base/Types.h"
#include "Core/Color/ColorStops.h"

class vtkSMProxy;

/// The colours and the range of a colour map.
namespace hillshade {

ColorStops GetStops(vtkSMProxy* map);

void SetStops(vtkSMProxy* map, const ColorStops& stops);

/// Compares the colours of the stops, and not their positions.
bool HaveSameColors(const ColorStops& a, const ColorStops& b);

/// The opacity function that goes with a map, if any.
vtkSMProxy* OpacityOf(vtkSMProxy* map);

/// Whether ParaView never rescales the map by itself.
bool IsLocked(vtkSMProxy* map);

Interval MapRange(vtkSMProxy* map);

bool HasRange(vtkSMProxy* map, const Interval& wanted);

/// Whether the map's range is the one that ParaView finds for what is on show.
bool HasRangeOnShow(vtkSMProxy* map);

/// Rescales a map together with its opacity function.
void RescaleMap(vtkSMProxy* map, const Interval& range);

} // namespace hillshade
