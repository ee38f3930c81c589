#include "Core/CloudLod/PointPainter.h"

#include "Core/CloudLod/Gather.h"

#include <cstring>
#include <utility>

namespace hillshade::clouds {

Field PointPainter::Run::Take(const Field& field, const std::uint32_t* ids, Index count) const {
  Field run = field;
  run.data = values.Data();
  run.component = 0;
  run.components = field.HoldsColors() ? field.components : 1;
  auto* bytes = reinterpret_cast<std::uint8_t*>(values.Data());
  const auto copy = [&](const auto* first, auto size) {
    ForEachTuple(first, field.components, ids, count,
                 [&](Index k, const auto* value) { std::memcpy(bytes + k * size, value, size); });
  };
  if (run.components == 3) {
    copy(static_cast<const std::uint8_t*>(field.data), std::integral_constant<Index, 3>());
  } else if (run.components == 4) {
    copy(static_cast<const std::uint8_t*>(field.data), std::integral_constant<Index, 4>());
  } else {
    VisitType(field.type, [&](auto zero) {
      copy(static_cast<const decltype(zero)*>(field.data) + field.component,
           std::integral_constant<Index, sizeof zero>());
    });
  }
  if (field.flags) {
    std::transform(ids, ids + count, flags.Data(), [&](Index id) { return field.flags[id]; });
    run.flags = flags.Data();
  }
  return run;
}

void PointPainter::Colors(const Paint& paint, const std::uint32_t* ids, Index count, Rgba* colors) {
  if (std::exchange(source, &paint) != &paint) {
    gathered = paint;
    if (paint.under) {
      *gatheredUnder = *paint.under;
      gathered.under = gatheredUnder;
    }
    painter.emplace(gathered);
  }
  for (Index first = 0; first < count; first += ChunkSize) {
    const Index length = std::min(ChunkSize, count - first);
    if (paint.under) {
      gatheredUnder->values = under.Take(paint.under->values, ids + first, length);
    }
    std::copy_n(painter->Colors(over.Take(paint.values, ids + first, length), 0, 0, length), length,
                colors + first);
  }
}

} // namespace hillshade::clouds
