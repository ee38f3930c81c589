#include "Bridge/Ranks/AllRanksPipeline.h"

#include "Bridge/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkPVCompositeDataPipeline.h>

namespace hillshade {
namespace {

/// A reader cannot tell the other ranks that its share is damaged, and gives no points.
bool HasErrorCodeAbove(vtkAlgorithm* algorithm) {
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int index = 0; index < algorithm->GetNumberOfInputConnections(port); ++index) {
      vtkAlgorithm* above = algorithm->GetInputAlgorithm(port, index);
      if (above && ((HasTrait(above, Trait::FailsByErrorCode) && above->GetErrorCode() != 0) ||
                    HasErrorCodeAbove(above))) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

void InputVerdict::Reach(vtkAlgorithm* algorithm, bool updated) {
  failed = OnAnyRank(!updated || HasErrorCodeAbove(algorithm));
}

void InputVerdict::Require(vtkAlgorithm* algorithm) {
  if (dynamic_cast<InputVerdict&>(*algorithm->GetExecutive()).failed) {
    throw Error("The input failed on at least one rank, whose own error gives the cause.");
  }
}

vtkExecutive* NewAllRanksPipeline() {
  return AllRanksPipeline<vtkPVCompositeDataPipeline>::New();
}

} // namespace hillshade
