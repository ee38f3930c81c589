#include "Core/MeshLod/Simplify.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>
#include <set>

namespace hillshade {
namespace {

double GroundAt(double x, double y) {
  return 9 * std::sin(x / 17) * std::cos(y / 23);
}

/// Jittered triangles and quads in shuffled order and of either winding, around a round hole.
struct RandomMesh {
  RandomMesh(unsigned seed, Index side) : points(side * side) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> jitter(-0.2, 0.2);
    std::vector<Index> ids(points.size());
    std::iota(ids.begin(), ids.end(), 0);
    std::shuffle(ids.begin(), ids.end(), random);
    std::vector<std::vector<Index>> all;
    for (Index node = 0; node < side * side; ++node) {
      const Index row = node / side;
      const double x = static_cast<double>(node % side) + jitter(random);
      const double y = static_cast<double>(row) + jitter(random);
      const bool missing = std::hypot(x - 40, y - 50) < 12;
      points[ids[node]] = {missing ? Missing : x, y, GroundAt(x, y)};
      if (node % side == side - 1 || row == side - 1) {
        continue;
      }
      std::vector<Index> quad = {ids[node], ids[node + 1], ids[node + side + 1], ids[node + side]};
      std::rotate(quad.begin(), quad.begin() + static_cast<Index>(random() % 4), quad.end());
      if (random() % 2 == 0) {
        std::reverse(quad.begin(), quad.end());
      }
      if (random() % 4 > 0) {
        all.push_back({quad[0], quad[2], quad[3]});
        quad.pop_back();
      }
      all.push_back(quad);
    }
    std::shuffle(all.begin(), all.end(), random);
    PolygonList list;
    for (const std::vector<Index>& face : all) {
      list.Add(0, face.data(), static_cast<Index>(face.size()));
    }
    faces = list.Release();
  }

  PlaceNodes Placer() const {
    return [this](const Index* nodes, Index count, Vector3* places, double* heights) {
      for (Index k = 0; k < count; ++k) {
        places[k] = points[nodes[k]];
        heights[k] = places[k][2];
      }
    };
  }

  std::vector<FaceCluster> Clustered(int threads = 1) const {
    return ClusterFaces(faces, {}, static_cast<Index>(points.size()), Placer(), {}, {threads, {}},
                        8000)
        .list;
  }

  std::vector<MeshPatch> Patches() const {
    std::vector<MeshPatch> patches;
    for (const FaceCluster& cluster : Clustered()) {
      patches.emplace_back(faces, cluster.Faces(), Placer());
    }
    return patches;
  }

  std::vector<Vector3> points;
  Polygons faces;
};

/// The edges that an odd number of triangles have.
std::set<std::pair<Index, Index>> OpenEdges(const std::vector<MeshPatch>& patches) {
  std::set<std::pair<Index, Index>> open;
  for (const MeshPatch& patch : patches) {
    patch.ForEachTriangle([&](MeshPatch::Id a, MeshPatch::Id b, MeshPatch::Id c) {
      for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
        const std::pair<Index, Index> edge = std::minmax(patch.nodes[from], patch.nodes[to]);
        if (open.erase(edge) == 0) {
          open.insert(edge);
        }
      }
    });
  }
  return open;
}

double MapArea(const MeshPatch& patch) {
  double area = 0;
  patch.ForEachTriangle([&](MeshPatch::Id a, MeshPatch::Id b, MeshPatch::Id c) {
    const auto& at = patch.places;
    area += std::abs((at[b] - at[a]).Cross(at[c] - at[a])[2]) / 2;
  });
  return area;
}

Rgba TexelAt(const std::vector<Rgba>& texels, const Chart& chart, const Chart::Spot& spot) {
  return texels[static_cast<int>(spot[1]) * chart.size[0] + static_cast<int>(spot[0])];
}

