#include "vtkHillshade.h"

#include "Bridge/Shade/Shading.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>

using namespace hillshade;

vtkStandardNewMacro(vtkHillshade);

vtkHillshade::vtkHillshade() {
  this->SetNumberOfInputPorts(2);
  this->Shading->input.FitOverTime();
}

int vtkHillshade::FillInputPortInformation(int port, vtkInformation* info) {
  info->Set(INPUT_IS_OPTIONAL(), port == DrapePort ? 1 : 0);
  return this->Superclass::FillInputPortInformation(port, info);
}

int vtkHillshade::RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                                     vtkInformationVector* outputs) {
  PassDrapeTimes(this);
  return this->Superclass::RequestInformation(request, inputs, outputs);
}

int vtkHillshade::RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                                      vtkInformationVector* outputs) {
  const int result = this->Superclass::RequestUpdateExtent(request, inputs, outputs);
  RequestDrape(this);
  return result;
}

Range vtkHillshade::Halo(HeightSource& source) {
  const Settings& settings = this->Shading->settings;
  return HaloOfLight(settings.light, settings.clock, source);
}

vtkTerrainFilter::PartFiller vtkHillshade::PrepareParts(const ColoredTerrain& subject) {
  const Lighting* lighting =
      this->Shading->Illuminate(*subject.terrain, this->ExecutionFor(0, 0.9));
  if (!lighting) {
    return nullptr;
  }
  return
      [this, &subject, lighting](const Part& part, vtkDataSet* output, const Execution& execution) {
        return this->BakePart(subject, part, lighting->On(part), output, execution);
      };
}
