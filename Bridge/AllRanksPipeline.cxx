#include "Bridge/AllRanksPipeline.h"

#include <vtkPVCompositeDataPipeline.h>

namespace hillshade {

vtkExecutive* NewAllRanksPipeline() {
  return AllRanksPipeline<vtkPVCompositeDataPipeline>::New();
}

} // namespace hillshade
