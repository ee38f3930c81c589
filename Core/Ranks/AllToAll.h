#pragma once

#include "Core/Ranks/Communicator.h"

#include <map>

namespace hillshade {

/// Plain records, with a plain label that tells the receiver what they are.
template <class Record, class Label>
struct Message {
  /// The rank that it is for or, once it has arrived, the rank that it is from.
  int rank = 0;
  Label label{};
  std::vector<Record> records;
};

/// Delivers each message, and returns those for this rank: in the order of their senders, and then
/// in the order in which they were given. Records are never copied within a rank, and are freed as
/// soon as they are sent. Collective, and the only caller of `send` and `receive`.
template <class Record, class Label>
std::vector<Message<Record, Label>> AllToAll(std::vector<Message<Record, Label>> outgoing,
                                             const Communicator& communicator) {
  static_assert(std::is_trivially_copyable_v<Record>);
  struct Route {
    int from;
    int to;
    Label label;
    std::size_t count;
    /// The message's place in `outgoing`; on the receiver, its place in `incoming`.
    std::size_t slot;
  };
  std::vector<Route> routes;
  routes.reserve(outgoing.size());
  for (const auto& message : outgoing) {
    routes.push_back(
        {communicator.rank, message.rank, message.label, message.records.size(), routes.size()});
  }
  routes = GatherRecords(routes, communicator.gather);

  // Memory is reserved first, so that no rank fails while another waits for it.
  std::vector<Message<Record, Label>> incoming;
  communicator.together([&] {
    for (Route& route : routes) {
      if (route.to == communicator.rank && route.from == communicator.rank) {
        incoming.push_back(std::move(outgoing[route.slot]));
      } else if (route.to == communicator.rank) {
        route.slot = incoming.size();
        incoming.push_back({route.from, route.label, {}});
        incoming.back().records.reserve(route.count);
      }
    }
  });

  // All ranks take the routes in one order, so none can wait for a rank that waits for it. In each
  // round of that order a rank has one partner, so the pairs do not wait for each other either.
  std::stable_sort(routes.begin(), routes.end(), [&](const Route& a, const Route& b) {
    return (a.from + a.to) % communicator.size < (b.from + b.to) % communicator.size;
  });
  for (const Route& route : routes) {
    if (route.from == communicator.rank && route.to != communicator.rank) {
      const std::vector<Record> records = std::move(outgoing[route.slot].records);
      communicator.send(route.to, records.data(), route.count * sizeof(Record));
    } else if (route.to == communicator.rank && route.from != communicator.rank) {
      std::vector<Record>& records = incoming[route.slot].records;
      records.resize(route.count);
      communicator.receive(route.from, records.data(), route.count * sizeof(Record));
    }
  }
  return incoming;
}

/// Records by the rank that they are for, or from.
template <class Record>
using Messages = std::map<int, std::vector<Record>>;

/// AllToAll for at most one message to each rank, which then needs no label.
template <class Record>
Messages<Record> AllToAll(Messages<Record> byRank, const Communicator& communicator) {
  std::vector<Message<Record, bool>> outgoing;
  for (auto& [rank, records] : byRank) {
    outgoing.push_back({rank, {}, std::move(records)});
  }
  byRank.clear();
  for (auto& message : AllToAll(std::move(outgoing), communicator)) {
    byRank[message.rank] = std::move(message.records);
  }
  return byRank;
}

/// All the records, in the order of their ranks.
template <class Record>
std::vector<Record> Joined(const Messages<Record>& messages) {
  std::vector<Record> all;
  for (const auto& [rank, records] : messages) {
    all.insert(all.end(), records.begin(), records.end());
  }
  return all;
}

} // namespace hillshade
