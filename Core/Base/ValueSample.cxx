#include "Core/Base/ValueSample.h"

#include "Core/Base/Ranges.h"

#include <cstring>

namespace hillshade {
namespace {

/// Hashes are gathered as doubles, which hold all but these of their bits.
constexpr unsigned DroppedBits = 11;

template <class Point>
std::uint64_t HashOf(const Point& point, std::uint64_t hash) {
  for (const double coordinate : point) {
    const double unsignedZero = coordinate + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &unsignedZero, sizeof bits);
    hash ^= bits;
    for (int round = 0; round < 3; ++round) {
      hash = (hash ^ (hash >> 31U)) * 0x9e3779b97f4a7c15U + 1;
    }
  }
  return hash;
}

} // namespace

void ValueSample::Add(const Grid& grid, const ValueAt& valueAt) {
  // A node's hash is the sum of its column's and its row's, so in this order the columns
  // that give a row its lowest hashes are adjacent.
  const Point2 origin = grid.AlongAxes(grid.origin);
  std::vector<std::pair<std::uint64_t, Index>> columns;
  for (Index i = 0; i < grid.columns.Size(); ++i) {
    columns.emplace_back(HashOf(std::array{origin[0] + grid.columns[i]}, 1), i);
  }
  std::sort(columns.begin(), columns.end());
  for (Index j = 0; j < grid.rows.Size(); ++j) {
    const std::uint64_t row = HashOf(std::array{origin[1] + grid.rows[j]}, 2);
    const std::size_t lowest =
        std::lower_bound(columns.begin(), columns.end(), std::pair(0 - row, Index{0})) -
        columns.begin();
    for (std::size_t turn = 0; turn < columns.size(); ++turn) {
      const auto [column, i] = columns[(lowest + turn) % columns.size()];
      if (column + row > highestHash) {
        break;
      }
      Offer(column + row, valueAt(i, j));
    }
  }
}

void ValueSample::Add(const Mesh& mesh, const ValueAt& valueAt) {
  for (Index node = 0; node < mesh.size; ++node) {
    if (const std::uint64_t hash = HashOf(mesh.Point(node), 3); hash <= highestHash) {
      Offer(hash, valueAt(node, 0));
    }
  }
}

void ValueSample::Offer(std::uint64_t hash, double value) {
  if (!std::isnan(value)) {
    entries.push_back({static_cast<double>(hash >> DroppedBits), value});
  }
  if (entries.size() >= 2 * Capacity) {
    Trim();
  }
}

void ValueSample::Trim() {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.hash < b.hash || (a.hash == b.hash && a.value < b.value);
  });
  entries.erase(std::unique(entries.begin(), entries.end(),
                            [](const Entry& a, const Entry& b) { return a.hash == b.hash; }),
                entries.end());
  if (entries.size() > Capacity) {
    highestHash = static_cast<std::uint64_t>(entries[Capacity].hash) << DroppedBits;
    entries.resize(Capacity);
  }
}

std::vector<double> ValueSample::Quantiles(int count, const Gather& gather) {
  entries = GatherRecords(entries, gather);
  Trim();
  std::vector<double> values(entries.size());
  std::transform(entries.begin(), entries.end(), values.begin(),
                 [](const Entry& entry) { return entry.value; });
  return QuantilesOf(std::move(values), count);
}

} // namespace hillshade
