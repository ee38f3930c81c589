#pragma once

#include "Bridge/Placing/Features.h"

namespace hillshade {

/// Fills `output` with the features of `source` on the terrain, and returns the words for the panel
/// on what was inferred or left out. Throws if none is on it. All ranks call it together.
std::string Place(vtkPolyData* source, const GroundSampler& terrain, const PlaceOptions& options,
                  vtkPolyData* output);

} // namespace hillshade
