#include "Core/CloudLod/Splats.h"

#include "Core/Base/Parallel.h"
#include "Core/CloudLod/SplatKernels.h"

#include <atomic>

namespace hillshade::clouds {
namespace {

Range BlocksUnder(const Range& pixels) {
  return {pixels.begin / PixelBlock::Side, (pixels.end + PixelBlock::Side - 1) / PixelBlock::Side};
}

/// What all the bands of a picture share.
struct SplatFrame {
  const CloudView& view;
  PixelCamera camera;
  std::vector<SeenLeaf> leaves;
  Shows shows;
  CloudPicture& picture;
};

/// Draws some rows of a picture. One per thread.
class Band {
public:
  explicit Band(const SplatFrame& shared) : frame(shared) {}

  /// `rows` is in blocks. Returns the number of points that it projected.
  Index Draw(const Range& rows) {
    PixelBlock empty{};
    empty.behind.fill(static_cast<float>(Infinity));
    empty.depths.fill(CloudPicture::Nothing);
    const Range columns = BlocksUnder(frame.picture.pixels.columns);
    memory.assign(columns.Size() * rows.Size(), empty);
    const PixelBlocks band = {memory.data(), columns, rows};
    Index drawn = 0;
    for (const SeenLeaf& seen : frame.leaves) {
      const Box under = {BlocksUnder(seen.columns), BlocksUnder(seen.rows) & rows};
      if (!under.rows.Empty() && !kernels.isCovered(band, under, FrontOf(seen))) {
        Choose(seen);
        HideBehindPlanet(seen.leaf->middle);
        kernels.draw(points, CameraFor(seen), band);
        drawn += points.count;
      }
    }
    CopyOut(band);
    return drawn;
  }

private:
  float FrontOf(const SeenLeaf& seen) const {
    return static_cast<float>(seen.front - frame.leaves.front().front);
  }

  /// Loads the points that show.
  void Choose(const SeenLeaf& seen) {
    const Leaf& leaf = *seen.leaf;
    auto& [xs, ys, zs] = points.offsets;
    const bool numbered = frame.shows == Shows::Numbers;
    Index count = 0;
    // A missing point cannot stand for others, so finer levels make up for those.
    for (int level = seen.level, tried = 0;
         level < Leaf::Levels && 8 * count < 7 * Index{leaf.counts[seen.level]};
         tried = leaf.counts[level++]) {
      seen.cloud->Load(leaf, {tried, leaf.counts[level]}, painter, loaded.data());
      for (int k = tried; k < leaf.counts[level]; ++k) {
        const auto& [offset, color] = loaded[k - tried];
        xs[count] = offset[0];
        ys[count] = offset[1];
        zs[count] = offset[2];
        points.values[count] = numbered ? seen.cloud->first + leaf.ids[k] : color;
        count += ChannelOf(color, 3) > 0 ? 1 : 0;
      }
    }
    points.count = count;
  }

  void HideBehindPlanet(const Point3& origin) {
    auto& [xs, ys, zs] = points.offsets;
    const CloudView& view = frame.view;
    for (Index k = 0; k < points.count && view.planetRadius > 0; ++k) {
      const Vector3 place = Vector3(origin) + Point3{xs[k], ys[k], zs[k]};
      const Vector3 outward = place - view.planetCenter;
      const Vector3 toEye = Vector3(view.eye) - place;
      if (outward.Dot(toEye) < 0 && outward.Cross(toEye.Unit()).Length() < view.planetRadius) {
        xs[k] = Missing;
      }
    }
  }

  LeafCamera CameraFor(const SeenLeaf& seen) const {
    const auto from = [&](const PixelCamera::Row& row, double less = 0) -> LeafCamera::Row {
      return {static_cast<float>(row[0]), static_cast<float>(row[1]), static_cast<float>(row[2]),
              static_cast<float>(PixelCamera::At(row, seen.leaf->middle) - less)};
    };
    const PixelCamera& camera = frame.camera;
    return {from(camera.x),
            from(camera.y),
            from(camera.depth),
            from(camera.w),
            from(camera.behind, frame.leaves.front().front),
            FrontOf(seen),
            static_cast<float>(seen.radius / camera.pixel),
            seen.radius,
            static_cast<float>(frame.view.pointSize / 2)};
  }

  void CopyOut(const PixelBlocks& band) const {
    constexpr Index side = PixelBlock::Side;
    const CloudPicture& picture = frame.picture;
    for (Index row = side * band.rows.begin; row < side * band.rows.end; ++row) {
      Index pixel = picture.pixels.At(side * band.columns.begin, row);
      const PixelBlock* block = &band.At(band.columns.begin, row / side);
      for (Index left = band.columns.Size(); left > 0; --left, ++block, pixel += side) {
        std::copy_n(&block->values[row % side * side], side, &picture.values[pixel]);
        std::copy_n(&block->depths[row % side * side], side, &picture.depths[pixel]);
      }
    }
  }

  const SplatKernels& kernels = BestSplatKernels();
  const SplatFrame& frame;
  std::vector<PixelBlock> memory;
  PointPainter painter;
  LeafPoints points{};
  LeafPoints::PerPoint<PaintedPoint> loaded{};
};

} // namespace

CloudPicture Splat(const std::vector<DrawnCloud>& clouds, const CloudView& view, Shows shows,
                   int threads) {
  CloudPicture picture;
  const SplatFrame frame = {view, PixelCamera(view), LeavesInView(clouds, view), shows, picture};
  Range columns;
  Range rows;
  for (const SeenLeaf& seen : frame.leaves) {
    columns = columns | BlocksUnder(seen.columns);
    rows = rows | BlocksUnder(seen.rows);
  }
  constexpr Index side = PixelBlock::Side;
  picture.pixels = {{side * columns.begin, side * columns.end},
                    {side * rows.begin, side * rows.end}};
  picture.values = Buffer<std::uint32_t>(picture.pixels.Size());
  picture.depths = Buffer<float>(picture.pixels.Size());

  // A leaf is loaded anew for each band that it meets, so they are not thin.
  const Index height = std::clamp<Index>(rows.Size() / 2 / threads, 8, 28);
  std::atomic<Index> drawn = 0;
  constexpr Index nodesPerBand = 1 << 20;
  ParallelFor((rows.Size() + height - 1) / height, nodesPerBand, {threads, {}}, [&]() -> Worker {
    return [&, band = std::make_shared<Band>(frame)](Index begin, Index end) {
      for (Index k = begin; k < end; ++k) {
        drawn += band->Draw(Range{0, height}.Moved(rows.begin + k * height) & rows);
      }
    };
  });
  picture.pointsDrawn = drawn;
  return picture;
}

} // namespace hillshade::clouds
