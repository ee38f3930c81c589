#include "Core/Clouds/Cloud.h"
#include "Testing/Core/Support/Reference.h"
#include "Testing/Core/Support/ThreadRanks.h"

#include <future>

namespace hillshade::clouds {
namespace {

using Points = std::vector<Point3>;
using reference::OnEveryInstructionSet;

Mesh MeshOf(const Points& points) {
  Mesh mesh;
  mesh.size = static_cast<Index>(points.size());
  mesh.points.data = points.data();
  mesh.points.type = ValueType::Double;
  mesh.points.components = 3;
  return mesh;
}

/// Rough ground with a wall, a bush, repeated points and a stray.
Points Landscape(int count, unsigned seed) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<> within(0, 1);
  Points points;
  for (int index = 0; index < count; ++index) {
    const double u = within(engine);
    const double v = within(engine);
    const double w = within(engine);
    points.push_back(index % 10 == 0   ? Point3{20 + 9 * u, 20 + 9 * v, 14 + 9 * w}
                     : index % 10 == 1 ? Point3{50 + w / 20, 10 + 30 * u, 25 * v}
                     : index % 50 == 2 ? points[index / 2]
                                       : Point3{80 * u, 60 * v, reference::Hills(80 * u, 60 * v)});
  }
  points.back() = {40, 30, 500};
  return points;
}

struct Result {
  std::vector<Rgba> pixels;
  std::vector<float> shadow;
};

Result LightUp(const Points& points, const CloudSettings& settings,
               const Communicator& communicator, int threads) {
  const Mesh mesh = MeshOf(points);
  Cloud cloud({mesh}, communicator, threads);
  cloud.FindNormals(NormalsFrom::Estimated, threads);
  cloud.Illuminate(settings, 0.3, {threads, {}});
  Result result = {std::vector<Rgba>(points.size()), std::vector<float>(points.size())};
  cloud.Draw(0, {mesh.points, nullptr}, {result.pixels.data(), nullptr, result.shadow.data()},
             {threads, {}});
  return result;
}

/// Returns the most bytes that a rank was sent, apart from reductions.
std::size_t ExpectSerialResult(const Points& points, int ranks,
                               const std::function<bool(std::size_t, int)>& holds) {
  CloudSettings settings;
  settings.source = LightSource::Orbit;
  settings.castShadows = true;
  const Result whole = LightUp(points, settings, Communicator(), 2);
  reference::ThreadRanks cluster(ranks);
  std::vector<std::future<std::size_t>> members(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    members[rank] = std::async(std::launch::async, [&, rank] {
      Points piece;
      std::vector<Rgba> wanted;
      for (std::size_t index = 0; index < points.size(); ++index) {
        if (holds(index, rank)) {
          piece.push_back(points[index]);
          wanted.push_back(whole.pixels[index]);
        }
      }
      const Communicator communicator = cluster.CommunicatorOf(rank);
      EXPECT_TRUE(LightUp(piece, settings, communicator, 1).pixels == wanted)
          << rank << " of " << ranks;
      return cluster.BytesSentTo(rank);
    });
  }
  std::size_t most = 0;
  for (auto& member : members) {
    most = std::max(most, member.get());
  }
  return most;
}

TEST(Cloud, AnyShareAmongRanksGivesTheSerialBytes) {
  const Points points = Landscape(6000, 1);
  ExpectSerialResult(points, 3, [](std::size_t index, int rank) { return index % 3 == 0U + rank; });
  ExpectSerialResult(points, 4, [](std::size_t, int rank) { return rank == 2; });
  ExpectSerialResult(points, 5, [&](std::size_t index, int rank) {
    return std::abs(points[index][0] - 16 * rank - 8) <= 9; // strips that overlap
  });
  for (const int count : {1, 2, 7, 40}) {
    ExpectSerialResult(Landscape(count, 2), 4,
                       [](std::size_t index, int rank) { return index % 4 == 0U + rank; });
  }
}

TEST(Cloud, NoRankIsSentTheWholeOfAnInterleavedCloud) {
  const Points points = Landscape(80000, 3);
  const std::size_t most = ExpectSerialResult(
      points, 8, [](std::size_t index, int rank) { return index % 8 == 0U + rank; });
  EXPECT_LT(most, points.size() * sizeof(Place) / 3);
}

struct Prepared {
  explicit Prepared(const Points& points)
      : sphere({MeshOf(points)}, Communicator()),
        found(PlacesOf(points), sphere, Communicator(), 1) {}

  std::vector<Place> PlacesOf(const Points& points) const {
    std::vector<Place> places(points.size());
    std::transform(points.begin(), points.end(), places.begin(),
                   [&](const Point3& point) { return sphere.PlaceOf(point); });
    return places;
  }

