#pragma once

#include "Core/Ranks/Team.h"

#include <map>
#include <utility>

namespace hillshade {

/// Messages by the rank that they are for, or from.
template <class Record>
using Mail = std::map<int, std::vector<Record>>;

/// Hands each message to its rank, and returns those for this one. All ranks call it together.
template <class Record>
Mail<Record> Deliver(Mail<Record> outgoing, const Team& team) {
  struct Route {
    int from;
    int to;
  };
  Mail<Record> incoming;
  std::vector<Route> routes;
  for (auto& [to, records] : outgoing) {
    if (to == team.rank) {
      incoming[to] = std::move(records);
    } else if (!records.empty()) {
      routes.push_back({team.rank, to});
    }
  }
  // All ranks take the routes in one order, so none can wait for a rank that waits for it. In each
  // round of that order a rank has one partner, so the pairs do not wait for each other either.
  routes = GatherRecords(routes, team.gather);
  std::stable_sort(routes.begin(), routes.end(), [&](const Route& a, const Route& b) {
    return (a.from + a.to) % team.size < (b.from + b.to) % team.size;
  });
  for (const Route& route : routes) {
    if (route.from == team.rank) {
      team.send(route.to, Packed(std::exchange(outgoing[route.to], {})));
    } else if (route.to == team.rank) {
      incoming[route.from] = Unpacked<Record>(team.receive(route.from));
    }
  }
  return incoming;
}

/// All the records, in the order of their ranks.
template <class Record>
std::vector<Record> Joined(const Mail<Record>& mail) {
  std::vector<Record> all;
  for (const auto& [rank, records] : mail) {
    all.insert(all.end(), records.begin(), records.end());
  }
  return all;
}

} // namespace hillshade
