// The vector code of horizons; see RayKernels.

/// The steepest tangent so far from one vector of nodes.
struct Lookout {
  HWY_INLINE Lookout(const float* heights, FloatVector lowest)
      : nodes(heights), own(hn::LoadU(Floats(), heights)), tangent(lowest) {}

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

/// Calls `take` with the first node of each vector and its steepest tangents, at least `lowest`.
/// Four vectors at a time share the taps' loads, and hide each other's latency.
template <bool OnNodes, class Take>
HWY_INLINE void LookAlong(const float* heights, const std::vector<Tap>& taps, FloatVector lowest,
                          Index count, const Take& take) {
  const Index lanes = LaneCount(Floats());
  Index k = 0;
  for (; k + 3 * lanes < count; k += 4 * lanes) {
    Lookout first(heights + k, lowest);
    Lookout second(heights + k + lanes, lowest);
    Lookout third(heights + k + 2 * lanes, lowest);
    Lookout fourth(heights + k + 3 * lanes, lowest);
    for (const Tap& tap : taps) {
      first.LookAt<OnNodes>(tap);
      second.LookAt<OnNodes>(tap);
      third.LookAt<OnNodes>(tap);
      fourth.LookAt<OnNodes>(tap);
    }
    take(k, first.tangent);
    take(k + lanes, second.tangent);
    take(k + 2 * lanes, third.tangent);
    take(k + 3 * lanes, fourth.tangent);
  }
  for (; k < count; k += lanes) {
    Lookout last(heights + k, lowest);
    for (const Tap& tap : taps) {
      last.LookAt<OnNodes>(tap);
    }
    take(k, last.tangent);
  }
}

template <class Take>
HWY_INLINE void ForEachSteepest(const float* heights, const std::vector<Tap>& taps, double lowest,
                                Index count, const Take& take) {
  const auto isOnNode = [](const Tap& tap) { return tap.offsets[0] == tap.offsets[1]; };
  if (std::all_of(taps.begin(), taps.end(), isOnNode)) {
    LookAlong<true>(heights, taps, Splat(lowest), count, take);
  } else {
    LookAlong<false>(heights, taps, Splat(lowest), count, take);
  }
}

void Steepest(const float* heights, const std::vector<Tap>& taps, Index count, float* tangents) {
  ForEachSteepest(heights, taps, -Infinity, count,
                  [tangents](Index k, FloatVector tangent)
                      HWY_ATTR { hn::StoreU(tangent, Floats(), tangents + k); });
}

/// The tangent of a ray that meets no ground. Its square overflows, so that its sine and its angle
/// come out as 0: such a ray has a level horizon.
constexpr double NoGround = -1e30;

/// Takes the horizons of one azimuth, which has that `share` of all, off the means that are wanted.
struct HorizonTaker {
  HWY_INLINE void operator()(Index k, FloatVector found) const {
    const Floats d;
    const auto tangent = hn::Min(found, Splat(SteepestSlope));
    const auto secant2 = hn::MulAdd(tangent, tangent, Splat(1));
    const auto cosine =
        HasAvx512 ? hn::ApproximateReciprocalSqrt(secant2) : hn::Div(Splat(1), hn::Sqrt(secant2));
    const auto sine = hn::Mul(tangent, cosine);
    if (skyView) {
      hn::StoreU(hn::NegMulAdd(hn::Clamp(sine, Splat(0), Splat(1)), hn::Set(d, share),
                               hn::LoadU(d, skyView + k)),
                 d, skyView + k);
    }
    if (openness) {
      // An angle over its sine is smooth in its cosine. This gives degrees within 0.006.
      auto ratio = hn::MulAdd(Splat(7.17127), cosine, Splat(-24.32529));
      ratio = hn::MulAdd(ratio, cosine, Splat(41.45177));
      ratio = hn::MulAdd(ratio, cosine, Splat(-56.95661));
      ratio = hn::MulAdd(ratio, cosine, Splat(89.99473));
      hn::StoreU(hn::NegMulAdd(hn::Mul(sine, hn::Set(d, share)), ratio, hn::LoadU(d, openness + k)),
                 d, openness + k);
    }
  }

  float share;
  float* skyView;
  float* openness;
};

void SearchHorizons(const float* heights, const std::vector<Tap>& taps, float share, Index count,
                    float* skyView, float* openness) {
  ForEachSteepest(heights, taps, NoGround, count, HorizonTaker{share, skyView, openness});
}

void TakeHorizons(const float* tangents, float factor, float share, Index count, float* skyView,
                  float* openness) {
  const Floats d;
  const auto scaled = [&](Index k) HWY_ATTR {
    return hn::Max(hn::Mul(hn::LoadU(d, tangents + k), hn::Set(d, factor)), Splat(NoGround));
  };
  Index k = 0;
  for (; k + LaneCount(d) <= count; k += LaneCount(d)) {
    HorizonTaker{share, skyView, openness}(k, scaled(k));
  }
  if (k == count) {
    return;
  }
  // Store no whole vector past the run: those means may be another thread's.
  float* const means[] = {skyView, openness};
  float lanes[2][hn::MaxLanes(Floats())] = {};
  for (int mean = 0; mean < 2; ++mean) {
    if (means[mean]) {
      std::copy(means[mean] + k, means[mean] + count, lanes[mean]);
    }
  }
  HorizonTaker{share, lanes[0], lanes[1]}(0, scaled(k));
  for (int mean = 0; mean < 2; ++mean) {
    if (means[mean]) {
      std::copy_n(lanes[mean], count - k, means[mean] + k);
    }
  }
}
