#include "vtkPlaceOnTerrain.h"

#include "Bridge/Placing/Place.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkObjectFactory.h>

using namespace hillshade;

vtkStandardNewMacro(vtkPlaceOnTerrain);

std::string vtkPlaceOnTerrain::Execute(vtkPolyData* output) {
  const PlaceOptions options = {static_cast<hillshade::Heights>(this->Heights),
                                this->CRS,
                                {{this->XColumn, this->YColumn}, this->Encoding},
                                this->ZArray,
                                this->ZScale};
  if (!std::isfinite(this->ZScale)) {
    throw Error("ZScale must be a finite number.");
  }
  if (this->GetInputDataObject(0, 0)->IsA("vtkTable") &&
      options.heights != hillshade::Heights::Ground && options.zArray.empty()) {
    throw Error("A table has no z. Set ZArray to the column of heights, and for depths in km set "
                "ZScale to -1000.");
  }
  const GroundSampler& terrain = this->PrepareTerrain();
  vtkSmartPointer<vtkPolyData> source;
  OnAllRanks([&] { source = PolyDataOfInput(this, options.table); });
  return Place(source, terrain, options, output);
}
