// From many values to few: means for the pyramid, ranges for ParaView's data information.

void Halve(const float* firstRow, const float* secondRow, Index count, float* means) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    FloatVector a;
    FloatVector b;
    FloatVector c;
    FloatVector e;
    hn::LoadInterleaved2(d, firstRow + 2 * k, a, b);
    hn::LoadInterleaved2(d, secondRow + 2 * k, c, e);
    const auto quarter = Splat(0.25);
    auto mean = hn::MulAdd(hn::Add(a, b), quarter, hn::Mul(hn::Add(c, e), quarter));
    if (HWY_UNLIKELY(!hn::AllFalse(d, hn::IsNaN(mean)))) {
      auto sum = hn::Zero(d);
      auto present = hn::Zero(d);
      for (const auto& value : {a, b, c, e}) {
        sum = hn::Add(sum, hn::IfThenZeroElse(hn::IsNaN(value), value));
        present = hn::Add(present, hn::IfThenZeroElse(hn::IsNaN(value), Splat(1)));
      }
      mean = hn::Div(sum, present);
    }
    hn::StoreU(mean, d, means + k);
  }
}

template <class Real>
Interval Range(const Real* values, Index count) {
  const hn::ScalableTag<Real> d;
  auto low = hn::Set(d, static_cast<Real>(Infinity));
  auto high = hn::Neg(low);
  Index k = 0;
  for (; k + LaneCount(d) <= count; k += LaneCount(d)) {
    const auto value = hn::LoadU(d, values + k);
    low = hn::IfThenElse(hn::Lt(value, low), value, low);
    high = hn::IfThenElse(hn::Gt(value, high), value, high);
  }
  Interval range = {hn::GetLane(hn::MinOfLanes(d, low)), hn::GetLane(hn::MaxOfLanes(d, high))};
  for (; k < count; ++k) {
    range.Include(values[k]);
  }
  return range;
}

/// In double precision, so that the order of the nodes hardly matters.
SlopeMoments Moments(const float* p, const float* q, Index count) {
  const hn::ScalableTag<double> d;
  const FloatsBeside<double> narrow;
  auto nodes = hn::Zero(d);
  auto sumP = nodes;
  auto sumQ = nodes;
  auto sumPP = nodes;
  auto sumPQ = nodes;
  auto sumQQ = nodes;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    auto east = hn::PromoteTo(d, hn::LoadU(narrow, p + k));
    const auto present =
        hn::AndNot(hn::IsNaN(east), hn::FirstN(d, std::min(count - k, LaneCount(d))));
    east = hn::IfThenElseZero(present, east);
    const auto north = hn::IfThenElseZero(present, hn::PromoteTo(d, hn::LoadU(narrow, q + k)));
    nodes = hn::Add(nodes, hn::IfThenElseZero(present, hn::Set(d, 1)));
    sumP = hn::Add(sumP, east);
    sumQ = hn::Add(sumQ, north);
    sumPP = hn::MulAdd(east, east, sumPP);
    sumPQ = hn::MulAdd(east, north, sumPQ);
    sumQQ = hn::MulAdd(north, north, sumQQ);
  }
  const auto total = [&](auto sums) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(d, sums)); };
  return {total(nodes), total(sumP), total(sumQ), total(sumPP), total(sumPQ), total(sumQQ)};
}

/// A plain loop, which the compiler vectorises.
void IncludeColorRanges(const Rgba* HWY_RESTRICT pixels, Index count, ColorRanges& ranges) {
  constexpr int parts = std::tuple_size_v<ColorRanges>;
  int low[parts];
  int high[parts] = {};
  std::fill_n(low, parts, std::numeric_limits<int>::max());
  for (Index k = 0; k < count; ++k) {
    int part[parts] = {};
    for (int channel = 0; channel < 4; ++channel) {
      part[channel] = ChannelOf(pixels[k], channel);
      part[4] += part[channel] * part[channel];
    }
    for (int index = 0; index < parts; ++index) {
      low[index] = std::min(low[index], part[index]);
      high[index] = std::max(high[index], part[index]);
    }
  }
  for (int index = 0; index < parts && count > 0; ++index) {
    for (const double bound : {low[index], high[index]}) {
      ranges[index].Include(index == 4 ? std::sqrt(bound) : bound);
    }
  }
}
