#pragma once

#include "IO/Raster/Raster.h"

namespace hillshade::io {

/// Turns stored numbers into values, with NaN where they are missing.
class Unpacker {
public:
  Unpacker(Packing how, GDALDataType storedType);

  /// In place, for floats or doubles.
  template <class Value>
  void Apply(Value* row, Index count) const;

private:
  Packing packing;
  /// The stored numbers that each marker stands for.
  std::vector<Interval> voids;
};

} // namespace hillshade::io
