// Highway compiles this file once per instruction set.
#include "Core/CloudLod/SplatKernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/CloudLod/SplatKernels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::clouds::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr Index BlockSide = PixelBlock::Side;
constexpr std::size_t BlockSize = BlockSide * BlockSide;
using BlockFloats = hn::CappedTag<float, BlockSize>;

/// A disc contends for pixels as a dome, whose rim is this many radii behind its middle.
constexpr float DomeDepth = 2;
/// The radius of a disc with the area of a square of side 2.
constexpr float EqualArea = 1.1284F;

/// Some points as they look on the screen.
struct Marks {
  static constexpr Index Most = 128;
  template <class T>
  using PerMark = std::array<T, Most>;

  PerMark<float> x, y, depth, behind;
  /// A mark has the pixels within `reach` along both axes, and within the squared distance `rim`.
  PerMark<float> reach, rim;
  /// How far behind it falls, per squared pixel from its middle.
  PerMark<float> bend;
  /// The blocks that it meets.
  PerMark<int> left, right, bottom, top;
};

/// A plain loop, which the compiler vectorises.
HWY_INLINE void Project(const LeafPoints& points, Index first, Index count, const LeafCamera camera,
                        const PixelBlocks& band, Marks& HWY_RESTRICT marks) {
  const auto edge = [](Index block) { return static_cast<float>(BlockSide * block); };
  const float left = edge(band.columns.begin);
  const float right = edge(band.columns.end);
  const float bottom = edge(band.rows.begin);
  const float top = edge(band.rows.end);
  const float* xs = &points.offsets[0][first];
  const float* ys = &points.offsets[1][first];
  const float* zs = &points.offsets[2][first];
  for (Index k = 0; k < count; ++k) {
    const auto at = [&](const LeafCamera::Row& row) {
      return row[0] * xs[k] + row[1] * ys[k] + row[2] * zs[k] + row[3];
    };
    const auto pixel = [](float place, float low, float high) {
      const float above = place + 0.5F > low ? place + 0.5F : low;
      return static_cast<int>(above < high ? above : high);
    };
    const float overW = 1 / at(camera.w);
    const float x = marks.x[k] = at(camera.x) * overW;
    const float y = marks.y[k] = at(camera.y) * overW;
    const float depth = marks.depth[k] = at(camera.depth) * overW;
    const float behind = at(camera.behind);
    marks.behind[k] = behind > camera.front ? behind : camera.front;

    const float disc = camera.radiusTimesW * overW;
    const bool isDisc = disc > EqualArea * camera.halfSquare;
    const float reach = marks.reach[k] = isDisc ? disc : camera.halfSquare;
    const float squared = disc * disc > 0.5F ? disc * disc : 0.5F; // its own pixel at least
    marks.rim[k] = isDisc ? squared : 4 * reach * reach;
    marks.bend[k] = isDisc ? DomeDepth * camera.radius / squared : 0;

    const float around = reach + 0.01F; // or rounding could depend on where bands end
    const int fromX = pixel(x - around, left, right);
    const int toX = pixel(x + around, left, right);
    const int fromY = pixel(y - around, bottom, top);
    const int toY = pixel(y + around, bottom, top);
    const bool shows = (fromX < toX) & (fromY < toY) & (overW > 0) & (depth >= 0) & (depth <= 1);
    // Two blocks each way even where one would do, which spares a branch that cannot be foreseen.
    const auto end = [](int from, int to, float limit) {
      constexpr int side = BlockSide;
      const int wanted = to > from + side ? to : from + side + 1;
      return ((wanted < static_cast<int>(limit) ? wanted : static_cast<int>(limit)) + side - 1) /
             side;
    };
    marks.left[k] = fromX / static_cast<int>(BlockSide);
    marks.bottom[k] = fromY / static_cast<int>(BlockSide);
    marks.right[k] = end(fromX, toX, right);
    marks.top[k] = shows ? end(fromY, toY, top) : 0;
  }
}

