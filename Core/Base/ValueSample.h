#pragma once

#include "Core/Slopes/Survey.h"

namespace hillshade {

/// A random sample of a field that does not depend on how the dataset is cut into pieces: the nodes
/// whose positions have the lowest hashes. A node that two pieces hold counts once.
class ValueSample {
public:
  static constexpr std::size_t Capacity = 32768;

  /// NaN is left out. A mesh has one row.
  using ValueAt = std::function<double(Index column, Index row)>;
  void Add(const Grid& grid, const ValueAt& valueAt);
  void Add(const Mesh& mesh, const ValueAt& valueAt);

  /// The values at `count` evenly spaced ranks; none without data. All ranks call it together.
  std::vector<double> Quantiles(int count, const Gather& gather);

private:
  struct Entry {
    double hash;
    double value;
  };

  void Offer(std::uint64_t hash, double value);
  void Trim();

  std::vector<Entry> entries;
  std::uint64_t highestHash = std::numeric_limits<std::uint64_t>::max();
};

} // namespace hillshade
