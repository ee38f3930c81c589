#include "vtkTerrainTextureCoordinates.h"

#include "Bridge/Shading.h"
#include "Bridge/Textures.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainTextureCoordinates);

vtkTerrainFilter::PartFiller vtkTerrainTextureCoordinates::PrepareParts(const Terrain& terrain) {
  const TextureMap map = {static_cast<TextureMode>(this->Mode),
                          {this->HeightRange[0], this->HeightRange[1]},
                          {this->SlopeRange[0], this->SlopeRange[1]},
                          this->Steps};
  const auto textures = std::make_shared<const Textures>(
      terrain, map, Point2{this->EllipsoidRadii[0], this->EllipsoidRadii[1]});
  this->Shading->inUse.words = textures->Describe();
  return [this, textures](const Part& part, vtkDataSet* output, const Execution& execution) {
    const char* name = "TextureCoordinates";
    auto* pairs = static_cast<float*>(this->AddArray(output, name, VTK_FLOAT, 2));
    output->GetPointData()->SetActiveTCoords(name);
    return textures->Fill(part, pairs, execution);
  };
}
