#include "Core/Occlusion/Occlusion.h"
#include "Core/Base/Ranges.h"
#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

using reference::Dice;
using reference::Hills;
using Floats = reference::Ground<float>;

/// The tangent of the horizon, from the node's own ray at every line of the lattice that it
/// crosses.
double MarchedHorizon(const Surface& surface, Index i, Index j, double azimuth, double radius) {
  const Grid& grid = surface.grid;
  const SlopeScale scale = surface.ground.ScaleAt(grid.Position(i, j)[1]);
  Point2 step = grid.AlongAxes({std::sin(azimuth * RadiansPerDegree) * scale.east,
                                std::cos(azimuth * RadiansPerDegree) * scale.north});
  step = {step[0] / grid.columns.MeanStep(), step[1] / grid.rows.MeanStep()};
  const double length = 1 / std::max(std::abs(step[0]), std::abs(step[1]));
  double steepest = -Infinity;
  for (int count = 1; count * length * std::hypot(step[0], step[1]) <= radius + 1e-9; ++count) {
    const double x = static_cast<double>(i) + count * length * step[0];
    const double y = static_cast<double>(j) + count * length * step[1];
    double height = 0;
    for (const double column : {std::floor(x), std::floor(x) + 1}) {
      for (const double row : {std::floor(y), std::floor(y) + 1}) {
        const double weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row));
        if (weight > 1e-9 && !grid.Holds(std::llround(column), std::llround(row))) {
          return steepest;
        }
        height +=
            weight > 1e-9 ? weight * grid.heights.At(std::llround(column), std::llround(row)) : 0;
      }
    }
    steepest = std::max(steepest, (height - grid.heights.At(i, j)) / (count * length));
  }
  return steepest;
}

/// Shadows, sky view and openness of a grid that is cut into the given pieces.
class Cut {
public:
  Cut(const Surface& whole, std::vector<Box> pieces = {}, int threadCount = 1)
      : all{{0, whole.grid.columns.Size()}, {0, whole.grid.rows.Size()}},
        rects(pieces.empty() ? std::vector{all} : std::move(pieces)), threads(threadCount) {
    grids.reserve(rects.size());
    std::vector<const Grid*> pointers;
    std::vector<Occluder> forms;
    for (const Box& rect : rects) {
      Grid& grid = grids.emplace_back(whole.grid);
      grid.columns = Axis::Even(rect.columns.Size(), whole.grid.columns[rect.columns.begin],
                                whole.grid.columns.MeanStep());
      grid.rows = Axis::Even(rect.rows.Size(), whole.grid.rows[rect.rows.begin],
                             whole.grid.rows.MeanStep());
      grid.firstNode = {rect.columns.begin, rect.rows.begin};
      grid.heights.layout.first = whole.grid.heights.layout.At(rect.columns.begin, rect.rows.begin);
      pointers.push_back(&grid);
      forms.push_back({&grid});
    }
    Survey survey;
    survey.ground = whole.ground;
    survey.map[1].Include(whole.grid.Position(0, 0)[1]);
    survey.map[1].Include(whole.grid.Position(0, all.rows.end - 1)[1]);
    occlusion.emplace(forms, Mosaic::Of(pointers, whole.ground.IsGeographic(), {}), survey,
                      FiniteRange(whole.grid.heights, all.columns.end, all.rows.end, {}),
                      Communicator(), 1);
  }

  std::vector<std::uint8_t> Shadows(const Sunlight& sun) {
    return Find<std::uint8_t>([&](const auto& outputs) {
      occlusion->Shadows(sun, outputs, {threads, {}});
    });
  }

  std::vector<float> Means(const HorizonSearch& search, float* HorizonMeans::*which) {
    return Find<float>([&](const std::vector<float*>& outputs) {
      std::vector<HorizonMeans> means(outputs.size());
      for (std::size_t index = 0; index < outputs.size(); ++index) {
        means[index].*which = outputs[index];
      }
      occlusion->Horizons(search, means, {threads, {}});
    });
  }

private:
  template <class T, class Work>
  std::vector<T> Find(const Work& work) {
    std::vector<std::vector<T>> parts;
    std::vector<T*> outputs;
    parts.reserve(rects.size());
    outputs.reserve(rects.size());
    for (const Box& rect : rects) {
      outputs.push_back(parts.emplace_back(rect.Size(), 77).data());
    }
    work(outputs);
    std::vector<T> joined(all.Size());
    for (std::size_t index = 0; index < rects.size(); ++index) {
      const Box& rect = rects[index];
      for (Index j = rect.rows.begin; j < rect.rows.end; ++j) {
        std::copy_n(&parts[index][rect.At(rect.columns.begin, j)], rect.columns.Size(),
                    &joined[all.At(rect.columns.begin, j)]);
      }
    }
    if constexpr (std::is_floating_point_v<T>) {
      std::replace_if(
          joined.begin(), joined.end(), [](T value) { return std::isnan(value); }, -1);
    }
    return joined;
  }

