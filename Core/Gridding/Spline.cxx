#include "Core/Gridding/Spline.h"

#include <array>

namespace hillshade::lidar {
namespace {

/// On the finest level. Each coarser one has a quarter of the nodes, and gets twice as many.
constexpr int FinestSweeps = 10;
constexpr int MostSweeps = 80;

bool ForEachKnotRow(Index rows, Index work, const Execution& execution,
                    const std::function<void(Index)>& visit) {
  return ParallelFor(rows, work, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        visit(row);
      }
    };
  });
}

/// The plane of least squares, over columns and rows.
struct Trend {
  explicit Trend(const Knots& knots) {
    const auto forEach = [&](auto&& visit) {
      for (Index j = 0; j < knots.rows; ++j) {
        for (Index i = 0; i < knots.columns; ++i) {
          if (const Knot& knot = knots.cells[j * knots.columns + i]; knot.Exists()) {
            visit(static_cast<double>(i) + knot.x - mean[0],
                  static_cast<double>(j) + knot.y - mean[1], knot.z - mean[2]);
          }
        }
      }
    };
    double count = 0;
    std::array<double, 3> sum{};
    forEach([&](double x, double y, double z) {
      sum = {sum[0] + x, sum[1] + y, sum[2] + z};
      ++count;
    });
    mean = {sum[0] / count, sum[1] / count, sum[2] / count};
    // The small start levels the plane across a line of knots, which leaves that slope open.
    double xx = 1e-2;
    double yy = 1e-2;
    double xy = 0;
    double xz = 0;
    double yz = 0;
    forEach([&](double x, double y, double z) {
      xx += x * x;
      yy += y * y;
      xy += x * y;
      xz += x * z;
      yz += y * z;
    });
    if (const double determinant = xx * yy - xy * xy; determinant > 1e-12 * xx * yy) {
      slope = {(xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant};
    }
  }

  double At(double x, double y) const {
    return mean[2] + slope[0] * (x - mean[0]) + slope[1] * (y - mean[1]);
  }

  std::array<double, 3> mean{};
  std::array<double, 2> slope{};
};

/// The mean of the knots in each block of two by two cells.
Knots Coarsened(const Knots& fine, int threads) {
  Knots coarse = {(fine.columns + 1) / 2, (fine.rows + 1) / 2, {}};
  coarse.cells = Buffer<Knot>(coarse.columns * coarse.rows);
  ForEachKnotRow(coarse.rows, 8 * coarse.columns, {threads, {}}, [&](Index row) {
    for (Index column = 0; column < coarse.columns; ++column) {
      Knot sum = {0, 0, 0};
      float count = 0;
      for (Index j = 2 * row; j < std::min(2 * row + 2, fine.rows); ++j) {
        for (Index i = 2 * column; i < std::min(2 * column + 2, fine.columns); ++i) {
          if (const Knot& knot = fine.cells[j * fine.columns + i]; knot.Exists()) {
            sum = {sum.x + knot.x + (i % 2 == 0 ? -0.5F : 0.5F),
                   sum.y + knot.y + (j % 2 == 0 ? -0.5F : 0.5F), sum.z + knot.z};
            ++count;
          }
        }
      }
      coarse.cells[row * coarse.columns + column] =
          count > 0 ? Knot{sum.x / (2 * count), sum.y / (2 * count), sum.z / count} : Knot();
    }
  });
  return coarse;
}

/// Bilinear.
void Refine(const Knots& coarse, const float* from, const Knots& fine, float* to, int threads) {
  const auto farther = [](Index index, Index count) {
    return std::clamp<Index>(index / 2 + (index % 2 == 0 ? -1 : 1), 0, count - 1);
  };
  ForEachKnotRow(fine.rows, 2 * fine.columns, {threads, {}}, [&](Index j) {
    const float* near = from + j / 2 * coarse.columns;
    const float* far = from + farther(j, coarse.rows) * coarse.columns;
    for (Index i = 0; i < fine.columns; ++i) {
      const Index other = farther(i, coarse.columns);
      to[j * fine.columns + i] =
          (9 * near[i / 2] + 3 * (near[other] + far[i / 2]) + far[other]) / 16;
    }
  });
}

/// One step of Gauss and Seidel along a row. It reads two rows on each side, mirrored at the edges.
void RelaxRow(const Knots& knots, Index row, float tension, float* heights) {
  const auto mirrored = [](Index index, Index count) {
    return std::clamp<Index>(index < 0        ? -1 - index
                             : index >= count ? 2 * count - 1 - index
                                              : index,
                             0, count - 1);
  };
  const Index columns = knots.columns;
  const auto rowAt = [&](Index step) {
    return heights + mirrored(row + step, knots.rows) * columns;
  };
  float* here = rowAt(0);
  const float* south = rowAt(-1);
  const float* north = rowAt(1);
  const float* farSouth = rowAt(-2);
  const float* farNorth = rowAt(2);
  const float perRow = row == 0 || row == knots.rows - 1 ? 1 : 0.5F;
  // (1 - tension) times the squared Laplacian, less tension times the Laplacian, is 0.
  const float own = 20 * (1 - tension) + 4 * tension;
  const float beside = (8 * (1 - tension) + tension) / own;
  const float beyond = (1 - tension) / own;
  const Knot* cells = &knots.cells[row * columns];
  const auto relax = [&](Index i, Index farWest, Index west, Index east, Index farEast,
                         float perColumn) {
    // The node to the west has only just been found, so all else is added up before it is needed.
    if (const Knot& knot = cells[i]; !knot.Exists()) {
      const float corners = south[west] + south[east] + north[west] + north[east];
      const float outer = 2 * corners + farSouth[i] + farNorth[i] + here[farEast] + here[farWest];
      here[i] = beside * (south[i] + north[i] + here[east]) - beyond * outer + beside * here[west];
    } else if (knot.x == 0 && knot.y == 0) {
      here[i] = knot.z;
    } else {
      // Along the surface's slope from the knot to the middle; undamped, this could oscillate.
      constexpr float step = 0.75F;
      const float along = knot.x * perColumn;
      const float rest = knot.z - along * here[east] - knot.y * perRow * (north[i] - south[i]);
      here[i] = (1 - step) * here[i] + step * rest + step * along * here[west];
    }
  };
  for (Index i = 0; i < columns; ++i) {
    if (i >= 2 && i < columns - 2) {
      relax(i, i - 2, i - 1, i + 1, i + 2, 0.5F);
    } else {
      relax(i, mirrored(i - 2, columns), mirrored(i - 1, columns), mirrored(i + 1, columns),
            mirrored(i + 2, columns), i == 0 || i == columns - 1 ? 1 : 0.5F);
    }
  }
}

/// Starts from the solution on cells twice as large, so that a few sweeps bridge a gap of any size.
bool SolveLevel(const Knots& knots, float tension, int sweeps, const Execution& execution,
                float* heights) {
  if (knots.columns == 1 && knots.rows == 1) {
    heights[0] = knots.cells[0].z;
    return true;
  }
  {
    const Knots coarse = Coarsened(knots, execution.threads);
    const Buffer<float> start(coarse.columns * coarse.rows);
    if (!SolveLevel(coarse, tension, std::min(2 * sweeps, MostSweeps), execution.Share(0, 2),
                    start.Data())) {
      return false;
    }
    Refine(coarse, start.Data(), knots, heights, execution.threads);
  }
  // Rows that are three apart do not see each other, so any number of threads gives the same.
  const Index passes = 3 * Index{sweeps};
  for (Index pass = 0; pass < passes; ++pass) {
    const Index first = pass % 3;
    if (!ForEachKnotRow((knots.rows - first + 2) / 3, 4 * knots.columns,
                        execution.Share(passes + pass, 2 * passes), [&](Index third) {
                          RelaxRow(knots, first + 3 * third, tension, heights);
                        })) {
      return false;
    }
  }
  return true;
}

} // namespace

bool FitSpline(Knots& knots, float tension, const Execution& execution, float* heights) {
  // The mirror at the edges would flatten a slope, so the overall one is taken out meanwhile.
  const Trend trend(knots);
  const Execution quiet = {execution.threads, {}};
  ForEachKnotRow(knots.rows, knots.columns, quiet, [&](Index j) {
    for (Index i = 0; i < knots.columns; ++i) {
      Knot& knot = knots.cells[j * knots.columns + i];
      knot.z = static_cast<float>(
          knot.z - trend.At(static_cast<double>(i) + knot.x, static_cast<double>(j) + knot.y));
    }
  });
  if (!SolveLevel(knots, tension, FinestSweeps, execution, heights)) {
    return false;
  }
  return ForEachKnotRow(knots.rows, knots.columns, quiet, [&](Index j) {
    for (Index i = 0; i < knots.columns; ++i) {
      float& height = heights[j * knots.columns + i];
      height =
          static_cast<float>(height + trend.At(static_cast<double>(i), static_cast<double>(j)));
    }
  });
}

} // namespace hillshade::lidar
