#pragma once

#include <vector>

class vtkSMProxy;

namespace hillshade {

/// The maps that a terrain filter or display colours by, or has set aside under a derived field.
/// Any other proxy has none.
std::vector<vtkSMProxy*> TerrainMapsOf(vtkSMProxy* consumer);

/// Whether `map` is among those of a filter or a display that is still open.
bool TerrainUses(vtkSMProxy* map);

/// The filters and displays, other than `consumer`, that shade with `map`.
std::vector<vtkSMProxy*> OtherConsumers(vtkSMProxy* map, vtkSMProxy* consumer);

/// False for any proxy but a display.
bool IsColoredByArray(vtkSMProxy* proxy);

/// The displays that colour an array by `map`, and have never been shaded.
std::vector<vtkSMProxy*> StockDisplays(vtkSMProxy* map);

/// Where the values that a filter or a display colours come from.
vtkSMProxy* ReaderOf(vtkSMProxy* proxy);

bool ComesFromTerrainReader(vtkSMProxy* proxy);

/// Whether a stock display shows data by `map` that is no terrain, nor any part of `consumer`'s.
bool ColorsOtherData(vtkSMProxy* map, vtkSMProxy* consumer);

bool SharesReader(const std::vector<vtkSMProxy*>& others, vtkSMProxy* consumer);

/// Whether `consumer` rescales its map to each layer and time step.
bool RefitsEachLayer(vtkSMProxy* consumer);

} // namespace hillshade