  Box all;
  std::vector<Box> rects;
  int threads;
  std::vector<Grid> grids;
  std::optional<Occlusion> occlusion;
};

void Split(const Box& rect, int depth, Dice& dice, std::vector<Box>& pieces) {
  const int axis = dice.Below(2);
  if (depth == 0 || rect[axis].Size() < 4) {
    pieces.push_back(rect);
    return;
  }
  std::array<Box, 2> halves = {rect, rect};
  halves[1][axis].begin += 2 + dice.Below(static_cast<int>(rect[axis].Size()) - 3);
  halves[0][axis].end = halves[1][axis].begin + dice.Below(3); // apart, touching or overlapping
  for (const Box& half : halves) {
    Split(half, depth - 1, dice, pieces);
  }
}

void MakeGlobal(Surface& surface) {
  const auto columns = surface.grid.columns.Size();
  surface.grid.columns = Axis::Even(columns, -180, 360.0 / static_cast<double>(columns));
  surface.grid.rows = Axis::Even(surface.grid.rows.Size(), 70, -1);
  surface.ground = Ground(Coordinates::Geographic, {}, {});
}

TEST(Shadows, AgreeWithRayMarchingAwayFromTheirEdges) {
  Dice dice;
  constexpr Index columns = 150;
  constexpr Index rows = 130;
  Floats ground(columns, rows, ValueType::Float, [&](double x, double y) {
    const bool tower = dice.Below(700) == 0;
    return dice.Below(400) == 0 ? Missing
                                : Hills(x, y) + (tower ? 25 : 0) + (x + y / 3 > 120 ? 12 : 0);
  });
  ground.surface.grid.rows = Axis::Even(rows, 0, -1.3);
  Cut cut(ground.surface);
  for (int trial = 0; trial < 16; ++trial) {
    const Sunlight sun = {trial < 4 ? 90.0 * trial : dice.Between(0, 360), dice.Between(5, 50)};
    const auto found = cut.Shadows(sun);
    std::vector<bool> truth(found.size());
    for (Index node = 0; node < columns * rows; ++node) {
      truth[node] = MarchedHorizon(ground.surface, node % columns, node / columns, sun.azimuth,
                                   1e9) > std::tan(sun.elevation * RadiansPerDegree);
    }
    int inside = 0;
    int wrong = 0;
    for (Index node = columns + 1; node < columns * (rows - 1) - 1; ++node) {
      bool uniform = !std::isnan(ground.values[node]);
      for (Index near = 0; near < 9; ++near) {
        uniform = uniform && truth[node + (near / 3 - 1) * columns + near % 3 - 1] == truth[node];
      }
      inside += uniform ? 1 : 0;
      wrong += uniform && truth[node] != (found[node] == 255) ? 1 : 0;
    }
    EXPECT_LE(wrong, inside / 1000) << sun.azimuth << ", " << sun.elevation;
    EXPECT_GT(inside, 5000);
  }
}

TEST(Shadows, ASpikeOneCellWideCastsAllOfIts) {
  Dice dice;
  constexpr Index side = 121;
  for (int trial = 0; trial < 20; ++trial) {
    const auto spike = static_cast<double>(55 + dice.Below(10));
    const Floats ground(side, side, ValueType::Float,
                        [&](double x, double y) { return x == spike && y == spike ? 20 : 0; });
    const Sunlight sun = {dice.Between(0, 360), dice.Between(20, 40)};
    const auto found = Cut(ground.surface).Shadows(sun);
    for (Index node = 0; node < side * side; ++node) {
      const double above =
          MarchedHorizon(ground.surface, node % side, node / side, sun.azimuth, 1e9) -
          std::tan(sun.elevation * RadiansPerDegree);
      ASSERT_TRUE(std::abs(above) < 1e-3 || (above > 0) == (found[node] == 255))
          << sun.azimuth << ", " << node;
    }
  }
}

