#pragma once

#include "Core/Grid/Box.h"

#include <numeric>
#include <vector>

namespace hillshade {

/// For each of `boxes`, the places in `others` of those that share a node with it, ascending. Only
/// boxes in nearby rows are compared, so n tiles cost about n^1.5 tests.
inline std::vector<std::vector<std::size_t>> Overlaps(const std::vector<Box>& boxes,
                                                      const std::vector<Box>& others) {
  std::vector<std::size_t> byRow(others.size());
  std::iota(byRow.begin(), byRow.end(), 0);
  std::sort(byRow.begin(), byRow.end(), [&](std::size_t a, std::size_t b) {
    return others[a].rows.begin < others[b].rows.begin;
  });
  Index tallest = 0;
  for (const Box& other : others) {
    tallest = std::max(tallest, other.rows.Size());
  }
  std::vector<std::vector<std::size_t>> overlaps;
  for (const Box& box : boxes) {
    auto& found = overlaps.emplace_back();
    auto next = std::partition_point(byRow.begin(), byRow.end(), [&](std::size_t other) {
      return others[other].rows.begin + tallest <= box.rows.begin;
    });
    for (; next != byRow.end() && others[*next].rows.begin < box.rows.end; ++next) {
      if (!(box & others[*next]).Empty()) {
        found.push_back(*next);
      }
    }
    std::sort(found.begin(), found.end());
  }
  return overlaps;
}

} // namespace hillshade
