#include "vtkTerrainProfile.h"

#include "Bridge/Placing/Profile.h"

#include <vtkObjectFactory.h>

using namespace hillshade;

vtkStandardNewMacro(vtkTerrainProfile);

std::string vtkTerrainProfile::Execute(vtkPolyData* output) {
  const hillshade::Point2 from = {this->Point1[0], this->Point1[1]};
  const hillshade::Point2 to = {this->Point2[0], this->Point2[1]};
  auto* cube = vtkDataSet::SafeDownCast(this->GetInputDataObject(0, 0));
  if (const Box whole = Upstream(this).Whole(); cube && whole.IsVolume()) {
    InputSelection selection = this->Selection();
    selection.notes = ReaderNotes::Above(this, nullptr);
    return MakeSection(cube, selection, whole, from, to, output);
  }
  const GroundSampler& terrain = this->PrepareTerrain();
  this->UnitInUse = terrain.Map().unit;
  MakeProfile(terrain, from, to, output);
  return terrain.Describe();
}
