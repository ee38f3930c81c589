#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace hillshade {

/// Returns every rank's values, joined in rank order.
using Gather = std::function<std::vector<double>(const std::vector<double>&)>;

/// The ranks that hold a dataset between them. By default there is one.
struct Team {
  int rank = 0;
  Gather gather = [](const std::vector<double>& mine) { return mine; };
  /// Runs work that does not communicate, and throws on all ranks if it throws on one.
  std::function<void(const std::function<void()>&)> together = [](const auto& work) { work(); };
  /// These two block.
  std::function<void(int to, const std::vector<double>&)> send;
  std::function<std::vector<double>(int from)> receive;
};

/// Gathers records made of numbers.
template <class Record>
std::vector<Record> GatherRecords(const std::vector<Record>& mine, const Gather& gather) {
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % sizeof(double) == 0);
  constexpr std::size_t doubles = sizeof(Record) / sizeof(double);
  std::vector<double> flat(mine.size() * doubles);
  std::copy_n(reinterpret_cast<const char*>(mine.data()), flat.size() * sizeof(double),
              reinterpret_cast<char*>(flat.data()));
  flat = gather(flat);
  std::vector<Record> all(flat.size() / doubles);
  std::copy_n(reinterpret_cast<const char*>(flat.data()), flat.size() * sizeof(double),
              reinterpret_cast<char*>(all.data()));
  return all;
}

} // namespace hillshade
