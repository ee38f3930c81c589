#include "vtkHillshadePickingHelper.h"

#include "Bridge/Data/Terrain.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkCell.h>
#include <vtkObjectFactory.h>
#include <vtkPVExtractSelection.h>
#include <vtkPVXMLElement.h>
#include <vtkSMProxyDefinitionManager.h>
#include <vtkSMSessionProxyManager.h>

using namespace hillshade;

vtkStandardNewMacro(vtkHillshadePickingHelper);

void vtkHillshadePickingHelper::Install(vtkSMSessionProxyManager* manager) {
  manager->GetProxyDefinitionManager()
      ->GetProxyDefinition("misc", "PickingHelper")
      ->SetAttribute("class", "vtkHillshadePickingHelper");
}

void vtkHillshadePickingHelper::ComputeIntersection() {
  if (this->SnapOnMeshPoint || !this->Input || !this->Selection) {
    this->Superclass::ComputeIntersection();
    return;
  }
  const vtkNew<vtkPVExtractSelection> selected;
  selected->SetInputConnection(0, this->Input->GetOutputPort(0));
  selected->SetInputConnection(1, this->Selection->GetOutputPort(0));
  selected->UpdatePiece(ThisRank(), RankCount(), 0);
  std::vector<double> found;
  for (vtkDataSet* data : DatasetsOf(selected->GetOutputDataObject(0))) {
    if (data->GetNumberOfCells() == 0) {
      continue;
    }
    vtkCell* cell = data->GetCell(0);
    Point3 within{};
    double along = 0;
    int part = 0;
    if (cell->IntersectWithLine(this->PointA, this->PointB, std::sqrt(cell->GetLength2()) / 100,
                                along, this->Intersection, within.data(), part) != 0) {
      this->ComputeIntersectionFromDataSet(data);
    } else {
      std::vector<double> weights(cell->GetNumberOfPoints());
      part = cell->GetParametricCenter(within.data());
      cell->EvaluateLocation(part, within.data(), this->Intersection, weights.data());
      if (this->ComputeSurfaceNormal(data, cell, part, weights.data()) == 0) {
        std::fill_n(this->IntersectionNormal, 3, Missing);
      }
    }
    found.assign(this->Intersection, this->Intersection + 3);
    found.insert(found.end(), this->IntersectionNormal, this->IntersectionNormal + 3);
  }
  found = GatherRecords(found, GatherFromRanks);
  found.resize(std::max<std::size_t>(found.size(), 6));
  std::copy_n(found.begin(), 3, this->Intersection);
  std::copy_n(found.begin() + 3, 3, this->IntersectionNormal);
}
