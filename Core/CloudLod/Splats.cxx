#include "Core/CloudLod/Splats.h"

#include "Core/Base/Parallel.h"
#include "Core/CloudLod/Gather.h"
#include "Core/CloudLod/PointPainter.h"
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
        Paint(seen);
        const Point3 origin = Place(seen);
        kernels.draw(points, CameraFrom(origin, seen), band);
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

  /// Chooses the points that show, and gives them their values.
  void Paint(const SeenLeaf& seen) {
    const Leaf& leaf = *seen.leaf;
    Index count = 0;
    // A missing point cannot stand for others, so finer levels make up for those.
    for (int level = seen.level, tried = 0;
         level < Leaf::Levels && 8 * count < 7 * Index{leaf.counts[seen.level]};
         tried = leaf.counts[level++]) {
      painter.Colors(seen.cloud->paint, leaf.ids + tried, leaf.counts[level] - tried,
                     colors.data());
      for (int k = tried; k < leaf.counts[level]; ++k) {
        ids[count] = leaf.ids[k];
        points.values[count] = colors[k - tried];
        count += ChannelOf(colors[k - tried], 3) > 0 ? 1 : 0;
      }
    }
    for (Index k = 0; k < count && frame.shows == Shows::Numbers; ++k) {
      points.values[k] = seen.cloud->first + ids[k];
    }
    points.count = count;
  }

  /// Gives them their offsets, and returns what these count from.
  Point3 Place(const SeenLeaf& seen) {
    const Point3 origin = seen.leaf->middle;
    auto& [xs, ys, zs] = points.offsets;
    ForEachPoint(
        seen.cloud->points, ids.data(), points.count,
        [origin, x = xs.data(), y = ys.data(), z = zs.data()](Index k, const Point3& point) {
          x[k] = static_cast<float>(point[0] - origin[0]);
          y[k] = static_cast<float>(point[1] - origin[1]);
          z[k] = static_cast<float>(point[2] - origin[2]);
        });
    const CloudView& view = frame.view;
    for (Index k = 0; k < points.count && view.planetRadius > 0; ++k) {
      const Vector3 place = Vector3(origin) + Point3{xs[k], ys[k], zs[k]};
      const Vector3 outward = place - view.planetCenter;
      const Vector3 toEye = Vector3(view.eye) - place;
      if (outward.Dot(toEye) < 0 && outward.Cross(toEye.Unit()).Length() < view.planetRadius) {
        xs[k] = Missing;
      }
    }
    return origin;
  }

  LeafCamera CameraFrom(const Point3& origin, const SeenLeaf& seen) const {
    const auto from = [&](const PixelCamera::Row& row, double less = 0) -> LeafCamera::Row {
      return {static_cast<float>(row[0]), static_cast<float>(row[1]), static_cast<float>(row[2]),
              static_cast<float>(PixelCamera::At(row, origin) - less)};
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
  LeafPoints::PerPoint<std::uint32_t> ids{};
  LeafPoints::PerPoint<Rgba> colors{};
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
