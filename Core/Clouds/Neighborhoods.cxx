#include "Core/Clouds/Neighborhoods.h"

#include "Core/Base/Parallel.h"
#include "Core/Clouds/CloudKernels.h"
#include "Core/Clouds/Regions.h"

#include <cstring>

namespace hillshade::clouds {
namespace {

/// By site.
struct Fits {
  std::vector<float> squaredReaches;
  std::vector<PackedNormal> normals;
};

Fits FitPlanes(const PointTree& tree, bool withNormals, int threads) {
  Fits fits = {std::vector<float>(tree.sites.size()),
               std::vector<PackedNormal>(withNormals ? tree.sites.size() : 0)};
  constexpr Index nodesPerLeaf = 512;
  ParallelFor(static_cast<Index>(tree.nodes.size()), nodesPerLeaf, {threads, {}}, [&]() -> Worker {
    return [&, scratch = SearchScratch()](Index begin, Index end) mutable {
      for (Index index = begin; index < end; ++index) {
        const PointTree::Node& leaf = tree.nodes[index];
        if (leaf.count > 0) {
          BestCloudKernels().fitPlanes(tree, &tree.sites[leaf.first], leaf.count, scratch,
                                       &fits.squaredReaches[leaf.first],
                                       withNormals ? &fits.normals[leaf.first] : nullptr);
        }
      }
    };
  });
  return fits;
}

/// The sites of other regions that may be among the nearest neighbours of this one's.
std::vector<Place> FetchHalo(const PointTree& own, const Regions& regions,
                             const Communicator& communicator, int threads) {
  constexpr float rounding = 1.001F;
  struct Question {
    Place place;
    float squaredReach;
  };
  Messages<Question> questions;
  communicator.together([&] {
    const std::vector<float> reaches = FitPlanes(own, false, threads).squaredReaches;
    for (std::size_t site = 0; site < reaches.size(); ++site) {
      regions.Around(own.sites[site], rounding * std::sqrt(reaches[site]), [&](int rank) {
        if (rank != communicator.rank) {
          questions[rank].push_back({own.sites[site], reaches[site]});
        }
      });
    }
  });
  questions = AllToAll(std::move(questions), communicator);

  Messages<Place> answers;
  SearchScratch scratch;
  for (int rank = 0; rank < communicator.size && !own.sites.empty(); ++rank) {
    std::vector<bool> wanted(questions[rank].empty() ? 0 : own.sites.size());
    for (const Question& question : questions[rank]) {
      // A stray reaches far, but needs only its nearest few.
      float reach = 0;
      BestCloudKernels().fitPlanes(own, &question.place, 1, scratch, &reach, nullptr);
      own.MarkAround(question.place, rounding * std::min(reach, question.squaredReach), wanted);
    }
    for (std::size_t site = 0; site < wanted.size(); ++site) {
      if (wanted[site]) {
        answers[rank].push_back(own.sites[site]);
      }
    }
  }
  return Joined(AllToAll(std::move(answers), communicator));
}

/// Has the rank of each site's region fit its plane, since a rank's own points may lie anywhere.
/// Returns the normals of `sites`, and the reaches of `region`, which it fills.
Fits FitInRegions(const std::vector<Place>& sites, const Communicator& communicator, int threads,
                  std::vector<Place>& region) {
  const Regions regions(sites, communicator);
  Messages<Place> parcels;
  for (const Place& site : sites) {
    regions.Around(site, 0, [&](int rank) { parcels[rank].push_back(site); });
  }
  parcels = AllToAll(std::move(parcels), communicator);
  PointTree own;
  communicator.together([&] { own = PointTree(Joined(parcels), threads); });
  const std::vector<Place> halo = FetchHalo(own, regions, communicator, threads);

  Fits fits;
  Messages<PackedNormal> replies;
  communicator.together([&] {
    const PointTree all(Joined<Place>({{0, own.sites}, {1, halo}}), threads);
    const Fits found = FitPlanes(all, true, threads);
    for (std::size_t site = 0; site < own.sites.size(); ++site) {
      fits.squaredReaches.push_back(found.squaredReaches[all.siteOf[site]]);
    }
    auto site = own.siteOf.begin();
    for (int rank = 0; rank < communicator.size; ++rank) {
      std::generate_n(std::back_inserter(replies[rank]), parcels[rank].size(),
                      [&] { return found.normals[all.siteOf[*site++]]; });
    }
  });
  replies = AllToAll(std::move(replies), communicator);
  std::vector<std::size_t> taken(communicator.size);
  for (const Place& site : sites) {
    regions.Around(site, 0,
                   [&](int rank) { fits.normals.push_back(replies[rank][taken[rank]++]); });
  }
  region = std::move(own.sites);
  return fits;
}

/// About the geometric mean. A float's bits are nearly its logarithm, and add up without rounding.
double TypicalReach(const std::vector<float>& squaredReaches, Index count,
                    const Communicator& communicator) {
  constexpr unsigned dropped = 12;
  Index sum = 0;
  std::uint32_t bits = 0;
  for (const float reach : squaredReaches) {
    std::memcpy(&bits, &reach, sizeof bits);
    sum += bits >> dropped;
  }
  bits = static_cast<std::uint32_t>(Total(sum, communicator.gather) / std::max<Index>(1, count))
         << dropped;
  float mean = 0;
  std::memcpy(&mean, &bits, sizeof mean);
  // In steps, so that a few more points seldom move the voxels.
  return std::exp2(std::round(4 * std::log2(mean)) / 8);
}

/// The cloud's highest point over each square of the map.
class Roofs {
public:
  Roofs(const Neighborhoods& cloud, const BoundingSphere& sphere, const Communicator& communicator)
      : step(std::max(cloud.reach, sphere.LongestSide() / 1024)), half(sphere.halfSides),
        columns(static_cast<Index>(2 * half[0] / step) + 1),
        rows(static_cast<Index>(2 * half[1] / step) + 1), tops(columns * rows) {
    for (const Place& site : cloud.Share()) {
      if (const auto square = SquareAt(Widened(site))) {
        tops[*square] = std::max(tops[*square], Level(site[2]));
      }
    }
    communicator.reduce(tops.data(), columns * rows, Reduction::Maximum);
  }

