#pragma once

#include "Core/Ranks/Communicator.h"

#include <map>
#include <utility>

namespace hillshade {

/// Messages by the rank that they are for, or from.
template <class Record>
using Messages = std::map<int, std::vector<Record>>;

/// Hands each message to its rank, and returns those for this one. All ranks call it together.
template <class Record>
Messages<Record> AllToAll(Messages<Record> outgoing, const Communicator& communicator) {
  struct Route {
    int from;
    int to;
  };
  Messages<Record> incoming;
  std::vector<Route> routes;
  for (auto& [to, records] : outgoing) {
    if (to == communicator.rank) {
      incoming[to] = std::move(records);
    } else if (!records.empty()) {
      routes.push_back({communicator.rank, to});
    }
  }
  // All ranks take the routes in one order, so none can wait for a rank that waits for it. In each
  // round of that order a rank has one partner, so the pairs do not wait for each other either.
  routes = GatherRecords(routes, communicator.gather);
  std::stable_sort(routes.begin(), routes.end(), [&](const Route& a, const Route& b) {
    return (a.from + a.to) % communicator.size < (b.from + b.to) % communicator.size;
  });
  for (const Route& route : routes) {
    if (route.from == communicator.rank) {
      communicator.send(route.to, Packed(std::exchange(outgoing[route.to], {})));
    } else if (route.to == communicator.rank) {
      incoming[route.from] = Unpacked<Record>(communicator.receive(route.from));
    }
  }
  return incoming;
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
