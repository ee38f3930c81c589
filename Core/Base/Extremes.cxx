#include "Core/Base/Extremes.h"

#include "Core/Base/Buffer.h"
#include "Core/Kernels/Kernels.h"

#include <numeric>

namespace hillshade {
namespace {

/// Covers 1e20, 1e30, netCDF's and Surfer's fill values, and the largest float and double.
constexpr double HugeMarker = 0.9e20;

bool IsWellKnownMarker(double value) {
  constexpr std::array known = {-999.0,   -999.9,   -999.99,   -9999.0,    -9999.9,     -99999.0,
                                -32767.0, -32768.0, -999999.0, -9999999.0, -99999999.0, -0x1p31,
                                9999.0,   32767.0,  65535.0,   99999.0,    0x1p31,      0x1p32};
  // As floats, the largest integers round to a power of two.
  const auto isIt = [&](double marker) {
    return static_cast<float>(value) == static_cast<float>(marker);
  };
  return std::isfinite(value) &&
         (std::abs(value) >= HugeMarker || std::any_of(known.begin(), known.end(), isIt));
}

double DistanceFrom(const Interval& range, double value) {
  return std::max({range.low - value, value - range.high, 0.0});
}

template <class Tail, class IsFurtherOut>
void InsertInto(Tail& tail, double value, IsFurtherOut isFurtherOut) {
  if (isFurtherOut(value, tail.back())) {
    const auto place = std::upper_bound(tail.begin(), tail.end(), value, isFurtherOut);
    std::move_backward(place, tail.end() - 1, tail.end());
    *place = value;
  }
}

/// Runs of a field's nodes in storage order, loaded with NaN where they are missing.
struct Runs {
  static constexpr Index Length = 2 * ChunkSize;
  const Field& field;
  Index columns;
  Index size;

  Index Count() const { return (size + Length - 1) / Length; }

  /// Calls visit(run, values, length) for each of the runs [begin, end).
  template <class Visitor>
  void Load(Index begin, Index end, Visitor&& visit) const {
    VisitPrecision(field, [&](auto zero) {
      const Buffer<decltype(zero)> values(Length);
      for (Index run = begin; run < end; ++run) {
        const Index length = std::min(Length, size - run * Length);
        for (Index done = 0, count = 0; done < length; done += count) {
          const Index node = run * Length + done;
          count = std::min(length - done, columns - node % columns);
          BestKernels().For<decltype(zero)>().loadRow(field, node % columns, node / columns, count,
                                                      values.Data() + done);
        }
        visit(run, values.Data(), length);
      }
    });
  }

  /// Finds the ranges of plain floats where they lie. Returns the first run that needs loading.
  Index RangeInPlace(Index run, Index end, std::vector<Interval>& ranges) const {
    const bool plain = field.type == ValueType::Float && field.components == 1 && !field.flags &&
                       field.noData.empty() && field.layout.columnStride == 1 &&
                       (size == columns || field.layout.rowStride == columns);
    for (; plain && run < end; ++run) {
      const float* values =
          static_cast<const float*>(field.data) + field.layout.At(run * Length, 0);
      ranges[run] = BestKernels().narrow.range(values, std::min(Length, size - run * Length));
      if (ranges[run].low == -Infinity || ranges[run].high == Infinity) {
        break;
      }
    }
    return run;
  }

