#pragma once

#include "Bridge/Data/DataSummary.h"

class vtkSMProxy;

// The exaggeration of a display, and of a filter that inherits it, follows the heights until the
// user sets it.

namespace hillshade {

/// An annotation: the exaggeration that was chosen from the data, a space, and the name of those
/// heights. A property with another value was set by the user.
constexpr const char* FittedExaggeration = "Hillshade.FittedExaggeration";

void NoteFittedExaggeration(vtkSMProxy* proxy, const DataSummary& data);

/// Whether the exaggeration is still the one that was chosen, and for another array.
bool SuitsOtherHeights(vtkSMProxy* proxy, const std::string& elevation);

/// Chooses again for another array, or for one that has become ten times steeper or gentler.
void RefitExaggeration(vtkSMProxy* proxy, const DataSummary& data);

} // namespace hillshade