TEST(Shadows, SoftEdgesFollowTheHiddenShareOfTheSun) {
  const Floats ground(300, 5, ValueType::Float, [](double x, double) { return x < 10 ? 20 : 0; });
  reference::OnEveryInstructionSet([&] {
    const auto found = Cut(ground.surface).Shadows({270, 10, 6});
    for (int x = 10; x < 300; ++x) {
      const double chord =
          std::clamp((std::atan(20.0 / (x - 9)) / RadiansPerDegree - 10) / 3, -1.0, 1.0);
      EXPECT_NEAR(found[600 + x] / 255.0,
                  0.5 + (chord * std::sqrt(1 - chord * chord) + std::asin(chord)) / Pi, 0.004)
          << x;
    }
  });
}

TEST(Shadows, CrossTheDateLineAndLengthenWithLatitude) {
  Floats ground(360, 71, ValueType::Float, [](double x, double) { return x == 357 ? 5.3e5 : 0; });
  MakeGlobal(ground.surface);
  const auto found = Cut(ground.surface).Shadows({270, 45});
  for (const auto& [row, cells] : {std::pair<Index, int>(70, 4), std::pair<Index, int>(10, 9)}) {
    EXPECT_EQ(std::count(&found[row * 360], &found[row * 360 + 359] + 1, 255), cells);
    EXPECT_EQ(found[row * 360 + cells - 3], 255);
  }
}

TEST(Horizons, MatchRayMarching) {
  Floats ground(90, 70, ValueType::Float,
                [](double x, double y) { return x == 40 && y > 30 ? Missing : Hills(x, y); });
  ground.surface.grid.columns = Axis::Even(90, 0, 1.5);
  for (const double radius : {10.0, 0.0}) {
    std::vector<Point2> truth(ground.values.size(), {1, 90});
    for (Index node = 0; node < static_cast<Index>(truth.size()); ++node) {
      for (int direction = 0; direction < 12; ++direction) {
        const double tangent = MarchedHorizon(ground.surface, node % 90, node / 90,
                                              30.0 * direction, radius > 0 ? radius : 1e9);
        const double angle = std::isfinite(tangent) ? std::atan(tangent) : 0;
        truth[node][0] -= std::sin(std::max(angle, 0.0)) / 12;
        truth[node][1] -= angle / RadiansPerDegree / 12;
      }
    }
    reference::OnEveryInstructionSet([&] {
      Cut cut(ground.surface);
      const auto sky = cut.Means({12, radius}, &HorizonMeans::skyView);
      const auto openness = cut.Means({12, radius}, &HorizonMeans::openness);
      double error = 0;
      for (std::size_t node = 0; node < truth.size(); ++node) {
        if (std::isnan(ground.values[node])) {
          ASSERT_EQ(sky[node], -1);
          continue;
        }
        ASSERT_NEAR(sky[node], truth[node][0], radius > 0 ? 1e-4 : 0.02) << node;
        ASSERT_TRUE(radius == 0 || std::abs(openness[node] - truth[node][1]) < 0.01) << node;
        error += std::abs(openness[node] - truth[node][1]);
      }
      EXPECT_LT(error / static_cast<double>(truth.size()), 0.15);
    });
  }
}

TEST(Occlusion, PiecesAndThreadsChangeNoByte) {
  Dice dice;
  for (int trial = 0; trial < 24; ++trial) {
    const bool global = trial % 4 == 3;
    const Index columns = trial == 0 ? 1300 : global ? 90 : 40 + dice.Below(130);
    const Index rows = trial == 0 ? 900 : 40 + dice.Below(90);
    Floats ground(columns, rows, ValueType::Float, [&](double x, double y) {
      return Hills(y, x) > 9 || dice.Below(90) == 0
                 ? Missing
                 : std::round(Hills(x, y) * 2) * (global ? 4e4 : 1);
    });
    if (global) {
      MakeGlobal(ground.surface);
    }
    std::vector<Box> pieces;
    Split({{0, columns}, {0, rows}}, 3, dice, pieces);
    Cut whole(ground.surface);
    Cut cut(ground.surface, pieces, 3);
    for (int turn = 0; turn < 8; ++turn) {
      const Sunlight sun = {turn < 2 ? 45.0 * dice.Below(8) : dice.Between(0, 360),
                            turn == 0 ? 0 : dice.Between(0, 30), turn % 3 == 0 ? 4.0 : 0.0,
                            turn == 5 ? -2.0 : 1.0};
      ASSERT_TRUE(whole.Shadows(sun) == cut.Shadows(sun)) << trial << ", " << turn;
    }
    for (const double radius : {7.0, 0.0}) {
      ASSERT_TRUE(whole.Means({5, radius}, &HorizonMeans::openness) ==
                  cut.Means({5, radius}, &HorizonMeans::openness))
          << trial << ", " << radius;
    }
  }
}

} // namespace
} // namespace hillshade
