#pragma once

#include "Core/Base/Parallel.h"
#include "Core/Mesh/Mesh.h"
#include "Core/Slopes/SlopeCursor.h"

namespace hillshade {

/// Up to ChunkSize consecutive nodes with their slopes, which are NaN where data is missing and may
/// be read in whole vectors.
struct SlopeRun {
  /// The first node, counted through the whole grid or mesh.
  Index first;
  Index count;
  const float* p;
  const float* q;
};

/// Called from several threads at once.
using SlopeRunVisitor = std::function<void(const SlopeRun&)>;

/// These visit every node once. They return false if abandoned.
bool ForEachSlopeRun(const Surface& surface, const Execution& execution,
                     const SlopeRunVisitor& visit);
bool ForEachSlopeRun(const MeshSlopes& slopes, Index nodes, const Execution& execution,
                     const SlopeRunVisitor& visit);

} // namespace hillshade
