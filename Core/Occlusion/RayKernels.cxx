// Highway compiles this file once per instruction set.
#include "Core/Occlusion/RayKernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Occlusion/RayKernels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {
namespace {

#include "Core/Kernels/Vectors.inl"

HWY_INLINE FloatVector Lower(FloatVector value, FloatVector known) {
  return hn::IfThenElse(hn::Lt(value, known), value, known);
}

HWY_INLINE FloatVector LevelOf(FloatVector height, const Climb& ray) {
  return hn::MulAdd(height, Splat(ray.gain), Splat(ray.climb * ray.step));
}

/// The level of the ground beside a line's summit, `distance` cells toward the next or previous
/// line.
template <bool After>
HWY_INLINE FloatVector LevelBeside(const Summits& summits, Index line, float distance) {
  const auto get = [&](int plane) HWY_ATTR { return hn::LoadU(Floats(), summits.At(plane, line)); };
  const auto inCell = hn::Min(Splat(distance), After ? hn::Sub(Splat(1), get(Summits::Fraction))
                                                     : get(Summits::Fraction));
  const auto rise = hn::MulAdd(inCell, get(Summits::Tilt),
                               hn::Mul(hn::Sub(Splat(distance), inCell),
                                       get(After ? Summits::TiltAfter : Summits::TiltBefore)));
  return After ? hn::Add(get(Summits::Level), rise) : hn::Sub(get(Summits::Level), rise);
}

void Transpose(const float* HWY_RESTRICT from, Index fromPitch, Index rows, Index columns,
               float* HWY_RESTRICT to, Index toPitch) {
  const hn::CappedTag<float, 4> d;
  const Index wholeRows = rows / 4 * 4;
  const Index wholeColumns = columns / 4 * 4;
  for (Index j = 0; j < wholeRows; j += 4) {
    for (Index i = 0; i < wholeColumns; i += LaneCount(d)) {
      const float* corner = from + j * fromPitch + i;
      float turned[16];
      hn::StoreInterleaved4(hn::LoadU(d, corner), hn::LoadU(d, corner + fromPitch),
                            hn::LoadU(d, corner + 2 * fromPitch),
                            hn::LoadU(d, corner + 3 * fromPitch), d, turned);
      for (Index k = 0; k < LaneCount(d); ++k) {
        hwy::CopyBytes<4 * sizeof(float)>(turned + 4 * k, to + (i + k) * toPitch + j);
      }
    }
  }
  for (Index j = wholeColumns < columns ? 0 : wholeRows; j < rows; ++j) {
    for (Index i = j < wholeRows ? wholeColumns : 0; i < columns; ++i) {
      to[i * toPitch + j] = from[j * fromPitch + i];
    }
  }
}

#include "Core/Occlusion/Horizons.inl"
#include "Core/Occlusion/SkyLight.inl"

HWY_INLINE void StoreWhere(hn::Mask<Floats> wanted, FloatVector value, float* place) {
  // Before AVX-512, a masked store is slower than this on AMD's processors.
  if constexpr (HasAvx512) {
    hn::BlendedStore(value, wanted, Floats(), place);
  } else {
    hn::StoreU(hn::IfThenElse(wanted, value, hn::LoadU(Floats(), place)), Floats(), place);
  }
}

template <int BeamCount>
void RaiseFor(const float* heights, float fraction, float lowest, const Beams& givenBeams,
              Index count, const Summits& givenSummits) {
  const Floats d;
  const Beams beams = givenBeams;
  const Summits all = givenSummits;
  const auto gain = Splat(beams.gain);
  const auto cliff = Splat(1e30); // missing ground falls away
  const Index nearer = fraction < 0.5F ? 0 : 1;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto before = hn::LoadU(d, heights + k - 1);
    const auto start = hn::LoadU(d, heights + k);
    const auto end = hn::LoadU(d, heights + k + 1);
    const auto after = hn::LoadU(d, heights + k + 2);
    const auto between =
        fraction > 0 ? hn::MulAdd(hn::Sub(end, start), Splat(fraction), start) : start;
    const auto missing = hn::IsNaN(between);
    const auto height = hn::IfThenElse(missing, Splat(lowest), between);
    const auto nearest = hn::LoadU(d, heights + k + nearer);
    const auto beyond = hn::LoadU(d, heights + k + 3 * nearer - 1);
    const auto prominence =
        Lower(hn::Mul(hn::Sub(nearest, beyond), gain), hn::Mul(hn::Sub(nearest, between), gain));
    const auto tilt = [&](FloatVector from, FloatVector to, FloatVector otherwise) HWY_ATTR {
      const auto rise = hn::Mul(hn::Sub(to, from), gain);
      return hn::IfThenElse(hn::Or(missing, hn::IsNaN(rise)), otherwise, rise);
    };
    const auto tiltBefore = tilt(before, start, cliff);
    const auto tiltHere = tilt(start, end, hn::IfThenZeroElse(missing, hn::Neg(cliff)));
    const auto tiltAfter = tilt(end, after, hn::Neg(cliff));
    const auto isLine = hn::FirstN(d, std::min(count - k, LaneCount(d)));
    for (int beam = 0; beam < BeamCount; ++beam) {
      const Summits summits = all.Of(beam);
      // Only where the line would miss more than a step of the peak's shadow.
      const auto isPeak = hn::Gt(prominence, Splat(beams.climbs[beam]));
      const auto rank = LevelOf(hn::IfThenElse(isPeak, nearest, height), beams[beam]);
      // Of equal summits the latest is kept, so that the cut into pieces does not matter.
      const auto rises = hn::And(hn::Ge(rank, hn::LoadU(d, summits.At(Summits::Rank, k))), isLine);
      StoreWhere(rises, rank, summits.At(Summits::Rank, k));
      StoreWhere(rises, LevelOf(height, beams[beam]), summits.At(Summits::Level, k));
      StoreWhere(rises, Splat(beams.step), summits.At(Summits::Step, k));
      StoreWhere(rises, Splat(fraction), summits.At(Summits::Fraction, k));
      StoreWhere(rises, tiltBefore, summits.At(Summits::TiltBefore, k));
      StoreWhere(rises, tiltHere, summits.At(Summits::Tilt, k));
      StoreWhere(rises, tiltAfter, summits.At(Summits::TiltAfter, k));
    }
  }
}

