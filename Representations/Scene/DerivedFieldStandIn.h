#pragma once

#include "Bridge/Color/DerivedField.h"

#include <vtkBoundingBox.h>

namespace hillshade {

/// Two points at the corners of `bounds` whose array spans the derived field's range. ParaView
/// looks for a colour array that the input lacks in what a display draws: to list it, and to
/// rescale to it.
vtkSmartPointer<vtkDataSet> StandInFor(const DerivedField& derived, const vtkBoundingBox& bounds);

} // namespace hillshade
