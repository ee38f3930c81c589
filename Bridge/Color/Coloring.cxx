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
      subject.fittedRange = AboveThreshold(RangeToFit(*derived));
    }
  }
  fitted = {subject.fittedRange.low, subject.fittedRange.high};
  Refresh(subject, input);
  return subject;
}

std::optional<DerivedField::Choice> Coloring::ChooseDerivedField(const Terrain& terrain) {
  const ColorSettings& colors = settings.colors;
  DerivedField::Choice wanted;
  if (colors.bySlope) {
    wanted.slopes = true;
    return wanted;
  }
  const bool isLayer = colors.drapeOver == DrapeOver::Terrain || !colors.drapeThreshold.empty();
  // Otherwise a name that the terrain lacks is what is left of a drape that was taken off.
  const auto isOwn = [&](const Part& part) {
    return isLayer || (part.block.HasArray(colors.drapeArray) &&
                       colors.drapeArray != part.block.elevation.name);
  };
  if (HasDrape(owner)) {
    // Before a summary, only the reader of a large drape has been updated.
    owner->GetInputAlgorithm(DrapePort, 0)->UpdateInformation();
    wanted.kind = KindOfDrape(owner);
    wanted.file = LevelsOfDrape(owner);
    wanted.imageTime = wanted.file ? 0 : owner->GetInputDataObject(DrapePort, 0)->GetMTime();
    if (wanted.file && owner->GetInputInformation(DrapePort, 0) != owner->GetInputInformation()) {
      Upstream(owner, DrapePort).RequestWhole(); // or the reader's next update would be empty too
    }
  } else if (!colors.drapeArray.empty() &&
             OnAnyRank(std::any_of(terrain.Parts().begin(), terrain.Parts().end(), isOwn))) {
    wanted.kind = DrapeKind::OwnArray;
  } else if (texture.image && HasInput(texture.image) && HasTextureCoordinates(terrain)) {
    texture.image->GetInputAlgorithm()->Update();
    wanted.texture = vtkImageData::SafeDownCast(texture.image->GetInputDataObject(0, 0));
    wanted.textureSampling = texture.sampling;
    wanted.imageTime = wanted.texture->GetMTime();
    return wanted;
  } else {
    return std::nullopt;
  }
  if (colors.drapeThreshold.size() > 1 ||
      (!colors.drapeThreshold.empty() && !std::isfinite(colors.drapeThreshold[0]))) {
    throw Error("DrapeThreshold takes one number, or none.");
  }
  wanted.array = {colors.drapeArray};
  wanted.component = ComponentOf(map);
  wanted.categorical = map && map->GetIndexedLookup() != 0;
  if (!colors.drapeThreshold.empty()) {
    wanted.threshold = colors.drapeThreshold[0];
  }
  wanted.hasShore = sampling == DrapeSampling::PerTile && isLayer;
  return wanted;
}

void Coloring::PrepareDerivedField(const std::shared_ptr<const Terrain>& terrain) {
  const std::optional<DerivedField::Choice> wanted = ChooseDerivedField(*terrain);
  const StripSource* strips = StripSource::Of(*terrain);
  if (!wanted || !strips || strips->Stamp() != stripsStamp ||
      (ofStrips && !(ofStrips->choice == *wanted))) {
    ofStrips.reset();
  }
  if (wanted && !OnAnyRank(!derived || !derived->Matches(terrain, *wanted))) {
    return;
  }
  derived.reset();
  if (wanted) {
    derived = ofStrips ? std::make_shared<DerivedField>(ofStrips, terrain)
                       : std::make_shared<DerivedField>(owner, terrain, *wanted, sampling);
  }
  if (derived && strips) {
    ofStrips = derived->Shared();
    stripsStamp = strips->Stamp();
  }
}

std::string Coloring::Describe() const {
  const bool byLevels = derived && derived->Chosen().file && sampling == DrapeSampling::PerTile;
  return voidsInUse.Describe(" in the colours") +
         (byLevels ? ", drape read at the level in view" : "");
}

bool Coloring::ShowsTerrain(const ColoredTerrain& subject) const {
  return subject.derived && subject.derived->IsDrape() &&
         settings.colors.drapeOver == DrapeOver::Terrain;
}

Interval Coloring::AboveThreshold(const Interval& range) const {
  if (!derived->Threshold() || (!range.Empty() && range.low > *derived->Threshold())) {
    return range;
  }
  const double low = *derived->Chosen().threshold;
  return {low, range.high > *derived->Threshold() ? range.high : low + 1};
}

void Coloring::Refresh(const ColoredTerrain& subject, const PreparedInput& input) {
  FindVoids(subject);
  Equalize(subject, input);
}

