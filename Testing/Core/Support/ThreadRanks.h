#pragma once

#include "Core/Ranks/Communicator.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

namespace hillshade::reference {

/// Ranks as threads, which count what they are sent apart from reductions.
class ThreadRanks {
public:
  explicit ThreadRanks(int count) : received(count) {}

  std::size_t BytesSentTo(int rank) const { return received[rank]; }

  Communicator CommunicatorOf(int rank) {
    Communicator communicator;
    communicator.rank = rank;
    communicator.size = static_cast<int>(received.size());
    communicator.send = [this, rank](int to, const std::vector<double>& numbers) {
      const std::lock_guard guard(lock);
      boxes[{rank, to}].push_back(numbers);
      delivery.notify_all();
    };
    communicator.receive = [this, rank](int from) {
      std::unique_lock guard(lock);
      auto& box = boxes[{from, rank}];
      delivery.wait(guard, [&] { return !box.empty(); });
      std::vector<double> numbers = std::move(box.front());
      box.pop_front();
      received[rank] += numbers.size() * sizeof(double);
      return numbers;
    };
    communicator.gather = [communicator](const std::vector<double>& mine) {
      std::vector<double> all;
      for (int other = 0; other < communicator.size; ++other) {
        communicator.send(other, mine);
      }
      for (int other = 0; other < communicator.size; ++other) {
        const std::vector<double> theirs = communicator.receive(other);
        all.insert(all.end(), theirs.begin(), theirs.end());
      }
      return all;
    };
    communicator.reduce = [this, communicator](std::uint32_t* values, Index count, Reduction how) {
      const std::size_t before = received[communicator.rank];
      const auto all =
          GatherRecords(std::vector<std::uint32_t>(values, values + count), communicator.gather);
      received[communicator.rank] = before;
      std::fill_n(values, count, 0);
      for (std::size_t index = 0; index < all.size(); ++index) {
        std::uint32_t& value = values[index % count];
        value = how == Reduction::Sum ? value + all[index] : std::max(value, all[index]);
      }
    };
    return communicator;
  }

private:
  std::mutex lock;
  std::condition_variable delivery;
  std::map<std::pair<int, int>, std::deque<std::vector<double>>> boxes;
  std::vector<std::size_t> received;
};

} // namespace hillshade::reference
