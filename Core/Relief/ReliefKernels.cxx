// Highway compiles this file once per instruction set.
#include "Core/Relief/ReliefKernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Relief/ReliefKernels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {
namespace {

#include "Core/Kernels/Vectors.inl"

#include "Core/Relief/Squares.inl"

HWY_INLINE FloatVector ZeroIfMissing(FloatVector values) {
  return hn::IfThenZeroElse(hn::IsNaN(values), values);
}

bool AnyMissing(const float* heights, Index count) {
  const Floats d;
  auto missing = hn::IsNaN(hn::Zero(d));
  for (Index k = 0; k < count; k += LaneCount(d)) {
    missing = hn::Or(missing, hn::IsNaN(hn::LoadU(d, heights + k)));
  }
  return !hn::AllFalse(d, missing);
}

/// One vector's sums. Both ways add the same numbers in one order, so they give the same bytes.
template <bool HasHoles>
struct Observers {
  HWY_INLINE explicit Observers(const float* heights)
      : nodes(heights), own(hn::LoadU(Floats(), heights)), drops(Splat(0)), weights(Splat(0)) {}

  HWY_INLINE void LookAt(Index offset, FloatVector weight, FloatVector lowest) {
    const auto drop = hn::Sub(own, hn::LoadU(Floats(), nodes + offset));
    if constexpr (HasHoles) {
      const auto missing = hn::IsNaN(drop);
      drops = hn::MulAdd(hn::IfThenZeroElse(missing, hn::Max(drop, lowest)), weight, drops);
      weights = hn::Add(weights, hn::IfThenZeroElse(missing, weight));
    } else {
      drops = hn::MulAdd(hn::Max(drop, lowest), weight, drops);
    }
  }

  HWY_INLINE FloatVector Dominance(float eye, float allWeights) const {
    const auto total = HasHoles ? hn::Max(weights, Splat(1e-20)) : Splat(allWeights);
    const auto mean = hn::Add(hn::Div(hn::Div(drops, total), Splat(eye)), Splat(1));
    return hn::IfThenElse(hn::IsNaN(own), own, hn::Max(mean, Splat(0)));
  }

  const float* nodes;
  FloatVector own;
  FloatVector drops;
  FloatVector weights;
};

template <bool HasHoles>
void DominanceOf(const float* heights, const std::vector<WeightedNode>& others, float eye,
                 Index count, float* values) {
  const Floats d;
  const Index lanes = LaneCount(d);
  const auto lowest = Splat(-eye);
  for (Index k = 0; k < count; k += 4 * lanes) {
    Observers<HasHoles> first(heights + k);
    Observers<HasHoles> second(heights + k + lanes);
    Observers<HasHoles> third(heights + k + 2 * lanes);
    Observers<HasHoles> fourth(heights + k + 3 * lanes);
    float allWeights = 0;
    for (const WeightedNode& other : others) {
      const auto weight = hn::Set(d, other.weight);
      allWeights += other.weight;
      first.LookAt(other.offset, weight, lowest);
      second.LookAt(other.offset, weight, lowest);
      third.LookAt(other.offset, weight, lowest);
      fourth.LookAt(other.offset, weight, lowest);
    }
    hn::StoreU(first.Dominance(eye, allWeights), d, values + k);
    hn::StoreU(second.Dominance(eye, allWeights), d, values + k + lanes);
    hn::StoreU(third.Dominance(eye, allWeights), d, values + k + 2 * lanes);
    hn::StoreU(fourth.Dominance(eye, allWeights), d, values + k + 3 * lanes);
  }
}

void Dominance(const float* heights, const std::vector<WeightedNode>& others, float eye,
               bool hasHoles, Index count, float* values) {
  (hasHoles ? DominanceOf<true> : DominanceOf<false>)(heights, others, eye, count, values);
}

void WeightedSum(const float* values, const std::vector<WeightedNode>& others, Index count,
                 float* sums) {
  const Floats d;
  // Two vectors at a time hide each other's latency.
  for (Index k = 0; k < count; k += 2 * LaneCount(d)) {
    auto left = hn::Zero(d);
    auto right = left;
    for (const WeightedNode& other : others) {
      const float* first = values + k + other.offset;
      left = hn::MulAdd(hn::LoadU(d, first), hn::Set(d, other.weight), left);
      right = hn::MulAdd(hn::LoadU(d, first + LaneCount(d)), hn::Set(d, other.weight), right);
    }
    StoreUpTo(left, d, count - k, sums + k);
    StoreUpTo(right, d, std::max<Index>(0, count - k - LaneCount(d)), sums + k + LaneCount(d));
  }
}

void BlendSlopes(const std::array<const float*, 2>& slopes, const float* strictness,
                 float tightness, const std::vector<WeightedNode>& others, Index count,
                 const std::array<float*, 2>& means) {
  const Floats d;
  const auto one = Splat(1);
  // Its square overflows, so that it weighs nothing at any strictness above 0.
  const auto missing = Splat(-1e30);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const float* ps = slopes[0] + k;
    const float* qs = slopes[1] + k;
    const auto p = hn::LoadU(d, ps);
    const auto q = hn::LoadU(d, qs);
    const auto strict = hn::MulAdd(hn::LoadU(d, strictness + k), Splat(tightness), Splat(1e-30));
    auto weights = one;
    auto pChange = hn::Zero(d);
    auto qChange = pChange;
    for (const WeightedNode& other : others) {
      const auto dp = Higher(hn::Sub(hn::LoadU(d, ps + other.offset), p), missing);
      const auto dq = Higher(hn::Sub(hn::LoadU(d, qs + other.offset), q), missing);
      const auto alike = Reciprocal(hn::MulAdd(hn::MulAdd(dp, dp, hn::Mul(dq, dq)), strict, one));
      const auto weight = hn::Mul(hn::Mul(alike, alike), hn::Set(d, other.weight));
      weights = hn::Add(weights, weight);
      pChange = hn::MulAdd(weight, dp, pChange);
      qChange = hn::MulAdd(weight, dq, qChange);
    }
    StoreUpTo(hn::Add(p, hn::Div(pChange, weights)), d, count - k, means[0] + k);
    StoreUpTo(hn::Add(q, hn::Div(qChange, weights)), d, count - k, means[1] + k);
  }
}

