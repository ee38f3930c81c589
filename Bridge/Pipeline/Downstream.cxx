#include "Bridge/Pipeline/Downstream.h"

#include "Bridge/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationIntegerVectorKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace hillshade {
namespace {

std::vector<vtkExecutive*> ConsumersOf(vtkInformation* port) {
  vtkExecutive** first = vtkExecutive::CONSUMERS()->GetExecutives(port);
  return {first, first + vtkExecutive::CONSUMERS()->Length(port)};
}

} // namespace

void ReleaseParaViewCopy(vtkInformation* port) {
  for (vtkExecutive* consumer : ConsumersOf(port)) {
    vtkDataObject* copy = IsPostFilter(consumer->GetAlgorithm())
                              ? vtkDataObject::GetData(consumer->GetOutputInformation(0))
                              : nullptr;
    if (copy) {
      copy->ReleaseData();
    }
  }
}

void ForgetRequests(vtkInformation* port) {
  port->Remove(vtkStreamingDemandDrivenPipeline::COMBINED_UPDATE_EXTENT());
  for (vtkExecutive* consumer : ConsumersOf(port)) {
    for (int output = 0; output < consumer->GetNumberOfOutputPorts(); ++output) {
      ForgetRequests(consumer->GetOutputInformation(output));
    }
  }
}

} // namespace hillshade
