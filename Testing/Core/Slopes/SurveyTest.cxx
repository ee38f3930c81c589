#include "Core/Slopes/Survey.h"
#include "Testing/Core/Support/Reference.h"

namespace hillshade {
namespace {

using Floats = reference::Ground<float>;

Survey SurveyOf(Pieces pieces) {
  pieces.declared.resize(pieces.grids.size());
  std::vector<MeshSlopes> unused;
  return SurveyTerrain(pieces, {}, Communicator().gather, unused);
}

TEST(Survey, StretchIsTheLeastSquaresFitOfTheDistribution) {
  const Floats ground(100, 90, ValueType::Float, reference::Hills);
  const Field& heights = ground.surface.grid.heights;
  std::vector<double> slopes;
  for (Index j = 0; j < 90; ++j) {
    for (Index i = 0; i < 100; ++i) {
      if (i > 0) {
        slopes.push_back(std::abs(heights.At(i, j) - heights.At(i - 1, j)));
      }
      if (j > 0) {
        slopes.push_back(std::abs(heights.At(i, j) - heights.At(i, j - 1)));
      }
    }
  }
  std::sort(slopes.begin(), slopes.end());
  double moment = 0;
  double squares = 0;
  for (int step = 1; step <= 5000; ++step) {
    const double x = slopes[slopes.size() * 99 / 100] * step / 5000;
    const auto below = std::upper_bound(slopes.begin(), slopes.end(), x) - slopes.begin();
    moment += x * static_cast<double>(below) / static_cast<double>(slopes.size());
    squares += x * x;
  }
  EXPECT_NEAR(SurveyOf({{&ground.surface.grid}, {}, {}}).slopes.stretch * squares / moment, 1,
              0.002);
}

TEST(Survey, DoesNotDependOnHowAGridIsCut) {
  const auto height = [](double x, double y) {
    return reference::Hills(x, y) * (x < 300 ? 0.01 : 1);
  };
  for (const Index overlap : {0, 2}) {
    const Floats whole(700, 50, ValueType::Float, height);
    const Floats west(301 + overlap, 50, ValueType::Float, height);
    Floats east(400, 50, ValueType::Float, [&](double x, double y) { return height(x + 300, y); });
    east.surface.grid.origin[0] = 300;
    const SlopeStatistics one = SurveyOf({{&whole.surface.grid}, {}, {}}).slopes;
    const SlopeStatistics two = SurveyOf({{&east.surface.grid, &west.surface.grid}, {}, {}}).slopes;
    EXPECT_EQ(one.stretch, two.stretch);
    EXPECT_EQ(one.mean, two.mean);
  }
}

TEST(Survey, FlatGroundIsNotStretched) {
  const Floats ground(9, 9, ValueType::Float, [](double, double) { return 7; });
  const SlopeStatistics slopes = SurveyOf({{&ground.surface.grid}, {}, {}}).slopes;
  EXPECT_EQ(slopes.stretch, 1);
  EXPECT_EQ(SuggestedExaggeration(slopes), 1);
}

TEST(Survey, MeshesGiveTheDifferencesOfGrids) {
  Floats ground(12, 10, ValueType::Float, reference::Hills);
  std::vector<double> points;
  for (Index j = 0; j < 10; ++j) {
    for (Index i = 0; i < 12; ++i) {
      points.insert(points.end(),
                    {static_cast<double>(i), static_cast<double>(j), ground.values[j * 12 + i]});
    }
  }
  Mesh mesh;
  mesh.size = 120;
  mesh.columns = 12;
  mesh.points.data = points.data();
  mesh.points.type = ValueType::Double;
  MeshFrame frame;
  frame.heightsFromPoints = true;
  for (const Gradient gradient : {Gradient::Central, Gradient::Horn}) {
    ground.surface.gradient = gradient;
    const MeshSlopes slopes = DifferentiateMesh(mesh, frame, {}, gradient);
    for (Index j = 1; j < 9; ++j) {
      for (Index i = 1; i < 11; ++i) {
        EXPECT_NEAR(slopes.east[j * 12 + i], reference::Slopes(ground.surface, i, j)[0], 1e-5);
        EXPECT_NEAR(slopes.north[j * 12 + i], reference::Slopes(ground.surface, i, j)[1], 1e-5);
      }
    }
  }
}

} // namespace
} // namespace hillshade
