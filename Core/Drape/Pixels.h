#pragma once

#include "Core/Base/Field.h"

namespace hillshade {

/// Calls `visit` with a zero of the type that holds a pixel of `field`: Rgba, float or double.
template <class Visitor>
decltype(auto) VisitPixelType(const Field& field, Visitor&& visit) {
  return field.HoldsColors() ? visit(Rgba{}) : field.IsWide() ? visit(double{}) : visit(float{});
}

/// A pixel in that type: transparent or NaN where it is missing.
template <class T>
T PixelOf(const Field& field, Index i, Index j) {
  if constexpr (std::is_same_v<T, Rgba>) {
    const Index tuple = field.layout.At(i, j);
    const auto* color = static_cast<const std::uint8_t*>(field.data) + tuple * field.components;
    return field.IsHidden(tuple)
               ? 0
               : PackRgba(color[0], color[1], color[2], field.components == 4 ? color[3] : 255);
  } else {
    return static_cast<T>(field.At(i, j));
  }
}

/// Opaque pixels from `count` adjacent triples of bytes. Reads and writes exactly that many.
void ExpandRgb(const std::uint8_t* triples, Index count, Rgba* pixels);

/// Lays `count` pixels of a Buffer over an opaque colour, in place.
void LayOver(Rgba backdrop, Index count, Rgba* pixels);
/// The same over those of another Buffer. Over a hole, a pixel that shows at all becomes opaque.
void LayOver(const Rgba* under, Index count, Rgba* pixels);

/// `shaded` are `count` pixels of the grey `plain` under some light. Puts `colors` under that
/// light.
void Tint(const Rgba* shaded, Rgba plain, const Rgba* colors, Index count, Rgba* pixels);

} // namespace hillshade
