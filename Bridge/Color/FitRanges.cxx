#include "Bridge/Color/FitRanges.h"

#include "Bridge/Data/DataSummary.h"
#include "Bridge/Pipeline/HeightSource.h"
#include "Bridge/Pipeline/Upstream.h"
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

std::vector<double> QuantilesOf(const DerivedField& derived) {
  ValueSample sample;
  SampleValues(
      *derived.Base(), [&](const Part& part) { return derived.SamplesOf(part); }, sample);
  return sample.Quantiles(QuantileCount, GatherFromRanks);
}

Interval RangeToFit(const DerivedField& derived) {
  return derived.IsSlope() ? RangeOfSlopes(QuantilesOf(derived))
                           : Union(derived.Range(), GatherFromRanks);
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
