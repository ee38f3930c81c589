// The vector code of horizons; see RayKernels.

/// The steepest tangent so far from one vector of nodes.
struct Lookout {
  HWY_INLINE explicit Lookout(const float* heights)
      : nodes(heights), own(hn::LoadU(Floats(), heights)), tangent(Splat(-Infinity)) {}

  template <bool OnNode>
  HWY_INLINE void LookAt(const Tap& tap) {
    const auto rise = [&](int end) HWY_ATTR {
      return hn::Sub(hn::LoadU(Floats(), nodes + tap.offsets[end]), own);
    };
    const auto weight = hn::Set(Floats(), tap.weights[0]);
    tangent = Higher(
        OnNode ? hn::Mul(rise(0), weight)
               : hn::MulAdd(rise(0), weight, hn::Mul(rise(1), hn::Set(Floats(), tap.weights[1]))),
        tangent);
  }

  const float* nodes;
  FloatVector own;
  FloatVector tangent;
};

/// Four vectors at a time share the taps' loads, and hide each other's latency.
template <bool OnNodes>
void SteepestOf(const float* heights, const std::vector<Tap>& taps, Index count,
                float* HWY_RESTRICT tangents) {
  const Floats d;
  const Index lanes = LaneCount(d);
  Index k = 0;
  for (; k + 3 * lanes < count; k += 4 * lanes) {
    Lookout first(heights + k);
    Lookout second(heights + k + lanes);
    Lookout third(heights + k + 2 * lanes);
    Lookout fourth(heights + k + 3 * lanes);
    for (const Tap& tap : taps) {
      first.LookAt<OnNodes>(tap);
      second.LookAt<OnNodes>(tap);
      third.LookAt<OnNodes>(tap);
      fourth.LookAt<OnNodes>(tap);
    }
    hn::StoreU(first.tangent, d, tangents + k);
    hn::StoreU(second.tangent, d, tangents + k + lanes);
    hn::StoreU(third.tangent, d, tangents + k + 2 * lanes);
    hn::StoreU(fourth.tangent, d, tangents + k + 3 * lanes);
  }
  for (; k < count; k += lanes) {
    Lookout last(heights + k);
    for (const Tap& tap : taps) {
      last.LookAt<OnNodes>(tap);
    }
    hn::StoreU(last.tangent, d, tangents + k);
  }
}

void Steepest(const float* heights, const std::vector<Tap>& taps, Index count, float* tangents) {
  const auto isOnNode = [](const Tap& tap) { return tap.offsets[0] == tap.offsets[1]; };
  (std::all_of(taps.begin(), taps.end(), isOnNode)
       ? SteepestOf<true>
       : SteepestOf<false>)(heights, taps, count, tangents);
}

/// For whole vectors.
template <bool Sines, bool Angles>
void AddHorizonsOf(const float* tangents, float factor, Index count, float* HWY_RESTRICT sines,
                   float* HWY_RESTRICT angles) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto found = hn::LoadU(d, tangents + k);
    // A ray that meets no ground has a level horizon.
    const auto tangent = hn::IfThenElseZero(
        hn::Gt(found, Splat(-Infinity)),
        hn::Clamp(hn::Mul(found, hn::Set(d, factor)), Splat(-SteepestSlope), Splat(SteepestSlope)));
    const auto cosine = InverseSqrt<true>(hn::MulAdd(tangent, tangent, Splat(1)));
    const auto sine = hn::Mul(tangent, cosine);
    if constexpr (Sines) {
      hn::StoreU(hn::Add(hn::LoadU(d, sines + k), hn::Max(sine, Splat(0))), d, sines + k);
    }
    if constexpr (Angles) {
      // The arc sine of the smaller of the two, within 0.002 degrees.
      const auto size = hn::Abs(sine);
      const auto degrees =
          OddPolynomial(hn::Min(size, cosine), {57.28393, 9.84474, 2.38827, 6.67637});
      const auto angle = hn::IfThenElse(hn::Gt(size, cosine), hn::Sub(Splat(90), degrees), degrees);
      hn::StoreU(hn::Add(hn::LoadU(d, angles + k), hn::CopySignToAbs(angle, sine)), d, angles + k);
    }
  }
}

void AddHorizons(const float* tangents, float factor, Index count, float* sines, float* angles) {
  if (!sines && !angles) {
    return;
  }
  const auto add = !angles ? AddHorizonsOf<true, false>
                   : sines ? AddHorizonsOf<true, true>
                           : AddHorizonsOf<false, true>;
  const Index rest = count % LaneCount(Floats());
  const Index whole = count - rest;
  add(tangents, factor, whole, sines, angles);
  // Store no whole vector past the run: those sums may be another thread's.
  float lanes[2][hn::MaxLanes(Floats())] = {};
  add(tangents + whole, factor, rest, lanes[0], lanes[1]);
  for (Index k = 0; sines && k < rest; ++k) {
    sines[whole + k] += lanes[0][k];
  }
  for (Index k = 0; angles && k < rest; ++k) {
    angles[whole + k] += lanes[1][k];
  }
}
