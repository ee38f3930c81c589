// From the neighbours of a point to its normal. Each lane searches for one point, and all the lanes
// walk the tree together.

/// A search ends at twice the cloud's diameter.
constexpr double FarthestSquaredReach = 16;

HWY_INLINE bool AnyBelow(FloatVector values, FloatVector limits) {
  return !hn::AllFalse(Floats(), hn::Lt(values, limits));
}

HWY_INLINE FloatVector SquaredGap(const PointTree::Node& node, const Triple& places) {
  const Triple low = SplatTriple(node.low);
  const Triple high = SplatTriple(node.high);
  const Triple gap = Minus({hn::Clamp(places.x, low.x, high.x), hn::Clamp(places.y, low.y, high.y),
                            hn::Clamp(places.z, low.z, high.z)},
                           places);
  return Dot(gap, gap);
}

/// Leaves in `scratch` the leaves that can hold neighbours.
HWY_INLINE FloatVector SquaredReaches(const PointTree& tree, const Triple& places,
                                      const Place& middle, SearchScratch& scratch) {
  FloatVector nearest[NeighborCount];
  for (auto& distance : nearest) {
    distance = Splat(FarthestSquaredReach);
  }
  scratch.leaves.clear();
  scratch.pending.assign(1, tree.nodes.data());
  while (!scratch.pending.empty()) {
    const PointTree::Node* node = scratch.pending.back();
    scratch.pending.pop_back();
    if (!AnyBelow(SquaredGap(*node, places), nearest[NeighborCount - 1])) {
      continue;
    }
    if (node->second != 0) {
      const bool firstIsNearer = node[1].SquaredGap(middle) < node[node->second].SquaredGap(middle);
      scratch.pending.push_back(node + (firstIsNearer ? node->second : 1));
      scratch.pending.push_back(node + (firstIsNearer ? 1 : node->second));
      continue;
    }
    scratch.leaves.push_back(node);
    for (Index site = node->first; site < node->first + node->count; ++site) {
      const Triple offset = Minus(SplatTriple(tree.sites[site]), places);
      const auto distance = Dot(offset, offset);
      HWY_UNROLL(16)
      for (int rank = NeighborCount - 1; rank > 0; --rank) {
        nearest[rank] = hn::Min(nearest[rank], hn::Max(nearest[rank - 1], distance));
      }
      nearest[0] = hn::Min(nearest[0], distance);
    }
  }
  return nearest[NeighborCount - 1];
}

/// By its rows.
struct Symmetric {
  Triple x;
  Triple y;
  Triple z;

  HWY_INLINE FloatVector Trace() const { return hn::Add(x.x, hn::Add(y.y, z.z)); }
  HWY_INLINE Triple Apply(const Triple& v) const { return {Dot(x, v), Dot(y, v), Dot(z, v)}; }
  HWY_INLINE Symmetric WithUnitTrace() const {
    const auto scale = hn::Div(Splat(1), hn::Max(Trace(), Splat(1e-30)));
    return {Times(x, scale), Times(y, scale), Times(z, scale)};
  }
};

HWY_INLINE Triple Cross(const Triple& a, const Triple& b) {
  return {hn::MulSub(a.y, b.z, hn::Mul(a.z, b.y)), hn::MulSub(a.z, b.x, hn::Mul(a.x, b.z)),
          hn::MulSub(a.x, b.y, hn::Mul(a.y, b.x))};
}

