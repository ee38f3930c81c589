// Vectors of points and directions.

using IntegerVector = hn::Vec<Integers>;
constexpr Index MostLanes = hn::MaxLanes(Floats());

struct Triple {
  FloatVector x;
  FloatVector y;
  FloatVector z;
};

template <class Real>
HWY_INLINE Triple SplatTriple(const std::array<Real, 3>& point) {
  return {Splat(point[0]), Splat(point[1]), Splat(point[2])};
}

HWY_INLINE Triple Minus(const Triple& a, const Triple& b) {
  return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}

HWY_INLINE Triple Times(const Triple& a, FloatVector factor) {
  return {hn::Mul(a.x, factor), hn::Mul(a.y, factor), hn::Mul(a.z, factor)};
}

/// a + factor b
HWY_INLINE Triple Advanced(const Triple& a, FloatVector factor, const Triple& b) {
  return {hn::MulAdd(factor, b.x, a.x), hn::MulAdd(factor, b.y, a.y), hn::MulAdd(factor, b.z, a.z)};
}

HWY_INLINE FloatVector Dot(const Triple& a, const Triple& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}

/// Large but finite for zero.
HWY_INLINE FloatVector InverseLength(const Triple& a) {
  return InverseSqrt<true>(hn::Max(Dot(a, a), Splat(1e-30)));
}

/// A vector's worth of values, of which only `room` exist: then a copy that repeats the last.
template <class T>
HWY_INLINE const T* Padded(const T* values, Index room, T* copy) {
  if (HWY_LIKELY(room >= LaneCount(Floats()))) {
    return values;
  }
  std::fill(std::copy_n(values, room, copy), copy + MostLanes, values[room - 1]);
  return copy;
}

HWY_INLINE Triple LoadPlaces(const Place* places, Index room) {
  Place copy[MostLanes];
  Triple loaded;
  hn::LoadInterleaved3(Floats(), reinterpret_cast<const float*>(Padded(places, room, copy)),
                       loaded.x, loaded.y, loaded.z);
  return loaded;
}

template <int Axis>
HWY_INLINE FloatVector NormalPart(IntegerVector packed) {
  const auto part = hn::ShiftRight<22>(hn::ShiftLeft<22 - 10 * Axis>(packed));
  return hn::Mul(hn::ConvertTo(Floats(), part), Splat(1.0 / NormalScale));
}

HWY_INLINE Triple LoadNormals(const PackedNormal* normals, Index room) {
  PackedNormal copy[MostLanes];
  const auto packed = hn::BitCast(Integers(), hn::LoadU(Pixels(), Padded(normals, room, copy)));
  return {NormalPart<0>(packed), NormalPart<1>(packed), NormalPart<2>(packed)};
}

template <int Axis>
HWY_INLINE PixelVector PackedPart(FloatVector part) {
  const auto whole = hn::BitCast(Pixels(), hn::NearestInt(hn::Mul(part, Splat(NormalScale))));
  return hn::ShiftLeft<10 * Axis>(hn::And(whole, hn::Set(Pixels(), 1023)));
}

/// The unit vector toward a lamp, and how far that is.
struct Bearing {
  Triple toward;
  FloatVector distance;
};

HWY_INLINE Bearing BearingOf(const Lamp& lamp, const Triple& places) {
  if (lamp.distant) {
    return {SplatTriple(lamp.place), Splat(1e18)};
  }
  const Triple offset = Minus(SplatTriple(lamp.place), places);
  const auto inverse = InverseLength(offset);
  return {Times(offset, inverse), hn::Mul(Dot(offset, offset), inverse)};
}
