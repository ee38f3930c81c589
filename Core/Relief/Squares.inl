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

/// Adds up a row, a vector at a time.
class RunningTotal {
public:
  HWY_INLINE RunningTotal() : before(hn::Zero(Longs())) {}

  /// The totals up to each of the next values.
  HWY_INLINE LongVector Add(LongVector values) {
    const Longs d;
    const hn::RebindToSigned<Longs> places;
    const auto lane = hn::Iota(places, 0);
    for (Index shift = 1; shift < LaneCount(d); shift *= 2) {
      const auto from = hn::Sub(lane, hn::Set(places, shift));
      const auto none = hn::Lt(from, hn::Zero(places));
      const auto earlier =
          hn::TableLookupLanes(values, hn::IndicesFromVec(d, hn::IfThenZeroElse(none, from)));
      values = hn::Add(values, hn::IfThenZeroElse(hn::RebindMask(d, none), earlier));
    }
    const auto totals = hn::Add(values, before);
    const auto last = hn::IndicesFromVec(d, hn::Set(places, LaneCount(d) - 1));
    before = hn::Add(before, hn::TableLookupLanes(values, last));
    return totals;
  }

private:
  LongVector before;
};

void AddUp(const std::uint64_t* values, Index count, std::uint64_t* totals) {
  const Longs d;
  RunningTotal total;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hn::StoreU(total.Add(hn::LoadU(d, values + k)), d, totals + k);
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

void AddToTable(const float* heights, const Quantizer& givenSteps, int countBits, Index count,
                AreaSums above, AreaSums sums) {
  const Longs d;
  const Quantizer steps = givenSteps;
  RunningTotal first;
  RunningTotal second;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto given = LoadWide(heights + k);
    const auto missing = hn::RebindMask(d, hn::IsNaN(given));
    const auto height = Limited(given, steps);
    const auto counted = hn::Add(hn::ShiftLeftSame(ToLong(height), countBits), hn::Set(d, 1));
    const auto square = ToLong(hn::Mul(height, height));
    hn::StoreU(
        hn::Add(first.Add(hn::IfThenZeroElse(missing, counted)), hn::LoadU(d, above.first + k)), d,
        sums.first + k);
    hn::StoreU(
        hn::Add(second.Add(hn::IfThenZeroElse(missing, square)), hn::LoadU(d, above.second + k)), d,
        sums.second + k);
  }
}

void LargestScores(const float* heights, AreaSums table, const std::vector<SquareRun>& squares,
                   const Quantizer& givenSteps, int countBits, double sign, Index count,
                   float* HWY_RESTRICT scores) {
  const Longs d;
  const Quantizer steps = givenSteps;
  const Doubles wide;
  const auto countMask = hn::Set(d, (std::uint64_t{1} << countBits) - 1);
  // With this flipped, the upper bits of a signed sum are the lowest digits of 2^52 plus a
  // constant.
  const auto flipped =
      hn::Xor(hn::BitCast(d, Wide(0x1p52)), hn::Set(d, std::uint64_t{1} << (63 - countBits)));
  // A double has no room for the lowest bits of a sum of squares. It gets two units more instead,
  // so that no rounding makes a variance 0 or less.
  const int nodeBits = std::min(countBits, std::ilogb(std::pow(squares.back().side, 2)) + 1);
  const int droppedBits = std::clamp(nodeBits + 2 * std::ilogb(steps.limit) - 52, 0, 12);
  const auto base = hn::BitCast(d, Wide(std::ldexp(1, 52 + droppedBits)));
  const auto belowBase = Wide(std::ldexp(0x1p52 - 2, droppedBits));
  HWY_ALIGN double own[ScoreRun];
  HWY_ALIGN double differences[ScoreRun];
  HWY_ALIGN double variances[ScoreRun];
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hn::Store(Limited(LoadWide(heights + k), steps), wide, own + k);
    hn::Store(Wide(0), wide, differences + k);
    hn::Store(Wide(1), wide, variances + k);
  }
  // One square at a time: the processor fetches ahead along only a few rows of the table.
  for (const SquareRun square : squares) {
    const AreaSums above = table.From(square.above);
    const AreaSums below = table.From(square.below);
    for (Index k = 0; k < count; k += LaneCount(d)) {
      const auto first =
          hn::Sub(Across(below.first + k, square.side), Across(above.first + k, square.side));
      const auto second =
          hn::Sub(Across(below.second + k, square.side), Across(above.second + k, square.side));
      const auto nodes = hn::Sub(OnBase(hn::And(first, countMask), 0x1p52), Wide(0x1p52));
      const auto sum =
          hn::Sub(hn::BitCast(wide, hn::Xor(hn::ShiftRightSame(first, countBits), flipped)),
                  hn::BitCast(wide, flipped));
      const auto sumOfSquares = hn::Sub(
          hn::BitCast(wide, hn::Or(hn::ShiftRightSame(second, droppedBits), base)), belowBase);
      // The one is too large by the number of nodes, and the other by its square.
      const auto difference = hn::MulSub(hn::Load(wide, own + k), nodes, sum);
      const auto variance = hn::NegMulAdd(sum, sum, hn::Mul(nodes, sumOfSquares));
      const auto bestDifference = hn::Load(wide, differences + k);
      const auto bestVariance = hn::Load(wide, variances + k);
      const auto larger = hn::Gt(hn::Mul(hn::Mul(difference, difference), bestVariance),
                                 hn::Mul(hn::Mul(bestDifference, bestDifference), variance));
      hn::Store(hn::IfThenElse(larger, difference, bestDifference), wide, differences + k);
      hn::Store(hn::IfThenElse(larger, variance, bestVariance), wide, variances + k);
    }
  }
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto given = LoadWide(heights + k);
    const auto difference = hn::IfThenElse(hn::IsNaN(given), given,
                                           hn::Mul(hn::Load(wide, differences + k), Wide(sign)));
    const auto deviation = hn::Sqrt(ToFloat<double>(hn::Abs(hn::Load(wide, variances + k))));
    hn::StoreU(hn::Div(ToFloat<double>(difference), deviation), FloatsBeside<double>(), scores + k);
  }
}
