#include "vtkTerrainAttributes.h"

#include "Bridge/Attributes.h"

#include <vtkObjectFactory.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainAttributes);

vtkTerrainFilter::PartFiller vtkTerrainAttributes::PrepareParts(const Terrain&) {
  return [this](const Part& part, vtkDataSet* output, const Execution& execution) {
    const auto add = [&](bool wanted, const char* name) {
      return wanted ? static_cast<float*>(this->AddArray(output, name, VTK_FLOAT, 1)) : nullptr;
    };
    float* slope = add(this->Slope, "slope");
    float* aspect = add(this->Aspect, "aspect");
    return FillSlopeAndAspect(part, slope, aspect, execution);
  };
}
