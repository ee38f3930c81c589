#include "vtkTerrainTextureCoordinates.h"

#include "Bridge/Color/Textures.h"
#include "Bridge/Shade/Shading.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainTextureCoordinates);

vtkTerrainTextureCoordinates::vtkTerrainTextureCoordinates() {
  this->Shading->input.FitOverTime();
}

vtkTerrainFilter::PartFiller
vtkTerrainTextureCoordinates::PrepareParts(const ColoredTerrain& subject) {
  const auto textures = std::make_shared<const Textures>(
      *subject.terrain, TextureMap{this->Shading->settings.texture},
      this->Shading->input.CommonFit());
  this->Shading->NoteInUse(textures->Describe());
  return [this, textures](const Part& part, vtkDataSet* output, const Execution& execution) {
    const char* name = "TextureCoordinates";
    auto* pairs = static_cast<float*>(this->AddArray(output, name, VTK_FLOAT, 2));
    output->GetPointData()->SetActiveTCoords(name);
    this->KeepCells(part, output);
    return textures->Fill(part, pairs, execution);
  };
}
