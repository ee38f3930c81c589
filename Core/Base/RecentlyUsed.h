#pragma once

#include "Core/Base/Types.h"

#include <list>
#include <map>

namespace hillshade {

/// A cache that drops the values that were used longest ago, once their costs pass a budget.
template <class Key, class Value>
class RecentlyUsed {
public:
  explicit RecentlyUsed(Index most) : budget(most) {}

  /// Null if it lacks the key. A value stays where it is until it is dropped.
  Value* Use(const Key& key) {
    const auto found = places.find(key);
    if (found == places.end()) {
      return nullptr;
    }
    latest.splice(latest.begin(), latest, found->second);
    return &found->second->value;
  }

  /// Drops others to make room, but never this one.
  Value& Keep(const Key& key, Value value, Index cost = 1) {
    Forget(key);
    while (!latest.empty() && total + cost > budget) {
      Forget(latest.back().key);
    }
    total += cost;
    places.emplace(key, latest.insert(latest.begin(), {key, std::move(value), cost}));
    return latest.front().value;
  }

  void Forget(const Key& key) {
    if (const auto found = places.find(key); found != places.end()) {
      total -= found->second->cost;
      latest.erase(found->second);
      places.erase(found);
    }
  }

  void Clear() {
    places.clear();
    latest.clear();
    total = 0;
  }

private:
  struct Entry {
    Key key;
    Value value;
    Index cost;
  };

  Index budget;
  Index total = 0;
  std::list<Entry> latest;
  std::map<Key, typename std::list<Entry>::iterator> places;
};

} // namespace hillshade
