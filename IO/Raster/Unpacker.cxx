#include "IO/Raster/Unpacker.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace hillshade::io {

/// As in GDAL, floats match a marker nearly: text tags round it, and the largest float, which is a
/// usual one, to as few as two digits.
Unpacker::Unpacker(Packing how, GDALDataType storedType) : packing(std::move(how)) {
  constexpr double largest = 3.4e38;
  for (const double marker : packing.missing) {
    const double slack =
        GDALDataTypeIsFloating(storedType) ? 4 * std::abs(marker) * FLT_EPSILON : 0;
    if (std::abs(marker) >= largest * (1 - FLT_EPSILON)) {
      voids.push_back(marker < 0 ? Interval{-Infinity, -largest} : Interval{largest, Infinity});
    } else if (!std::isnan(marker)) {
      voids.push_back({marker - slack, marker + slack});
    }
  }
}

/// Separate passes over a row that is in the cache, so that each is vectorised.
template <class Value>
void Unpacker::Apply(Value* row, Index count) const {
  const auto hideIf = [=](auto isMissing) {
    std::transform(row, row + count, row,
                   [=](Value value) { return isMissing(value) ? Value{Missing} : value; });
  };
  for (const Interval& marker : voids) {
    const auto low = static_cast<Value>(marker.low);
    const auto high = static_cast<Value>(marker.high);
    if (low == high) {
      hideIf([low](Value value) { return value == low; });
    } else {
      hideIf([=](Value value) { return std::max(low, std::min(high, value)) == value; });
    }
  }
  if (packing.valid.low > -Infinity) {
    hideIf([low = static_cast<Value>(packing.valid.low)](Value value) { return value < low; });
  }
  if (packing.valid.high < Infinity) {
    hideIf([high = static_cast<Value>(packing.valid.high)](Value value) { return value > high; });
  }
  if (packing.scale != 1 || packing.offset != 0) {
    std::transform(row, row + count, row,
                   [scale = packing.scale, offset = packing.offset](Value value) {
                     return static_cast<Value>(value * scale + offset);
                   });
  }
}

template void Unpacker::Apply(float*, Index) const;
template void Unpacker::Apply(double*, Index) const;

} // namespace hillshade::io
