#include "Bridge/Color/FitRanges.h"

#include "Bridge/Data/DataSummary.h"
#include "Bridge/Pipeline/StripSource.h"
#include "Bridge/Ranks/Cluster.h"

#include <vtkAlgorithm.h>

namespace hillshade {
namespace {

/// Up to a round number near the steepest, since a few cliffs would take most of the colours.
Interval RangeOfSlopes(const std::vector<double>& quantiles) {
  const double steep = quantiles.empty() ? 0 : quantiles[quantiles.size() * 99 / 100];
  if (!(steep > 0)) {
    return {};
  }
  const double unit = std::pow(10, std::floor(std::log10(steep))) / 2;
  return {0, unit * std::ceil(steep / unit)};
}

} // namespace

const std::vector<double>& QuantilesOf(const DerivedField& derived) {
  auto& known = derived.Shared()->quantiles;
  if (known) {
    return *known;
  }
  ValueSample sample;
  if (StripSource* strips = StripSource::Of(*derived.Base())) {
    strips->ForEachStrip([&](const auto& strip, const Range& ownRows) {
      const DerivedField own(derived.Shared(), strip);
      const Part& part = strip->Parts().front();
      const Field& values = own.ValuesOf(part);
      if (!values.HoldsColors()) {
        sample.Add(*part.block.grid, [&](Index i, Index j) -> double {
          return ownRows.Holds(j) ? values.At(i, j) : Missing;
        });
      }
    });
  } else {
    SampleValues(
        *derived.Base(), [&](const Part& part) { return derived.SamplesOf(part); }, sample);
  }
  return known.emplace(sample.Quantiles(QuantileCount, GatherFromRanks));
}

Interval RangeToFit(const DerivedField& derived) {
  auto& known = derived.Shared()->range;
  if (known) {
    return *known;
  }
  Interval range;
  if (derived.IsSlope()) {
    range = RangeOfSlopes(QuantilesOf(derived));
  } else if (StripSource* strips = StripSource::Of(*derived.Base())) {
    strips->ForEachStrip([&](const auto& strip, const Range&) {
      range.Include(DerivedField(derived.Shared(), strip).Range());
    });
  } else {
    range = Union(derived.Range(), GatherFromRanks);
  }
  return known.emplace(range);
}

bool IsAttribute(vtkAlgorithm* consumer, const std::string& array) {
  while (!HasTrait(consumer, Trait::AddsAttributes) && HasInput(consumer)) {
    consumer = consumer->GetInputAlgorithm();
  }
  return HasTrait(consumer, Trait::AddsAttributes) &&
         std::count(AttributeArrays.begin(), AttributeArrays.end(), array) > 0;
}

Interval RangeOfAttribute(const Terrain& terrain, const ArrayChoice& attribute) {
  if (attribute.name == "aspect") {
    return {0, 360};
  }
  const std::vector<double>& quantiles = terrain.Source().Quantiles(attribute, -1);
  if (attribute.name == "slope" || quantiles.empty()) {
    return RangeOfSlopes(quantiles);
  }
  // A few deep pits would take most of the greys.
  const std::size_t tail = quantiles.size() / 100;
  return {quantiles[tail], quantiles[quantiles.size() - 1 - tail]};
}

} // namespace hillshade
