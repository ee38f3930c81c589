#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMProxy;

// While the terrain's own colours show under a drape, a filter or a display has two colour maps:
// its usual one is the drape's, and the terrain's is in the property TerrainColorMap.

namespace hillshade {

/// Null unless the terrain's colours show under a drape, and go through a map.
vtkSMProxy* MapUnderDrape(vtkSMProxy* consumer);
/// The name of the array that this map colours.
std::string ArrayUnderDrape(vtkSMProxy* consumer);

/// Gives `consumer` that map, or takes it away. It is the one that was set aside when the drape
/// began, or else a new one that is fitted to the terrain.
void ColorUnderDrape(vtkSMProxy* consumer, const DataSummary& data);

/// For a display whose drape has ended.
void ForgetUnderDrape(vtkSMProxy* display);

/// If DrapeArray names a variable that the Terrain Reader has not been asked for, asks for it.
void LoadDrapeArray(vtkSMProxy* consumer);

} // namespace hillshade
