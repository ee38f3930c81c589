#include "Core/MeshLod/Clusters.h"

#include <mutex>
#include <numeric>

namespace hillshade {
namespace {

/// The cell of a k-d tree that a node lies in.
using Leaf = std::uint16_t;
constexpr Leaf NoLeaf = 0xffff;
/// The rims of clusters are never simplified, so beyond this the clusters grow instead.
constexpr int DeepestTree = 10;
/// From this many pixels a face, drawing the faces costs little more than drawing a texture.
constexpr double PixelsOfFullDetail = 6;

/// Cuts the map, or on a globe all space, into cells with about equal numbers of nodes.
class KdTree {
public:
  KdTree(int levels, Index nodeCount, const PlaceNodes& place, const MeshFrame& frame)
      : depth(levels), cuts(std::size_t{1} << depth) {
    std::vector<Index> nodes(depth > 0 ? Index{64} << depth : 0);
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      // Steps of the golden ratio fall in with no length of row.
      const double share = std::fmod(static_cast<double>(k) * 0.6180339887498949, 1.0);
      nodes[k] = static_cast<Index>(share * static_cast<double>(nodeCount));
    }
    std::vector<Vector3> sample(nodes.size());
    std::vector<double> heights(nodes.size());
    place(nodes.data(), static_cast<Index>(nodes.size()), sample.data(), heights.data());
    const auto known = std::partition(sample.begin(), sample.end(), std::mem_fn(&Vector3::IsKnown));
    Split(1, sample.data(), sample.data() + (known - sample.begin()), frame);
  }

  /// A level at a time, so that the processor need not wait for one point before the next.
  void Find(const Vector3* places, Index count, Leaf* leaves) const {
    std::fill_n(leaves, count, 1);
    for (int level = 0; level < depth; ++level) {
      for (Index k = 0; k < count; ++k) {
        const Cut& cut = cuts[leaves[k]];
        leaves[k] = static_cast<Leaf>(2 * leaves[k] + (places[k][cut.axis] >= cut.at ? 1 : 0));
      }
    }
    for (Index k = 0; k < count; ++k) {
      leaves[k] = places[k].IsKnown() ? static_cast<Leaf>(leaves[k] - cuts.size()) : NoLeaf;
    }
  }

private:
  struct Cut {
    int axis = 0;
    double at = 0;
  };

  void Split(std::size_t cell, Vector3* begin, Vector3* end, const MeshFrame& frame) {
    if (cell >= cuts.size() || begin == end) {
      return;
    }
    Point3 lengths{};
    for (int axis = 0; axis < 3; ++axis) {
      Interval side;
      std::for_each(begin, end, [&](const Vector3& place) { side.Include(place[axis]); });
      lengths[axis] = frame.globe || axis != frame.upAxis ? side.Length() : -1;
    }
    const auto axis =
        static_cast<int>(std::max_element(lengths.begin(), lengths.end()) - lengths.begin());
    Vector3* middle = begin + (end - begin) / 2;
    std::nth_element(begin, middle, end,
                     [&](const Vector3& a, const Vector3& b) { return a[axis] < b[axis]; });
    cuts[cell] = {axis, (*middle)[axis]};
    Split(2 * cell, begin, middle, frame);
    Split(2 * cell + 1, middle, end, frame);
  }

