#include "Core/Base/Ranges.h"
#include "Core/Relief/FractionalLaplacian.h"
#include "Core/Relief/Generalize.h"
#include "Core/Relief/LocalMeasures.h"
#include "Testing/Core/Support/Reference.h"

#include <cstring>
#include <deque>

namespace hillshade {
namespace {

using ReliefGround = reference::Ground<double>;
using ReliefMeasure = std::function<bool(const ReliefJob&)>;

/// The components of a measure, one after another, on a grid that is cut into equal pieces.
std::vector<float> MeasuredInPieces(const Surface& whole, const ReliefMeasure& measure,
                                    Index across = 1, Index down = 1, int threads = 1) {
  const Box all = {{0, whole.grid.columns.Size()}, {0, whole.grid.rows.Size()}};
  std::deque<Grid> grids;
  std::vector<const Grid*> pointers;
  std::vector<Box> boxes;
  for (Index piece = 0; piece < across * down; ++piece) {
    const auto share = [](Index size, Index part, Index parts) {
      return Range{size * part / parts, size * (part + 1) / parts};
    };
    const Box& box = boxes.emplace_back(Box{share(all.columns.end, piece % across, across),
                                            share(all.rows.end, piece / across, down)});
    Grid& grid = grids.emplace_back(whole.grid);
    grid.columns = Axis::Even(box.columns.Size(), whole.grid.columns[box.columns.begin],
                              whole.grid.columns.MeanStep());
    grid.rows =
        Axis::Even(box.rows.Size(), whole.grid.rows[box.rows.begin], whole.grid.rows.MeanStep());
    grid.firstNode = {box.columns.begin, box.rows.begin};
    grid.heights.layout.first = whole.grid.heights.layout.At(box.columns.begin, box.rows.begin);
    pointers.push_back(&grid);
  }
  Interval north;
  north.Include(whole.grid.rows[0]);
  north.Include(whole.grid.rows[all.rows.Last()]);
  EvenHeights relief(*Mosaic::Of(pointers, whole.ground.IsGeographic(), {}), whole.ground,
                     FiniteRange(whole.grid.heights, all.columns.end, all.rows.end), north, false);
  std::vector<float> values(3 * all.Size(), 77);
  const auto store = [&](std::size_t piece, int component, Index node, const float* run,
                         Index count) {
    const Box& box = boxes[piece];
    for (Index k = node; k < node + count; ++k) {
      values[component * all.Size() + all.At(box.columns.begin + k % box.columns.Size(),
                                             box.rows.begin + k / box.columns.Size())] =
          std::isnan(run[k - node]) ? Missing : run[k - node];
    }
  };
  EXPECT_TRUE(measure({relief, 1, store, {threads, {}}}));
  return values;
}

ReliefMeasure TextureOfOrder(double order) {
  return [order](const ReliefJob& job) {
    CoarseHeights coarse(job.relief.mosaic.Lattice(), job.relief);
    coarse.Add(job.relief);
    coarse.Share({});
    return FindFractionalLaplacian(job, order, coarse);
  };
}

ReliefMeasure GeneralizedBy(double cells) {
  return [cells](const ReliefJob& job) { return Generalize(job, cells); };
}

double HillsWithHoles(double x, double y) {
  const bool missing = std::hypot(x - 40, y - 30) < 6 || (x == 70 && y == 11);
  return missing ? Missing : static_cast<float>(2000 + reference::Hills(x, y));
}

/// The height of a node above the mean of a square, and the square's deviation.
Point2 AboveSquare(const Grid& grid, Index i, Index j, Index radius) {
  const Box square = Box{{i, i + 1}, {j, j + 1}}.Grown(radius) &
                     Box{{0, grid.columns.Size()}, {0, grid.rows.Size()}};
  const auto* heights = static_cast<const double*>(grid.heights.data);
  const double own = grid.heights.At(i, j);
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (Index y = square.rows.begin; y < square.rows.end; ++y) {
    for (Index x = square.columns.begin; x < square.columns.end; ++x) {
      if (const double drop = own - heights[y * grid.columns.Size() + x]; !std::isnan(drop)) {
        count += 1;
        sum += drop;
        squares += drop * drop;
      }
    }
  }
  return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

/// The component, the step between its radii and their number.
constexpr std::array<std::array<int, 3>, 3> PositionScales = {{{0, 50, 10}, {1, 5, 10}, {2, 1, 5}}};

double PlainPosition(const Grid& grid, Index i, Index j, int step, int count) {
  double largest = 0;
  for (int radius = step; radius <= step * count; radius += step) {
    const auto [above, deviation] = AboveSquare(grid, i, j, radius);
    largest = std::abs(above / deviation) > std::abs(largest) ? above / deviation : largest;
  }
  return largest;
}

double PlainDominance(const Grid& grid, Index i, Index j, double eye, double up) {
  double angles = 0;
  double level = 0;
  for (int distance = 10; distance <= 20; ++distance) {
    for (int azimuth = 0; azimuth < 360; azimuth += 15) {
      const Index x = i + std::llround(1.000001 * distance * std::sin(azimuth * RadiansPerDegree));
      const Index y = j + std::llround(1.000001 * distance * std::cos(azimuth * RadiansPerDegree));
      if (grid.Holds(x, y) && !std::isnan(grid.heights.At(x, y))) {
        const double drop = up * (grid.heights.At(i, j) - grid.heights.At(x, y)) + eye;
        angles += std::max(drop, 0.0) / distance * (2 * distance + 1);
        level += eye / distance * (2 * distance + 1);
      }
    }
  }
  return level > 0 ? angles / level : 1;
}

/// Compares every `step`-th node on each instruction set. Holes must be NaN, and nothing else.
void ExpectMeasure(const Surface& surface, const ReliefMeasure& measure, int component, Index step,
                   double tolerance, const std::function<double(Index, Index)>& plain) {
  const Index columns = surface.grid.columns.Size();
  const Index size = columns * surface.grid.rows.Size();
  std::vector<double> wanted;
  for (Index node = 0; node < size; node += step) {
    wanted.push_back(plain(node % columns, node / columns));
  }
  reference::OnEveryInstructionSet([&] {
    const std::vector<float> found = MeasuredInPieces(surface, measure);
    for (Index node = 0; node < size; ++node) {
      const float value = found[component * size + node];
      ASSERT_EQ(std::isnan(value),
                std::isnan(surface.grid.heights.At(node % columns, node / columns)));
      if (node % step == 0 && !std::isnan(value)) {
        ASSERT_NEAR(value, wanted[node / step], tolerance)
            << node % columns << ", " << node / columns;
      }
    }
  });
}

TEST(Relief, LocalReliefIsTheHeightAboveTheMean) {
  const ReliefGround ground(83, 61, ValueType::Double, HillsWithHoles);
  for (const int radius : {1, 20, 70, 2000}) {
    ExpectMeasure(
        ground.surface, [=](const ReliefJob& job) { return FindLocalRelief(job, radius); }, 0, 7,
        1e-5, [&](Index i, Index j) { return AboveSquare(ground.surface.grid, i, j, radius)[0]; });
  }
}

TEST(Relief, LocalDominanceHasAnEyeInMetresAboveTheGround) {
  ReliefGround ground(150, 90, ValueType::Double, HillsWithHoles);
  for (const double metersPerHeight : {1.0, -0.3048}) {
    ground.surface.ground.metersPerHeight = metersPerHeight;
    ExpectMeasure(ground.surface, FindLocalDominance, 0, 13, 1e-4, [&](Index i, Index j) {
      return PlainDominance(ground.surface.grid, i, j, 1.7 / std::abs(metersPerHeight),
                            metersPerHeight < 0 ? -1 : 1);
    });
  }
}

TEST(Relief, TopographicPositionIsTheLargestStandardScore) {
  const ReliefGround ground(560, 45, ValueType::Double, HillsWithHoles);
  for (const auto& [component, step, count] : PositionScales) {
    ExpectMeasure(ground.surface, FindTopographicPosition, component, 101, 1e-3,
                  [&, step = step, count = count](Index i, Index j) {
                    return PlainPosition(ground.surface.grid, i, j, step, count);
                  });
  }
}

TEST(Relief, TopographicPositionIsRightAcrossTiles) {
  for (const auto& [columns, rows] : {std::array<Index, 2>{2300, 7}, {9, 4300}}) {
    const ReliefGround ground(columns, rows, ValueType::Double, HillsWithHoles);
    const std::vector<float> found =
        MeasuredInPieces(ground.surface, FindTopographicPosition, 1, 1, 3);
    for (const auto& [component, step, count] : PositionScales) {
      for (Index node = 0; node < columns * rows; node += 53) {
        const double wanted =
            PlainPosition(ground.surface.grid, node % columns, node / columns, step, count);
        ASSERT_NEAR(std::abs(found[component * columns * rows + node]), std::abs(wanted), 1e-3)
            << columns << ", " << component << ", " << node;
      }
    }
  }
}

TEST(Relief, TheLargestSquaresDoNotOverflow) {
  // Nearly all nodes are at one end of the range, so that the sums are as large as they can be.
  const ReliefGround ground(1001, 1001, ValueType::Double,
                            [](double x, double y) { return x == 500 && y == 500 ? 0 : 8191; });
  const std::vector<float> found = MeasuredInPieces(ground.surface, FindTopographicPosition);
  EXPECT_NEAR(found[500 * 1001 + 500], -std::sqrt(1001.0 * 1001 - 1), 0.01);
}

TEST(Relief, TextureMultipliesAWaveByAPowerOfItsNumber) {
  for (const double order : {1 / 3.0, 2 / 3.0, 1.5}) {
    for (const int halfWaves : {2, 8, 32}) {
      for (const int axis : {0, 1}) {
        // Cells are 10 by 15, and the waves are those of the cosine transform.
        const double number = Pi * halfWaves / 256;
        ReliefGround ground(256, 256, ValueType::Double, [&](double x, double y) {
          return 500 + std::cos(number * ((axis == 0 ? x : y) + 0.5));
        });
        ground.surface.grid.columns = Axis::Even(256, 0, 10);
        ground.surface.grid.rows = Axis::Even(256, 0, 15);
        const std::vector<float> found = MeasuredInPieces(ground.surface, TextureOfOrder(order));
        const double gain = std::pow(number / (axis == 0 ? 10 : 15), order);
        double squares = 0;
        for (std::size_t node = 0; node < ground.values.size(); ++node) {
          squares += std::pow(found[node] / gain - (ground.values[node] - 500), 2);
        }
        EXPECT_LT(std::sqrt(2 * squares) / 256, 0.1) << order << ", " << halfWaves << ", " << axis;
      }
    }
  }
}

TEST(Relief, LevelGroundIsNeutralAtAnySize) {
  for (const auto& [columns, rows] : {std::array{1, 1}, {1, 40}, {40, 1}, {2, 2}, {37, 29}}) {
    const ReliefGround ground(columns, rows, ValueType::Double, [](double x, double y) {
      return x == 9 && y == 9 ? Missing : 1234.5;
    });
    const auto expect = [&](const ReliefMeasure& measure, double level) {
      ExpectMeasure(ground.surface, measure, 0, 1, 0, [=](Index, Index) { return level; });
    };
    expect([](const ReliefJob& job) { return FindLocalRelief(job, 20); }, 0);
    expect(FindLocalDominance, 1);
    expect(FindTopographicPosition, 0);
    expect(TextureOfOrder(0.5), 0);
    expect(GeneralizedBy(3), 1234.5);
  }
}

TEST(Relief, GeneralizingLeavesAPlaneAsItIsUpToItsHolesAndEdges) {
  const ReliefGround ground(90, 70, ValueType::Double, [](double x, double y) {
    return 0.3 * x - 0.2 * y + 0 * HillsWithHoles(x, y);
  });
  for (const double cells : {0.5, 4.0, 100.0}) {
    ExpectMeasure(ground.surface, GeneralizedBy(cells), 0, 1, 2e-3,
                  [&](Index i, Index j) { return ground.surface.grid.heights.At(i, j); });
  }
}

TEST(Relief, GeneralizingSmoothsTheFlanksAndKeepsTheRidge) {
  const ReliefGround ground(121, 80, ValueType::Double, [](double x, double y) {
    return -0.6 * std::abs(x - 60) + 0.4 * std::sin(y) * std::cos(0.7 * x);
  });
  const std::vector<float> found = MeasuredInPieces(ground.surface, GeneralizedBy(4));
  for (Index j = 10; j < 70; ++j) {
    for (Index i = 10; i < 110; ++i) {
      const float* node = &found[j * 121 + i];
      if (std::abs(i - 60) >= 2) {
        ASSERT_NEAR((node[1] - node[-1]) / 2, i < 60 ? 0.6 : -0.6, 0.11) << i << ", " << j;
      }
      ASSERT_NEAR((node[121] - node[-121]) / 2, 0, 0.02) << i << ", " << j;
    }
  }
}

TEST(Relief, PiecesAndThreadsChangeNoByte) {
  ReliefGround ground(620, 150, ValueType::Double, HillsWithHoles);
  ground.surface.ground.coordinates = Coordinates::Geographic;
  ground.surface.grid.columns = Axis::Even(620, 5, 1 / 64.0);
  ground.surface.grid.rows = Axis::Even(150, 50, 1 / 64.0);
  int number = 0;
  for (const ReliefMeasure& measure : std::vector<ReliefMeasure>{
           [](const ReliefJob& job) { return FindLocalRelief(job, 9); }, FindLocalDominance,
           FindTopographicPosition, TextureOfOrder(2 / 3.0), GeneralizedBy(1.5)}) {
    const std::vector<float> whole = MeasuredInPieces(ground.surface, measure);
    // The last are so many that they are joined again.
    for (const auto& [across, down, threads] : {std::array{1, 1, 5}, {3, 2, 2}, {7, 5, 1}}) {
      const std::vector<float> cut =
          MeasuredInPieces(ground.surface, measure, across, down, threads);
      EXPECT_EQ(std::memcmp(whole.data(), cut.data(), whole.size() * sizeof(float)), 0)
          << "measure " << number << " in " << across << " by " << down;
    }
    ++number;
  }
}

} // namespace
} // namespace hillshade
