#include "Core/Base/Ranges.h"

#include "Core/Base/Buffer.h"

#include <algorithm>
#include <mutex>

namespace hillshade {
namespace {

/// Calls visit(first, length) for each run of tuples in [begin, end) that are not hidden.
template <class Visitor>
void ForEachVisibleRun(const Field& field, Index begin, Index end, Visitor&& visit) {
  while (begin < end) {
    Index past = field.flags ? begin : end;
    while (past < end && !field.IsHidden(past)) {
      ++past;
    }
    if (past > begin) {
      visit(begin, past - begin);
    }
    begin = past + 1;
  }
}

/// The union of measure(begin, end) over shares of `count` tuples.
template <class Measure>
Interval Combine(Index count, const Execution& execution, Measure&& measure) {
  Interval range;
  std::mutex guard;
  ParallelFor(count, 1, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      const Interval share = measure(begin, end);
      const std::lock_guard lock(guard);
      range.Include(share);
    };
  });
  return range;
}

/// The union of what include(first, length, ranges) finds in the runs that are not hidden.
template <class Include>
ColorRanges CombineTuples(const Field& field, Index count, const Execution& execution,
                          Include&& include) {
  ColorRanges ranges;
  std::mutex guard;
  ParallelFor(count, 1, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      ColorRanges share;
      ForEachVisibleRun(field, begin, end,
                        [&](Index first, Index length) { include(first, length, share); });
      const std::lock_guard lock(guard);
      for (std::size_t part = 0; part < ranges.size(); ++part) {
        ranges[part].Include(share[part]);
      }
    };
  });
  return ranges;
}

} // namespace

Interval FiniteRange(const Field& field, Index columns, Index rows, const Execution& execution) {
  return Combine(columns * rows, execution, [&](Index begin, Index end) {
    return VisitPrecision(field, [&](auto zero) {
      const auto& kernels = BestKernels().For<decltype(zero)>();
      constexpr Index chunk = 4 * ChunkSize;
      const Buffer<decltype(zero)> values(chunk);
      Interval range;
      for (Index first = begin, length = 0; first < end; first += length) {
        length = std::min({chunk, end - first, columns - first % columns});
        kernels.loadRow(field, first % columns, first / columns, length, values.Data());
        range.Include(kernels.range(values.Data(), length));
      }
      return range;
    });
  });
}

Interval FullRange(const Field& field, Index count, const Execution& execution) {
  if (field.type != ValueType::Float && field.type != ValueType::Double) {
    return FiniteRange(field, count, 1, execution);
  }
  return Combine(count, execution, [&](Index begin, Index end) {
    return VisitPrecision(field, [&](auto zero) {
      const auto* values = static_cast<const decltype(zero)*>(field.data);
      Interval range;
      ForEachVisibleRun(field, begin, end, [&](Index first, Index length) {
        range.Include(BestKernels().For<decltype(zero)>().range(values + first, length));
      });
      return range;
    });
  });
}

ColorRanges RangesOfColors(const Field& field, Index count, const Execution& execution) {
  return CombineTuples(field, count, execution, [&](Index first, Index length, ColorRanges& share) {
    BestKernels().colorRanges(static_cast<const Rgba*>(field.data) + first, length, share);
  });
}

ColorRanges RangesOfPairs(const Field& field, Index count, const Execution& execution) {
  return CombineTuples(field, count, execution, [&](Index first, Index length, ColorRanges& share) {
    const float* pairs = static_cast<const float*>(field.data) + 2 * first;
    std::array<Interval, 3> run;
    for (Index k = 0; k < length; ++k) {
      const double s = pairs[2 * k];
      const double t = pairs[2 * k + 1];
      run[0].Include(s);
      run[1].Include(t);
      run[2].Include(s * s + t * t);
    }
    share[0].Include(run[0]);
    share[1].Include(run[1]);
    if (!run[2].Empty()) {
      share.back().Include({std::sqrt(run[2].low), std::sqrt(run[2].high)});
    }
  });
}

std::vector<double> QuantilesOf(std::vector<double> values, int count) {
  values.erase(std::remove_if(values.begin(), values.end(), [](double x) { return std::isnan(x); }),
               values.end());
  std::sort(values.begin(), values.end());
  std::vector<double> quantiles;
  for (int rank = 0; rank < count && !values.empty(); ++rank) {
    quantiles.push_back(
        values[std::lround(rank / (count - 1.0) * static_cast<double>(values.size() - 1))]);
  }
  return quantiles;
}

} // namespace hillshade
