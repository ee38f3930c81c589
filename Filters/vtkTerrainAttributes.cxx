#include "vtkTerrainAttributes.h"

#include "Bridge/Shade/ReliefMeasures.h"
#include "Bridge/Shade/Shading.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

using namespace hillshade;

namespace {

std::vector<Measure> MeasuresOf(const Settings& settings) {
  const AttributeSettings& wanted = settings.attributes;
  const auto named = [](const std::vector<std::pair<bool, const char*>>& choices) {
    std::vector<std::string> names;
    for (const auto& [isOn, name] : choices) {
      if (isOn) {
        names.emplace_back(name);
      }
    }
    return names;
  };
  const auto onlyIf = [](bool isOn, Measure measure) {
    measure.arrays.resize(isOn ? 1 : 0);
    return measure;
  };
  const HorizonSearch search = {wanted.directions, wanted.searchRadius};
  return {
      MeasureAngles(named({{wanted.slope, "slope"}, {wanted.aspect, "aspect"}})),
      MeasureHorizons(named({{wanted.skyView, "sky_view"}, {wanted.openness, "openness"}}), search),
      onlyIf(wanted.negativeOpenness, MeasureNegativeOpenness(search)),
      onlyIf(wanted.localRelief, MeasureLocalRelief(settings.light.reliefRadius)),
      onlyIf(wanted.localDominance, MeasureLocalDominance()),
      onlyIf(wanted.topographicPosition, MeasureTopographicPosition()),
      onlyIf(wanted.texture, MeasureTexture(settings.light.textureDetail))};
}

} // namespace

vtkStandardNewMacro(vtkTerrainAttributes);

vtkTerrainAttributes::vtkTerrainAttributes() : Cache(std::make_shared<MeasureCache>()) {
  DeclareTrait(this, Trait::AddsAttributes);
}

Range vtkTerrainAttributes::Halo(HeightSource& source) {
  return HaloOf(MeasuresOf(this->Shading->settings), source);
}

vtkTerrainFilter::PartFiller vtkTerrainAttributes::PrepareParts(const ColoredTerrain& subject) {
  const AttributeSettings& wanted = this->Shading->settings.attributes;
  if (!(wanted.searchRadius == 0 || wanted.searchRadius >= 1)) {
    throw Error("SearchRadius must be at least 1 cell, or 0 for no limit.");
  }
  this->Shading->NoteInUse(subject.terrain->Describe());
  const std::vector<Measure> measures = MeasuresOf(this->Shading->settings);
  if (!this->Cache->Update(*subject.terrain, measures, this->ExecutionFor(0, 1))) {
    return nullptr;
  }
  return [this, measures, &subject](const Part& part, vtkDataSet* output, const Execution&) {
    for (const Measure& measure : measures) {
      for (const std::string& name : measure.arrays) {
        output->GetPointData()->AddArray(this->Cache->Array(name, subject.terrain->IndexOf(part)));
      }
    }
    this->KeepCells(part, output);
    return true;
  };
}
