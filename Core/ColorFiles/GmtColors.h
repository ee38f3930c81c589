#pragma once

#include "Core/ColorFiles/Lines.h"

namespace hillshade::colorfiles {

/// A colour in both models: HSV also holds the hue of a grey, and tells 0 degrees from 360.
struct GmtColor {
  Rgb rgb;
  /// Hue in turns.
  std::array<double, 3> hsv;
};

GmtColor FromRgb(const Rgb& rgb);

/// One field (grey, r/g/b, h-s-v, c/m/y/k, #rrggbb or a name), or three or four numbers. Three are
/// HSV if `hsvModel`.
GmtColor ParseGmtColor(const Line& line, const Fields& fields, bool hsvModel,
                       const ColorNames& names);

/// Adds the stops strictly between `low` and `high` that make straight lines in RGB follow the
/// straight line in HSV, within half a level of 255.
void AddHsvCurve(double low, const GmtColor& from, double high, const GmtColor& to,
                 ColorStops& stops);

} // namespace hillshade::colorfiles
