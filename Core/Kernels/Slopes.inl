// From 3x3 neighbourhoods to the slopes p and q.

/// Subtracts before narrowing, so that wide heights keep their small differences.
template <class Real>
HWY_INLINE auto Rise(const Real* from, const Real* to) {
  const hn::ScalableTag<Real> d;
  return ToFloat<Real>(hn::Sub(hn::LoadU(d, to), hn::LoadU(d, from)));
}

/// Adds the rise and run between the outermost nodes that exist among three in a line.
template <class V>
HWY_INLINE void AddLine(V before, V middle, V after, V stepBefore, V stepAfter, V& rise, V& run) {
  const auto hasBefore = hn::IsFinite(before);
  const auto hasAfter = hn::IsFinite(after);
  const auto difference =
      hn::Sub(hn::IfThenElse(hasAfter, after, middle), hn::IfThenElse(hasBefore, before, middle));
  const auto span =
      hn::Add(hn::IfThenElseZero(hasBefore, stepBefore), hn::IfThenElseZero(hasAfter, stepAfter));
  const auto usable = hn::IsFinite(difference);
  rise = hn::Add(rise, hn::IfThenElseZero(usable, difference));
  run = hn::Add(run, hn::IfThenElseZero(usable, span));
}

/// The derivative along `along` from whichever neighbours exist. `riseTo` gives the height of each
/// of the nine nodes above the central one. Central differences borrow the two outer lines only
/// where their own has no neighbour.
template <Gradient Method, class D, class RiseTo, class V>
HWY_INLINE V DerivativeBesideHoles(D d, const RiseTo& riseTo, int along, int across, V stepBefore,
                                   V stepAfter) {
  constexpr int center = 4;
  auto rise = hn::Zero(d);
  auto run = hn::Zero(d);
  AddLine(riseTo(center - along), hn::Zero(d), riseTo(center + along), stepBefore, stepAfter, rise,
          run);
  const auto alone = hn::Eq(run, hn::Zero(d));
  if (Method == Gradient::Horn || !hn::AllFalse(d, alone)) {
    auto wideRise = hn::Add(rise, rise);
    auto wideRun = hn::Add(run, run);
    for (const int middle : {center - across, center + across}) {
      AddLine(riseTo(middle - along), riseTo(middle), riseTo(middle + along), stepBefore, stepAfter,
              wideRise, wideRun);
    }
    rise = Method == Gradient::Horn ? wideRise : hn::IfThenElse(alone, wideRise, rise);
    run = Method == Gradient::Horn ? wideRun : hn::IfThenElse(alone, wideRun, run);
  }
  const auto steepest = hn::Set(d, 1e30F);
  return hn::IfThenZeroElse(hn::Eq(run, hn::Zero(d)),
                            hn::Clamp(hn::Div(rise, run), hn::Neg(steepest), steepest));
}

/// Whether the plain differences met neither a missing neighbour nor an absurd slope.
template <class D, class V>
HWY_INLINE auto IsSettled(D d, V east, V north) {
  return hn::Lt(hn::MulAdd(east, east, hn::Mul(north, north)),
                hn::Set(d, SteepestSlope * SteepestSlope));
}

template <Gradient Method, class Real>
HWY_NOINLINE void SlopesBesideHoles(const Stencil<Real>& s, Index k, float* p, float* q) {
  const FloatsBeside<Real> d;
  const auto stepBefore = hn::LoadU(d, s.stepBefore + k);
  const auto stepAfter = hn::LoadU(d, s.stepAfter + k);
  const auto riseTo = [&](int node) HWY_ATTR {
    const int side = node % 3 - 1;
    const auto rise = Rise(s.row + k, (node < 3   ? s.rowBefore
                                       : node < 6 ? s.row
                                                  : s.rowAfter) +
                                          k + side);
    return side == 0 ? rise
                     : hn::IfThenElse(hn::Eq(side < 0 ? stepBefore : stepAfter, hn::Zero(d)),
                                      hn::Set(d, Missing), rise);
  };
  const auto di = DerivativeBesideHoles<Method>(d, riseTo, 1, 3, stepBefore, stepAfter);
  const auto dj = DerivativeBesideHoles<Method>(d, riseTo, 3, 1, hn::Set(d, s.rowStepBefore),
                                                hn::Set(d, s.rowStepAfter));
  const auto hole = riseTo(4);
  const auto steepest = hn::Set(d, SteepestSlope);
  // The others keep their slopes, so that a node's last digits do not depend on what is near it.
  const auto settled = IsSettled(d, hn::LoadU(d, p + k), hn::LoadU(d, q + k));
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const auto slope = hn::MulAdd(di, hn::Set(d, s.toSlopes[2 * axis]),
                                  hn::Mul(dj, hn::Set(d, s.toSlopes[2 * axis + 1])));
    float* slopes = (axis == 0 ? p : q) + k;
    hn::StoreU(hn::IfThenElse(settled, hn::LoadU(d, slopes),
                              hn::Add(hn::Clamp(slope, hn::Neg(steepest), steepest), hole)),
               d, slopes);
  }
}

