#pragma once

#include "Core/Team.h"

#include <cstring>
#include <map>

namespace hillshade {

/// Messages by the rank that they are for, or from.
template <class Record>
using Mail = std::map<int, std::vector<Record>>;

/// Hands each message to its rank, and returns those for this one. All ranks call it together.
template <class Record>
Mail<Record> Deliver(Mail<Record> outgoing, const Team& team) {
  static_assert(std::is_trivially_copyable_v<Record>);
  struct Route {
    double from;
    double to;
    double records;
  };
  std::vector<Route> routes;
  for (const auto& [to, records] : outgoing) {
    routes.push_back({1.0 * team.rank, 1.0 * to, static_cast<double>(records.size())});
  }
  // All ranks take the routes in one order, so none can wait for a rank that waits for it.
  Mail<Record> incoming;
  for (const Route& route : GatherRecords(routes, team.gather)) {
    const auto from = static_cast<int>(route.from);
    const auto to = static_cast<int>(route.to);
    const auto count = static_cast<std::size_t>(route.records);
    if (from == team.rank && to == team.rank) {
      incoming[from] = std::move(outgoing[to]);
    } else if (from == team.rank && count > 0) {
      std::vector<double> numbers(count * sizeof(Record) / sizeof(double) + 1);
      std::memcpy(numbers.data(), outgoing[to].data(), count * sizeof(Record));
      team.send(to, numbers);
    } else if (to == team.rank && count > 0) {
      incoming[from].resize(count);
      std::memcpy(static_cast<void*>(incoming[from].data()), team.receive(from).data(),
                  count * sizeof(Record));
    }
  }
  return incoming;
}

} // namespace hillshade
