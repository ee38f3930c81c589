#pragma once

#include "Core/Ranks/Communicator.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <string>

namespace hillshade::reference {

/// Ranks as threads, which count what they are sent apart from reductions. As MPI may, `send` waits
/// until the message is received, so a wrong order of calls hangs.
class ThreadRanks {
public:
  explicit ThreadRanks(int count) : received(count) {}

  std::size_t BytesSentTo(int rank) const { return received[rank]; }

  Communicator CommunicatorOf(int rank) {
    Communicator communicator;
    communicator.rank = rank;
    communicator.size = static_cast<int>(received.size());
    communicator.send = [this, rank](int to, const void* data, std::size_t size) {
      Post(rank, to,
           {static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size});
      std::unique_lock guard(lock);
      change.wait(guard, [&] { return queues[{rank, to}].empty(); });
    };
    communicator.receive = [this, rank](int from, void* data, std::size_t size) {
      std::copy_n(Take(from, rank).begin(), size, static_cast<std::byte*>(data));
    };
    communicator.gather = [this, rank, size = communicator.size](const Bytes& mine) {
      Bytes all;
      for (int other = 0; other < size; ++other) {
        Post(rank, other, mine);
      }
      for (int other = 0; other < size; ++other) {
        const Bytes theirs = Take(other, rank);
        all.insert(all.end(), theirs.begin(), theirs.end());
      }
      return all;
    };
    communicator.together = [gather = communicator.gather](const std::function<void()>& work) {
      std::string failure;
      try {
        work();
      } catch (const std::exception& error) {
        failure = error.what();
      }
      if (const auto all = GatherRecords<char>({failure.begin(), failure.end()}, gather);
          !all.empty()) {
        throw Error(std::string(all.begin(), all.end()));
      }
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
  void Post(int from, int to, Bytes bytes) {
    const std::lock_guard guard(lock);
    queues[{from, to}].push_back(std::move(bytes));
    change.notify_all();
  }

  Bytes Take(int from, int to) {
    std::unique_lock guard(lock);
    auto& queue = queues[{from, to}];
    change.wait(guard, [&] { return !queue.empty(); });
    Bytes bytes = std::move(queue.front());
    queue.pop_front();
    received[to] += bytes.size();
    change.notify_all();
    return bytes;
  }

  std::mutex lock;
  std::condition_variable change;
  std::map<std::pair<int, int>, std::deque<Bytes>> queues;
  std::vector<std::size_t> received;
};

} // namespace hillshade::reference
