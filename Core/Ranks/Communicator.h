#pragma once

#include "Core/Base/Types.h"

#include <functional>
#include <vector>

namespace hillshade {

/// Returns every rank's values, joined in rank order.
using Gather = std::function<std::vector<double>(const std::vector<double>&)>;

enum class Reduction { Sum, Maximum };

/// The ranks that hold a dataset between them. By default there is one. All of them make each call
/// together, but for `send` and `receive`.
struct Communicator {
  int rank = 0;
  int size = 1;
  Gather gather = [](const std::vector<double>& mine) { return mine; };
  /// Combines the values of all ranks, in place.
  std::function<void(std::uint32_t*, Index count, Reduction)> reduce = [](auto...) {};
  /// Runs work that does not communicate, and throws on all ranks if it throws on one.
  std::function<void(const std::function<void()>&)> together = [](const auto& work) { work(); };
  /// These two block.
  std::function<void(int to, const std::vector<double>&)> send;
  std::function<std::vector<double>(int from)> receive;
};

/// Plain records in the form that a communicator carries: their count, then their bytes.
template <class Record>
std::vector<double> Packed(const std::vector<Record>& records) {
  static_assert(std::is_trivially_copyable_v<Record>);
  const std::size_t bytes = records.size() * sizeof(Record);
  std::vector<double> numbers(1 + (bytes + sizeof(double) - 1) / sizeof(double));
  numbers[0] = static_cast<double>(records.size());
  std::copy_n(reinterpret_cast<const char*>(records.data()), bytes,
              reinterpret_cast<char*>(numbers.data() + 1));
  return numbers;
}

/// The records of any number of packs in a row.
template <class Record>
std::vector<Record> Unpacked(const std::vector<double>& numbers) {
  std::vector<Record> records;
  for (std::size_t at = 0; at < numbers.size();) {
    const std::size_t known = records.size();
    records.resize(known + static_cast<std::size_t>(numbers[at++]));
    const std::size_t bytes = (records.size() - known) * sizeof(Record);
    std::copy_n(reinterpret_cast<const char*>(numbers.data() + at), bytes,
                reinterpret_cast<char*>(records.data() + known));
    at += (bytes + sizeof(double) - 1) / sizeof(double);
  }
  return records;
}

template <class Record>
std::vector<Record> GatherRecords(const std::vector<Record>& mine, const Gather& gather) {
  return Unpacked<Record>(gather(Packed(mine)));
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
