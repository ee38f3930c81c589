#include "Bridge/Pipeline/Downstream.h"

#include "Bridge/Pipeline/Upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkInformationIntegerKey.h>
#include <vtkInformationIntegerVectorKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace hillshade {
namespace {

/// The output ports of ParaView's post filters. VTK's list of consumers keeps those that were
/// destroyed while connected, as a fetch's are, so nothing further down may be visited.
std::vector<vtkInformation*> PostFilterPortsOf(vtkInformation* port) {
  std::vector<vtkInformation*> ports;
  for (int index = 0; index < vtkExecutive::CONSUMERS()->Length(port); ++index) {
    vtkExecutive* consumer = vtkExecutive::CONSUMERS()->GetExecutives(port)[index];
    if (IsPostFilter(consumer->GetAlgorithm())) {
      ports.push_back(consumer->GetOutputInformation(0));
    }
  }
  return ports;
}

} // namespace

void ReleaseParaViewCopy(vtkInformation* port) {
  for (vtkInformation* below : PostFilterPortsOf(port)) {
    if (vtkDataObject* copy = vtkDataObject::GetData(below)) {
      copy->ReleaseData();
    }
  }
}

void ForgetRequests(vtkInformation* port) {
  std::vector<vtkInformation*> ports = PostFilterPortsOf(port);
  ports.push_back(port);
  for (vtkInformation* each : ports) {
    each->Remove(vtkStreamingDemandDrivenPipeline::COMBINED_UPDATE_EXTENT());
    // The consumers will ask for the failed extent once more.
    each->Set(vtkStreamingDemandDrivenPipeline::UNRESTRICTED_UPDATE_EXTENT(), 1);
  }
}

} // namespace hillshade