void Excess(const float* heights, const std::array<const float*, 2>& slopes, Index pitch,
            const std::array<double, 2>& stretch, Index count, float* values) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    auto excess = hn::Zero(d);
    for (int axis = 0; axis < 2; ++axis) {
      const Index step = axis == 0 ? 1 : pitch;
      const auto factor = Splat(stretch[axis]);
      const auto lacking = [&](Index from) HWY_ATTR {
        const auto rise =
            hn::Sub(hn::LoadU(d, heights + from + step), hn::LoadU(d, heights + from));
        const auto wanted =
            hn::Add(hn::LoadU(d, slopes[axis] + from), hn::LoadU(d, slopes[axis] + from + step));
        return ZeroIfMissing(hn::MulSub(wanted, Splat(0.5), hn::Mul(factor, rise)));
      };
      excess = hn::MulAdd(factor, hn::Sub(lacking(k), lacking(k - step)), excess);
    }
    StoreUpTo(excess, d, count - k, values + k);
  }
}

void Stretch(const float* values, const Interval& range, Index count, std::uint8_t* bytes) {
  const auto low = Splat(range.low);
  const auto scale = Splat(1 / (range.high - range.low));
  for (Index k = 0; k < count; k += LaneCount(Floats())) {
    StoreShares(hn::Mul(hn::Sub(hn::LoadU(Floats(), values + k), low), scale), count - k,
                bytes + k);
  }
}

void Saturate(const float* values, float rate, Index count, std::uint8_t* bytes) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    // The 16th root of the exponential is close to its series; from 7 on, the byte is full.
    const auto x =
        hn::Min(hn::Mul(hn::Abs(ZeroIfMissing(hn::LoadU(d, values + k))), Splat(rate / 16)),
                Splat(7.0 / 16));
    auto rest = hn::MulAdd(hn::MulAdd(hn::MulAdd(x, Splat(-1.0 / 6), Splat(0.5)), x, Splat(-1)), x,
                           Splat(1));
    for (int power = 1; power < 16; power *= 2) {
      rest = hn::Mul(rest, rest);
    }
    StoreShares(hn::Sub(Splat(1), rest), count - k, bytes + k);
  }
}

} // namespace

const ReliefKernels* TargetReliefKernels() {
  static const ReliefKernels kernels = {Slide,         AddUp,      AboveMean, AddToTable,
                                        LargestScores, AnyMissing, Dominance, WeightedSum,
                                        BlendSlopes,   Excess,     Stretch,   Saturate};
  return &kernels;
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

Quantizer::Quantizer(const Interval& heights, double most)
    : middle(heights.Empty() ? 0 : heights.Middle()),
      scale(heights.Length() > 0 ? std::ldexp(1, std::ilogb(2 * most / heights.Length())) : 1),
      limit(4 * most) {}

HWY_EXPORT(TargetReliefKernels);

const ReliefKernels& BestReliefKernels() {
  return *HWY_DYNAMIC_DISPATCH(TargetReliefKernels)();
}

} // namespace hillshade
#endif
