#include "Bridge/Color/Coloring.h"

#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkScalarsToColors.h>

namespace hillshade {
namespace {

std::vector<double> QuantilesOf(const DerivedField& derived) {
  ValueSample sample;
  SampleValues(
      *derived.Base(), [&](const Part& part) { return derived.SamplesOf(part); }, sample);
  return sample.Quantiles(QuantileCount, GatherFromRanks);
}

} // namespace

ColoredTerrain Coloring::Prepare(PreparedInput& input) {
  if (OnAnyRank(derived != nullptr) && !input.IsCurrent()) {
    derived.reset(); // it holds on to the last input
  }
  ColoredTerrain subject = {input.Prepare(), nullptr, {}};
  PrepareDerivedField(subject.terrain);
  subject.derived = derived;
  if (settings.layers.fit == FitTo::Layer && !derived && input.IsLayered()) {
    subject.fittedRange = subject.terrain->Source().ColorRange(array, ComponentOf(map));
  }
  fitted = {subject.fittedRange.low, subject.fittedRange.high};
  Equalize(subject, input);
  return subject;
}

void Coloring::PrepareDerivedField(const std::shared_ptr<const Terrain>& terrain) {
  DerivedField::Choice wanted;
  wanted.slopes = settings.colors.bySlope;
  if (!wanted.slopes) {
    if (!HasDrape(owner)) {
      derived.reset();
      return;
    }
    wanted.drapeTime = owner->GetInputDataObject(DrapePort, 0)->GetMTime();
    wanted.array = {settings.colors.drapeArray};
    wanted.component = ComponentOf(map);
    wanted.categorical = map && map->GetIndexedLookup() != 0;
  }
  if (OnAnyRank(!derived || !derived->Matches(terrain, wanted))) {
    derived.reset();
    derived = std::make_shared<DerivedField>(owner, terrain, wanted, sampling);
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
    UseQuantiles(HeightQuantiles(fit->GetSurvey(), QuantileCount));
  } else {
    UseQuantiles(subject.terrain->Source().Quantiles(array, ComponentOf(map)));
  }
}

Paint Coloring::PaintFor(const ColoredTerrain& subject, const Part& part) {
  Paint paint = {
      subject.derived ? subject.derived->ValuesOf(part)
                      : subject.terrain->ColorValues(part, array, ComponentOf(map)),
      tables.Get(map, subject.fittedRange, {settings.colors.contourInterval, quantiles})};
  paint.backdrop = subject.derived ? subject.derived->Backdrop() : 0;
  return paint;
}

void Coloring::UseQuantiles(std::vector<double> values) {
  equalized.reset();
  quantiles = std::move(values);
  quantileArray->SetNumberOfValues(static_cast<vtkIdType>(quantiles.size()));
  std::copy(quantiles.begin(), quantiles.end(), quantileArray->GetPointer(0));
}

Interval RangeToFit(const DerivedField& derived) {
  if (!derived.IsSlope()) {
    return Union(derived.Range(), GatherFromRanks);
  }
  // Up to a round number near the steepest, since a few cliffs would take most of the colours.
  const std::vector<double> slopes = QuantilesOf(derived);
  const double steep = slopes.empty() ? 0 : slopes[slopes.size() * 99 / 100];
  const double unit = steep > 0 ? std::pow(10, std::floor(std::log10(steep))) / 2 : 1;
  return {0, std::max(unit, unit * std::ceil(steep / unit))};
}

} // namespace hillshade
