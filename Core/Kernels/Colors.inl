// From values to colours.

/// Added to a bin's position, this leaves the bin in the second and third bytes of the float.
constexpr float BinBias = 1 << 15;

template <bool Logarithmic, class Real>
void FindBinsBy(const ColorTable& table, const Real* HWY_RESTRICT values, Index count,
                std::int32_t* HWY_RESTRICT bins) {
  const hn::ScalableTag<Real> reals;
  const FloatsBeside<Real> d;
  const hn::RebindToSigned<decltype(d)> integers;
  const auto finite = [](double value) {
    constexpr double largest = std::numeric_limits<Real>::max();
    return static_cast<Real>(std::clamp(value, -largest, largest));
  };
  const Real low = finite(table.Low());
  const auto lows = hn::Set(reals, low);
  const auto binOfLow = hn::Set(reals, finite(table.BinOf(low) + BinBias));
  const auto binsPerUnit = hn::Set(reals, finite(table.BinsPerUnit()));
  // Floats order as their bits do, and as integers no NaN gets past the limits.
  const auto bitsOf = [&](float bin)
                          HWY_ATTR { return hn::BitCast(integers, hn::Set(d, BinBias + bin)); };
  const auto firstBin = bitsOf(0);
  const auto lastBin = bitsOf(ColorTable::BinCount - 1);
  const auto missingBin = bitsOf(ColorTable::BinCount);

  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto value = hn::LoadU(reals, values + k);
    const auto offset =
        Logarithmic ? hn::Log(reals, hn::Clamp(hn::Div(value, lows), hn::Set(reals, Real(1e-30)),
                                               hn::Set(reals, finite(Infinity))))
                    : hn::Sub(value, lows);
    const auto position =
        hn::BitCast(integers, ToFloat<Real>(hn::MulAdd(offset, binsPerUnit, binOfLow)));
    const auto missing = hn::RebindMask(integers, hn::IsNaN(ToFloat<Real>(value)));
    hn::StoreU(hn::IfThenElse(missing, missingBin, hn::Clamp(position, firstBin, lastBin)),
               integers, bins + k);
  }
}

template <class Real>
void FindBins(const ColorTable& table, const Real* values, Index count, std::int32_t* bins) {
  (table.IsLogarithmic() ? FindBinsBy<true, Real> : FindBinsBy<false, Real>)(table, values, count,
                                                                             bins);
}

/// Plain loads are faster than a gather instruction, on AMD's processors by far; volatile keeps the
/// compiler from turning them into one.
HWY_INLINE void LookUpBins(const Rgba* table, const std::int32_t* bins, Index count,
                           volatile Rgba* colors) {
  for (Index k = 0; k < count; ++k) {
    std::uint16_t bin = 0;
    std::memcpy(&bin, reinterpret_cast<const char*>(bins + k) + 1, sizeof bin);
    colors[k] = table[bin];
  }
}

/// Gives the values whose bin holds a step their exact colours.
template <class Real>
void LookUpSteps(const ColorTable& table, const Real* values, Index count, Rgba* colors) {
  const hn::ScalableTag<Real> reals;
  const hn::Rebind<Rgba, decltype(reals)> d;
  const auto piece = hn::Set(d, ColorTable::LookUpPiece);
  // Kept from node to node: a sea at exactly 0 has one value.
  ColorTable::Segment segment;
  Real last = Missing;
  for (Index first = 0; first < count && table.HasSteps(); first += LaneCount(d)) {
    if (HWY_LIKELY(hn::AllFalse(d, hn::Eq(hn::LoadU(d, colors + first), piece)))) {
      continue;
    }
    if (hn::AllTrue(reals, hn::Eq(hn::LoadU(reals, values + first), hn::Set(reals, last)))) {
      hn::StoreU(hn::Set(d, segment.color), d, colors + first);
      continue;
    }
    for (Index k = first; k < std::min(count, first + LaneCount(d)); ++k) {
      if (colors[k] == ColorTable::LookUpPiece) {
        last = values[k];
        if (last < segment.begin || last >= segment.end) {
          segment = table.SegmentAt(last);
        }
        colors[k] = segment.color;
      }
    }
  }
}

template <class Real>
void MapColors(const ColorTable& table, const Real* values, Index count, Rgba* colors,
               Upcoming upcoming) {
  constexpr Index step = 16;
  HWY_ALIGN std::int32_t bins[ChunkSize];
  const Index padded = (count + step - 1) / step * step;
  FindBins(table, values, padded, bins);
  for (Index first = 0; first < padded; first += step) {
    hwy::Prefetch(upcoming.At(first));
    LookUpBins(table.Bins(), bins + first, step, colors + first);
  }
  LookUpSteps(table, values, count, colors);
}

void SplitColors(const Rgba* colors, Index count, float* const* channels) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto color = hn::LoadU(Pixels(), colors + k);
    const auto hole = hn::IfThenElseZero(hn::Eq(Unpack<3>(color), hn::Zero(d)), Splat(Missing));
    hn::StoreU(hn::Add(Unpack<0>(color), hole), d, channels[0] + k);
    hn::StoreU(hn::Add(Unpack<1>(color), hole), d, channels[1] + k);
    hn::StoreU(hn::Add(Unpack<2>(color), hole), d, channels[2] + k);
  }
}

void JoinColors(const float* const* channels, Index count, Rgba* colors) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto red = hn::LoadU(d, channels[0] + k);
    const auto color = Pack(red, hn::LoadU(d, channels[1] + k), hn::LoadU(d, channels[2] + k));
    const auto hole = hn::RebindMask(Pixels(), hn::IsNaN(red));
    hn::StoreU(hn::IfThenZeroElse(hole, hn::Or(color, AlphaBits())), Pixels(), colors + k);
  }
}
