#pragma once

#include "Bridge/Cluster.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>

namespace hillshade {

/// The executive for an algorithm that communicates. VTK skips an algorithm whose input has failed;
/// if it did so on one rank only, the others would wait for ever.
template <class Executive>
class AllRanksPipeline : public Executive {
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
    return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA()) ? !OnAnyRank(!succeeded)
                                                                 : succeeded;
  }
};

/// One for a filter or a writer.
vtkExecutive* NewAllRanksPipeline();

} // namespace hillshade