TEST(MeshLod, ClustersShareOutEachWholeFaceOnce) {
  const RandomMesh mesh(1, 420);
  const std::vector<FaceCluster> clusters = mesh.Clustered(2);
  const std::vector<FaceCluster> serial = mesh.Clustered();
  ASSERT_EQ(clusters.size(), 64U);
  std::vector<int> uses(mesh.faces.count);
  for (std::size_t index = 0; index < clusters.size(); ++index) {
    const std::vector<Index> faces = clusters[index].Faces();
    EXPECT_EQ(faces, serial[index].Faces());
    EXPECT_LT(faces.size(), 8000U);
    std::for_each(faces.begin(), faces.end(), [&](Index face) { ++uses[face]; });
    for (const Vector3& place : MeshPatch(mesh.faces, faces, mesh.Placer()).places) {
      for (int axis = 0; axis < 3; ++axis) {
        const Interval& side = clusters[index].box[axis];
        ASSERT_TRUE(place[axis] >= side.low && place[axis] <= side.high);
      }
    }
  }
  mesh.faces.ForEach(0, mesh.faces.count, [&](Index face, const Index* nodes, Index count) {
    const auto isKnown = [&](Index node) { return mesh.points[node].IsKnown(); };
    ASSERT_EQ(uses[face], std::all_of(nodes, nodes + count, isKnown) ? 1 : 0);
  });
}

TEST(MeshLod, AnyMixOfLevelsHasTheOutlineOfTheMesh) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const std::vector<MeshPatch> patches = RandomMesh(seed, 130).Patches();
    std::mt19937 random(seed);
    std::vector<MeshPatch> mixed;
    for (const MeshPatch& patch : patches) {
      const MeshDetail detail = {static_cast<int>(random() % 7) - 1, random() % 4 == 0};
      const ShapeNeeds needs = {random() % 2 == 0, random() % 2 == 0};
      const Chart chart = Chart::Of(patch, {}, detail.Texel()).value();
      mixed.push_back(detail.full ? patch : Simplify(patch, chart, needs).value());
    }
    EXPECT_EQ(OpenEdges(mixed), OpenEdges(patches)) << seed;
  }
}

TEST(MeshLod, ShapesAreSmallAndWithinATexel) {
  for (const MeshPatch& patch : RandomMesh(5, 130).Patches()) {
    const Chart chart = Chart::Of(patch, {}, 1).value();
    for (const bool singleLayer : {false, true}) {
      const MeshPatch shape = Simplify(patch, chart, {false, singleLayer}).value();
      EXPECT_LT(shape.FaceCount(), patch.FaceCount() / 3);
      shape.ForEachTriangle([&](MeshPatch::Id a, MeshPatch::Id b, MeshPatch::Id c) {
        const Vector3 middle = (shape.places[a] + shape.places[b] + shape.places[c]) * (1.0 / 3);
        ASSERT_NEAR(middle[2], GroundAt(middle[0], middle[1]), 1);
      });
      EXPECT_NEAR(MapArea(shape) / MapArea(patch), 1,
                  singleLayer ? 1e-3 : 0.2); // merging folds a few
    }
  }
}

TEST(MeshLod, ASpikeOfOnePointStays) {
  MeshPatch patch = RandomMesh(6, 60).Patches().front();
  const std::vector<std::uint32_t> rim = patch.Rim();
  const auto spike = std::find(rim.begin(), rim.end(), 0U) - rim.begin();
  patch.places[spike][2] = 200;
  const MeshPatch shape = Simplify(patch, Chart::Of(patch, {}, 0.7).value(), {}).value();
  EXPECT_EQ(std::count(shape.nodes.begin(), shape.nodes.end(), patch.nodes[spike]), 1);
}