  BoundingSphere sphere;
  Neighborhoods found;
};

/// By sorting all the sites, and power iteration on (trace - covariance).
Vector3 SlowNormal(const std::vector<Place>& sites, const Place& at) {
  std::vector<Vector3> offsets(sites.size());
  std::transform(sites.begin(), sites.end(), offsets.begin(),
                 [&](const Place& site) { return Widened(site) - Widened(at); });
  std::partial_sort(
      offsets.begin(), offsets.begin() + NeighborCount, offsets.end(),
      [](const auto& a, const auto& b) { return a.SquaredLength() < b.SquaredLength(); });
  offsets.resize(NeighborCount);
  std::vector<double> weights;
  Vector3 sum;
  double total = 0;
  for (const Vector3& offset : offsets) {
    weights.push_back(1 - offset.SquaredLength() / offsets.back().SquaredLength());
    sum = sum + offset * weights.back();
    total += weights.back();
  }
  double trace = 0;
  for (int k = 0; k < NeighborCount; ++k) {
    offsets[k] = offsets[k] - sum * (1 / total);
    trace += weights[k] * offsets[k].SquaredLength();
  }
  const auto spread = [&](const Point3& direction) {
    Vector3 image;
    for (int k = 0; k < NeighborCount; ++k) {
      image = image + offsets[k] * (weights[k] * offsets[k].Dot(direction) / trace);
    }
    return image;
  };
  Vector3 normal = {0.3, 0.5, 0.8};
  for (int turn = 0; turn < 300; ++turn) {
    normal = UnitVector(normal - spread(normal));
  }
  return normal * std::pow(1 - 3 * normal.Dot(spread(normal)), 2);
}

TEST(Cloud, NormalsAreThoseOfABruteForceSearch) {
  const Points points = Landscape(2500, 4);
  OnEveryInstructionSet([&] {
    const Neighborhoods found = Prepared(points).found;
    int compared = 0;
    for (std::size_t site = 0; site < found.sites.size(); site += 7) {
      const Vector3 wanted = SlowNormal(found.sites, found.sites[site]);
      const Vector3 normal = UnpackNormal(found.normals[site]);
      // Where there is no plane, there is no one answer.
      if (wanted.SquaredLength() > 0.3 && found.sites[site][2] < 2) {
        ++compared;
        ASSERT_LT((normal - (normal.Dot(wanted) > 0 ? wanted : -wanted)).Length(), 0.01) << site;
      }
    }
    EXPECT_GT(compared, 250);
  });
}

TEST(Cloud, TheVolumeHoldsEachSiteOnceAndSkippingChangesNothing) {
  const Prepared cloud(Landscape(5000, 5));
  const Density density(cloud.found, cloud.sphere, Communicator());
  Density plain(cloud.found, cloud.sphere, Communicator());
  double sum = 0;
  for (Index voxel = 0; voxel < plain.VoxelCount(); ++voxel) {
    sum += plain.voxels[voxel] = std::max(0.0F, plain.voxels[voxel]);
  }
  EXPECT_NEAR(sum, static_cast<double>(cloud.found.siteCount - 1), 0.5); // less the stray

  const auto count = static_cast<Index>(cloud.found.sites.size());
  const auto march = [&](const Density& volume, const Lamp& lamp) {
    std::vector<std::uint8_t> passed(count);
    BestCloudKernels().march(volume, volume.crossSection, lamp, cloud.found.sites.data(),
                             cloud.found.normals.data(), count, passed.data());
    return passed;
  };
  std::mt19937 engine(6);
  std::normal_distribution<> normal;
  OnEveryInstructionSet([&] {
    for (const bool distant : {true, false}) {
      const Vector3 place = {normal(engine), normal(engine), normal(engine) / 3};
      const Lamp lamp = {distant, distant ? UnitVector(place) : place};
      const auto passed = march(density, lamp);
      EXPECT_TRUE(passed == march(plain, lamp));
      EXPECT_LT(*std::min_element(passed.begin(), passed.end()), 50);
    }
  });
}

TEST(Cloud, NoPlaneShadowsItselfUnderAnySun) {
  std::mt19937 engine(7);
  std::uniform_real_distribution<> within(-1, 1);
  OnEveryInstructionSet([&] {
    for (int trial = 0; trial < 4; ++trial) {
      const Vector3 across = {1, within(engine), 2 * within(engine)};
      const Vector3 along = {0, 1, 2 * within(engine)};
      Points points(3000);
      std::generate(points.begin(), points.end(), [&] {
        const Vector3 start = across * within(engine);
        return start + along * within(engine);
      });
      CloudSettings settings;
      settings.castShadows = true;
      settings.light.sunAzimuth = 180 * within(engine);
      settings.light.sunElevation = 45 + 44 * within(engine);
      const auto shadow = LightUp(points, settings, Communicator(), 1).shadow;
      EXPECT_EQ(*std::max_element(shadow.begin(), shadow.end()), 0);
    }
  });
}

} // namespace
} // namespace hillshade::clouds