/// A neighbour's weight falls to 0 at the rim, so ties there do not matter, and the sums are of
/// whole numbers, so neither does their order.
HWY_INLINE Symmetric Covariance(const PointTree& tree, const Triple& places,
                                FloatVector squaredReach, const SearchScratch& scratch) {
  const auto perReach = InverseSqrt<true>(hn::Max(squaredReach, Splat(1e-30)));
  constexpr double unit = 1 << 22;
  // Adding this rounds a term, and leaves it in the float's low bits.
  const auto bias = Splat(3 * unit);
  auto biases = hn::Zero(Integers());
  IntegerVector sums[10];
  for (auto& sum : sums) {
    sum = hn::Zero(Integers());
  }
  for (const PointTree::Node* leaf : scratch.leaves) {
    if (!AnyBelow(SquaredGap(*leaf, places), squaredReach)) {
      continue;
    }
    for (Index site = leaf->first; site < leaf->first + leaf->count; ++site) {
      const Triple offset = Minus(SplatTriple(tree.sites[site]), places);
      const auto inside = hn::Lt(Dot(offset, offset), squaredReach);
      const Triple u = Times(offset, hn::IfThenElseZero(inside, perReach));
      const auto weight =
          hn::IfThenElseZero(inside, hn::NegMulAdd(Dot(u, u), Splat(unit), Splat(unit)));
      const Triple w = Times(u, weight);
      const FloatVector terms[] = {hn::Add(weight, bias),      hn::Add(w.x, bias),
                                   hn::Add(w.y, bias),         hn::Add(w.z, bias),
                                   hn::MulAdd(w.x, u.x, bias), hn::MulAdd(w.x, u.y, bias),
                                   hn::MulAdd(w.x, u.z, bias), hn::MulAdd(w.y, u.y, bias),
                                   hn::MulAdd(w.y, u.z, bias), hn::MulAdd(w.z, u.z, bias)};
      biases = hn::Add(biases, hn::BitCast(Integers(), bias));
      HWY_UNROLL(10)
      for (int term = 0; term < 10; ++term) {
        sums[term] = hn::Add(sums[term], hn::BitCast(Integers(), terms[term]));
      }
    }
  }
  for (auto& sum : sums) {
    sum = hn::Sub(sum, biases);
  }
  const auto perWeight = hn::Div(Splat(1), hn::Max(hn::ConvertTo(Floats(), sums[0]), Splat(1)));
  FloatVector means[10];
  for (int term = 0; term < 10; ++term) {
    means[term] = hn::Mul(hn::ConvertTo(Floats(), sums[term]), perWeight);
  }
  const Triple mean = {means[1], means[2], means[3]};
  return {Advanced({means[4], means[5], means[6]}, hn::Neg(mean.x), mean),
          Advanced({means[5], means[7], means[8]}, hn::Neg(mean.y), mean),
          Advanced({means[6], means[8], means[9]}, hn::Neg(mean.z), mean)};
}

/// The direction of least spread, upward, and shorter as the spread that way nears the others.
HWY_INLINE Triple NormalOf(const Symmetric& covariance) {
  const Symmetric spread = covariance.WithUnitTrace();
  // This leaning makes points in a row, such as a scan line, face up.
  Symmetric leaning = spread;
  leaning.x.x = hn::Add(leaning.x.x, Splat(3e-4));
  leaning.y.y = hn::Add(leaning.y.y, Splat(3e-4));
  // The adjugate's largest eigenvector is the wanted one, and its powers have no other.
  Symmetric power = {Cross(leaning.y, leaning.z), Cross(leaning.z, leaning.x),
                     Cross(leaning.x, leaning.y)};
  for (int squaring = 0; squaring < 6; ++squaring) {
    power = power.WithUnitTrace();
    power = {power.Apply(power.x), power.Apply(power.y), power.Apply(power.z)};
  }
  const auto takeZ = hn::Ge(power.z.z, hn::Max(power.x.x, power.y.y));
  const auto takeY = hn::Ge(power.y.y, power.x.x);
  const Triple row = power.Apply({hn::IfThenZeroElse(hn::Or(takeZ, takeY), Splat(1)),
                                  hn::IfThenElseZero(hn::AndNot(takeZ, takeY), Splat(1)),
                                  hn::IfThenElseZero(takeZ, Splat(1))});
  const Triple unit = Times(row, InverseLength(row));
  const auto flatness = hn::Clamp(
      hn::NegMulAdd(Dot(unit, spread.Apply(unit)), Splat(3), spread.Trace()), Splat(0), Splat(1));
  return Times(unit, hn::CopySignToAbs(hn::Mul(flatness, flatness), unit.z));
}

void FitPlanes(const PointTree& tree, const Place* places, Index count, SearchScratch& scratch,
               float* squaredReaches, PackedNormal* normals) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const Triple at = LoadPlaces(places + k, count - k);
    const Place& middle = places[k + std::min(count - k, LaneCount(d)) / 2];
    const auto squaredReach = SquaredReaches(tree, at, middle, scratch);
    StoreUpTo(squaredReach, d, count - k, squaredReaches + k);
    if (normals) {
      const Triple n = NormalOf(Covariance(tree, at, squaredReach, scratch));
      StoreUpTo(hn::Or3(PackedPart<0>(n.x), PackedPart<1>(n.y), PackedPart<2>(n.z)), Pixels(),
                count - k, normals + k);
    }
  }
}
