#include "Core/CloudLod/Columns.h"

#include "Core/Base/Parallel.h"
#include "Core/CloudLod/Gather.h"

#include <numeric>
#include <utility>

namespace hillshade::clouds {
namespace {

constexpr Index UsualColumn = 1 << 15;
constexpr Index LargestColumn = 1 << 17;

/// Squares across the shortest side of a cloud. Those on the rim reach out without end.
class Squares {
public:
  /// Strays in `sample` do not count.
  Squares(std::vector<Point3> sample, double unitOfZ, Index wanted) {
    std::array<Interval, 3> box;
    for (int axis = 0; axis < 3 && !sample.empty(); ++axis) {
      std::sort(sample.begin(), sample.end(),
                [axis](const Point3& a, const Point3& b) { return a[axis] < b[axis]; });
      const std::size_t strays = sample.size() / 256;
      box[axis] = {sample[strays][axis], sample[sample.size() - 1 - strays][axis]};
    }
    const Point3 sides = {box[0].Length(), box[1].Length(), box[2].Length() * unitOfZ};
    const int shortest = sides[2] <= std::min(sides[0], sides[1]) ? 2 : sides[1] <= sides[0];
    axes = {shortest == 0 ? 1 : 0, shortest == 2 ? 1 : 2};
    const auto squares = static_cast<double>(wanted);
    const double side = std::max(std::sqrt(sides[axes[0]] / squares * sides[axes[1]]),
                                 std::max(sides[axes[0]], sides[axes[1]]) / squares);
    for (int k = 0; k < 2 && side > 0 && side < Infinity; ++k) {
      const double count = std::ceil(sides[axes[k]] / side);
      low[k] = box[axes[k]].low;
      perUnit[k] = count > 1 ? count / box[axes[k]].Length() : 0;
      last[k] = std::max(0.0, count - 1);
    }
  }

  Index Count() const { return static_cast<Index>((last[0] + 1) * (last[1] + 1)); }

  template <class T>
  Index At(const T* xyz) const {
    const auto along = [&](int k) {
      const double steps = (static_cast<double>(xyz[axes[k]]) - low[k]) * perUnit[k];
      return static_cast<Index>(std::min(last[k], std::max(0.0, steps)));
    };
    return along(0) + along(1) * (static_cast<Index>(last[0]) + 1);
  }

private:
  std::array<int, 2> axes{};
  Point2 low{};
  Point2 perUnit{};
  Point2 last{};
};

struct ColumnSorter {
  const Mesh& cloud;
  double unitOfZ;
  int threads;
  std::vector<IdRun> columns;

  /// A counting sort of the points idAt(0), idAt(1) and so on into `to`. It keeps their order in
  /// each column, so the threads make no difference.
  template <class IdAt>
  void Divide(IdAt idAt, Index count, std::uint32_t* to) {
    const Squares squares(Sample(idAt, count), unitOfZ, std::max<Index>(1, count / UsualColumn));
    const Index shares = std::clamp<Index>(count / LargestColumn, 1, threads);
    std::vector<std::vector<Index>> next(shares, std::vector<Index>(squares.Count()));
    const auto forEachPoint = [&](auto visit) {
      ParallelFor(shares, count, {threads, {}}, [&]() -> Worker {
        return [&](Index begin, Index end) {
          for (Index share = begin; share < end; ++share) {
            Walk(idAt, count * share / shares, count * (share + 1) / shares, squares,
                 next[share].data(), visit);
          }
        };
      });
    };
    forEachPoint([](Index& counter, Index) { ++counter; });
    std::vector<IdRun> runs;
    for (Index square = 0, before = 0; square < squares.Count(); ++square) {
      const Index first = before;
      for (std::vector<Index>& counters : next) {
        before += std::exchange(counters[square], before);
      }
      runs.push_back({to + first, before - first});
    }
    forEachPoint([to](Index& place, Index id) { to[place++] = static_cast<std::uint32_t>(id); });
    for (const IdRun& run : runs) {
      Keep(run, run.count < count - count / 512);
    }
  }

  /// Points that no squares can part, as they nearly all coincide, are cut up as they come.
  void Keep(const IdRun& run, bool divisible) {
    if (run.count > LargestColumn && divisible) {
      const std::vector<std::uint32_t> copy(run.ids, run.ids + run.count);
      Divide(Listed{copy.data()}, run.count, run.ids);
      return;
    }
    for (Index first = 0; first < run.count; first += LargestColumn) {
      columns.push_back({run.ids + first, std::min(LargestColumn, run.count - first)});
    }
  }

  struct Listed {
    const std::uint32_t* ids;
    Index operator()(Index k) const { return ids[k]; }
  };

  template <class IdAt>
  std::vector<Point3> Sample(IdAt idAt, Index count) const {
    std::vector<Point3> sample;
    for (Index k = 0; k < 2048 && count > UsualColumn; ++k) {
      // Steps of the golden ratio fall in with no pattern of a scan.
      const double share = std::fmod(static_cast<double>(k) * 0.6180339887498949, 1.0);
      const Point3 point =
          cloud.Point(idAt(static_cast<Index>(share * static_cast<double>(count))));
      if (!std::isnan(point[0])) {
        sample.push_back(point);
      }
    }
    return sample;
  }

  template <class IdAt, class Visitor>
  void Walk(IdAt idAt, Index begin, Index end, const Squares squares, Index* counters,
            Visitor visit) const {
    VisitType(cloud.points.type, [&](auto zero) {
      const auto* points = static_cast<const decltype(zero)*>(cloud.points.data);
      const bool hasFlags = cloud.points.flags || cloud.ghosts;
      for (Index k = begin; k < end; ++k) {
        const Index id = idAt(k);
        const auto [x, y, z] = PointFrom(points + 3 * id);
        if (std::isfinite(x + y + z) &&
            !(hasFlags && (cloud.points.IsHidden(id) || cloud.IsGhost(id)))) {
          visit(counters[squares.At(points + 3 * id)], id);
        }
      }
    });
  }
};

} // namespace

std::vector<IdRun> SortIntoColumns(const Mesh& cloud, double unitOfZ, int threads,
                                   std::uint32_t* ids) {
  ColumnSorter sorter = {cloud, unitOfZ, threads, {}};
  sorter.Divide([](Index k) { return k; }, cloud.size, ids);
  return std::move(sorter.columns);
}

} // namespace hillshade::clouds