void Coloring::FindVoids(const ColoredTerrain& subject) {
  const Terrain& terrain = *subject.terrain;
  const ArrayChoice& own = subject.derived ? terrainArray : array;
  vtkScalarsToColors* ownMap = subject.derived ? terrainMap : map;
  const auto lacksIt = [&](const Part& part) {
    return own.name == part.block.elevation.name || !part.block.HasArray(own.name) ||
           terrain.ColorValues(part, own, -1).HoldsColors();
  };
  const std::tuple wanted(terrain.Stamp(), own, ComponentOf(ownMap));
  // Any number may name a category.
  if ((subject.derived && !ShowsTerrain(subject)) || own.name.empty() ||
      !settings.ground.detectNoData || (ownMap && ownMap->GetIndexedLookup() != 0)) {
    voids = {};
    voidsFoundFor = {};
  } else if (OnAnyRank(!(wanted == voidsFoundFor))) {
    bool lacking = false;
    OnAllRanks(
        [&] { lacking = std::any_of(terrain.Parts().begin(), terrain.Parts().end(), lacksIt); });
    voids = OnAnyRank(lacking) ? Voids()
                               : Voids(ExtremesOfArray(terrain.Parts(), own, ComponentOf(ownMap)));
    voidsFoundFor = wanted;
  }
  voidsInUse = subject.derived ? subject.derived->VoidsOfDrape() : Voids();
  voidsInUse.values.insert(voidsInUse.values.end(), voids.values.begin(), voids.values.end());
  voidsInUse.outliers = voidsInUse.outliers || voids.outliers;
}

void Coloring::Equalize(const ColoredTerrain& subject, const PreparedInput& input) {
  const LayerSource* fit = input.CommonFit();
  if (!settings.colors.equalize) {
    UseQuantiles({});
  } else if (subject.derived) {
    UseQuantiles(QuantilesOf(*subject.derived));
  } else if (fit && (array.name.empty() || array.name == fit->Elevation().name)) {
    // A display equalises between updates, when it cannot read the other layers.
    UseQuantiles(fit->SurveyedQuantiles(QuantileCount));
  } else {
    UseQuantiles(subject.terrain->Source().Quantiles(array, ComponentOf(map)));
  }
}

Painting Coloring::PaintingOf(const ColoredTerrain& subject) {
  const Translucency clear = {ShowsTerrain(subject),
                              subject.derived ? subject.derived->Threshold() : std::nullopt};
  Painting painting;
  painting.voids = voids;
  (subject.derived ? painting.derivedTable : painting.table) =
      tables.Get(map, subject.fittedRange, {settings.colors.contourInterval, quantiles}, clear);
  painting.array = subject.derived ? terrainArray : array;
  painting.component = ComponentOf(subject.derived ? terrainMap : map);
  if (ShowsTerrain(subject)) {
    painting.under = Painting::Under::Terrain;
    painting.table = terrainTables.Get(terrainMap);
  } else if (clear.threshold) {
    painting.under = Painting::Under::Grey;
  }
  return painting;
}

void Coloring::UseQuantiles(std::vector<double> values) {
  quantiles = std::move(values);
  quantileArray->SetNumberOfValues(static_cast<vtkIdType>(quantiles.size()));
  std::copy(quantiles.begin(), quantiles.end(), quantileArray->GetPointer(0));
}

bool Coloring::DrapeChangesWithTime() const {
  return derived && derived->IsDrape() && HasDrape(owner) &&
         Upstream(owner, DrapePort).TimeSteps().size() > 1;
}

Interval Coloring::RangeOfDerived(const PreparedInput& input) {
  return AboveThreshold(RangeOverTime(input));
}

Interval Coloring::RangeOverTime(const PreparedInput& input) {
  if (LayerSource* fit = input.CommonFit(); fit && (derived->IsSlope() || derived->IsOwnArray())) {
    const std::string name =
        derived->IsSlope()
            ? "slopes"
            : "drape " + std::to_string(derived->Chosen().component) + derived->Name();
    return fit->RangeOver(name, [&](const Terrain& layer) {
      // The field does not outlive the layer, so it need not own it.
      return RangeToFit(
          DerivedField(owner, {std::shared_ptr<void>(), &layer}, derived->Chosen(), sampling));
    });
  }
  if (settings.layers.fit == FitTo::Layer || !DrapeChangesWithTime()) {
    return RangeToFit(*derived);
  }
  const Upstream drape(owner, DrapePort);
  DerivedField::Choice chosen = derived->Chosen();
  const DrapeVersion version = {drape.EditTime(), Upstream(owner).EditTime(), chosen.array,
                                chosen.component};
  if (OnAnyRank(!(version == drapeVersion))) {
    Interval range;
    const Cube steps(drape, false, chosen.file != nullptr);
    steps.ForEachSample(2, [&](vtkDataObject*, const std::optional<Slice>&) {
      chosen.file = LevelsOfDrape(owner);
      range.Include(RangeToFit(DerivedField(owner, derived->Base(), chosen, sampling)));
    });
    drape.Fetch(steps.WindowOf(std::nullopt));
    drapeVersion = version;
    drapeRange = range;
  }
  return drapeRange;
}

} // namespace hillshade
