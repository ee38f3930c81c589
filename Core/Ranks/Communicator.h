#pragma once

#include "Core/Base/Types.h"

#include <cstddef>
#include <functional>
#include <vector>

namespace hillshade {

using Bytes = std::vector<std::byte>;

/// Returns every rank's bytes, joined in rank order. GatherRecords is the way to call it.
using Gather = std::function<Bytes(const Bytes&)>;

enum class Reduction { Sum, Maximum };

/// The ranks that hold a dataset between them. By default there is one. Calls are collective: all
/// ranks make them, in the same order.
struct Communicator {
  int rank = 0;
  int size = 1;
  Gather gather = [](const Bytes& mine) { return mine; };
  /// Combines the values of all ranks, in place.
  std::function<void(std::uint32_t*, Index count, Reduction)> reduce = [](auto...) {};
  /// Runs work that does not communicate, and throws on all ranks if it throws on one.
  std::function<void(const std::function<void()>&)> together = [](const auto& work) { work(); };
  /// For AllToAll alone. These two involve one pair of ranks, and wait for each other.
  std::function<void(int to, const void* data, std::size_t bytes)> send;
  std::function<void(int from, void* data, std::size_t bytes)> receive;
};

/// Every rank's plain records, joined in rank order.
template <class Record>
std::vector<Record> GatherRecords(const std::vector<Record>& mine, const Gather& gather) {
  static_assert(std::is_trivially_copyable_v<Record>);
  const auto* first = reinterpret_cast<const std::byte*>(mine.data());
  const Bytes bytes = gather(Bytes(first, first + mine.size() * sizeof(Record)));
  std::vector<Record> all(bytes.size() / sizeof(Record));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::byte*>(all.data()));
  return all;
}

inline Index Total(Index mine, const Gather& gather) {
  Index total = 0;
  for (const Index share : GatherRecords<Index>({mine}, gather)) {
    total += share;
  }
  return total;
}

inline Interval Union(const Interval& mine, const Gather& gather) {
  Interval all;
  for (const Interval& share : GatherRecords<Interval>({mine}, gather)) {
    all.Include(share);
  }
  return all;
}

} // namespace hillshade
