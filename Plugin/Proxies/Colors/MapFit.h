#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMProxy;

/// Fits colour maps to terrain, tells the user's edits from a fit, and takes a fit back.
namespace hillshade {

/// Gives `map` the preset that suits the data, over its range, unless the user has edited the map
/// or something else that is open was coloured by it. If it colours other data, `consumer` is moved
/// to a map of its own first.
void FitColorMap(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data, bool positiveDown);

/// Once no terrain uses `map`, takes back what fitting it and setting up its legends changed. The
/// user's edits stay. `last` is the filter or display that has just left it.
void ReleaseColorMap(vtkSMProxy* map, vtkSMProxy* last);

/// Whether `map` has the look that it was given for another open dataset than that of `consumer`.
bool IsFittedToAnother(vtkSMProxy* map, vtkSMProxy* consumer);

/// Whether the data would show in about one colour: it lies mostly outside the map's range, or in a
/// sliver of it.
bool NoLongerFits(vtkSMProxy* map, vtkSMProxy* consumer, const DataSummary& data);

/// Gives `copy` the look of `map`, and its record of what was fitted.
void CopyFit(vtkSMProxy* map, vtkSMProxy* copy);

bool WasFitted(vtkSMProxy* map);

} // namespace hillshade
