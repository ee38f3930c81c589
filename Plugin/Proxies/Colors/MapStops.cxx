#include "Plugin/Proxies/Colors/MapStops.h"

#include <vtkSMCoreUtilities.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>
#include <cmath>

namespace hillshade {

ColorStops GetStops(vtkSMProxy* map) {
  return StopsOf(vtkSMPropertyHelper(map, "RGBPoints").GetDoubleArray());
}

void SetStops(vtkSMProxy* map, const ColorStops& stops) {
  const std::vector<double> numbers = NumbersOf(stops);
  vtkSMPropertyHelper(map, "RGBPoints").Set(numbers.data(), static_cast<unsigned>(numbers.size()));
}

bool HaveSameColors(const ColorStops& a, const ColorStops& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const auto& p, const auto& q) {
    return std::equal(p.color.begin(), p.color.end(), q.color.begin(),
                      [](double x, double y) { return std::abs(x - y) < 1e-6; });
  });
}

vtkSMProxy* OpacityOf(vtkSMProxy* map) {
  return vtkSMPropertyHelper(map, "ScalarOpacityFunction").GetAsProxy();
}

bool IsLocked(vtkSMProxy* map) {
  return vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").GetAsInt() ==
         vtkSMTransferFunctionManager::NEVER;
}

Interval MapRange(vtkSMProxy* map) {
  double range[2] = {0, 1};
  vtkSMTransferFunctionProxy::GetRange(map, range);
  return {range[0], range[1]};
}

bool HasRange(vtkSMProxy* map, const Interval& wanted) {
  const Interval range = MapRange(map);
  return std::abs(range.low - wanted.low) + std::abs(range.high - wanted.high) <=
         1e-6 * range.Length();
}

bool HasRangeOnShow(vtkSMProxy* map) {
  double shown[2];
  if (!vtkSMTransferFunctionProxy::ComputeDataRange(map, shown)) {
    return false;
  }
  vtkSMCoreUtilities::AdjustRange(shown);
  return HasRange(map, {shown[0], shown[1]});
}

void RescaleMap(vtkSMProxy* map, const Interval& range) {
  for (vtkSMProxy* function : {map, OpacityOf(map)}) {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(function, range.low, range.high);
  }
}

} // namespace hillshade
