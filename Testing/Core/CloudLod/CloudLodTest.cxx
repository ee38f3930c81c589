#include "Core/CloudLod/Splats.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>
#include <random>
#include <set>
#include <utility>

namespace hillshade::clouds {
namespace {

constexpr Point3 Utm = {321000, 4298000, 0};

/// Points, each with its own number for a colour.
struct NumberedCloud {
  explicit NumberedCloud(std::vector<Point3> given, int threads = 2) : points(std::move(given)) {
    mesh.size = static_cast<Index>(points.size());
    mesh.points.data = points.data();
    mesh.points.type = ValueType::Double;
    mesh.points.components = 3;
    index.emplace(mesh, 1, threads);
    for (Rgba id = 0; id < points.size(); ++id) {
      colors.push_back(id | PackRgba(0, 0, 0));
    }
  }

  Paint Painted() const {
    Paint paint;
    paint.values.data = colors.data();
    paint.values.type = ValueType::UInt8;
    paint.values.components = 4;
    return paint;
  }

  std::vector<DrawnCloud> Drawn() const {
    std::vector<DrawnCloud> drawn;
    drawn.emplace_back(*index, mesh.points, 0).SetPaint(Painted());
    return drawn;
  }

  CloudPicture Draw(const CloudView& view, int threads = 2, Shows shows = Shows::Colors) const {
    return Splat(Drawn(), view, shows, threads);
  }