  int depth;
  /// The halves of cell k are 2k and 2k + 1, and the root is 1.
  std::vector<Cut> cuts;
};

constexpr Index NodesPerRun = 1024;

/// Fills `leaves`, and returns what the nodes of each leaf span.
std::vector<PointSpread> SortNodes(const KdTree& tree, std::size_t leafCount, Index nodeCount,
                                   const PlaceNodes& place, Leaf* leaves,
                                   const Execution& execution) {
  std::vector<PointSpread> all(leafCount);
  std::mutex turn;
  const auto sort = [&](Index begin, Index end) {
    std::vector<PointSpread> own(leafCount);
    std::vector<Index> nodes(NodesPerRun);
    std::vector<Vector3> places(NodesPerRun);
    std::vector<double> heights(NodesPerRun);
    for (Index first = begin; first < end; first += NodesPerRun) {
      const Index count = std::min(NodesPerRun, end - first);
      std::iota(nodes.begin(), nodes.end(), first);
      place(nodes.data(), count, places.data(), heights.data());
      tree.Find(places.data(), count, leaves + first);
      for (Index k = 0; k < count; ++k) {
        if (leaves[first + k] != NoLeaf) {
          own[leaves[first + k]].Include(places[k], heights[k]);
        }
      }
    }
    const std::lock_guard lock(turn);
    for (std::size_t leaf = 0; leaf < leafCount; ++leaf) {
      all[leaf].Include(own[leaf]);
    }
  };
  ParallelFor(nodeCount, 1, execution, [&] { return Worker(sort); });
  return all;
}

/// A face joins the lowest leaf among its corners, which keeps the rims of clusters smooth. The
/// boxes hold only the corners that lie in other leaves.
std::vector<FaceCluster> SortFaces(const Polygons& faces, const std::vector<bool>& skipped,
                                   Index begin, Index end, const Leaf* leaves,
                                   std::size_t leafCount, const PlaceNodes& place) {
  std::vector<FaceCluster> clusters(leafCount);
  std::vector<Index> strangers;
  std::vector<Leaf> hosts;
  const bool skips = !skipped.empty();
  // In two steps, so that reads from afar need not wait for the branches of the second.
  std::array<std::array<Leaf, 2>, NodesPerRun> spans{};
  for (Index first = begin; first < end; first += NodesPerRun) {
    const Index last = std::min(end, first + NodesPerRun);
    faces.ForEach(first, last, [&](Index face, const Index* nodes, Index count) {
      Leaf lowest = NoLeaf;
      Leaf highest = count < 3 ? NoLeaf : 0;
      for (Index k = 0; k < count; ++k) {
        const Leaf leaf = leaves[nodes[k]];
        lowest = leaf < lowest ? leaf : lowest;
        highest = leaf > highest ? leaf : highest;
      }
      spans[face - first] = {lowest, highest};
    });
    for (Index face = first; face < last; ++face) {
      const Leaf lowest = spans[face - first][0];
      const Leaf highest = spans[face - first][1];
      if (highest == NoLeaf || (skips && skipped[face])) {
        continue;
      }
      clusters[lowest].Add(face);
      if (lowest != highest) {
        faces.ForEach(face, face + 1, [&](Index, const Index* nodes, Index count) {
          strangers.insert(strangers.end(), nodes, nodes + count);
          hosts.insert(hosts.end(), count, lowest);
        });
      }
    }
  }
  std::vector<Vector3> places(strangers.size());
  std::vector<double> heights(strangers.size());
  place(strangers.data(), static_cast<Index>(strangers.size()), places.data(), heights.data());
  for (std::size_t k = 0; k < hosts.size(); ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      clusters[hosts[k]].box[axis].Include(places[k][axis]);
    }
  }
  return clusters;
}

Index ReadStep(const std::uint8_t*& next) {
  Index step = *next & 127;
  for (int shift = 7; *next++ > 127; shift += 7) {
    step |= Index{*next & 127} << shift;
  }
  return step;
}

} // namespace

void PointSpread::Include(const Vector3& place, double height) {
  for (int axis = 0; axis < 3; ++axis) {
    box[axis].Include(place[axis]);
  }
  heights.Include(height);
  squaredRadii.Include(place.SquaredLength());
}

void PointSpread::Include(const PointSpread& other) {
  for (int axis = 0; axis < 3; ++axis) {
    box[axis].Include(other.box[axis]);
  }
  heights.Include(other.heights);
  squaredRadii.Include(other.squaredRadii);
}

void FaceCluster::Add(Index face) {
  Index step = face - last;
  if (step == 1 && count > 0) {
    if (run % 255 == 0) {
      steps.insert(steps.end(), {0, 0});
    }
    run = ++steps.back();
  } else {
    run = 0;
    for (; step > 127; step >>= 7) {
      steps.push_back(static_cast<std::uint8_t>(step | 128));
    }
    steps.push_back(static_cast<std::uint8_t>(step));
  }
  last = face;
  ++count;
}

