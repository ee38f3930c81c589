#pragma once

#include "Core/Base/Types.h"

#include <cmath>
#include <memory>
#include <optional>
#include <type_traits>
#include <vector>

namespace hillshade {

enum class ValueType { Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float, Double };

/// Calls `visit` with a zero of the C++ type that `type` names.
template <class Visitor>
decltype(auto) VisitType(ValueType type, Visitor&& visit) {
  switch (type) {
  case ValueType::Int8:
    return visit(std::int8_t{});
  case ValueType::UInt8:
    return visit(std::uint8_t{});
  case ValueType::Int16:
    return visit(std::int16_t{});
  case ValueType::UInt16:
    return visit(std::uint16_t{});
  case ValueType::Int32:
    return visit(std::int32_t{});
  case ValueType::UInt32:
    return visit(std::uint32_t{});
  case ValueType::Int64:
    return visit(std::int64_t{});
  case ValueType::UInt64:
    return visit(std::uint64_t{});
  case ValueType::Float:
    return visit(float{});
  default:
    return visit(double{});
  }
}

/// Where node (i, j) lies in an array, counted in tuples.
struct Layout {
  Index first = 0;
  Index columnStride = 1;
  Index rowStride = 0;

  Index At(Index i, Index j) const { return first + i * columnStride + j * rowStride; }
};

/// A view of one value per node, in the owner's memory and type. A mesh's field has one row.
struct Field {
  const void* data = nullptr;
  ValueType type = ValueType::Float;
  Layout layout;
  int components = 1;
  int component = 0;
  std::vector<double> noData;
  /// Optional flags, laid out like the tuples; a node with one of `hiddenBits` is missing.
  const std::uint8_t* flags = nullptr;
  std::uint8_t hiddenBits = 0;
  /// Keeps `data` alive where it is a copy, because the owner does not store tuple after tuple.
  std::shared_ptr<const void> copy;

  explicit operator bool() const { return data != nullptr; }

  /// Whether a float could lose digits of a value.
  bool IsWide() const { return type >= ValueType::Int32 && type != ValueType::Float; }
  bool HoldsColors() const {
    return type == ValueType::UInt8 && (components == 3 || components == 4);
  }
  bool IsHidden(Index tuple) const { return flags && (flags[tuple] & hiddenBits); }

  /// One value, NaN where missing. For samples: whole rows come from LoadRow.
  double At(Index i, Index j = 0) const;
};

/// `value` as a T, unless no T can be equal to it.
template <class T>
std::optional<T> AsStored(double value) {
  constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::lowest());
  constexpr auto highest = static_cast<double>(std::numeric_limits<T>::max());
  if constexpr (std::is_integral_v<T>) {
    if (value < lowest || value > highest || value != std::trunc(value)) {
      return std::nullopt;
    }
    return value == highest ? std::numeric_limits<T>::max() : static_cast<T>(value);
  } else {
    // Files print the largest float to as few as six digits, on either side of the true value.
    if (std::abs(std::abs(value) / highest - 1) < 2e-6) {
      return static_cast<T>(value < 0 ? lowest : highest);
    }
    return std::abs(value) < highest ? std::optional<T>(static_cast<T>(value)) : std::nullopt;
  }
}

inline double Field::At(Index i, Index j) const {
  const Index tuple = layout.At(i, j);
  return VisitType(type, [&](auto zero) -> double {
    using T = decltype(zero);
    const T value = static_cast<const T*>(data)[tuple * components + component];
    bool missing = IsHidden(tuple) || !std::isfinite(static_cast<double>(value));
    for (const double marker : noData) {
      missing = missing || AsStored<T>(marker) == value;
    }
    return missing ? Missing : static_cast<double>(value);
  });
}

} // namespace hillshade