  std::vector<Point3> points;
  std::vector<Rgba> colors;
  Mesh mesh;
  std::optional<CloudIndex> index;
};

/// At random over a square of 100, on gentle hills, and up to `depth` above them.
std::vector<Point3> Scatter(Index count, double depth, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> share;
  std::vector<Point3> points(count);
  for (Point3& point : points) {
    const double x = 100 * share(random) - 50;
    const double y = 100 * share(random) - 50;
    point = {Utm[0] + x, Utm[1] + y,
             3 * std::sin(x / 9) * std::cos(y / 13) + depth * share(random)};
  }
  return points;
}

constexpr Index ViewSide = 120;

/// At the middle of that square, from a distance at which the picture is `width` wide there.
CloudView ViewAt(double width, double tilt, bool parallel) {
  const double c = std::cos(tilt);
  const double s = std::sin(tilt);
  const double distance = parallel ? 200 : 2 * width;
  CloudView view;
  view.toEye = {1, 0, 0, -Utm[0], 0, c, s, -c * Utm[1], 0, -s, c, s * Utm[1] - distance,
                0, 0, 0, 1};
  view.lens.matrix = {4, 0, 0, 0, 0, 4, 0, 0, 0, 0, -1.001, -1, 0, 0, -1, 0};
  if (parallel) {
    view.lens.matrix = {2 / width, 0, 0, 0, 0, 2 / width, 0, 0, 0, 0, -0.005, -1, 0, 0, 0, 1};
  }
  view.lens.viewport = {ViewSide, ViewSide};
  view.pointSize = view.tolerance = 2;
  return view;
}

/// In pixels, and a depth from 0 to 1; negative behind the eye.
Point3 OnScreen(const CloudView& view, const Point3& point) {
  const auto eye = Projection{view.toEye}.ToClip({point[0], point[1], point[2] * view.lift});
  const auto clip = view.lens.ToClip({eye[0], eye[1], eye[2]});
  return {(clip[0] / clip[3] + 1) * ViewSide / 2, (clip[1] / clip[3] + 1) * ViewSide / 2,
          clip[3] > 0 ? (clip[2] / clip[3] + 1) / 2 : -1};
}

/// The point in each pixel of the viewport, or -1.
std::vector<Index> PointsIn(const CloudPicture& picture) {
  std::vector<Index> shown;
  for (Index pixel = 0; pixel < ViewSide * ViewSide; ++pixel) {
    const Index i = pixel % ViewSide;
    const Index j = pixel / ViewSide;
    const bool has = picture.pixels.columns.Holds(i) && picture.pixels.rows.Holds(j) &&
                     picture.depths[picture.pixels.At(i, j)] != CloudPicture::Nothing;
    shown.push_back(has ? Index{picture.values[picture.pixels.At(i, j)] & 0xffffffU} : -1);
  }
  return shown;
}

/// Every point as a square of two pixels, through a depth buffer in double precision.
std::vector<Index> EveryPointDrawn(const NumberedCloud& cloud, const CloudView& view) {
  std::vector<Index> shown(ViewSide * ViewSide, -1);
  std::vector<double> depths(shown.size(), 1);
  for (Index id = 0; id < cloud.mesh.size; ++id) {
    const auto [x, y, depth] = OnScreen(view, cloud.points[id]);
    for (int corner = 0; corner < 4 && depth >= 0 && cloud.colors[id] != 0; ++corner) {
      const double i = std::floor(x - 0.5) + (corner & 1);
      const double j = std::floor(y - 0.5) + (corner >> 1);
      const auto pixel = static_cast<Index>(j * ViewSide + i);
      if (i >= 0 && i < ViewSide && j >= 0 && j < ViewSide && depth < depths[pixel]) {
        depths[pixel] = depth;
        shown[pixel] = id;
      }
    }
  }
  return shown;
}

Index Differences(const std::vector<Index>& a, const std::vector<Index>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Index{0}, std::plus(),
                            std::not_equal_to());
}

std::vector<std::vector<Point3>> OddClouds() {
  std::vector<std::vector<Point3>> clouds = {
      {}, Scatter(1, 0, 1), Scatter(2049, 0, 2), Scatter(150000, 90, 3), Scatter(150000, 0, 4)};
  clouds.back()[7] = {1e30, 0, 0};
  clouds.back()[8][2] = -1e9;
  clouds.back()[9][1] = Missing;
  clouds.back()[10][2] = Infinity;
  clouds.emplace_back(140000, Utm);
  for (Point3& point : clouds.emplace_back(Scatter(40000, 0, 5))) {
    point = {0, 0, point[0]};
  }
  // A scanner's cloud, which is ever denser toward its middle.
  for (Point3& point : clouds.emplace_back(Scatter(200000, 0, 6))) {
    point = (Vector3(point) - Utm) * std::pow(std::abs(point[0] - Utm[0]) / 50, 9);
  }
  return clouds;
}

TEST(CloudIndex, HasEachPointOnceAndOneOfEachLevelNearIt) {
  for (auto& points : OddClouds()) {
    const NumberedCloud cloud(std::move(points));
    std::vector<int> visits(cloud.points.size());
    for (const Leaf& leaf : cloud.index->Leaves()) {
      ASSERT_TRUE(leaf.Size() <= Leaf::MostPoints && leaf.counts[0] == 1);
      ASSERT_TRUE(std::isfinite(leaf.spacing));
      for (int k = 0; k < leaf.Size(); ++k) {
        const Point3& point = cloud.points[leaf.ids[k]];
        ++visits[leaf.ids[k]];
        for (int axis = 0; axis < 3; ++axis) {
          ASSERT_TRUE(point[axis] >= leaf.box[axis].low && point[axis] <= leaf.box[axis].high);
        }
        const int level = k % Leaf::Levels;
        const auto standsFor = [&](std::uint32_t id) {
          const Vector3 gap = Vector3(cloud.points[id]) - point;
          return std::max({std::abs(gap[0]), std::abs(gap[1]), std::abs(gap[2])}) <=
                 leaf.Cell(level);
        };
        ASSERT_TRUE(k % 61 != 0 || std::any_of(leaf.ids, leaf.ids + leaf.counts[level], standsFor));
      }
    }
    for (Index id = 0; id < cloud.mesh.size; ++id) {
      ASSERT_EQ(visits[id], std::isnan(cloud.mesh.Point(id)[0]) ? 0 : 1);
    }
  }
}

TEST(CloudIndex, FindsTheSpacingOfASurfaceDespiteStrays) {
  auto points = Scatter(160000, 0, 1);
  points[5][2] = 1e7;
  const NumberedCloud cloud(points);
  Index close = 0;
  for (const Leaf& leaf : cloud.index->Leaves()) {
    close += std::abs(leaf.spacing / 0.25 - 1) < 0.3 ? leaf.Size() : 0;
  }
  EXPECT_GT(close, 152000);
}

TEST(Splats, AtFullDetailAreThoseOfADepthBufferInEveryInstructionSet) {
  const NumberedCloud cloud(Scatter(60000, 40, 1));
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (CloudView view : {ViewAt(130, 0.7, true), ViewAt(90, 0.9, false), ViewAt(8, 1.2, false)}) {
      view.fillsGaps = false;
      view.tolerance = 0;
      EXPECT_LE(Differences(PointsIn(cloud.Draw(view)), EveryPointDrawn(cloud, view)), 10);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Splats, LeaveNoGapsAtAnyZoomAndStayNearTheirPoints) {
  const NumberedCloud cloud(Scatter(400000, 0, 2));
  for (double width = 70; width > 0.3; width /= 1.7) {
    for (CloudView view : {ViewAt(width, 0, true), ViewAt(width, 0.5, false)}) {
      view.lift = width > 10 ? 1 : 0;
      const CloudPicture picture = cloud.Draw(view);
      const std::vector<Index> shown = PointsIn(picture);
      EXPECT_LT(std::count(shown.begin(), shown.end(), -1), 50) << width;
      EXPECT_LT(picture.pointsDrawn, 5 * ViewSide * ViewSide) << width;
      double offsets = 0;
      for (Index j = 0; j < ViewSide; ++j) {
        for (Index i = 0; i < ViewSide; ++i) {
          if (const Index id = shown[j * ViewSide + i]; id >= 0) {
            const auto [x, y, depth] = OnScreen(view, cloud.points[id]);
            ASSERT_NEAR(picture.depths[picture.pixels.At(i, j)], depth, 1e-5);
            offsets +=
                std::hypot(x - 0.5 - static_cast<double>(i), y - 0.5 - static_cast<double>(j));
          }
        }
      }
      // The nearest of random points is half their spacing away, on average.
      const double spacing = 100 / std::sqrt(400000) * ViewSide / width;
      EXPECT_LT(offsets / (ViewSide * ViewSide), std::max(1.0, 0.65 * spacing)) << width;
    }
  }
}

TEST(Splats, ShowEveryPointFromCloseBy) {
  const NumberedCloud cloud(Scatter(100000, 0, 3));
  const CloudView view = ViewAt(2, 0, true);
  const std::vector<Index> shown = PointsIn(cloud.Draw(view));
  const std::set<Index> seen(shown.begin(), shown.end());
  for (const Index id : EveryPointDrawn(cloud, view)) {
    EXPECT_TRUE(id < 0 || seen.count(id) > 0) << id;
  }
}

TEST(Splats, AreTheSameOnAnyThreadsAndForPicking) {
  const NumberedCloud one(Scatter(300000, 20, 4), 1);
  const NumberedCloud several(one.points, 5);
  for (const double width : {150, 30}) {
    const CloudView view = ViewAt(width, 0.8, false);
    const std::vector<Index> shown = PointsIn(one.Draw(view, 1));
    EXPECT_EQ(Differences(PointsIn(several.Draw(view, 7)), shown), 0);
    EXPECT_EQ(Differences(PointsIn(one.Draw(view, 2, Shows::Numbers)), shown), 0);
  }
}

TEST(Splats, DoNotDependOnEarlierFramesOrPaints) {
  const NumberedCloud whole(Scatter(300000, 2, 6));
  NumberedCloud holed(whole.points);
  for (std::size_t id = 0; id < holed.colors.size(); id += 3) {
    holed.colors[id] = 0;
  }
  std::vector<DrawnCloud> used = whole.Drawn();
  for (const NumberedCloud* cloud : {&whole, &std::as_const(holed), &whole}) {
    used[0].SetPaint(cloud->Painted());
    for (const double width : {400, 100, 800, 10, 200}) {
      const CloudView view = ViewAt(width, 0.4, false);
      EXPECT_EQ(PointsIn(Splat(used, view, Shows::Colors, 4)), PointsIn(cloud->Draw(view, 1)));
    }
  }
}

TEST(Splats, FromAfarReadTheCloudOnlyOnce) {
  NumberedCloud cloud(Scatter(300000, 0, 7));
  const std::vector<DrawnCloud> drawn = cloud.Drawn();
  const CloudView view = ViewAt(200, 0, true);
  const std::vector<Index> shown = PointsIn(Splat(drawn, view, Shows::Colors, 2));
  ASSERT_GT(std::set(shown.begin(), shown.end()).size(), 500U);
  std::fill(cloud.points.begin(), cloud.points.end(), Utm);
  std::fill(cloud.colors.begin(), cloud.colors.end(), White);
  EXPECT_EQ(PointsIn(Splat(drawn, view, Shows::Colors, 2)), shown);
}

TEST(Splats, FindTheFewPointsThatAreNotMissing) {
  NumberedCloud cloud(Scatter(300000, 0, 5));
  for (std::size_t id = 0; id < cloud.colors.size(); ++id) {
    cloud.colors[id] = id % 500 == 0 ? cloud.colors[id] : 0;
  }
  CloudView view = ViewAt(200, 0, true);
  view.fillsGaps = false;
  EXPECT_LE(Differences(PointsIn(cloud.Draw(view)), EveryPointDrawn(cloud, view)), 10);
}

} // namespace
} // namespace hillshade::clouds
