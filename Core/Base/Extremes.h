#pragma once

#include "Core/Base/Field.h"
#include "Core/Base/Parallel.h"

#include <array>

namespace hillshade {

/// The two ends of a set of values: enough to tell which of them stand apart from the others.
/// Those of blocks, ranks, strips and times combine exactly.
class Extremes {
public:
  Extremes();
  /// One pass over the values, and one more for each well-known void marker at an end of them.
  Extremes(Field field, Index columns, Index rows, const Execution& execution = {});

  void Include(const Extremes& other);

  /// Values that cannot be data: a well-known marker far from all others, such as -9999 under land,
  /// or a few nodes that are absurdly far.
  std::vector<double> Voids() const;

  Interval WholeRange() const;

  /// Of all values but the voids.
  Interval Range() const;

  /// The same without the few nodes, if any, that would take up most of it.
  Interval UsualRange() const;

private:
  /// More nodes than this at one end are a feature of the data.
  static constexpr std::size_t MostOutliers = 8;
  static constexpr std::size_t MostMarkers = 4;

  void FindTails(const Field& field, Index columns, const Execution& execution);
  void IncludeValue(double value);
  void IncludeMarker(double marker);
  /// The range without markers and outliers.
  Interval Bulk() const;
  /// `range` with those markers that are data after all.
  Interval WithTrueMarkers(Interval range) const;
  bool IsVoidMarker(double marker) const;
  bool IsAbsurd(double value) const;

  /// From the ends inward, padded with infinities. The markers are in neither.
  std::array<double, MostOutliers + 1> lowest{};
  std::array<double, MostOutliers + 1> highest{};
  /// Padded with NaN.
  std::array<double, MostMarkers> markers{};
  Index nodes = 0;
};

} // namespace hillshade
