#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMProxy;

namespace hillshade {

/// An annotation of each filter and display that has chosen a map: the array that it chose for.
constexpr const char* ColoredArray = "Hillshade.ColoredArray";

/// The name of the map for heights that have no array.
constexpr const char* PointHeights = "Elevation";

/// The colour map for the array that `consumer`, a filter or a display, colours by. That is
/// ParaView's map for the array, unless it was fitted to another dataset that is still open: then
/// this dataset has its own, named like Elevation_2.
vtkSMProxy* ColorMapFor(vtkSMProxy* consumer, const std::string& array);

/// The same for the terrain under a drape, while `consumer`'s usual map is the drape's.
vtkSMProxy* SecondMapFor(vtkSMProxy* consumer, const std::string& array);

/// `map`, or a copy for `consumer` alone if it was chosen for several and one of them rescales it
/// to each layer.
vtkSMProxy* Uncontested(vtkSMProxy* map, vtkSMProxy* consumer, const std::string& array);

/// Whether `map` is one that ColorMapFor gives for `array`.
bool IsMapOf(vtkSMProxy* map, const std::string& array);

/// Whether `map` has the look that it was given for another open dataset than that of `consumer`.
bool IsFittedToAnother(vtkSMProxy* map, vtkSMProxy* consumer);

/// Whether the data would show in about one colour: it lies mostly outside the map's range, or in a
/// sliver of it.
bool NoLongerFits(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data);

/// Whether the map's range is the one that ParaView finds for what is on show.
bool HasRangeOnShow(vtkSMProxy* map);

/// Makes a display colour by `map`.
void UseColorMap(vtkSMProxy* display, vtkSMProxy* map);

/// Whether ParaView would rescale `map` to `consumer`'s data, and so recolour other data on show.
bool WouldRecolorOthers(vtkSMProxy* map, vtkSMProxy* consumer);

/// Gives `consumer` a map for `array` that colours no other data, named like Elevation_2.
vtkSMProxy* MoveToOwnMap(vtkSMProxy* consumer, const std::string& array);

/// Rescales a map together with its opacity function.
void RescaleMap(vtkSMProxy* map, const Interval& range);
Interval MapRange(vtkSMProxy* map);

/// Gives `map` the preset that suits the data, over its range, unless the user has edited the map
/// or something else that is open was coloured by it. If it colours other data, `consumer` is moved
/// to a map of its own first.
void FitColorMap(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data, bool positiveDown);

/// Once no terrain uses `map`, takes back what fitting it and setting up its legends changed. The
/// user's edits stay. `last` is the filter or display that has just left it.
void ReleaseColorMap(vtkSMProxy* map, vtkSMProxy* last);

} // namespace hillshade
