#include "vtkTerrainAttributes.h"

#include "Bridge/Attributes.h"
#include "Bridge/Cluster.h"
#include "Bridge/Lighting.h"
#include "Bridge/Overview.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainAttributes);

std::array<Index, 2> vtkTerrainAttributes::RowsNeeded(Overview& whole) {
  const Index rows = this->SkyView || this->Openness
                         ? RowsInSight(whole.Lattice(), {this->Directions, this->SearchRadius})
                         : 1;
  return {rows, rows};
}

vtkTerrainFilter::PartFiller vtkTerrainAttributes::PrepareParts(const Terrain& terrain) {
  RequireWithin("Directions", this->Directions, 1, 360);
  if (!(this->SearchRadius == 0 || this->SearchRadius >= 1)) {
    throw Error("SearchRadius must be at least 1 cell, or 0 for no limit.");
  }
  // The horizons of all parts are found at once, so their arrays are made ahead of the outputs.
  std::vector<vtkSmartPointer<vtkDataSet>> holders;
  std::vector<HorizonMeans> means;
  const auto add = [this](bool wanted, vtkDataSet* output, const char* name) {
    return wanted ? static_cast<float*>(this->AddArray(output, name, VTK_FLOAT, 1)) : nullptr;
  };
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      vtkDataSet* holder =
          holders.emplace_back(vtk::TakeSmartPointer(part.block.nodes->NewInstance()));
      holder->CopyStructure(part.block.nodes);
      means.push_back(
          {add(this->SkyView, holder, "sky_view"), add(this->Openness, holder, "openness")});
    }
  });
  const bool found = (!this->SkyView && !this->Openness) ||
                     terrain.GetLighting().GetSkyline().Horizons(
                         {this->Directions, this->SearchRadius}, means, this->ExecutionFor(0, 0.9));
  return [=, &terrain](const Part& part, vtkDataSet* output, const Execution& execution) {
    float* slope = add(this->Slope, output, "slope");
    float* aspect = add(this->Aspect, output, "aspect");
    for (const char* name : {"sky_view", "openness"}) {
      if (vtkDataArray* array =
              holders[&part - terrain.Parts().data()]->GetPointData()->GetArray(name)) {
        output->GetPointData()->AddArray(array);
      }
    }
    return found && FillSlopeAndAspect(part, slope, aspect, execution);
  };
}
