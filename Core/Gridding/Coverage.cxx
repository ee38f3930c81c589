#include "Core/Gridding/Coverage.h"

#include <boost/atomic/atomic_ref.hpp>
#include <cpl_string.h>

#include <mutex>

namespace hillshade::lidar {
namespace {

/// The share of the bounds that has chosen points, in boxes of about this side. Collective.
double OccupiedShare(const std::vector<PointPiece>& pieces, Surface surface,
                     const Coverage& coverage, double side, const Communicator& ranks,
                     int threads) {
  const Interval& x = coverage.bounds[0];
  const Interval& y = coverage.bounds[1];
  const auto boxesAlong = [&](const Interval& range) {
    return static_cast<Index>(
        std::clamp(range.Length() / side, 1.0, static_cast<double>(coverage.chosen)));
  };
  const Index columns = boxesAlong(x);
  const Index rows = boxesAlong(y);
  const double perX = (static_cast<double>(columns) - 1e-3) / x.Length();
  const double perY = (static_cast<double>(rows) - 1e-3) / y.Length();
  std::vector<std::uint32_t> occupied;
  ranks.together([&] {
    occupied.resize(columns * rows);
    VisitReturns(pieces, surface, {threads, {}}, [&](const std::vector<Return>& batch) {
      for (const Return& point : batch) {
        const boost::atomic_ref<std::uint32_t> box(
            occupied[static_cast<Index>((point.y - y.low) * perY) * columns +
                     static_cast<Index>((point.x - x.low) * perX)]);
        if (point.chosen && box.load(boost::memory_order_relaxed) == 0) {
          box.store(1, boost::memory_order_relaxed);
        }
      }
    });
  });
  ranks.reduce(occupied.data(), columns * rows, Reduction::Maximum);
  return static_cast<double>(std::count(occupied.begin(), occupied.end(), 1U)) /
         static_cast<double>(occupied.size());
}

} // namespace

void Coverage::Include(const Coverage& other) {
  for (int axis = 0; axis < 3; ++axis) {
    bounds[axis].Include(other.bounds[axis]);
  }
  count += other.count;
  chosen += other.chosen;
}

Coverage CoverageOf(const std::vector<PointPiece>& pieces, Surface surface,
                    const Communicator& ranks, int threads) {
  Coverage mine;
  std::mutex turn;
  VisitReturns(pieces, surface, {threads, {}}, [&](const std::vector<Return>& batch) {
    Coverage own = {{}, static_cast<Index>(batch.size()), 0};
    for (const Return& point : batch) {
      own.bounds[0].Include(point.x);
      own.bounds[1].Include(point.y);
      own.bounds[2].Include(point.z);
      own.chosen += point.chosen ? 1 : 0;
    }
    const std::lock_guard lock(turn);
    mine.Include(own);
  });
  Coverage all;
  for (const Coverage& share : GatherRecords<Coverage>({mine}, ranks.gather)) {
    all.Include(share);
  }
  return all;
}

double SpacingOf(const std::vector<PointPiece>& pieces, Surface surface, const Coverage& coverage,
                 const Communicator& ranks, int threads) {
  const auto count = static_cast<double>(coverage.chosen);
  const double width = coverage.bounds[0].Length();
  const double height = coverage.bounds[1].Length();
  const double alongLine = std::max(width, height) / count;
  if (!std::isnormal(width * height)) {
    return std::isnormal(alongLine) ? alongLine : 1;
  }
  // A box four spacings wide is never empty by chance. Smaller ones follow the outline better.
  const double even = std::sqrt(width * height / count);
  const double smallestBox = std::sqrt(width * height / std::max(count, 1e6));
  double spacing = even;
  for (double last = Infinity; spacing < 0.8 * last && 4 * last > smallestBox;) {
    last = spacing;
    spacing = even * std::sqrt(OccupiedShare(pieces, surface, coverage,
                                             std::max(4 * last, smallestBox), ranks, threads));
  }
  return spacing;
}

double CellSizeFor(double spacing) {
  const double most = 1.05 * spacing;
  const double exponent = std::floor(std::log10(most));
  double size = 0;
  for (const double digits : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
    const double next =
        exponent < 0 ? digits / std::pow(10, -exponent) : digits * std::pow(10, exponent);
    size = size == 0 || next <= most ? next : size;
  }
  return size;
}

CellLattice::CellLattice(const Coverage& coverage, double cellSize, double memory)
    : cell(cellSize) {
  std::array<double, 2> counts{};
  for (int axis = 0; axis < 2; ++axis) {
    first[axis] = std::floor(Along(axis, coverage.bounds[axis].low));
    counts[axis] = std::floor(Along(axis, coverage.bounds[axis].high)) + 1;
  }
  constexpr double bytesPerNode = 56;
  const double bytes = counts[0] * counts[1] * bytesPerNode;
  if (!(bytes <= memory && std::max(counts[0], counts[1]) < 2e9)) {
    throw Error(CPLSPrintf("Cells of %g make a grid of %.6g by %.6g, which needs %.3g GB of "
                           "memory, and %.3g GB is free. Raise CellSize, or clip stray points.",
                           cell, counts[0], counts[1], bytes / 1e9, memory / 1e9));
  }
  columns = static_cast<Index>(counts[0]);
  rows = static_cast<Index>(counts[1]);
}

} // namespace hillshade::lidar
