// Exact sums over squares of nodes, in 64-bit integers.

using Doubles = hn::ScalableTag<double>;
using Longs = hn::RebindToUnsigned<Doubles>;
using DoubleVector = hn::Vec<Doubles>;
using LongVector = hn::Vec<Longs>;

// Before AVX-512 there are no conversions between these two. But a whole number that is added to
// 1.5 times 2^52 stands in the low bits of the sum.
constexpr double WholeBase = 0x1.8p52;

HWY_INLINE DoubleVector Wide(double value) {
  return hn::Set(Doubles(), value);
}

/// For sizes under 2^51, like the next.
HWY_INLINE LongVector ToLong(DoubleVector whole) {
  return hn::Sub(hn::BitCast(Longs(), hn::Add(whole, Wide(WholeBase))),
                 hn::BitCast(Longs(), Wide(WholeBase)));
}

HWY_INLINE DoubleVector ToDouble(LongVector whole) {
  return hn::Sub(hn::BitCast(Doubles(), hn::Add(whole, hn::BitCast(Longs(), Wide(WholeBase)))),
                 Wide(WholeBase));
}

/// `base`, a power of two, with `bits` as its lowest digits.
HWY_INLINE DoubleVector OnBase(LongVector bits, double base) {
  return hn::Or(hn::BitCast(Doubles(), bits), Wide(base));
}

HWY_INLINE DoubleVector UnsignedToDouble(LongVector whole) {
  return hn::Add(hn::Sub(OnBase(hn::ShiftRight<32>(whole), 0x1p84), Wide(0x1p84 + 0x1p52)),
                 OnBase(hn::And(whole, hn::Set(Longs(), 0xffffffffU)), 0x1p52));
}

HWY_INLINE DoubleVector LoadWide(const float* heights) {
  return hn::PromoteTo(Doubles(), hn::LoadU(FloatsBeside<double>(), heights));
}

HWY_INLINE DoubleVector Quantized(DoubleVector heights, const Quantizer& steps) {
  const auto shifted =
      hn::MulAdd(hn::Sub(heights, Wide(steps.middle)), Wide(steps.scale), Wide(WholeBase));
  return hn::Sub(shifted, Wide(WholeBase));
}

HWY_INLINE DoubleVector Limited(DoubleVector heights, const Quantizer& steps) {
  return hn::Clamp(Quantized(heights, steps), Wide(-steps.limit), Wide(steps.limit));
}

void Slide(const float* entering, const float* leaving, const Quantizer& givenSteps, Index count,
           std::uint64_t* HWY_RESTRICT sums, std::uint64_t* HWY_RESTRICT counts) {
  const Longs d;
  const Quantizer steps = givenSteps;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto in = LoadWide(entering + k);
    const auto out = LoadWide(leaving + k);
    const auto rise = hn::Sub(hn::IfThenZeroElse(hn::IsNaN(in), Limited(in, steps)),
                              hn::IfThenZeroElse(hn::IsNaN(out), Limited(out, steps)));
    // A true mask is -1.
    const auto gain = hn::Sub(hn::VecFromMask(d, hn::RebindMask(d, hn::IsNaN(in))),
                              hn::VecFromMask(d, hn::RebindMask(d, hn::IsNaN(out))));
    hn::StoreU(hn::Add(hn::LoadU(d, sums + k), ToLong(rise)), d, sums + k);
    hn::StoreU(hn::Add(hn::LoadU(d, counts + k), gain), d, counts + k);
  }
}

HWY_INLINE LongVector Across(const std::uint64_t* totals, Index side) {
  return hn::Sub(hn::LoadU(Longs(), totals + side), hn::LoadU(Longs(), totals));
}