void FaceCluster::Append(const FaceCluster& later) {
  if (later.count == 0) {
    return;
  }
  steps.reserve(steps.size() + later.steps.size() + 1); // and none to spare, since it is kept
  const std::uint8_t* next = later.steps.data();
  Add(ReadStep(next) - 1);
  steps.insert(steps.end(), next, later.steps.data() + later.steps.size());
  count += later.count - 1;
  last = later.last;
  run = 0;
  for (int axis = 0; axis < 3; ++axis) {
    box[axis].Include(later.box[axis]);
  }
}

std::vector<Index> FaceCluster::Faces() const {
  std::vector<Index> faces(count);
  const std::uint8_t* next = steps.data();
  Index face = -1;
  for (auto to = faces.begin(); to != faces.end();) {
    if (const Index step = ReadStep(next); step > 0) {
      *to++ = face += step;
    } else {
      to = std::generate_n(to, *next++, [&] { return ++face; });
    }
  }
  return faces;
}

std::optional<MeshDetail> FaceCluster::DetailIn(const Projection& camera,
                                                const MeshFrame& frame) const {
  const std::optional<Magnification> seen = camera.Measure(box);
  if (!seen) {
    return std::nullopt;
  }
  Point3 sides = {box[0].Length(), box[1].Length(), box[2].Length()};
  double scale = *std::max_element(seen->length.begin(), seen->length.end());
  if (!frame.globe) {
    sides[frame.upAxis] = 0;
    // At a slant, texels that were sharp across the view would alias along it.
    scale = frame.upAxis == 2 ? std::max(std::sqrt(seen->area), scale / 1.5) : scale;
  }
  std::sort(sides.begin(), sides.end());
  const double finest =
      std::sqrt(sides[1] * sides[2] / (PixelsOfFullDetail * static_cast<double>(count)));
  const double texel = std::min(1 / scale, sides[2] / 8);
  if (!(finest > 0 && finest < Infinity)) {
    return MeshDetail();
  }
  MeshDetail detail = {static_cast<int>(std::lround(2 * std::log2(std::max(finest / 2, texel))))};
  detail.full = detail.Texel() < finest;
  return detail;
}

Clusters ClusterFaces(const Polygons& faces, const std::vector<bool>& skipped, Index nodeCount,
                      const PlaceNodes& place, const MeshFrame& frame, const Execution& execution,
                      Index facesPerCluster) {
  int depth = 0;
  while (depth < DeepestTree && (facesPerCluster << depth) < faces.count) {
    ++depth;
  }
  const std::size_t leafCount = std::size_t{1} << depth;
  const Buffer<Leaf> leaves(nodeCount);
  const std::vector<PointSpread> spreads =
      SortNodes(KdTree(depth, nodeCount, place, frame), leafCount, nodeCount, place, leaves.Data(),
                execution);
  Clusters clusters = {std::vector<FaceCluster>(leafCount), {}};
  // In rounds, so that the lists are never all held twice.
  constexpr Index facesPerShare = 1 << 19;
  const Index threads = std::max(1, execution.threads);
  for (Index first = 0; first < faces.count; first += threads * facesPerShare) {
    std::vector<std::vector<FaceCluster>> shares(threads);
    const Index size = std::min(threads * facesPerShare, faces.count - first);
    const auto sort = [&](Index begin, Index end) {
      for (Index share = begin; share < end; ++share) {
        shares[share] =
            SortFaces(faces, skipped, first + size * share / threads,
                      first + size * (share + 1) / threads, leaves.Data(), leafCount, place);
      }
    };
    ParallelFor(threads, size / threads, execution, [&] { return Worker(sort); });
    for (const std::vector<FaceCluster>& share : shares) {
      for (std::size_t leaf = 0; leaf < leafCount; ++leaf) {
        clusters.list[leaf].Append(share[leaf]);
      }
    }
  }
  for (std::size_t leaf = 0; leaf < leafCount; ++leaf) {
    clusters.spread.Include(spreads[leaf]);
    for (int axis = 0; axis < 3; ++axis) {
      clusters.list[leaf].box[axis].Include(spreads[leaf].box[axis]);
    }
  }
  const auto isEmpty = [](const FaceCluster& cluster) { return cluster.FaceCount() == 0; };
  clusters.list.erase(std::remove_if(clusters.list.begin(), clusters.list.end(), isEmpty),
                      clusters.list.end());
  return clusters;
}

} // namespace hillshade
