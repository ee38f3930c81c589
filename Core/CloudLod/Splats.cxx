#include "Core/CloudLod/Splats.h"

#include "Core/Base/Parallel.h"
#include "Core/CloudLod/Gather.h"
#include "Core/CloudLod/PointPainter.h"

#include <atomic>
#include <cstring>

namespace hillshade::clouds {
namespace {

/// A disc contends for pixels as a dome, whose rim is this many radii behind its middle.
constexpr float DomeDepth = 2;

/// How far behind a point is, and then its number. The least wins a pixel.
using Bid = std::uint64_t;
constexpr Bid NoBid = ~Bid{0} << 32U;

/// Floats that are not negative have the order of their bits.
Bid BidOf(float behind, std::uint32_t point) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &behind, sizeof bits);
  return Bid{bits} << 32U | point;
}

template <class T>
using PerPoint = std::array<T, Leaf::MostPoints>;

/// The points of a leaf that are to be drawn.
struct LeafPoints {
  void Load(const SeenLeaf& seen, Shows shows, PointPainter& painter) {
    const Leaf& leaf = *seen.leaf;
    const DrawnCloud& cloud = *seen.cloud;
    // A missing point cannot stand for others, so finer levels make up for those.
    Index tried = 0;
    count = 0;
    for (int level = seen.level; level < Leaf::Levels && 8 * count < 7 * leaf.counts[seen.level];
         tried = leaf.counts[level++]) {
      const Index first = count - tried;
      painter.Colors(cloud.paint, leaf.ids + tried, leaf.counts[level] - tried, &values[count]);
      for (Index k = tried; k < leaf.counts[level]; ++k) {
        const Rgba color = values[first + k];
        ids[count] = leaf.ids[k];
        values[count] = shows == Shows::Colors ? color : cloud.first + leaf.ids[k];
        count += ChannelOf(color, 3) > 0 ? 1 : 0;
      }
    }
    ForEachPoint(cloud.points, leaf.ids + leaf.Size() / 2, 1,
                 [&](Index, const Point3& point) { origin = point; });
    ForEachPoint(cloud.points, ids.data(), count, [&, from = origin](Index k, const Point3& point) {
      for (int axis = 0; axis < 3; ++axis) {
        offsets[axis][k] = static_cast<float>(point[axis] - from[axis]);
      }
    });
  }

  Index count = 0;
  /// One of the points, so that single precision holds at any coordinates.
  Point3 origin{};
  std::array<PerPoint<float>, 3> offsets{};
  std::array<std::uint32_t, Leaf::MostPoints + 1> ids{};
  std::array<std::uint32_t, Leaf::MostPoints + 1> values{};
};

/// What all the bands of a picture share.
struct Frame {
  const CloudView& view;
  PixelCamera camera;
  std::vector<SeenLeaf> leaves;
  Shows shows;
  CloudPicture& picture;
};

/// Draws some rows of a picture. One per thread.
class Band {
public:
  explicit Band(const Frame& shared) : frame(shared), columns(shared.picture.pixels.columns) {}

  /// Returns the number of points that it projected.
  Index Draw(const Range& wanted) {
    rows = wanted;
    bids.assign(columns.Size() * rows.Size(), NoBid);
    winners.assign(1, {0, CloudPicture::Nothing});
    Index drawn = 0;
    for (const SeenLeaf& seen : frame.leaves) {
      if (!(seen.rows & rows).Empty() && !IsCovered(seen)) {
        points.Load(seen, frame.shows, painter);
        Project(seen);
        DrawPoints(seen.radius);
        drawn += points.count;
      }
    }
    const Index first = (rows.begin - frame.picture.pixels.rows.begin) * columns.Size();
    for (std::size_t pixel = 0; pixel < bids.size(); ++pixel) {
      const Winner& winner = winners[static_cast<std::uint32_t>(bids[pixel])];
      frame.picture.values[first + static_cast<Index>(pixel)] = winner.value;
      frame.picture.depths[first + static_cast<Index>(pixel)] = winner.depth;
    }
    return drawn;
  }

private:
  struct Winner {
    std::uint32_t value;
    float depth;
  };

  double Front() const { return frame.leaves.front().front; }

  bool IsCovered(const SeenLeaf& seen) const {
    const Bid best = BidOf(static_cast<float>(seen.front - Front()), 0);
    const Range own = seen.rows & rows;
    for (Index row = own.begin; row < own.end; ++row) {
      const Bid* first = &bids[(row - rows.begin) * columns.Size()];
      if (std::any_of(first + (seen.columns.begin - columns.begin),
                      first + (seen.columns.end - columns.begin),
                      [best](Bid bid) { return bid >= best; })) {
        return false;
      }
    }
    return true;
  }