  std::vector<Interval> Ranges(const Execution& execution) const {
    std::vector<Interval> ranges(Count());
    ParallelFor(Count(), Length, execution, [&]() -> Worker {
      return [&](Index begin, Index end) {
        Load(RangeInPlace(begin, end, ranges), end, [&](Index run, auto* values, Index length) {
          using Real = std::remove_pointer_t<decltype(values)>;
          ranges[run] = BestKernels().For<Real>().range(values, length);
        });
      };
    });
    return ranges;
  }
};

} // namespace

Extremes::Extremes() {
  lowest.fill(Infinity);
  highest.fill(-Infinity);
  markers.fill(Missing);
}

Extremes::Extremes(Field field, Index columns, Index rows, const Execution& execution)
    : Extremes() {
  nodes = columns * rows;
  FindTails(field, columns, execution);
  for (double& marker : markers) {
    for (std::size_t rank = 0; rank <= MostOutliers && std::isnan(marker); ++rank) {
      marker = IsWellKnownMarker(lowest[rank])    ? lowest[rank]
               : IsWellKnownMarker(highest[rank]) ? highest[rank]
                                                  : Missing;
    }
    if (std::isnan(marker)) {
      break;
    }
    field.noData.push_back(marker);
    FindTails(field, columns, execution);
  }
}

void Extremes::FindTails(const Field& field, Index columns, const Execution& execution) {
  lowest.fill(Infinity);
  highest.fill(-Infinity);
  const Runs runs = {field, columns, nodes};
  const std::vector<Interval> ranges = runs.Ranges(execution);
  // The n lowest values are in the n runs that reach lowest, and likewise the highest.
  std::vector<Index> order(ranges.size());
  std::iota(order.begin(), order.end(), 0);
  auto chosen = order.begin();
  for (const bool low : {true, false}) {
    const auto next = chosen + std::min<Index>(MostOutliers + 1, order.end() - chosen);
    std::nth_element(chosen, next, order.end(), [&](Index a, Index b) {
      return low ? ranges[a].low < ranges[b].low : ranges[a].high > ranges[b].high;
    });
    chosen = next;
  }
  std::for_each(order.begin(), chosen, [&](Index run) {
    runs.Load(run, run + 1, [&](Index, const auto* values, Index length) {
      std::for_each_n(values, length, [&](double value) { IncludeValue(value); });
    });
  });
}

void Extremes::IncludeValue(double value) {
  InsertInto(lowest, value, std::less());
  InsertInto(highest, value, std::greater());
}

void Extremes::IncludeMarker(double marker) {
  auto* const place = std::find_if(markers.begin(), markers.end(),
                                   [&](double held) { return std::isnan(held) || held == marker; });
  if (place == markers.end()) {
    IncludeValue(marker);
  } else {
    *place = marker;
  }
}

void Extremes::Include(const Extremes& other) {
  nodes += other.nodes;
  for (std::size_t rank = 0; rank <= MostOutliers; ++rank) {
    InsertInto(lowest, other.lowest[rank], std::less());
    InsertInto(highest, other.highest[rank], std::greater());
  }
  for (const double marker : other.markers) {
    IncludeMarker(marker);
  }
}

Interval Extremes::Bulk() const {
  Interval bulk = {lowest.back(), highest.back()};
  // A spike on level ground is all that there is to see, and a handful of nodes has no bulk.
  constexpr Index fewestNodes = 100;
  if (bulk.Length() == 0 || nodes < fewestNodes) {
    return {lowest.front(), highest.front()};
  }
  // Twice, since what one end adds may bring the other within reach.
  for (const auto* tail : {&lowest, &highest, &lowest, &highest}) {
    std::for_each(tail->rbegin(), tail->rend(), [&](double value) {
      bulk.Include(DistanceFrom(bulk, value) <= 2 * bulk.Length() ? value : Missing);
    });
  }
  return bulk;
}

bool Extremes::IsAbsurd(double value) const {
  const Interval bulk = Bulk();
  return std::isfinite(value) && DistanceFrom(bulk, value) > std::max(1e5, 100 * bulk.Length());
}

bool Extremes::IsVoidMarker(double marker) const {
  const Interval bulk = Bulk();
  if (std::isnan(marker) || bulk.Empty()) {
    return !std::isnan(marker);
  }
  return std::abs(marker) >= HugeMarker
             ? std::abs(marker) > 1e6 * std::max(std::abs(bulk.low), std::abs(bulk.high))
             : DistanceFrom(bulk, marker) > bulk.Length() / 4;
}

std::vector<double> Extremes::Voids() const {
  std::vector<double> voids;
  std::copy_if(markers.begin(), markers.end(), std::back_inserter(voids),
               [&](double marker) { return IsVoidMarker(marker); });
  for (const auto* tail : {&lowest, &highest}) {
    std::copy_if(tail->begin(), tail->end(), std::back_inserter(voids),
                 [&](double value) { return IsAbsurd(value); });
  }
  std::sort(voids.begin(), voids.end());
  voids.erase(std::unique(voids.begin(), voids.end()), voids.end());
  return voids;
}

Interval Extremes::WithTrueMarkers(Interval range) const {
  for (const double marker : markers) {
    range.Include(IsVoidMarker(marker) ? Missing : marker);
  }
  return range;
}

Interval Extremes::WholeRange() const {
  Interval range = {lowest.front(), highest.front()};
  for (const double marker : markers) {
    range.Include(marker);
  }
  return range;
}

Interval Extremes::Range() const {
  Interval range;
  for (const auto* tail : {&lowest, &highest}) {
    for (const double value : *tail) {
      range.Include(std::isfinite(value) && !IsAbsurd(value) ? value : Missing);
    }
  }
  return WithTrueMarkers(range);
}

Interval Extremes::UsualRange() const {
  return WithTrueMarkers(Bulk());
}

} // namespace hillshade
