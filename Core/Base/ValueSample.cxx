#include "Core/Base/ValueSample.h"

#include <cstring>

namespace hillshade {
namespace {

/// Lots are gathered as doubles, which hold all but these of their bits.
constexpr unsigned DroppedBits = 11;

template <class Point>
std::uint64_t LotOf(const Point& point, std::uint64_t lot) {
  for (const double coordinate : point) {
    const double unsignedZero = coordinate + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &unsignedZero, sizeof bits);
    lot ^= bits;
    for (int round = 0; round < 3; ++round) {
      lot = (lot ^ (lot >> 31U)) * 0x9e3779b97f4a7c15U + 1;
    }
  }
  return lot;
}

} // namespace

void ValueSample::Add(const Grid& grid, const ValueAt& valueAt) {
  // A node's lot is the sum of its column's and its row's, so a row's winners are adjacent here.
  const Point2 origin = grid.AlongAxes(grid.origin);
  std::vector<std::pair<std::uint64_t, Index>> columns;
  for (Index i = 0; i < grid.columns.Size(); ++i) {
    columns.emplace_back(LotOf(std::array{origin[0] + grid.columns[i]}, 1), i);
  }
  std::sort(columns.begin(), columns.end());
  for (Index j = 0; j < grid.rows.Size(); ++j) {
    const std::uint64_t row = LotOf(std::array{origin[1] + grid.rows[j]}, 2);
    const std::size_t lowest =
        std::lower_bound(columns.begin(), columns.end(), std::pair(0 - row, Index{0})) -
        columns.begin();
    for (std::size_t turn = 0; turn < columns.size(); ++turn) {
      const auto [column, i] = columns[(lowest + turn) % columns.size()];
      if (column + row > highestLot) {
        break;
      }
      Offer(column + row, valueAt(i, j));
    }
  }
}

void ValueSample::Add(const Mesh& mesh, const ValueAt& valueAt) {
  for (Index node = 0; node < mesh.size; ++node) {
    if (const std::uint64_t lot = LotOf(mesh.Point(node), 3); lot <= highestLot) {
      Offer(lot, valueAt(node, 0));
    }
  }
}

void ValueSample::Offer(std::uint64_t lot, double value) {
  if (!std::isnan(value)) {
    entries.push_back({static_cast<double>(lot >> DroppedBits), value});
  }
  if (entries.size() >= 2 * Capacity) {
    Trim();
  }
}

void ValueSample::Trim() {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.lot < b.lot || (a.lot == b.lot && a.value < b.value);
  });
  entries.erase(std::unique(entries.begin(), entries.end(),
                            [](const Entry& a, const Entry& b) { return a.lot == b.lot; }),
                entries.end());
  if (entries.size() > Capacity) {
    highestLot = static_cast<std::uint64_t>(entries[Capacity].lot) << DroppedBits;
    entries.resize(Capacity);
  }
}

std::vector<double> ValueSample::Quantiles(int count, const Gather& gather) {
  entries = GatherRecords(entries, gather);
  Trim();
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return a.value < b.value; });
  std::vector<double> quantiles;
  for (int rank = 0; rank < count && !entries.empty(); ++rank) {
    const double share = rank / (count - 1.0);
    quantiles.push_back(
        entries[std::lround(share * static_cast<double>(entries.size() - 1))].value);
  }
  return quantiles;
}

} // namespace hillshade
