#include "Core/Clouds/PointTree.h"

#include "Core/Base/Buffer.h"

#include <cstring>
#include <future>

namespace hillshade::clouds {
namespace {

using Node = PointTree::Node;

struct Entry {
  Place place;
  std::int32_t point;
};

/// The bytes of an entry, which the compiler can take as one vector. The last float means nothing.
using EntryBytes = std::array<float, 4>;

EntryBytes BytesOf(const Entry& entry) {
  static_assert(sizeof(EntryBytes) == sizeof entry);
  EntryBytes bytes{};
  std::memcpy(&bytes, &entry, sizeof entry);
  return bytes;
}

Node NodeAround(const Entry* entries, std::int32_t first, std::int32_t count) {
  EntryBytes low = BytesOf(entries[first]);
  EntryBytes high = low;
  for (Index k = first; k < first + count; ++k) {
    const EntryBytes values = BytesOf(entries[k]);
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      low[axis] = std::min(low[axis], values[axis]);
      high[axis] = std::max(high[axis], values[axis]);
    }
  }
  return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}, 0, first, count};
}

/// Cuts the longest side in the middle, so that equal places stay together. Returns the number of
/// entries before the cut.
std::int32_t Split(const Node& node, Entry* entries) {
  const Point3 sides = Widened(node.high) - Widened(node.low);
  const auto axis = std::max_element(sides.begin(), sides.end()) - sides.begin();
  const float cut = std::max(node.low[axis] / 2 + node.high[axis] / 2,
                             std::nextafter(node.low[axis], node.high[axis]));
  // Unlike std::partition, this has no branch to mispredict.
  std::int32_t before = 0;
  for (Index k = 0; k < node.count; ++k) {
    const bool lower = entries[k].place[axis] < cut;
    const EntryBytes moved = BytesOf(entries[k]); // std::swap stores it in parts, which stalls
    entries[k] = entries[before];
    std::memcpy(&entries[before], &moved, sizeof moved);
    before += lower ? 1 : 0;
  }
  return before;
}

void Grow(Entry* entries, std::int32_t first, std::int32_t count, int threads,
          std::vector<Node>& nodes) {
  const std::size_t index = nodes.size();
  const Node node = nodes.emplace_back(NodeAround(entries, first, count));
  if (count <= PointTree::LeafSize || node.low == node.high) {
    std::sort(entries + first, entries + first + count,
              [](const Entry& a, const Entry& b) { return a.place < b.place; });
    return;
  }
  const std::int32_t before = Split(node, entries + first);
  constexpr std::int32_t worthAThread = 1 << 14;
  const bool shared = threads > 1 && std::min(before, count - before) > worthAThread;
  std::vector<Node> others;
  std::future<void> helper;
  if (shared) {
    helper = std::async(std::launch::async, Grow, entries, first + before, count - before,
                        threads / 2, std::ref(others));
  }
  Grow(entries, first, before, shared ? threads - threads / 2 : threads, nodes);
  nodes[index].second = static_cast<std::int32_t>(nodes.size() - index);
  if (shared) {
    helper.get();
    nodes.insert(nodes.end(), others.begin(), others.end());
  } else {
    Grow(entries, first + before, count - before, threads, nodes);
  }
}

} // namespace

PointTree::PointTree(const std::vector<Place>& places, int threads) {
  if (places.size() > std::size_t{1} << 30U) {
    throw Error("One process would hold more than 2^30 points. Use more MPI ranks, or thin the "
                "cloud with Mask Points.");
  }
  const auto size = static_cast<std::int32_t>(places.size());
  const Buffer<Entry> entries(size);
  std::int32_t count = 0;
  for (std::int32_t point = 0; point < size; ++point) {
    entries[count] = {places[point], point};
    count += std::isnan(places[point][0]) ? 0 : 1;
  }
  if (count > 0) {
    Grow(entries.Data(), 0, count, threads, nodes);
  }

  siteOf.resize(size);
  sites.reserve(count);
  for (Node& node : nodes) {
    const auto first = static_cast<std::int32_t>(sites.size());
    for (Index k = node.first; node.second == 0 && k < node.first + node.count; ++k) {
      if (sites.empty() || sites.back() != entries[k].place) {
        sites.push_back(entries[k].place);
      }
      siteOf[entries[k].point] = static_cast<std::int32_t>(sites.size() - 1);
    }
    node.first = first;
    node.count = static_cast<std::int32_t>(sites.size()) - first;
  }
}

void PointTree::MarkAround(const Place& place, float squaredReach, std::vector<bool>& flags,
                           Index node) const {
  if (nodes.empty() || nodes[node].SquaredGap(place) > squaredReach) {
    return;
  }
  const Node& here = nodes[node];
  for (Index site = here.first; site < here.first + here.count; ++site) {
    if ((Widened(sites[site]) - Widened(place)).SquaredLength() <= squaredReach) {
      flags[site] = true;
    }
  }
  if (here.second != 0) {
    MarkAround(place, squaredReach, flags, node + 1);
    MarkAround(place, squaredReach, flags, node + here.second);
  }
}

} // namespace hillshade::clouds
