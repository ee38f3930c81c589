#include "Core/CloudLod/CloudIndex.h"

#include "Core/Base/Parallel.h"
#include "Core/CloudLod/Columns.h"
#include "Core/CloudLod/Gather.h"

#include <hwy/base.h>

#include <numeric>

namespace hillshade::clouds {
namespace {

constexpr int BitsPerAxis = Leaf::Levels - 2;
constexpr int CellsPerAxis = 1 << BitsPerAxis;
constexpr Index LeastPoints = Leaf::MostPoints / 4;

/// Each number with two zeros after each of its bits.
constexpr auto SpreadBits = [] {
  std::array<std::uint32_t, CellsPerAxis> spread{};
  for (std::size_t value = 1; value < spread.size(); ++value) {
    spread[value] = spread[value / 2] << 3U | (value & 1U);
  }
  return spread;
}();

/// The area of the cells that a leaf meets, at the finest level where they hold several points
/// each. That of a surface is about its own, and that of foliage many times that of its box.
double AreaOfCells(const Leaf& leaf) {
  constexpr int pointsPerCell = 6;
  int level = 0;
  while (level < BitsPerAxis && leaf.counts[level + 1] * pointsPerCell <= leaf.Size()) {
    ++level;
  }
  return leaf.counts[level] * leaf.Cell(level) * leaf.Cell(level);
}

/// Gives each leaf the spacing of its points, were they spread evenly over the surface that they
/// sample. Points that sample none get at most the cloud's usual spacing, or a few of them in the
/// air would grow to hide the rest.
void FindSpacings(std::vector<Leaf>& leaves, const std::array<Interval, 3>& bounds,
                  double unitOfZ) {
  const Point3 units = {1, 1, unitOfZ};
  std::vector<double> spacings;
  double count = 0;
  for (Leaf& leaf : leaves) {
    const double area = std::min(AreaOfCells(leaf), LargestFace(leaf.box, units));
    spacings.push_back(leaf.spacing = std::sqrt(area / leaf.Size()));
    count += leaf.Size();
  }
  const auto median = spacings.begin() + static_cast<Index>(spacings.size() / 2);
  std::nth_element(spacings.begin(), median, spacings.end());
  const double overAll = std::sqrt(LargestFace(bounds, units) / count);
  const auto isLoose = [&](const Leaf& leaf) {
    return leaf.Size() < 64 || AreaOfCells(leaf) > 2 * LargestFace(leaf.box, units);
  };
  // The thin fringe of a cloud that fills a volume would pass for a surface.
  const bool fillsVolume =
      2 * std::count_if(leaves.begin(), leaves.end(), isLoose) > leaves.end() - leaves.begin();
  for (Leaf& leaf : leaves) {
    if (fillsVolume || isLoose(leaf)) {
      leaf.spacing = std::min({leaf.spacing, *median, overAll});
    }
  }
}

/// Sorts one column after another along a Morton curve, and cuts that into leaves.
class LeafMaker {
public:
  LeafMaker(const Field& given, double unitOfZ) : field(given), zUnit(unitOfZ) {}

  void Add(const IdRun& column, std::vector<Leaf>& leaves) {
    const double finestCell = Sort(column);
    std::vector<IdRun> crowds;
    for (Index first = 0; first < column.count;) {
      const Index crowd = EndOfCell(first, column.count) - first;
      const bool isCrowd = crowd > Leaf::MostPoints && crowd < column.count;
      const Index count = isCrowd ? crowd : EndOfLeaf(first, column.count) - first;
      if (isCrowd) {
        std::transform(&entries[first], &entries[first] + count, column.ids + first,
                       [&](const Entry& entry) { return ids[entry.point]; });
        crowds.push_back({column.ids + first, count});
      } else {
        leaves.push_back(MakeLeaf(&entries[first], {column.ids + first, count}, finestCell));
      }
      first += count;
    }
    // A far stray makes the cells too large for the rest.
    for (const IdRun& crowd : crowds) {
      Add(crowd, leaves);
    }
  }

private:
  struct Entry {
    std::uint32_t code;
    std::uint32_t point;
  };