void Raise(const float* heights, float fraction, float lowest, const Beams& beams, Index count,
           const Summits& summits) {
  (beams.count == 1   ? RaiseFor<1>
   : beams.count == 2 ? RaiseFor<2>
                      : RaiseFor<3>)(heights, fraction, lowest, beams, count, summits);
}

void HardShadows(const float* heights, const Summits& givenSummits, float fraction,
                 const Climb& givenRay, Index count, float* HWY_RESTRICT tangents) {
  const Floats d;
  const Climb ray = givenRay;
  const Summits summits = givenSummits;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto far = hn::Gt(hn::Max(LevelBeside<true>(summits, k, 1 - fraction),
                                    LevelBeside<false>(summits, k + 1, fraction)),
                            LevelOf(hn::LoadU(d, heights + k), ray));
    const auto near = hn::Gt(hn::LoadU(d, tangents + k), Splat(ray.climb));
    hn::StoreU(hn::IfThenElseZero(hn::Or(far, near), Splat(1)), d, tangents + k);
  }
}

/// Raises each node's tangent to that of its lines' summits, where those are steeper.
void SightSummits(const float* heights, const Summits& givenSummits, float fraction,
                  const Climb& givenRay, Index count, float* HWY_RESTRICT tangents) {
  const Floats d;
  const Climb ray = givenRay;
  const Summits summits = givenSummits;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto own = LevelOf(hn::LoadU(d, heights + k), ray);
    const auto tangentTo = [&](FloatVector level, Index line) HWY_ATTR {
      const auto distance = hn::Sub(Splat(ray.step), hn::LoadU(d, summits.At(Summits::Step, line)));
      return hn::MulAdd(hn::Sub(level, own), Reciprocal(distance), Splat(ray.climb));
    };
    const auto before = tangentTo(LevelBeside<true>(summits, k, 1 - fraction), k);
    const auto after = tangentTo(LevelBeside<false>(summits, k + 1, fraction), k + 1);
    hn::StoreU(Higher(before, Higher(after, hn::LoadU(d, tangents + k))), d, tangents + k);
  }
}

void SoftShadows(const float* heights, const Summits& summits, float fraction, const Beams& beams,
                 float sunTangent, float width, Index count, float* tangents) {
  for (int beam = 0; beam < beams.count; ++beam) {
    SightSummits(heights, summits.Of(beam), fraction, beams[beam], count, tangents);
  }
  const Floats d;
  const auto one = Splat(1);
  const auto perRadian = Splat(2 / (width * RadiansPerDegree));
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto horizon = hn::Clamp(hn::LoadU(d, tangents + k), Splat(0), Splat(SteepestSlope));
    const auto aboveSun = hn::Mul(hn::Sub(horizon, Splat(sunTangent)),
                                  Reciprocal(hn::MulAdd(horizon, Splat(sunTangent), one)));
    // The sun's edge is at most 45 degrees from its middle.
    const auto angle = OddPolynomial(hn::Clamp(aboveSun, hn::Neg(one), one), AtanTerms(1));
    // The share of a disc that lies below a chord at this height, in radii, within 0.0005.
    const auto chord = hn::Clamp(hn::Mul(angle, perRadian), hn::Neg(one), one);
    hn::StoreU(hn::Add(OddPolynomial(chord, {0.64011, -0.13987, 0.06706, -0.0673}), Splat(0.5)), d,
               tangents + k);
  }
}

void ToBytes(const float* shares, Index count, std::uint8_t* bytes) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    StoreShares(hn::LoadU(d, shares + k), count - k, bytes + k);
  }
}

} // namespace

const RayKernels* TargetRayKernels() {
  static const RayKernels kernels = {Transpose,   Steepest,       Raise,        HardShadows,
                                     SoftShadows, SearchHorizons, TakeHorizons, Differences,
                                     Combine,     AddSkyLight,    GatherShades, ToBytes};
  return &kernels;
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(TargetRayKernels);

const RayKernels& BestRayKernels() {
  return *HWY_DYNAMIC_DISPATCH(TargetRayKernels)();
}

} // namespace hillshade
#endif
