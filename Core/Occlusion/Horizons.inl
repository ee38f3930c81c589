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
/// Rough ones may be off by 4e-4 of their size.
template <bool Rough>
class HorizonTaker {
public:
  HWY_INLINE HorizonTaker(float share, float* skyViews, float* opennesses)
      : skyView(skyViews), openness(opennesses), weight(share),
        // An angle over its sine is smooth in its cosine. These terms give degrees within 0.006.
        terms{89.99473F * share, -56.95661F * share, 41.45177F * share, -24.32529F * share,
              7.17127F * share} {}

  HWY_INLINE void operator()(Index k, FloatVector found) const {
    const Floats d;
    const auto tangent = hn::Min(found, Splat(SteepestSlope));
    const auto secant2 = hn::MulAdd(tangent, tangent, Splat(1));
    const auto cosine = (Rough ? HasFineEstimates : HasAvx512)
                            ? hn::ApproximateReciprocalSqrt(secant2)
                            : hn::Div(Splat(1), hn::Sqrt(secant2));
    const auto sine = hn::Mul(tangent, cosine);
    if (skyView) {
      const auto hidden = hn::Max(Rough ? sine : hn::Min(sine, Splat(1)), Splat(0));
      hn::StoreU(hn::NegMulAdd(hidden, hn::Set(d, weight), hn::LoadU(d, skyView + k)), d,
                 skyView + k);
    }
    if (openness) {
      auto ratio = hn::Set(d, terms[4]);
      for (int power = 3; power >= 0; --power) {
        ratio = hn::MulAdd(ratio, cosine, hn::Set(d, terms[power]));
      }
      hn::StoreU(hn::NegMulAdd(sine, ratio, hn::LoadU(d, openness + k)), d, openness + k);
    }
  }

private:
  float* skyView;
  float* openness;
  float weight;
  std::array<float, 5> terms;
};

void SearchHorizons(const float* heights, const std::vector<Tap>& taps, float share, bool rough,
                    Index count, float* skyView, float* openness) {
  if (rough) {
    ForEachSteepest(heights, taps, NoGround, count, HorizonTaker<true>(share, skyView, openness));
  } else {
    ForEachSteepest(heights, taps, NoGround, count, HorizonTaker<false>(share, skyView, openness));
  }
}

void TakeHorizons(const float* tangents, float factor, float share, Index count, float* skyView,
                  float* openness) {
  const Floats d;
  const auto scaled = [&](Index k) HWY_ATTR {
    return hn::Max(hn::Mul(hn::LoadU(d, tangents + k), hn::Set(d, factor)), Splat(NoGround));
  };
  Index k = 0;
  for (; k + LaneCount(d) <= count; k += LaneCount(d)) {
    HorizonTaker<false>(share, skyView, openness)(k, scaled(k));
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
  HorizonTaker<false>(share, lanes[0], lanes[1])(0, scaled(k));
  for (int mean = 0; mean < 2; ++mean) {
    if (means[mean]) {
      std::copy_n(lanes[mean], count - k, means[mean] + k);
    }
  }
}