/// The squares of offsets that are within reach, and infinity for the others.
template <class Vector>
HWY_INLINE Vector SquaredWithin(Vector offsets, Vector reach) {
  return hn::IfThenElse(hn::And(hn::Gt(offsets, hn::Neg(reach)), hn::Le(offsets, reach)),
                        hn::Mul(offsets, offsets),
                        hn::Set(BlockFloats(), static_cast<float>(Infinity)));
}

HWY_INLINE void DrawMark(const Marks& marks, Index k, std::uint32_t value, const PixelBlocks band) {
  HWY_ALIGN static constexpr float across[] = {0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5,
                                               0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5};
  HWY_ALIGN static constexpr float along[] = {0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5,
                                              2.5, 2.5, 2.5, 2.5, 3.5, 3.5, 3.5, 3.5};
  const BlockFloats d;
  const hn::RebindToUnsigned<BlockFloats> words;
  const auto reach = hn::Set(d, marks.reach[k]);
  const auto rim = hn::Set(d, marks.rim[k]);
  const auto bend = hn::Set(d, marks.bend[k]);
  const auto behind = hn::Set(d, marks.behind[k]);
  const auto depth = hn::Set(d, marks.depth[k]);
  const float x = marks.x[k];
  const float y = marks.y[k];
  const Index left = marks.left[k];
  const Index right = marks.right[k];
  for (Index row = marks.bottom[k], top = marks.top[k]; row < top; ++row) {
    const auto up = hn::Set(d, static_cast<float>(BlockSide * row) - y);
    PixelBlock* block = &band.At(left, row);
    for (Index column = left; column < right; ++column, ++block) {
      const auto aside = hn::Set(d, static_cast<float>(BlockSide * column) - x);
      for (std::size_t lane = 0; lane < BlockSize; lane += hn::Lanes(d)) {
        const auto squared =
            hn::Add(SquaredWithin(hn::Add(hn::Load(d, across + lane), aside), reach),
                    SquaredWithin(hn::Add(hn::Load(d, along + lane), up), reach));
        const auto bid = hn::MulAdd(bend, squared, behind);
        const auto best = hn::Load(d, &block->behind[lane]);
        const auto wins = hn::And(hn::Le(squared, rim), hn::Lt(bid, best));
        hn::Store(hn::IfThenElse(wins, bid, best), d, &block->behind[lane]);
        hn::Store(hn::IfThenElse(wins, depth, hn::Load(d, &block->depths[lane])), d,
                  &block->depths[lane]);
        hn::Store(hn::IfThenElse(hn::RebindMask(words, wins), hn::Set(words, value),
                                 hn::Load(words, &block->values[lane])),
                  words, &block->values[lane]);
      }
    }
  }
}

void DrawLeaf(const LeafPoints& points, const LeafCamera& camera, const PixelBlocks& band) {
  Marks marks; // NOLINT(*-member-init): Project fills what is used
  for (Index first = 0; first < points.count; first += Marks::Most) {
    const Index count = std::min(Marks::Most, points.count - first);
    Project(points, first, count, camera, band, marks);
    for (Index k = 0; k < count; ++k) {
      if (marks.top[k] > 0) {
        DrawMark(marks, k, points.values[first + k], band);
      }
    }
  }
}

bool IsCovered(const PixelBlocks& band, const Box& blocks, float behind) {
  const BlockFloats d;
  for (Index row = blocks.rows.begin; row < blocks.rows.end; ++row) {
    for (Index column = blocks.columns.begin; column < blocks.columns.end; ++column) {
      for (std::size_t lane = 0; lane < BlockSize; lane += hn::Lanes(d)) {
        const auto own = hn::Load(d, &band.At(column, row).behind[lane]);
        if (!hn::AllTrue(d, hn::Le(own, hn::Set(d, behind)))) {
          return false;
        }
      }
    }
  }
  return true;
}

const SplatKernels* TargetSplatKernels() {
  static const SplatKernels kernels = {DrawLeaf, IsCovered};
  return &kernels;
}

} // namespace hillshade::clouds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade::clouds {

HWY_EXPORT(TargetSplatKernels);

const SplatKernels& BestSplatKernels() {
  return *HWY_DYNAMIC_DISPATCH(TargetSplatKernels)();
}

} // namespace hillshade::clouds
#endif