void AboveMean(const float* heights, const std::uint64_t* sums, const std::uint64_t* counts,
               Index side, const Quantizer& givenSteps, double sign, Index count,
               float* HWY_RESTRICT relief) {
  const Quantizer steps = givenSteps;
  for (Index k = 0; k < count; k += LaneCount(Doubles())) {
    const auto mean = hn::Div(ToDouble(Across(sums + k, side)), ToDouble(Across(counts + k, side)));
    const auto above = hn::Sub(Quantized(LoadWide(heights + k), steps), mean);
    hn::StoreU(ToFloat<double>(hn::Mul(above, Wide(sign / steps.scale))), FloatsBeside<double>(),
               relief + k);
  }
}

void MomentsOfNodes(const float* heights, const Quantizer& givenSteps, int countBits, Index count,
                    AreaSums sums) {
  const Longs d;
  const Quantizer steps = givenSteps;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto given = LoadWide(heights + k);
    const auto missing = hn::RebindMask(d, hn::IsNaN(given));
    const auto height = Limited(given, steps);
    const auto counted = hn::Add(hn::ShiftLeftSame(ToLong(height), countBits), hn::Set(d, 1));
    hn::StoreU(hn::IfThenZeroElse(missing, counted), d, sums.first + k);
    hn::StoreU(hn::IfThenZeroElse(missing, ToLong(hn::Mul(height, height))), d, sums.second + k);
  }
}

void RaiseScores(const float* heights, AreaSums above, AreaSums below, Index side,
                 const Quantizer& givenSteps, int countBits, Index count, Scores scores) {
  const Doubles d;
  const Quantizer steps = givenSteps;
  const auto countMask = hn::Set(Longs(), (std::uint64_t{1} << countBits) - 1);
  const auto signBit = hn::Set(Longs(), std::uint64_t{1} << 63U);
  const auto zeroSum = Wide(0x1p52 + std::ldexp(1, 63 - countBits));
  // More than the rounding of the variance, which is thus never 0 or less.
  const auto leastVariance = Wide(steps.limit * steps.limit * 0x1p-55);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto first = hn::Sub(Across(below.first + k, side), Across(above.first + k, side));
    const auto second = hn::Sub(Across(below.second + k, side), Across(above.second + k, side));
    const auto nodes = hn::Sub(OnBase(hn::And(first, countMask), 0x1p52), Wide(0x1p52));
    const auto sum =
        hn::Sub(OnBase(hn::ShiftRightSame(hn::Xor(first, signBit), countBits), 0x1p52), zeroSum);
    // The one is too large by the number of nodes, and the other by its square.
    const auto difference = hn::MulSub(Limited(LoadWide(heights + k), steps), nodes, sum);
    const auto variance = hn::NegMulAdd(
        sum, sum, hn::Mul(nodes, hn::MulAdd(nodes, leastVariance, UnsignedToDouble(second))));
    const auto knownDifference = hn::LoadU(d, scores.differences + k);
    const auto knownVariance = hn::LoadU(d, scores.variances + k);
    const auto larger =
        hn::Gt(hn::Mul(hn::Mul(difference, difference), knownVariance),
               hn::Mul(hn::Mul(knownDifference, knownDifference), hn::Abs(variance)));
    hn::StoreU(hn::IfThenElse(larger, difference, knownDifference), d, scores.differences + k);
    hn::StoreU(hn::IfThenElse(larger, hn::Abs(variance), knownVariance), d, scores.variances + k);
  }
}

void FinishScores(const float* heights, Scores scores, double sign, Index count,
                  float* HWY_RESTRICT values) {
  const Doubles d;
  const FloatsBeside<double> narrow;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto difference =
        ToFloat<double>(hn::Mul(hn::LoadU(d, scores.differences + k), Wide(sign)));
    const auto variance = ToFloat<double>(hn::LoadU(d, scores.variances + k));
    const auto height = hn::LoadU(narrow, heights + k);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(height), height, hn::Div(difference, hn::Sqrt(variance))),
               narrow, values + k);
    hn::StoreU(Wide(0), d, scores.differences + k);
    hn::StoreU(Wide(1), d, scores.variances + k);
  }
}
