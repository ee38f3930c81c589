#pragma once

#include "Core/Base/Types.h"

#include <array>
#include <optional>
#include <vector>

namespace hillshade {

/// Channels from 0 to 1.
using Rgb = std::array<double, 3>;

struct ColorStop {
  double at;
  Rgb color;
};

/// A colour map as ParaView holds it: in ascending order, and straight in RGB from stop to stop.
/// ParaView may reorder stops that coincide, so the two of a step lie a hair apart.
using ColorStops = std::vector<ColorStop>;

/// The gap between the two stops of a step, as a share of the distance to the next stop.
constexpr double StepWidth = 1e-9;

/// From and to ParaView's x, red, green, blue, x, ...
ColorStops StopsOf(const std::vector<double>& numbers);
std::vector<double> NumbersOf(const ColorStops& stops);

/// A hinge is a step at 0, even one between equal colours. This gives its lower stop.
std::optional<std::size_t> HingeOf(const ColorStops& stops);

/// The same colours in the same proportions over another range.
ColorStops Rescaled(const ColorStops& stops, const Interval& range);

/// As Rescaled, but the sides of a hinge stretch separately, and a range that lies on one side gets
/// that side's colours alone.
ColorStops Stretched(const ColorStops& stops, const Interval& range);

/// Tests whether `shown` is what ParaView makes of `hinged`, or of one side of it, by rescaling or
/// inverting. If so, gives `hinged`, inverted if `shown` is.
std::optional<ColorStops> MatchHinged(const ColorStops& hinged, const ColorStops& shown);

} // namespace hillshade
