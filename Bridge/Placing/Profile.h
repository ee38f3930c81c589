#pragma once

#include "Bridge/Placing/Placement.h"

class vtkPolyData;

namespace hillshade {
namespace names {

constexpr const char* DistanceInKm = "distance_km";

} // namespace names

// All ranks call these together, and the first gets the result. They throw if the line misses the
// data.

/// The ground along a line, with NaN where there is none.
void MakeProfile(const GroundSampler& terrain, const Point2& from, const Point2& to,
                 vtkPolyData* output);

/// The curtain that hangs through a cube along a line, with its arrays, and z in metres upward.
/// Returns the words for the panel on what was inferred.
std::string MakeSection(vtkDataSet* cube, InputSelection selection, const Box& whole,
                        const Point2& from, const Point2& to, vtkPolyData* output);

} // namespace hillshade
