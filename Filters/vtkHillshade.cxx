#include "vtkHillshade.h"

#include "Bridge/Data/CellCenters.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Shade/CellColors.h"
#include "Bridge/Shade/Shading.h"

#include <vtkCellData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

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
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  // A drape may change with time while the terrain does not.
  if (HasDrape(this) && !this->GetInputInformation()->Has(Pipeline::TIME_RANGE())) {
    vtkInformation* drape = this->GetInputInformation(DrapePort, 0);
    outputs->GetInformationObject(0)->CopyEntry(drape, Pipeline::TIME_STEPS());
    outputs->GetInformationObject(0)->CopyEntry(drape, Pipeline::TIME_RANGE());
  }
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
  return HaloOf(MeasuresFor(source.Location().Place(settings.light, settings.clock)), source);
}

vtkTerrainFilter::PartFiller vtkHillshade::PrepareParts(const ColoredTerrain& subject) {
  const Lighting* lighting =
      this->Shading->Illuminate(*subject.terrain, this->ExecutionFor(0, 0.9));
  if (!lighting) {
    return nullptr;
  }
  return
      [this, &subject, lighting](const Part& part, vtkDataSet* output, const Execution& execution) {
        // The legend needs the values that it maps.
        if (subject.derived && subject.derived->ArrayOf(part)) {
          output->GetPointData()->AddArray(subject.derived->ArrayOf(part));
        }
        const Paint paint = this->Shading->coloring.PaintFor(subject, part);
        return subject.terrain->Bake(part, paint, lighting->On(part), this->AddCanvas(output),
                                     execution) &&
               this->ShadeCells(subject, part, paint, lighting->On(part), output, execution);
      };
}

bool vtkHillshade::ShadeCells(const ColoredTerrain& subject, const Part& part, Paint paint,
                              const Light& light, vtkDataSet* output, const Execution& execution) {
  // Those of an earlier filter would be shown in place of the new colours.
  output->GetCellData()->RemoveArray(names::Colors);
  output->GetPointData()->RemoveArray(LightArray);
  paint.values = this->Shading->coloring.CellValuesFor(subject, part);
  if (paint.values) {
    const auto colors = NewArray(names::Colors, VTK_UNSIGNED_CHAR, 4, output->GetNumberOfCells());
    output->GetCellData()->AddArray(colors);
    if (!BakeCells(*subject.terrain, part, paint, light,
                   static_cast<Rgba*>(colors->GetVoidPointer(0)), execution)) {
      return false;
    }
  } else if (!part.block.grid && HoldsCells(part.block)) {
    RememberCells(part.block, output);
  } else {
    if (this->GetInputDataObject(0, 0)->IsA("vtkCompositeDataSet") && HoldsCells(part.block) &&
        output->IsA("vtkImageData")) {
      RememberCells(part.block, output); // for HasMixedGrids
    }
    return true;
  }
  auto* nodes = static_cast<Rgba*>(this->AddArray(output, LightArray, VTK_UNSIGNED_CHAR, 4));
  return BakeLight(*subject.terrain, part, light, nodes, execution);
}