/// Right where no neighbour is missing, and NaN elsewhere.
template <Gradient Method, class Real, class V>
HWY_INLINE void PlainSlopes(const Stencil<Real>& s, Index k, V& east, V& north) {
  const FloatsBeside<Real> d;
  const Real* before = s.rowBefore + k;
  const Real* row = s.row + k;
  const Real* after = s.rowAfter + k;
  auto di = Rise(row - 1, row + 1);
  auto dj = Rise(before, after);
  if constexpr (Method == Gradient::Horn) {
    di =
        hn::Add(hn::Add(di, di), hn::Add(Rise(before - 1, before + 1), Rise(after - 1, after + 1)));
    dj =
        hn::Add(hn::Add(dj, dj), hn::Add(Rise(before - 1, after - 1), Rise(before + 1, after + 1)));
  }
  di = hn::Mul(di, hn::LoadU(d, s.inverseSpan + k));
  const auto hole = Rise(row, row); // NaN in a hole, otherwise 0
  const float weight = Method == Gradient::Horn ? 0.25F : 1;
  const float perRow = weight / (s.rowStepBefore + s.rowStepAfter);
  const auto slope = [&](std::size_t axis) HWY_ATTR {
    return hn::MulAdd(di, hn::Set(d, s.toSlopes[2 * axis] * weight),
                      hn::MulAdd(dj, hn::Set(d, s.toSlopes[2 * axis + 1] * perRow), hole));
  };
  east = slope(0);
  north = slope(1);
}

template <Gradient Method, class Real>
void SlopesBy(const Stencil<Real>& stencil, Index count, float* HWY_RESTRICT p,
              float* HWY_RESTRICT q) {
  const FloatsBeside<Real> d;
  const Stencil<Real> s = stencil;
  auto eastSquares = hn::Zero(d);
  auto northSquares = hn::Zero(d);

  for (Index k = 0; k < count; k += LaneCount(d)) {
    hwy::Prefetch(s.upcoming.At(k));
    auto east = hn::Zero(d);
    auto north = east;
    PlainSlopes<Method>(s, k, east, north);
    hn::StoreU(east, d, p + k);
    hn::StoreU(north, d, q + k);
    eastSquares = hn::MulAdd(east, east, eastSquares);
    northSquares = hn::MulAdd(north, north, northSquares);
  }

  // A missing neighbour or an absurd slope shows in the sums; only then is each vector looked at.
  const auto limit = hn::Set(d, SteepestSlope * SteepestSlope);
  if (hn::AllTrue(d, hn::Lt(hn::Add(eastSquares, northSquares), limit))) {
    return;
  }
  for (Index k = 0; k < count; k += LaneCount(d)) {
    if (!hn::AllTrue(d, hn::Or(IsSettled(d, hn::LoadU(d, p + k), hn::LoadU(d, q + k)),
                               hn::IsNaN(Rise(s.row + k, s.row + k))))) {
      SlopesBesideHoles<Method>(stencil, k, p, q);
    }
  }
}

template <class Real>
void Slopes(const Stencil<Real>& stencil, Gradient method, Index count, float* p, float* q) {
  if (method == Gradient::Horn) {
    SlopesBy<Gradient::Horn>(stencil, count, p, q);
  } else {
    SlopesBy<Gradient::Central>(stencil, count, p, q);
  }
}
