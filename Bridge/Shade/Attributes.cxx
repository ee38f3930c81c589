#include "Bridge/Shade/Attributes.h"

#include "Core/Slopes/Angles.h"

namespace hillshade {

bool ForEachSlopeRun(const Part& part, const Execution& execution, const SlopeRunVisitor& visit) {
  return part.block.grid ? ForEachSlopeRun(part.surface, execution, visit)
                         : ForEachSlopeRun(part.slopes, part.block.Size(), execution, visit);
}

bool FillSlopeAndAspect(const Part& part, float* slope, float* aspect, const Execution& execution) {
  if (!slope && !aspect) {
    return true;
  }
  return ForEachSlopeRun(part, execution, [=](const SlopeRun& run) {
    if (slope) {
      SlopeDegrees(run.p, run.q, run.count, slope + run.first);
    }
    if (aspect) {
      AspectDegrees(run.p, run.q, run.count, aspect + run.first);
    }
  });
}

} // namespace hillshade
