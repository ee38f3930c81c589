#include "vtkTerrainAttributes.h"

#include "Bridge/Pipeline/StreamedStatistics.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Attributes.h"
#include "Bridge/Shade/Shading.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainAttributes);

std::array<Index, 2> vtkTerrainAttributes::RowsNeeded(StreamedStatistics& whole) {
  const AttributeSettings& wanted = this->Shading->settings.attributes;
  const Index rows = wanted.skyView || wanted.openness
                         ? RowsInSight(whole.Lattice(), {wanted.directions, wanted.searchRadius})
                         : 1;
  return {rows, rows};
}

vtkTerrainFilter::PartFiller vtkTerrainAttributes::PrepareParts(const ColoredTerrain& subject) {
  const Terrain& terrain = *subject.terrain;
  const AttributeSettings wanted = this->Shading->settings.attributes;
  if (!(wanted.searchRadius == 0 || wanted.searchRadius >= 1)) {
    throw Error("SearchRadius must be at least 1 cell, or 0 for no limit.");
  }
  // The horizons of all parts are found at once, so their arrays are made ahead of the outputs.
  std::vector<vtkSmartPointer<vtkDataSet>> holders;
  std::vector<HorizonMeans> means;
  const auto add = [this](bool isOn, vtkDataSet* output, const char* name) {
    return isOn ? static_cast<float*>(this->AddArray(output, name, VTK_FLOAT, 1)) : nullptr;
  };
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      vtkDataSet* holder =
          holders.emplace_back(vtk::TakeSmartPointer(part.block.nodes->NewInstance()));
      holder->CopyStructure(part.block.nodes);
      means.push_back(
          {add(wanted.skyView, holder, "sky_view"), add(wanted.openness, holder, "openness")});
    }
  });
  const bool found =
      (!wanted.skyView && !wanted.openness) ||
      terrain.GetLighting().GetOcclusion().Horizons({wanted.directions, wanted.searchRadius}, means,
                                                    this->ExecutionFor(0, 0.9));
  return [=, &terrain](const Part& part, vtkDataSet* output, const Execution& execution) {
    float* slope = add(wanted.slope, output, "slope");
    float* aspect = add(wanted.aspect, output, "aspect");
    for (const char* name : {"sky_view", "openness"}) {
      if (vtkDataArray* array =
              holders[&part - terrain.Parts().data()]->GetPointData()->GetArray(name)) {
        output->GetPointData()->AddArray(array);
      }
    }
    return found && FillSlopeAndAspect(part, slope, aspect, execution);
  };
}
