// The vector code of sky light and bounced light; see RayKernels.

/// Steeper ground is as good as upright, and products of four of these stay finite.
HWY_INLINE FloatVector Bounded(FloatVector tangent) {
  return hn::Clamp(tangent, Splat(-1e6), Splat(1e6));
}

void Differences(const float* heights, Index stride, Index count, float* HWY_RESTRICT values) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto own = hn::LoadU(d, heights + k);
    const auto before = hn::Sub(own, hn::LoadU(d, heights + k - stride));
    const auto after = hn::Sub(hn::LoadU(d, heights + k + stride), own);
    const auto sum = hn::Add(hn::IfThenElse(hn::IsNaN(before), after, before),
                             hn::IfThenElse(hn::IsNaN(after), before, after));
    hn::StoreU(hn::IfThenZeroElse(hn::IsNaN(sum), hn::Mul(sum, Splat(0.5))), d, values + k);
  }
}

void Combine(const float* first, const float* second, const Point2& factors, Index count,
             float* HWY_RESTRICT sums) {
  const Floats d;
  const auto forFirst = Splat(factors[0]);
  const auto forSecond = Splat(factors[1]);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hn::StoreU(Bounded(hn::MulAdd(hn::LoadU(d, first + k), forFirst,
                                  hn::Mul(hn::LoadU(d, second + k), forSecond))),
               d, sums + k);
  }
}

void AddSkyLight(const float* horizons, const float* planes, float lowest, Index count,
                 float* HWY_RESTRICT sums, float* HWY_RESTRICT squares) {
  const Floats d;
  const auto one = Splat(1);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto plane = hn::LoadU(d, planes + k);
    const auto horizon =
        Bounded(hn::Max(hn::LoadU(d, horizons + k), hn::Max(plane, Splat(lowest))));
    const auto cosine2 = Reciprocal(hn::MulAdd(horizon, horizon, one));
    const auto fromZenith =
        hn::NegMulAdd(QuarterTurnsOfAtan(horizon), Splat(Pi / 2), Splat(Pi / 2));
    const auto sky = hn::NegMulAdd(plane, hn::NegMulAdd(horizon, cosine2, fromZenith), cosine2);
    hn::StoreU(hn::Add(hn::LoadU(d, sums + k), sky), d, sums + k);
    hn::StoreU(hn::MulAdd(plane, plane, hn::LoadU(d, squares + k)), d, squares + k);
  }
}

void GatherShades(const float* heights, const float* shades, const std::vector<Tap>& taps,
                  const float* planes, Index count, float* HWY_RESTRICT sums,
                  float* HWY_RESTRICT weights) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto plane = hn::LoadU(d, planes + k);
    Lookout lookout(heights + k, plane);
    auto before = hn::LoadU(d, shades + k);
    auto sum = hn::LoadU(d, sums + k);
    auto total = hn::LoadU(d, weights + k);
    for (const Tap& tap : taps) {
      const auto horizon = lookout.tangent;
      lookout.LookAt<false>(tap);
      const auto raised = lookout.tangent;
      // The midpoint rule for the part of SkyAbove that the tap hides.
      const auto middle = hn::Mul(hn::Add(raised, horizon), Splat(0.5));
      const auto cosine2 = Reciprocal(hn::MulAdd(middle, middle, Splat(1)));
      const auto weight = hn::Mul(hn::Mul(hn::Sub(middle, plane), cosine2),
                                  hn::Mul(hn::Sub(raised, horizon), cosine2));
      const Index nearer = tap.offsets[std::abs(tap.weights[0]) < std::abs(tap.weights[1]) ? 1 : 0];
      // What comes into sight lies between this tap and the one before, which may be hidden.
      const auto shade = hn::LoadU(d, shades + k + nearer);
      sum = hn::MulAdd(weight, hn::MulAdd(hn::Sub(before, shade), Splat(0.35), shade), sum);
      before = shade;
      total = hn::Add(total, weight);
    }
    hn::StoreU(sum, d, sums + k);
    hn::StoreU(total, d, weights + k);
  }
}