  /// Whether the cloud is as high as `place`, a little way off in a direction.
  bool Cover(const Vector3& place, const Vector3& direction) const {
    const auto square = SquareAt(place + direction * (2 * step));
    return square && tops[*square] >= Level(place[2] - step / 2);
  }

private:
  static std::uint32_t Level(double z) {
    return static_cast<std::uint32_t>(std::clamp(z + 2, 1.0, 3.0) * 1e9);
  }

  std::optional<Index> SquareAt(const Point3& place) const {
    const double i = (place[0] + half[0]) / step;
    const double j = (place[1] + half[1]) / step;
    if (i < 0 || j < 0 || i >= static_cast<double>(columns) || j >= static_cast<double>(rows)) {
      return std::nullopt;
    }
    return static_cast<Index>(j) * columns + static_cast<Index>(i);
  }

  double step;
  Point3 half;
  Index columns;
  Index rows;
  std::vector<std::uint32_t> tops;
};

/// On a wall, noise would decide which side is up. It faces away from its roof, or else from the
/// cloud's centre.
void TurnWallsOutward(Neighborhoods& cloud, const Roofs& roofs) {
  constexpr double steepestRise = 0.3;
  for (std::size_t site = 0; site < cloud.sites.size(); ++site) {
    const Vector3 normal = UnpackNormal(cloud.normals[site]);
    if (normal[2] * normal[2] >= steepestRise * steepestRise * normal.SquaredLength()) {
      continue;
    }
    const Point3 place = Widened(cloud.sites[site]);
    const Vector3 front = UnitVector({normal[0], normal[1], 0});
    const bool coveredInFront = roofs.Cover(place, front);
    // From a little off the centre, which a lone wall passes through.
    const bool inward = front[0] * (place[0] - 0.2) + front[1] * (place[1] + 0.3) < 0;
    if (coveredInFront != roofs.Cover(place, -front) ? coveredInFront : inward) {
      cloud.normals[site] = PackNormal(-normal);
    }
  }
}

} // namespace

Neighborhoods::Neighborhoods(const std::vector<Place>& places, const BoundingSphere& sphere,
                             const Communicator& communicator, int threads)
    : alone(communicator.size == 1) {
  PointTree tree;
  communicator.together([&] { tree = PointTree(places, threads); });
  Fits fits = alone ? FitPlanes(tree, true, threads)
                    : FitInRegions(tree.sites, communicator, threads, region);
  sites = std::move(tree.sites);
  siteOf = std::move(tree.siteOf);
  normals = std::move(fits.normals);
  siteCount = Total(static_cast<Index>(Share().size()), communicator.gather);
  reach = TypicalReach(fits.squaredReaches, siteCount, communicator);
  TurnWallsOutward(*this, Roofs(*this, sphere, communicator));
}

} // namespace hillshade::clouds
