#include "vtkHillshade.h"

#include "Bridge/Shading.h"

#include <vtkObjectFactory.h>

using namespace hillshade;

vtkStandardNewMacro(vtkHillshade);

vtkTerrainFilter::PartFiller vtkHillshade::PrepareParts(const Terrain& terrain) {
  const Light light(this->Shading->settings.light, terrain.GetSurvey().slopes);
  this->InUse = DescribeChoices(terrain.GetSurvey(), light);
  return [this, &terrain, light](const Part& part, vtkDataSet* output, const Execution& execution) {
    return terrain.Bake(part, this->Shading->PaintFor(terrain, part, {}), light,
                        this->AddCanvas(output), execution);
  };
}
