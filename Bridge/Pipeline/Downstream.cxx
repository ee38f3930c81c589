#include "Bridge/Pipeline/Downstream.h"

#include "Bridge/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>

namespace hillshade {

void ReleaseParaViewCopy(vtkInformation* port) {
  // Below a post filter, VTK's lists of consumers keep those that were destroyed while connected,
  // as a fetch's are. So nothing further down may be visited.
  for (int index = 0; index < vtkExecutive::CONSUMERS()->Length(port); ++index) {
    vtkExecutive* consumer = vtkExecutive::CONSUMERS()->GetExecutives(port)[index];
    vtkDataObject* copy = IsPostFilter(consumer->GetAlgorithm())
                              ? vtkDataObject::GetData(consumer->GetOutputInformation(0))
                              : nullptr;
    if (copy) {
      copy->ReleaseData();
    }
  }
}

} // namespace hillshade
