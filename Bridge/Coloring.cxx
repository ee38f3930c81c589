#include "Bridge/Coloring.h"

#include "Bridge/Cluster.h"

#include <vtkAlgorithm.h>
#include <vtkScalarsToColors.h>

namespace hillshade {
namespace {

std::vector<double> QuantilesOf(const Overlay& overlay) {
  return QuantilesOf(*overlay.Drawn(), [&](const Part& part) { return overlay.ValuesOf(part); });
}

} // namespace

void Coloring::PrepareOverlay(vtkAlgorithm* consumer, const std::shared_ptr<const Terrain>& terrain,
                              bool slopes, vtkScalarsToColors* map) {
  Overlay::Choice wanted;
  wanted.slopes = slopes;
  if (!slopes) {
    if (!drapeArray || !HasDrape(consumer)) {
      overlay.reset();
      return;
    }
    wanted.drapeTime = consumer->GetInputDataObject(DrapePort, 0)->GetMTime();
    wanted.array = *drapeArray;
    wanted.component = ComponentOf(map);
    wanted.categorical = map && map->GetIndexedLookup() != 0;
  }
  if (OnAnyRank(!overlay || !overlay->Matches(terrain, wanted))) {
    overlay.reset();
    overlay = std::make_shared<Overlay>(consumer, terrain, wanted, refine);
  }
}

void Coloring::Equalize(const std::shared_ptr<const Terrain>& terrain, const ArrayChoice& colors,
                        int component) {
  const auto subject = overlay ? std::shared_ptr<const void>(overlay) : terrain;
  if (!OnAnyRank(equalized.lock() != subject || !(equalizedArray == colors) ||
                 equalizedComponent != component)) {
    return;
  }
  UseQuantiles(overlay ? QuantilesOf(*overlay) : QuantilesOf(*terrain, [&](const Part& part) {
    return terrain->ColorValues(part, part.block.HasArray(colors.name) ? colors : ArrayChoice(),
                                component);
  }));
  equalized = subject;
  equalizedArray = colors;
  equalizedComponent = component;
}

void Coloring::UseQuantiles(std::vector<double> values) {
  equalized.reset();
  quantiles = std::move(values);
  quantileArray->SetNumberOfValues(static_cast<vtkIdType>(quantiles.size()));
  std::copy(quantiles.begin(), quantiles.end(), quantileArray->GetPointer(0));
}

Interval Coloring::OverlayRange() const {
  if (!overlay->IsSlope()) {
    return Union(overlay->Range(), GatherFromRanks);
  }
  // Up to a round number near the steepest, since a few cliffs would take most of the colours.
  const std::vector<double> slopes = QuantilesOf(*overlay);
  const double steep = slopes.empty() ? 0 : slopes[slopes.size() * 99 / 100];
  const double unit = steep > 0 ? std::pow(10, std::floor(std::log10(steep))) / 2 : 1;
  return {0, std::max(unit, unit * std::ceil(steep / unit))};
}

} // namespace hillshade
