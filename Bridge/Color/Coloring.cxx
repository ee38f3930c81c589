#include "Bridge/Color/Coloring.h"

#include "Bridge/Color/FitRanges.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkScalarsToColors.h>

namespace hillshade {

ColoredTerrain Coloring::Prepare(PreparedInput& input) {
  if (OnAnyRank(derived != nullptr) && !input.IsCurrent()) {
    derived.reset(); // it holds on to the last input
  }
  ColoredTerrain subject = {input.Prepare(), nullptr, {}};
  PrepareDerivedField(subject.terrain);
  subject.derived = derived;
  if (settings.layers.fit == FitTo::Layer && (input.IsLayered() || DrapeChangesWithTime())) {
    if (!derived) {
      subject.fittedRange = subject.terrain->Source().ColorRange(array, ComponentOf(map));
    } else if (!derived->Name().empty()) {
      subject.fittedRange = RangeToFit(*derived);
    }
  }
  fitted = {subject.fittedRange.low, subject.fittedRange.high};
  Refresh(subject, input);
  return subject;
}

void Coloring::PrepareDerivedField(const std::shared_ptr<const Terrain>& terrain) {
  DerivedField::Choice wanted;
  wanted.slopes = settings.colors.bySlope;
  if (!wanted.slopes && HasDrape(owner)) {
    wanted.imageTime = owner->GetInputDataObject(DrapePort, 0)->GetMTime();
    wanted.array = {settings.colors.drapeArray};
    wanted.component = ComponentOf(map);
    wanted.categorical = map && map->GetIndexedLookup() != 0;
  } else if (!wanted.slopes) {
    if (!texture.image || !HasInput(texture.image) || !HasTextureCoordinates(*terrain)) {
      derived.reset();
      return;
    }
    texture.image->GetInputAlgorithm()->Update();
    wanted.texture = vtkImageData::SafeDownCast(texture.image->GetInputDataObject(0, 0));
    wanted.textureSampling = texture.sampling;
    wanted.imageTime = wanted.texture->GetMTime();
  }
  if (OnAnyRank(!derived || !derived->Matches(terrain, wanted))) {
    derived.reset();
    derived = std::make_shared<DerivedField>(owner, terrain, wanted, sampling);
  }
}

void Coloring::Refresh(const ColoredTerrain& subject, const PreparedInput& input) {
  FindVoids(subject);
  Equalize(subject, input);
}

void Coloring::FindVoids(const ColoredTerrain& subject) {
  const Terrain& terrain = *subject.terrain;
  const auto lacksIt = [&](const Part& part) {
    return array.name == part.block.elevation.name || !part.block.HasArray(array.name) ||
           terrain.ColorValues(part, array, -1).HoldsColors();
  };
  const std::tuple wanted(terrain.Stamp(), array, ComponentOf(map));
  // Any number may name a category.
  if (subject.derived || array.name.empty() || !settings.ground.detectNoData ||
      (map && map->GetIndexedLookup() != 0)) {
    voids = subject.derived ? subject.derived->VoidsOfDrape() : Voids();
    voidsFoundFor = {};
  } else if (OnAnyRank(!(wanted == voidsFoundFor))) {
    bool lacking = false;
    OnAllRanks(
        [&] { lacking = std::any_of(terrain.Parts().begin(), terrain.Parts().end(), lacksIt); });
    voids = OnAnyRank(lacking) ? Voids()
                               : Voids(ExtremesOfArray(terrain.Parts(), array, ComponentOf(map)));
    voidsFoundFor = wanted;
  }
}

void Coloring::Equalize(const ColoredTerrain& subject, const PreparedInput& input) {
  const LayerSource* fit = input.CommonFit();
  if (!settings.colors.equalize) {
    UseQuantiles({});
  } else if (subject.derived) {
    if (OnAnyRank(equalized.lock() != subject.derived)) {
      UseQuantiles(QuantilesOf(*subject.derived));
      equalized = subject.derived;
    }
  } else if (fit && (array.name.empty() || array.name == fit->Elevation().name)) {
    // A display equalises between updates, when it cannot read the other layers.
    UseQuantiles(fit->SurveyedQuantiles(QuantileCount));
  } else {
    UseQuantiles(subject.terrain->Source().Quantiles(array, ComponentOf(map)));
  }
}

Paint Coloring::PaintFor(const ColoredTerrain& subject, const Part& part) {
  Paint paint = {
      subject.derived ? subject.derived->ValuesOf(part)
                      : voids.Without(subject.terrain->ColorValues(part, array, ComponentOf(map))),
      tables.Get(map, subject.fittedRange, {settings.colors.contourInterval, quantiles})};
  paint.backdrop = subject.derived ? subject.derived->Backdrop() : 0;
  return paint;
}

Field Coloring::CellValuesFor(const ColoredTerrain& subject, const Part& part) const {
  return subject.derived ? Field() : voids.Without(part.block.CellField(array, ComponentOf(map)));
}

void Coloring::UseQuantiles(std::vector<double> values) {
  equalized.reset();
  quantiles = std::move(values);
  quantileArray->SetNumberOfValues(static_cast<vtkIdType>(quantiles.size()));
  std::copy(quantiles.begin(), quantiles.end(), quantileArray->GetPointer(0));
}

bool Coloring::DrapeChangesWithTime() const {
  return derived && derived->IsDrape() && Upstream(owner, DrapePort).TimeSteps().size() > 1;
}

Interval Coloring::RangeOfDerived(const PreparedInput& input) {
  if (LayerSource* fit = input.CommonFit(); fit && derived->IsSlope()) {
    return fit->RangeOver("slopes", [&](const Terrain& layer) {
      // The field does not outlive the layer, so it need not own it.
      return RangeToFit(
          DerivedField(owner, {std::shared_ptr<void>(), &layer}, derived->Chosen(), sampling));
    });
  }
  if (settings.layers.fit == FitTo::Layer || !DrapeChangesWithTime()) {
    return RangeToFit(*derived);
  }
  const Upstream drape(owner, DrapePort);
  const DerivedField::Choice& chosen = derived->Chosen();
  const DrapeVersion version = {drape.EditTime(), Upstream(owner).EditTime(), chosen.array,
                                chosen.component};
  if (OnAnyRank(!(version == drapeVersion))) {
    Interval range;
    Cube(drape, false).ForEachSample(2, [&](vtkDataObject*, const std::optional<Slice>&) {
      range.Include(RangeToFit(DerivedField(owner, derived->Base(), chosen, sampling)));
    });
    drape.Fetch(drape.Whole());
    drapeVersion = version;
    drapeRange = range;
  }
  return drapeRange;
}

} // namespace hillshade