  void Project(const SeenLeaf& seen) {
    const auto evaluate = [&](const PixelCamera::Row& row, double less, PerPoint<float>& results) {
      const auto a = static_cast<float>(row[0]);
      const auto b = static_cast<float>(row[1]);
      const auto c = static_cast<float>(row[2]);
      const auto d = static_cast<float>(PixelCamera::At(row, points.origin) - less);
      const auto& [xs, ys, zs] = points.offsets;
      for (Index k = 0, count = points.count; k < count; ++k) {
        results[k] = a * xs[k] + b * ys[k] + c * zs[k] + d;
      }
    };
    const PixelCamera& camera = frame.camera;
    evaluate(camera.x, 0, x);
    evaluate(camera.y, 0, y);
    evaluate(camera.depth, 0, depth);
    evaluate(camera.w, 0, scale);
    evaluate(camera.behind, Front(), behind);
    const auto perUnit = static_cast<float>(1 / camera.pixel);
    const auto nearest = static_cast<float>(seen.front - Front());
    for (Index k = 0, count = points.count; k < count; ++k) {
      const float overW = 1 / scale[k];
      x[k] *= overW;
      y[k] *= overW;
      depth[k] = overW > 0 ? depth[k] * overW : CloudPicture::Nothing;
      scale[k] = overW * perUnit;
      behind[k] = behind[k] > nearest ? behind[k] : nearest;
    }
    if (frame.view.planetRadius > 0) {
      HideFarSide();
    }
  }

  void HideFarSide() {
    const CloudView& view = frame.view;
    for (Index k = 0; k < points.count; ++k) {
      const auto& [xs, ys, zs] = points.offsets;
      const Vector3 place = Vector3(points.origin) + Point3{xs[k], ys[k], zs[k]};
      const Vector3 outward = place - view.planetCenter;
      const Vector3 toEye = (Vector3(view.eye) - place).Unit();
      if (outward.Dot(toEye) < 0 && outward.Cross(toEye).Length() < view.planetRadius) {
        depth[k] = CloudPicture::Nothing;
      }
    }
  }

  void DrawPoints(float radius) {
    const auto half = static_cast<float>(frame.view.pointSize / 2);
    const auto left = static_cast<float>(columns.begin);
    const auto right = static_cast<float>(columns.end);
    const auto bottom = static_cast<float>(rows.begin);
    const auto top = static_cast<float>(rows.end);
    const Index width = columns.Size();
    Bid* const origin = bids.data() - rows.begin * width - columns.begin;
    auto number = static_cast<std::uint32_t>(winners.size());
    winners.resize(winners.size() + points.count);
    for (Index k = 0, count = points.count; k < count; ++k) {
      const float disc = radius * scale[k];
      const float reach = std::max(half, disc);
      const auto pixel = [](float place, float low, float high) {
        return static_cast<Index>(std::min(high, std::max(low, place + 0.5F)));
      };
      const Range across = {pixel(x[k] - reach, left, right), pixel(x[k] + reach, left, right)};
      const Range along = {pixel(y[k] - reach, bottom, top), pixel(y[k] + reach, bottom, top)};
      if (across.Empty() || along.Empty() || !(depth[k] >= 0 && depth[k] <= 1)) {
        continue;
      }
      const float rim = std::max(disc * disc, 2 * half * half);
      const float bend = disc > half ? DomeDepth * radius / (disc * disc) : 0;
      bool wins = false;
      for (Index row = along.begin; row < along.end; ++row) {
        const float dy = static_cast<float>(row) + 0.5F - y[k];
        for (Index column = across.begin; column < across.end; ++column) {
          const float dx = static_cast<float>(column) + 0.5F - x[k];
          const float squared = dx * dx + dy * dy;
          const Bid bid = BidOf(behind[k] + bend * squared, number) | -Bid{squared > rim};
          Bid& best = origin[row * width + column];
          wins |= bid < best;
          best = std::min(best, bid);
        }
      }
      winners[number] = {points.values[k], depth[k]};
      number += wins ? 1 : 0;
    }
    winners.resize(number);
  }

  const Frame& frame;
  Range columns;
  Range rows;
  std::vector<Bid> bids;
  /// The points that have had a pixel, by the numbers in their bids.
  std::vector<Winner> winners;
  PointPainter painter;
  LeafPoints points;
  /// Of those points. `scale` is in pixels per unit of the eye.
  PerPoint<float> x{}, y{}, depth{}, scale{}, behind{};
};

} // namespace

CloudPicture Splat(const std::vector<DrawnCloud>& clouds, const CloudView& view, Shows shows,
                   int threads) {
  CloudPicture picture;
  const Frame frame = {view, PixelCamera(view), LeavesInView(clouds, view, threads), shows,
                       picture};
  Box& pixels = picture.pixels;
  for (const SeenLeaf& seen : frame.leaves) {
    pixels = {pixels.columns | seen.columns, pixels.rows | seen.rows};
  }
  picture.values = Buffer<std::uint32_t>(pixels.Size());
  picture.depths = Buffer<float>(pixels.Size());
  // A leaf is loaded for each band that it meets, so they are few.
  const Index height = std::clamp<Index>(pixels.rows.Size() / (2 * threads), 32, 128);
  std::atomic<Index> drawn = 0;
  ParallelFor(
      (pixels.rows.Size() + height - 1) / height, Index{1} << 20, {threads, {}}, [&]() -> Worker {
        return [&, band = std::make_shared<Band>(frame)](Index begin, Index end) {
          for (Index k = begin; k < end; ++k) {
            drawn +=
                band->Draw(Range{0, height}.Moved(pixels.rows.begin + k * height) & pixels.rows);
          }
        };
      });
  picture.pointsDrawn = drawn;
  return picture;
}

} // namespace hillshade::clouds
