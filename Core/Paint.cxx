#include "Core/Paint.h"

#include <cstring>

namespace hillshade {

const Rgba* Painter::Colors(const Field& field, Index i, Index j, Index count) {
  if (!field.HoldsColors()) {
    return VisitPrecision(field, [&](auto zero) {
      auto* values = reinterpret_cast<decltype(zero)*>(loaded.Data());
      kernels.For<decltype(zero)>().loadRow(field, i, j, count, values);
      return Map(values, count);
    });
  }
  const auto* bytes = static_cast<const std::uint8_t*>(field.data);
  if (field.components == 4 && field.layout.columnStride == 1 && !field.flags) {
    std::memcpy(colors.Data(), bytes + 4 * field.layout.At(i, j), count * sizeof(Rgba));
    return colors.Data();
  }
  for (Index k = 0; k < count; ++k) {
    const Index tuple = field.layout.At(i + k, j);
    const std::uint8_t* color = bytes + tuple * field.components;
    const unsigned alpha = field.components == 4 ? color[3] : 255;
    colors[k] = field.IsHidden(tuple) ? 0 : PackRgba(color[0], color[1], color[2], alpha);
  }
  return colors.Data();
}

} // namespace hillshade
