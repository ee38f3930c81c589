#include "Representations/Scene/StockParts.h"

#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkPVDataRepresentation.h>
#include <vtkPVView.h>

namespace hillshade {
namespace {

/// These are ParaView's classes and declare no traits, so only their names identify them.
bool NeedsNoValues(vtkPVDataRepresentation* part, vtkAlgorithm* source) {
  vtkAlgorithm* above = ProducerOf(part);
  if (part->IsA("vtkPVGridAxes3DRepresentation") || part->IsA("vtkPolarAxesRepresentation")) {
    return above == source;
  }
  return above && above->IsA("vtkPVExtractSelection") && ProducerOf(above) == source &&
         above->GetNumberOfInputConnections(1) == 0;
}

/// Also above a post filter, which on several ranks may pass a request on.
void AnnounceWhole(vtkAlgorithm* display, const Box& nodes) {
  SetWholeBox(display->GetInputInformation(), nodes);
  if (vtkAlgorithm* above = display->GetInputAlgorithm(); IsPostFilter(above)) {
    SetWholeBox(above->GetInputInformation(), nodes);
  }
}

} // namespace

void UpdateStockParts(vtkPVDataRepresentation* display, vtkInformation* viewInfo) {
  if (RankCount() > 1 || !HasInput(display) ||
      Upstream(display).Whole().Size() <= MostNodesHeld()) {
    return;
  }
  vtkView* view = display->GetView();
  const Upstream input(display);
  const Box whole = input.Whole();
  for (int index = 0; index < view->GetNumberOfRepresentations(); ++index) {
    auto* part = vtkPVDataRepresentation::SafeDownCast(view->GetRepresentation(index));
    if (!part || !part->GetVisibility() || !part->GetNeedsUpdate() ||
        !NeedsNoValues(part, ProducerOf(display))) {
      continue;
    }
    vtkDataObject* data = display->GetInputDataObject(0, 0);
    if (const auto held = BoxOf(data->GetDataReleased() ? input.Fetch({}) : data)) {
      AnnounceWhole(display, *held);
      if (ProducerOf(part) != ProducerOf(display)) {
        ProducerOf(part)->Modified(); // the extraction may have noted the true extent
      }
      part->ProcessViewRequest(vtkPVView::REQUEST_UPDATE(), viewInfo, vtkNew<vtkInformation>());
      AnnounceWhole(display, whole);
      input.RequestWhole();
    }
  }
}

} // namespace hillshade
