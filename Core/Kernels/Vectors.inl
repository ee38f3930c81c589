// Vector types and arithmetic that the kernels share.

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Pixels = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using PixelVector = hn::Vec<Pixels>;

/// Steeper slopes are clamped, so that their squares stay finite.
constexpr float SteepestSlope = 1e15F;

template <class D>
HWY_INLINE Index LaneCount(D d) {
  return static_cast<Index>(hn::Lanes(d));
}

HWY_INLINE FloatVector Splat(double value) {
  return hn::Set(Floats(), static_cast<float>(value));
}

/// Floats with as many lanes as a vector of Real has.
template <class Real>
using FloatsBeside = hn::Rebind<float, hn::ScalableTag<Real>>;

template <class Real, class V>
HWY_INLINE auto ToFloat(V values) {
  if constexpr (std::is_same_v<Real, float>) {
    return values;
  } else if constexpr (HWY_TARGET == HWY_SCALAR) {
    // DemoteTo would make infinity finite there.
    return hn::Set(FloatsBeside<Real>(), static_cast<float>(hn::GetLane(values)));
  } else {
    return hn::DemoteTo(FloatsBeside<Real>(), values);
  }
}

/// Whether the processor's estimates of 1 / x and its root have 11 bits or more.
constexpr bool HasFineEstimates = HWY_ARCH_X86 && (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0;

/// The estimates then have 14 bits.
constexpr bool HasAvx512 = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

/// Relative error under 4e-4 on every instruction set, and under 1e-4 if `Refined`.
template <bool Refined>
HWY_INLINE FloatVector InverseSqrt(FloatVector x) {
  const auto guess = hn::ApproximateReciprocalSqrt(x);
  if constexpr (!Refined && HasFineEstimates) {
    return guess;
  }
  const auto half = hn::Mul(guess, Splat(0.5));
  return hn::Mul(half, hn::NegMulAdd(hn::Mul(x, guess), guess, Splat(3)));
}

/// `known` wherever `value` is NaN, on every instruction set.
HWY_INLINE FloatVector Higher(FloatVector value, FloatVector known) {
  if constexpr (HasFineEstimates) {
    return hn::Max(value, known); // x86 gives the second if either is NaN
  }
  return hn::IfThenElse(hn::Gt(value, known), value, known);
}

/// Relative error under 4e-4.
HWY_INLINE FloatVector Reciprocal(FloatVector x) {
  return HasFineEstimates ? hn::ApproximateReciprocal(x) : hn::Div(Splat(1), x);
}

/// The terms are those of x, x^3, x^5 and x^7.
HWY_INLINE FloatVector OddPolynomial(FloatVector x, const std::array<double, 4>& terms) {
  const auto x2 = hn::Mul(x, x);
  const auto sum =
      hn::MulAdd(hn::MulAdd(Splat(terms[3]), x2, Splat(terms[2])), x2, Splat(terms[1]));
  return hn::Mul(hn::MulAdd(sum, x2, Splat(terms[0])), x);
}

/// For `scale` atan(x) on -1..1, within 1e-4 radians.
constexpr std::array<double, 4> AtanTerms(double scale) {
  return {0.9992150 * scale, -0.3211819 * scale, 0.1462766 * scale, -0.0389929 * scale};
}

/// (2 / pi) atan(x) within 1e-4.
HWY_INLINE FloatVector QuarterTurnsOfAtan(FloatVector x) {
  const auto one = Splat(1);
  const auto size = hn::Abs(x);
  const auto t = hn::Div(hn::Min(size, one), hn::Max(size, one));
  const auto sum = OddPolynomial(t, AtanTerms(2 / Pi));
  return hn::CopySignToAbs(hn::IfThenElse(hn::Gt(size, one), hn::Sub(one, sum), sum), x);
}

/// acos(x) / pi within 3e-5, for x in -1..1.
HWY_INLINE FloatVector HalfTurnsOfAcos(FloatVector x) {
  const auto size = hn::Min(hn::Abs(x), Splat(1));
  auto sum = hn::MulAdd(Splat(-0.0187293 / Pi), size, Splat(0.0742610 / Pi));
  sum = hn::MulAdd(sum, size, Splat(-0.2121144 / Pi));
  sum = hn::MulAdd(sum, size, Splat(1.5707288 / Pi));
  const auto turns = hn::Mul(sum, hn::Sqrt(hn::Sub(Splat(1), size)));
  return hn::IfThenElse(hn::Lt(x, Splat(0)), hn::Sub(Splat(1), turns), turns);
}

template <int Channel>
HWY_INLINE FloatVector Unpack(PixelVector pixels) {
  const auto byte = hn::And(hn::ShiftRight<8 * Channel>(pixels), hn::Set(Pixels(), 255));
  return hn::ConvertTo(Floats(), hn::BitCast(Integers(), byte));
}

/// Rounds channels in 0..255 and leaves alpha 0.
HWY_INLINE PixelVector Pack(FloatVector red, FloatVector green, FloatVector blue) {
  // Adding 2^23 leaves the rounded value in the lowest byte, even for one a hair below 0.
  const auto magic = Splat(1 << 23);
  const auto r = hn::And(hn::BitCast(Pixels(), hn::Add(red, magic)), hn::Set(Pixels(), 255));
  const auto g = hn::ShiftLeft<8>(hn::BitCast(Pixels(), hn::Add(green, magic)));
  const auto b = hn::ShiftLeft<16>(hn::BitCast(Pixels(), hn::Add(blue, magic)));
  return hn::Or3(r, g, b);
}

HWY_INLINE PixelVector AlphaBits() {
  return hn::Set(Pixels(), PackRgba(0, 0, 0, 255));
}

template <class D>
HWY_INLINE void StoreUpTo(hn::Vec<D> values, D d, Index room, hn::TFromD<D>* destination) {
  if (HWY_LIKELY(room >= LaneCount(d))) {
    hn::StoreU(values, d, destination);
  } else {
    hn::TFromD<D> lanes[hn::MaxLanes(D())];
    hn::StoreU(values, d, lanes);
    std::copy_n(lanes, room, destination);
  }
}

HWY_INLINE hn::Vec<Integers> LoadBytes(const std::uint8_t* bytes) {
  return hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), bytes));
}

/// Scales 0..1 to 0..255, and stops at both ends. NaN becomes 0.
HWY_INLINE void StoreShares(FloatVector shares, Index room, std::uint8_t* bytes) {
  const hn::Rebind<std::uint8_t, Floats> narrow;
  const auto share = hn::IfThenElseZero(hn::Gt(shares, Splat(0)), hn::Min(shares, Splat(1)));
  StoreUpTo(hn::DemoteTo(narrow, hn::NearestInt(hn::Mul(share, Splat(255)))), narrow, room, bytes);
}