TEST(MeshLod, TexelsFollowARampAndAverageNoise) {
  MeshPatch patch = RandomMesh(7, 64).Patches().front();
  std::mt19937 random(7);
  for (const Vector3& place : patch.places) {
    patch.colors.push_back(PackRgba(std::lround(10 + 3 * place[0]), random() % 2 * 200, 0));
  }
  for (const double texel : {0.5, 1.0, 6.0}) {
    const Chart chart = Chart::Of(patch, {}, texel).value();
    const std::vector<Rgba> texels = PaintChart(patch, chart);
    const std::vector<Chart::Spot> spots = chart.SpotsOf(patch);
    double squares = 0;
    for (MeshPatch::Id point = 0; point < patch.PointCount(); ++point) {
      const Rgba color = TexelAt(texels, chart, spots[point]);
      ASSERT_EQ(ChannelOf(color, 3), 255);
      ASSERT_NEAR(ChannelOf(color, 0), ChannelOf(patch.colors[point], 0), 2 + 3 * texel);
      squares += std::pow(ChannelOf(color, 1) - 100, 2) / patch.PointCount();
    }
    // That of the mean of so many points, with some to spare.
    EXPECT_LT(std::sqrt(squares), 1.5 * 100 / texel);
  }
}

TEST(MeshLod, ClassesAreNeverBlended) {
  MeshPatch patch = RandomMesh(8, 64).Patches().front();
  std::mt19937 random(8);
  const std::vector<Rgba> kinds = {PackRgba(200, 0, 0), PackRgba(0, 200, 0), PackRgba(0, 0, 200)};
  std::generate_n(std::back_inserter(patch.classes), patch.PointCount(),
                  [&] { return kinds[random() % 3]; });
  patch.colors = patch.classes;
  for (const double texel : {0.7, 2.0, 30.0}) {
    for (const Rgba color : PaintChart(patch, Chart::Of(patch, {}, texel).value())) {
      ASSERT_TRUE(color == 0 || std::count(kinds.begin(), kinds.end(), color) == 1) << color;
    }
  }
}

TEST(MeshLod, AFoldedPatchHasNoChart) {
  MeshPatch patch = RandomMesh(9, 64).Patches().front();
  patch.colors.resize(patch.PointCount(), White);
  for (Vector3& place : patch.places) {
    place = {std::abs(place[0] - 50), place[1], place[0]};
  }
  EXPECT_TRUE(PaintChart(patch, Chart::Of(patch, {}, 1).value()).empty());
}

TEST(MeshLod, AShoreLiesAtItsThreshold) {
  MeshPatch patch = RandomMesh(10, 30).Patches().front();
  const double area = MapArea(patch);
  std::vector<double> values;
  for (const Vector3& place : patch.places) {
    values.push_back(place[0] + 1);
    patch.colors.push_back(place[0] > 14.5 ? White : 0);
  }
  CutAtShore(patch, values, 15.5);
  EXPECT_NEAR(MapArea(patch), area, 1e-9);
  patch.ForEachTriangle([&](MeshPatch::Id a, MeshPatch::Id b, MeshPatch::Id c) {
    for (const MeshPatch::Id point : {a, b, c}) {
      ASSERT_EQ(patch.colors[point], patch.colors[a]);
      ASSERT_GT((patch.places[point][0] - 14.5) * (patch.colors[a] == White ? 1 : -1), -1e-9);
    }
  });
}

TEST(MeshLod, SlopesOfAShuffledMeshAreTheSameOnAnyThreads) {
  const RandomMesh random(11, 220);
  Mesh mesh;
  mesh.size = static_cast<Index>(random.points.size());
  mesh.points.data = random.points.data();
  mesh.points.type = ValueType::Double;
  mesh.points.components = 3;
  mesh.polygons = random.faces;
  const MeshSlopes one = DifferentiateMesh(mesh, {true}, {}, Gradient::Horn, 1);
  const MeshSlopes three = DifferentiateMesh(mesh, {true}, {}, Gradient::Horn, 3);
  for (Index node = 0; node < mesh.size; ++node) {
    const auto [x, y, z] = Point3(random.points[node]);
    if (!std::isnan(x) && std::hypot(x - 40, y - 50) > 14) {
      ASSERT_EQ(one.east[node], three.east[node]);
      ASSERT_EQ(one.north[node], three.north[node]);
      ASSERT_NEAR(one.east[node], (GroundAt(x + 0.01, y) - z) / 0.01, 0.04);
    }
  }
}

} // namespace
} // namespace hillshade
