#include "Bridge/Color/ColorTables.h"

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

/// `colors` are those of `source`, spread over the range `spread`.
ColorMap WithOpacity(ColorMap colors, vtkScalarsToColors* source, const Interval& spread) {
  const Interval range = {source->GetRange()[0], source->GetRange()[1]};
  colors.color = [source, range, spread, opaque = colors.color](double value) -> Rgba {
    double rgba[4];
    if (source->GetIndexedLookup() != 0) {
      source->GetAnnotationColor(vtkVariant(value), rgba);
    } else {
      const double share = std::clamp((value - spread.low) / spread.Length(), 0.0, 1.0);
      rgba[3] = source->GetOpacity(range.low + (std::isnan(share) ? 0 : share) * range.Length());
    }
    const Rgba color = opaque(value);
    const auto alpha = static_cast<unsigned>(std::lround(255 * std::clamp(rgba[3], 0.0, 1.0)));
    return alpha == 0
               ? 0
               : PackRgba(ChannelOf(color, 0), ChannelOf(color, 1), ChannelOf(color, 2), alpha);
  };
  return colors;
}

ColorStops StopsOf(vtkColorTransferFunction* function) {
  const double* numbers = function->GetDataPointer();
  return hillshade::StopsOf({numbers, numbers + 4 * static_cast<Index>(function->GetSize())});
}

/// VTK's DeepCopy takes only the stops and the colour space.
void CopyColors(vtkColorTransferFunction* from, vtkDiscretizableColorTransferFunction* to) {
  to->DeepCopy(from);
  to->SetUseLogScale(from->UsingLogScale());
  to->SetNanColor(from->GetNanColor());
  to->SetUseBelowRangeColor(from->GetUseBelowRangeColor());
  to->SetBelowRangeColor(from->GetBelowRangeColor());
  to->SetUseAboveRangeColor(from->GetUseAboveRangeColor());
  to->SetAboveRangeColor(from->GetAboveRangeColor());
}

vtkSmartPointer<vtkScalarsToColors> WithStops(vtkDiscretizableColorTransferFunction* map,
                                              const ColorStops& stops) {
  auto copy = vtkSmartPointer<vtkDiscretizableColorTransferFunction>::New();
  CopyColors(map, copy);
  copy->SetDiscretize(map->GetDiscretize());
  copy->SetNumberOfValues(map->GetNumberOfValues());
  copy->RemoveAllPoints();
  for (const auto& [at, color] : stops) {
    copy->AddRGBPoint(at, color[0], color[1], color[2]);
  }
  return copy;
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
  CopyColors(function, copy);
  copy->source = map;
  copy->rescaled = Rescaled(Describe(map), scale);
  return copy;
}

std::shared_ptr<const ColorTable> ColorTableCache::Get(vtkScalarsToColors* map,
                                                       const Interval& fitted,
                                                       const ColorScale& scale,
                                                       const Translucency& clear) {
  if (!map) {
    return nullptr;
  }
  // No two objects share a modification time, so it also tells one map from another.
  if (map->GetMTime() != builtAt || fitted.low != builtFor.low || fitted.high != builtFor.high ||
      !(scale == builtScale) || !(clear == builtClear)) {
    vtkSmartPointer<vtkScalarsToColors> spread = map;
    auto* function = vtkDiscretizableColorTransferFunction::SafeDownCast(map);
    if (!fitted.Empty() && fitted.Length() > 0 && function &&
        function->GetRange()[0] < function->GetRange()[1] && !function->UsingLogScale() &&
        !function->GetIndexedLookup()) {
      // As the client will rescale it, hinge and all.
      const ColorStops shown = StopsOf(function);
      wholeMap = MatchHinged(wholeMap, shown).value_or(shown);
      spread = WithStops(function, Stretched(wholeMap, fitted));
    }
    ColorMap colors = Describe(spread);
    if (clear.byOpacity && function && function->GetEnableOpacityMapping()) {
      colors = WithOpacity(colors, map, {spread->GetRange()[0], spread->GetRange()[1]});
    }
    colors = Rescaled(colors, scale);
    table =
        std::make_shared<ColorTable>(clear.threshold ? Above(*clear.threshold, colors) : colors);
    builtClear = clear;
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
