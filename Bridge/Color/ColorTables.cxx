#include "Bridge/Color/ColorTables.h"

#include "Core/Color/ColorStops.h"

#include <vtkDiscretizableColorTransferFunction.h>
#include <vtkObjectFactory.h>
#include <vtkVariant.h>

#include <algorithm>
#include <cmath>

namespace hillshade {
namespace {

ColorMap Describe(vtkScalarsToColors* source) {
  ColorMap map;
  map.logarithmic = source->UsingLogScale() != 0;
  auto* function = vtkColorTransferFunction::SafeDownCast(source);
  map.categorical = source->GetIndexedLookup() != 0;
  if (map.categorical) {
    for (vtkIdType index = 0; index < source->GetNumberOfAnnotatedValues(); ++index) {
      map.knots.push_back(source->GetAnnotatedValue(index).ToDouble());
    }
  } else if (function) {
    for (int index = 0; index < function->GetSize(); ++index) {
      double node[6];
      function->GetNodeValue(index, node);
      map.knots.push_back(node[0]);
    }
  } else {
    map.knots = {source->GetRange()[0], source->GetRange()[1]};
  }

  // ParaView cuts every map into 256 bands unless told otherwise. Those stand for the smooth map,
  // and would move its steps; fewer bands are the user's wish.
  auto* banded = vtkDiscretizableColorTransferFunction::SafeDownCast(source);
  const bool smooth = banded && !banded->GetIndexedLookup() &&
                      (!banded->GetDiscretize() || banded->GetNumberOfValues() >= 256);
  map.color = [=](double value) {
    double rgb[3];
    if (smooth) {
      function->vtkColorTransferFunction::GetColor(value, rgb);
    } else {
      source->GetColor(value, rgb);
    }
    return PackFractions(rgb[0], rgb[1], rgb[2]);
  };
  return map;
}

/// Each stop's red carries the knot that it is.
ColorStops KnotsAsStops(const ColorMap& map) {
  ColorStops stops;
  for (const double knot : map.knots) {
    stops.push_back({knot, {knot, 0, 0}});
  }
  return stops;
}

/// The map as it is now, whatever becomes of its source.
ColorMap Snapshot(ColorMap map) {
  map.color = [table = std::make_shared<ColorTable>(map)](double value) {
    return table->SegmentAt(value).color;
  };
  return map;
}

bool LookAlike(const ColorMap& a, const ColorMap& b, const Interval& range) {
  constexpr int probes = 64;
  for (int probe = 0; probe < 3 * probes; ++probe) {
    const double value = range.low + range.Length() * (probe % probes + 0.5) / probes;
    if (std::abs(ChannelOf(a.color(value), probe / probes) -
                 ChannelOf(b.color(value), probe / probes)) > 2) {
      return false;
    }
  }
  return true;
}

ColorMap SpreadOver(const ColorMap& original, const Interval& range) {
  const auto [first, last] = std::minmax_element(original.knots.begin(), original.knots.end());
  if (first == last || *first == *last || range.Length() == 0 || original.logarithmic ||
      original.categorical) {
    return original;
  }
  // As the client will rescale it, hinge and all.
  const ColorStops stops = Stretched(KnotsAsStops(original), range);
  ColorMap spread;
  for (const ColorStop& stop : stops) {
    spread.knots.push_back(stop.at);
  }
  spread.color = [=](double value) {
    const auto next = std::partition_point(stops.begin() + 1, stops.end() - 1,
                                           [&](const ColorStop& stop) { return stop.at <= value; });
    const ColorStop& last = next[-1];
    const double share = value >= next->at  ? 1
                         : value <= last.at ? 0
                                            : (value - last.at) / (next->at - last.at);
    return original.color(
        std::min(next->color[0], last.color[0] + share * (next->color[0] - last.color[0])));
  };
  return spread;
}

/// Answers what a scalar bar asks of its map.
class RescaledFunction : public vtkDiscretizableColorTransferFunction {
public:
  static RescaledFunction* New() { VTK_STANDARD_NEW_BODY(RescaledFunction); }

  const unsigned char* MapValue(double value) override {
    color = rescaled.color(value);
    return reinterpret_cast<const unsigned char*>(&color);
  }
  double GetOpacity(double value) override { return source->GetOpacity(value); }

  vtkSmartPointer<vtkScalarsToColors> source;
  ColorMap rescaled;

private:
  Rgba color = 0;
};

} // namespace

vtkSmartPointer<vtkScalarsToColors> RescaledCopy(vtkScalarsToColors* map, const ColorScale& scale) {
  auto* function = vtkColorTransferFunction::SafeDownCast(map);
  if (!function || map->GetIndexedLookup() != 0) {
    return map;
  }
  auto copy = vtkSmartPointer<RescaledFunction>::New();
  copy->DeepCopy(function);
  copy->SetUseLogScale(function->UsingLogScale());
  copy->SetNanColor(function->GetNanColor());
  copy->SetUseBelowRangeColor(function->GetUseBelowRangeColor());
  copy->SetBelowRangeColor(function->GetBelowRangeColor());
  copy->SetUseAboveRangeColor(function->GetUseAboveRangeColor());
  copy->SetAboveRangeColor(function->GetAboveRangeColor());
  copy->source = map;
  copy->rescaled = Rescaled(Describe(map), scale);
  return copy;
}

std::shared_ptr<const ColorTable>
ColorTableCache::Get(vtkScalarsToColors* map, const Interval& fitted, const ColorScale& scale) {
  if (!map) {
    return nullptr;
  }
  // No two objects share a modification time, so it also tells one map from another.
  if (map->GetMTime() != builtAt || fitted.low != builtFor.low || fitted.high != builtFor.high ||
      !(scale == builtScale)) {
    const ColorMap shown = Describe(map);
    if (fitted.Empty() || !hinged || !LookAlike(shown, SpreadOver(*hinged, builtFor), builtFor)) {
      hinged = !fitted.Empty() && HingeOf(KnotsAsStops(shown)) ? std::optional(Snapshot(shown))
                                                               : std::nullopt;
    }
    table =
        std::make_shared<ColorTable>(Rescaled(SpreadOver(hinged.value_or(shown), fitted), scale));
    builtScale = scale;
    builtAt = map->GetMTime();
    builtFor = fitted;
  }
  return table;
}

int ComponentOf(vtkScalarsToColors* map) {
  return map && map->GetVectorMode() == vtkScalarsToColors::COMPONENT ? map->GetVectorComponent()
                                                                      : -1;
}

} // namespace hillshade
