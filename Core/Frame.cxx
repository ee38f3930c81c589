#include "Core/Frame.h"

#include <algorithm>
#include <set>

namespace hillshade {
namespace {

// In pixels.
constexpr double LargestTexel = 1.4;
constexpr double LargestError = 1.5;
constexpr double SmallestQuad = 6;
constexpr double LargestReliefQuad = 32;

class Planner {
public:
  Planner(Patches& source, const Projection& camera, double coarser)
      : patches(source), projection(camera), coarseness(coarser) {}

  Frame Run() {
    Visit({patches.TopLevel(), 0, 0}, std::nullopt);
    for (const auto& [tile, members] : chosen) {
      const std::size_t first = frame.indices.size();
      for (const QuadKey& patch : members) {
        Emit(patch, tile);
      }
      frame.batches.push_back({tile, first, frame.indices.size() - first});
    }
    return std::move(frame);
  }

private:
  /// The size of a cell in pixels. Seen at a slant it counts as smaller, which trades a little blur
  /// across the view for less sparkle along it.
  double CellSize(const QuadKey& patch, const std::array<Interval, 3>& box,
                  const Magnification& seen) const {
    Point2 step{};
    for (int axis = 0; axis < 2; ++axis) {
      const NodeRange nodes = patches.NodesOf(patch, axis);
      step[axis] = box[axis].Length() / static_cast<double>(nodes.last - nodes.first);
    }
    const double longest = std::max(seen.length[0] * step[0], seen.length[1] * step[1]);
    return std::max(0.7 * longest, std::sqrt(seen.area * step[0] * step[1])) / coarseness;
  }

  bool NeedsFinerMesh(const QuadKey& key, double cellSize, const Magnification& seen) {
    const double quad = std::ldexp(cellSize, key.level);
    if (key.level == 0 || quad < 2 * SmallestQuad) {
      return false;
    }
    if (patches.IsRelief() && quad > LargestReliefQuad) {
      return true;
    }
    const Point3& error = patches.Get(key).error;
    // An error along the map shifts the texture, which shows more than one in height.
    const Point3 weights = {4, 4, 1};
    double pixels = 0;
    for (int axis = 0; axis < 3; ++axis) {
      pixels += error[axis] > 0 ? weights[axis] * error[axis] * seen.length[axis] : 0;
    }
    return pixels > LargestError * coarseness;
  }

  void Visit(const QuadKey& patch, std::optional<QuadKey> tile) {
    const auto box = patches.BoxOf(patch);
    const auto seen = box ? projection.Measure(*box) : std::nullopt;
    if (!seen) {
      return;
    }
    const double cellSize = CellSize(patch, *box, *seen);
    const int textureLevel = patch.level + patches.QuadBits() - TileBits;
    if (!tile && (textureLevel == 0 || std::ldexp(cellSize, textureLevel) <= LargestTexel)) {
      tile = QuadKey{textureLevel, patch.x, patch.y};
    }
    if (!tile || NeedsFinerMesh(patch, cellSize, *seen)) {
      for (int child = 0; child < 4; ++child) {
        Visit(patch.Child(child), tile);
      }
    } else {
      chosen[*tile].push_back(patch);
      leaves.insert(patch);
    }
  }

  /// The level of the patch beside this one, if that is coarser.
  int LevelBeside(const QuadKey& patch, Index dx, Index dy) const {
    for (int up = patches.QuadBits(); up > 0; --up) {
      if (leaves.count({patch.level + up, (patch.x + dx) >> up, (patch.y + dy) >> up}) > 0) {
        return patch.level + up;
      }
    }
    return patch.level;
  }

  void Emit(const QuadKey& key, const QuadKey& tile) {
    const Patch& patch = patches.Get(key);
    const std::vector<Index>& columns = patch.nodes[0];
    const std::vector<Index>& rows = patch.nodes[1];
    std::vector<std::uint32_t> ids;
    for (const Index j : rows) {
      for (const Index i : columns) {
        const int tileBits = tile.level + TileBits;
        frame.vertices.push_back(
            {{static_cast<float>(patches.Local(0, i)), static_cast<float>(patches.Local(1, j)),
              patch.heights[ids.size()]},
             {static_cast<float>(i - (tile.x << tileBits)),
              static_cast<float>(j - (tile.y << tileBits))}});
        ids.push_back(static_cast<std::uint32_t>(frame.vertices.size() - 1));
      }
    }

    // An edge vertex that the coarser neighbour lacks merges into the one before it.
    const std::size_t width = columns.size();
    const auto stitch = [&](const std::vector<Index>& nodes, std::size_t start, std::size_t stride,
                            int level) {
      for (std::size_t k = 1; k + 1 < nodes.size(); ++k) {
        if (nodes[k] % (Index{1} << level) != 0) {
          ids[start + k * stride] = ids[start + (k - 1) * stride];
        }
      }
    };
    stitch(columns, 0, 1, LevelBeside(key, 0, -1));
    stitch(columns, ids.size() - width, 1, LevelBeside(key, 0, 1));
    stitch(rows, 0, width, LevelBeside(key, -1, 0));
    stitch(rows, width - 1, width, LevelBeside(key, 1, 0));

    for (std::size_t row = 0; row + width < ids.size(); row += width) {
      for (std::size_t at = row; at + 1 < row + width; ++at) {
        frame.indices.insert(frame.indices.end(), {ids[at], ids[at + 1], ids[at + width + 1],
                                                   ids[at], ids[at + width + 1], ids[at + width]});
      }
    }
  }

  Patches& patches;
  const Projection& projection;
  double coarseness;
  std::map<QuadKey, std::vector<QuadKey>> chosen;
  std::set<QuadKey> leaves;
  Frame frame;
};

} // namespace

Frame PlanFrame(Patches& patches, const Projection& projection, double coarseness) {
  patches.Trim();
  return Planner(patches, projection, coarseness).Run();
}

} // namespace hillshade
