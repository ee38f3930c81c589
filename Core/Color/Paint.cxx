#include "Core/Color/Paint.h"

#include <cstring>

namespace hillshade {

bool Paint::operator==(const Paint& other) const {
  return values.data == other.values.data && values.component == other.values.component &&
         table == other.table && solid == other.solid && backdrop == other.backdrop &&
         (under && other.under ? *under == *other.under : under == other.under);
}

const Rgba* Painter::Colors(const Field& field, Index i, Index j, Index count) {
  const Rgba* own = OwnColors(field, i, j, count);
  if (below && own == colors.Data()) {
    LayOver(below->Colors(paint.under->values, i, j, count), count, colors.Data());
  }
  return own;
}

const Rgba* Painter::OwnColors(const Field& field, Index i, Index j, Index count) {
  if (!field.HoldsColors()) {
    return VisitPrecision(field, [&](auto zero) {
      auto* values = reinterpret_cast<decltype(zero)*>(loaded.Data());
      kernels.For<decltype(zero)>().loadRow(field, i, j, count, values);
      // Fetching the next run while this one is looked up hides the wait for memory.
      const Index size = VisitType(field.type, [](auto value) -> Index { return sizeof value; }) *
                         field.components;
      return Map(values, count,
                 {static_cast<const char*>(field.data) + size * field.layout.At(i + count, j),
                  size * field.layout.columnStride});
    });
  }
  const auto* bytes = static_cast<const std::uint8_t*>(field.data);
  if (field.layout.columnStride != 1 || field.flags) {
    for (Index k = 0; k < count; ++k) {
      colors[k] = PixelOf<Rgba>(field, i + k, j);
    }
  } else if (field.components == 3) {
    ExpandRgb(bytes + 3 * field.layout.At(i, j), count, colors.Data());
    return colors.Data();
  } else {
    std::memcpy(colors.Data(), bytes + 4 * field.layout.At(i, j), count * sizeof(Rgba));
  }
  return OverBackdrop(count);
}

} // namespace hillshade