  /// Returns the side of a cell. It is a power of two, so that all columns have the same levels.
  double Sort(const IdRun& column) {
    ids.assign(column.ids, column.ids + column.count);
    points.resize(column.count);
    entries.resize(column.count);
    spare.resize(column.count);
    std::array<Interval, 3> box;
    ForEachPoint(field, column.ids, column.count, [&](Index k, const Point3& point) {
      points[k] = point;
      for (int axis = 0; axis < 3; ++axis) {
        box[axis].Include(point[axis]);
      }
    });
    const double longest = std::max({box[0].Length(), box[1].Length(), box[2].Length() * zUnit});
    const double cell =
        std::exp2(std::ceil(std::log2(std::clamp(longest, 1e-300, 1e300) / (CellsPerAxis - 1))));

    // From the top down, so that a cell's first point is one that shows from above.
    const Point3 start = {box[0].low, box[1].low, box[2].high};
    const Point3 perUnit = {1 / cell, 1 / cell, -zUnit / cell};
    std::array<std::array<std::uint32_t, CellsPerAxis>, 3> starts{};
    const auto digit = [](std::uint32_t code, int place) {
      return code >> (BitsPerAxis * place) & (CellsPerAxis - 1U);
    };
    for (Index k = 0; k < column.count; ++k) {
      std::uint32_t code = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const double steps = (points[k][axis] - start[axis]) * perUnit[axis];
        code |= SpreadBits[static_cast<int>(std::min(CellsPerAxis - 1.0, steps))] << axis;
      }
      spare[k] = {code, static_cast<std::uint32_t>(k)};
      for (int place = 0; place < 3; ++place) {
        ++starts[place][digit(code, place)];
      }
    }
    for (int place = 0; place < 3; ++place) {
      std::exclusive_scan(starts[place].begin(), starts[place].end(), starts[place].begin(), 0U);
      for (const Entry& entry : spare) {
        entries[starts[place][digit(entry.code, place)]++] = entry;
      }
      entries.swap(spare);
    }
    entries.swap(spare);
    return cell;
  }

  Index EndOfCell(Index first, Index end) const {
    const auto inCell = [&](const Entry& entry) { return entry.code == entries[first].code; };
    return std::partition_point(&entries[first], entries.data() + end, inCell) - entries.data();
  }

  /// Where the curve makes its longest jump, which keeps leaves compact.
  Index EndOfLeaf(Index first, Index end) const {
    if (end - first <= Leaf::MostPoints) {
      return end;
    }
    const Entry* low = &entries[first + LeastPoints - 1];
    const Entry* high = &entries[std::min(first + Leaf::MostPoints, end - LeastPoints)];
    if (low->code == high->code) {
      return high - entries.data();
    }
    const unsigned bit = HighestBit(low->code ^ high->code);
    const auto before = [&](const Entry& entry) { return (entry.code >> bit & 1U) == 0; };
    return std::partition_point(low, high, before) - entries.data();
  }

  static unsigned HighestBit(std::uint32_t bits) {
    return 31 - static_cast<unsigned>(hwy::Num0BitsAboveMS1Bit_Nonzero32(bits));
  }

  /// A point's level is the first at which it is not in the cell of the point before it.
  Leaf MakeLeaf(const Entry* sorted, const IdRun& run, double finestCell) const {
    Leaf leaf;
    leaf.ids = run.ids;
    leaf.coarsestCell = finestCell * CellsPerAxis;
    std::array<std::uint8_t, Leaf::MostPoints> levels; // NOLINT(*-member-init): filled below
    std::array<std::uint16_t, Leaf::Levels> sizes{};
    std::array<Interval, 3> box;
    for (Index k = 0; k < run.count; ++k) {
      const std::uint32_t change = k == 0 ? 0 : sorted[k].code ^ sorted[k - 1].code;
      levels[k] = k == 0        ? 0
                  : change == 0 ? Leaf::Levels - 1
                                : BitsPerAxis - HighestBit(change) / 3;
      ++sizes[levels[k]];
      for (int axis = 0; axis < 3; ++axis) {
        box[axis].Include(points[sorted[k].point][axis]);
      }
    }
    std::exclusive_scan(sizes.begin(), sizes.end(), leaf.counts.begin(), std::uint16_t{0});
    for (Index k = 0; k < run.count; ++k) {
      run.ids[leaf.counts[levels[k]]++] = ids[sorted[k].point];
    }
    leaf.box = box;
    leaf.middle = points[sorted[run.count / 2].point];
    return leaf;
  }

  const Field& field;
  double zUnit;
  std::vector<std::uint32_t> ids;
  std::vector<Point3> points;
  std::vector<Entry> entries;
  std::vector<Entry> spare;
};

} // namespace

CloudIndex::CloudIndex(const Mesh& cloud, double unitOfZ, int threads) : zUnit(unitOfZ) {
  if (cloud.size > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("One process cannot draw a cloud of 2^32 points. Use more MPI ranks.");
  }
  ids = Buffer<std::uint32_t>(cloud.size);
  const std::vector<IdRun> columns = SortIntoColumns(cloud, zUnit, threads, ids.Data());
  std::vector<std::vector<Leaf>> byColumn(columns.size());
  ParallelFor(static_cast<Index>(columns.size()), cloud.size, {threads, {}}, [&]() -> Worker {
    return [&, maker = LeafMaker(cloud.points, zUnit)](Index begin, Index end) mutable {
      for (Index column = begin; column < end; ++column) {
        maker.Add(columns[column], byColumn[column]);
      }
    };
  });
  for (const std::vector<Leaf>& some : byColumn) {
    leaves.insert(leaves.end(), some.begin(), some.end());
  }
  for (const Leaf& leaf : leaves) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds[axis].Include(leaf.box[axis]);
    }
  }
  FindSpacings(leaves, bounds, zUnit);
}

} // namespace hillshade::clouds
