#pragma once

#include "Bridge/Ranks/Cluster.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>

namespace hillshade {

/// What the ranks found when they last updated an algorithm's inputs.
class InputVerdict {
public:
  /// Throws the same Error on all ranks if an input of `algorithm` failed on any of them. The
  /// algorithm must have an AllRanksPipeline, and calls this before it looks at its inputs.
  static void Require(vtkAlgorithm* algorithm);

protected:
  InputVerdict() = default;
  ~InputVerdict() = default;

  /// All ranks call this together.
  void Reach(vtkAlgorithm* algorithm, bool updated);

private:
  bool failed = false;
};

/// The executive for an algorithm that communicates. VTK skips an algorithm whose input has failed;
/// if it did so on one rank only, the others would wait for ever. This one runs it on all of them,
/// so that it reports the fault and drops its old output.
template <class Executive>
class AllRanksPipeline : public Executive, public InputVerdict {
public:
  static AllRanksPipeline* New() {
    auto* pipeline = new AllRanksPipeline;
    pipeline->InitializeObjectBase();
    return pipeline;
  }

protected:
  using Executive::ForwardUpstream;
  int ForwardUpstream(vtkInformation* request) override {
    const int succeeded = Executive::ForwardUpstream(request);
    if (RankCount() == 1 || !request->Has(vtkDemandDrivenPipeline::REQUEST_DATA())) {
      return succeeded;
    }
    Reach(this->GetAlgorithm(), succeeded != 0);
    return 1;
  }
};

/// One for a filter or a writer.
vtkExecutive* NewAllRanksPipeline();

} // namespace hillshade
