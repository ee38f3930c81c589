#pragma once

#include "Core/Types.h"

#include <functional>
#include <vector>

namespace hillshade::clouds {

/// The ranks that share a cloud. They all make each call together. This class is a team of one.
class Team {
public:
  using Bytes = std::vector<char>;
  enum class Reduction { Sum, Maximum };

  virtual ~Team() = default;

  virtual int Size() const { return 1; }
  virtual int OwnRank() const { return 0; }
  /// Sends parcel r to rank r, and returns the parcel from each rank.
  virtual std::vector<Bytes> Swap(std::vector<Bytes> parcels) const { return parcels; }
  /// Combines the values of all ranks, in place.
  virtual void Reduce(std::uint32_t*, Index, Reduction) const {}
  /// Runs `work`, which must not communicate. If it throws on one rank, this throws on all.
  virtual void Each(const std::function<void()>& work) const { work(); }

  /// Swap, for lists of records.
  template <class Record>
  std::vector<std::vector<Record>> Exchange(std::vector<std::vector<Record>> lists) const {
    std::vector<Bytes> parcels;
    for (auto& list : lists) {
      const auto* first = reinterpret_cast<const char*>(list.data());
      parcels.emplace_back(first, first + list.size() * sizeof(Record));
      list = std::vector<Record>();
    }
    parcels = Swap(std::move(parcels));
    for (std::size_t rank = 0; rank < lists.size(); ++rank) {
      lists[rank].resize(parcels[rank].size() / sizeof(Record));
      std::copy(parcels[rank].begin(), parcels[rank].end(),
                reinterpret_cast<char*>(lists[rank].data()));
    }
    return lists;
  }

  /// Every rank's few records, joined in rank order.
  template <class Record>
  std::vector<Record> Gather(const std::vector<Record>& mine) const {
    return Joined(Exchange(std::vector<std::vector<Record>>(Size(), mine)));
  }

  Index Total(Index mine) const {
    Index total = 0;
    for (const Index share : Gather<Index>({mine})) {
      total += share;
    }
    return total;
  }

  template <class Record>
  static std::vector<Record> Joined(const std::vector<std::vector<Record>>& lists) {
    std::vector<Record> all;
    for (const auto& list : lists) {
      all.insert(all.end(), list.begin(), list.end());
    }
    return all;
  }
};

} // namespace hillshade::clouds
