// From the way the ground faces to shade.

/// The normal is (x, y, z) times `scale`, which saves scaling each part.
struct Normal {
  FloatVector x;
  FloatVector y;
  FloatVector z;
  FloatVector scale;
};

template <class Sun>
HWY_INLINE FloatVector Incidence(const Sun& sun, const Normal& n) {
  return hn::Mul(n.scale, hn::MulAdd(n.x, sun.Toward(0),
                                     hn::MulAdd(n.y, sun.Toward(1), hn::Mul(n.z, sun.Up()))));
}

constexpr double LongestNormal2 = 1e37;

/// With the square of its length in place of the scale.
HWY_INLINE Normal UnscaledNormal(FloatVector slopeFactor, FloatVector p, FloatVector q) {
  const auto x = hn::Mul(p, hn::Neg(slopeFactor));
  const auto y = hn::Mul(q, hn::Neg(slopeFactor));
  return {x, y, Splat(1), hn::MulAdd(x, x, hn::MulAdd(y, y, Splat(1)))};
}

template <bool Refined>
HWY_INLINE Normal NormalOf(FloatVector slopeFactor, FloatVector p, FloatVector q) {
  Normal n = UnscaledNormal(slopeFactor, p, q);
  n.scale = InverseSqrt<Refined>(hn::Min(Splat(LongestNormal2), n.scale));
  return n;
}

/// Darken takes shades from 0 to 1, Multiply larger ones too, and the others from -1 to 1.
enum class Blending { Darken, Multiply, Hsv, Brightness };

constexpr bool IsSigned(Blending blending) {
  return blending == Blending::Hsv || blending == Blending::Brightness;
}

/// A style turns a normal into shade, and overrides any of these. Averaged normals come from coarse
/// levels.
struct UsualStyle {
  /// Whether it needs exacter normals.
  static constexpr bool Amplifies = false;
  static constexpr Blending Blend = Blending::Darken;
  using SunOfANode = OwnSuns<false>;
};

struct OffStyle : UsualStyle {
  using SunOfANode = OneSun;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun&, const Normal&) {
    return Splat(1);
  }
};

/// max(c, 0) for the cosine c of some light.
template <bool Averaged>
HWY_INLINE FloatVector LitPart(FloatVector incidence, const Normal& n) {
  const auto shade = hn::Max(incidence, Splat(0));
  if constexpr (Averaged) {
    // Some of the facets behind a short mean normal are lit even when it faces away. Rounding
    // the corner of max(c, 0) by their spread keeps coarse levels as bright under a low sun.
    const auto length2 = hn::MulAdd(n.x, n.x, hn::MulAdd(n.y, n.y, hn::Mul(n.z, n.z)));
    const auto width =
        hn::Sqrt(hn::Max(hn::Mul(hn::Sub(Splat(1), length2), Splat(1.3)), Splat(1e-8)));
    const auto inside = hn::Max(hn::Sub(width, hn::Abs(incidence)), Splat(0));
    return hn::MulAdd(hn::Div(inside, width), hn::Mul(inside, Splat(0.25)), shade);
  }
  return shade;
}

struct LambertStyle : UsualStyle {
  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    return LitPart<Averaged>(Incidence(sun, n), n);
  }
};

/// Lambert with a Phong highlight, seen from straight above.
struct GlossyStyle : UsualStyle {
  static constexpr bool Amplifies = true;
  static constexpr Blending Blend = Blending::Multiply;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto incidence = Incidence(sun, n);
    const auto reflected =
        hn::MulSub(hn::Add(incidence, incidence), hn::Mul(n.z, n.scale), sun.Up());
    const auto logarithm = hn::Log(Floats(), hn::Clamp(reflected, Splat(1e-30), Splat(1)));
    const auto highlight = hn::Exp(
        Floats(), hn::Max(hn::Mul(logarithm, Splat(sun.light.settings.specularPower)), Splat(-80)));
    const auto seen = hn::Gt(hn::Min(incidence, reflected), Splat(0));
    return hn::MulAdd(hn::IfThenElseZero(seen, highlight), Splat(sun.light.settings.specular),
                      LambertStyle::Shade<Averaged>(sun, n));
  }
};

template <bool HighGain>
struct GrdimageStyle : UsualStyle {
  static constexpr bool Amplifies = HighGain;
  static constexpr Blending Blend = Blending::Hsv;
  using SunOfANode = OwnSuns<true>;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto aboveFlat = hn::Sub(Incidence(sun, n), sun.Up());
    return QuarterTurnsOfAtan(hn::Mul(aboveFlat, Splat(sun.light.settings.gain)));
  }
};

/// The level part of the normal, toward the sun. For a node that is the sun-facing slope.
template <class Sun>
HWY_INLINE FloatVector TowardSun(const Sun& sun, const Normal& n) {
  return hn::MulAdd(n.x, sun.Bearing(0), hn::Mul(n.y, sun.Bearing(1)));
}

/// The square of the normal's horizontal part. In a mean normal, facets that lean opposite ways
/// cancel there, so it is found from the vertical part.
template <bool Averaged>
HWY_INLINE FloatVector Steepness2(const Normal& n) {
  const auto squares =
      Averaged ? hn::NegMulAdd(n.z, n.z, Splat(1)) : hn::MulAdd(n.x, n.x, hn::Mul(n.y, n.y));
  return hn::Clamp(squares, Splat(1e-30), Splat(1e37));
}

/// The slope's angle in quarter turns.
template <bool Averaged>
HWY_INLINE FloatVector Tilt(const Normal& n) {
  if constexpr (Averaged) {
    return hn::Mul(HalfTurnsOfAcos(n.z), Splat(2));
  }
  return QuarterTurnsOfAtan(hn::Sqrt(Steepness2<false>(n)));
}

/// Grdgradient and Linear are functions of the sun-facing slope alone.
template <bool Normalized>
struct RampStyle : UsualStyle {
  static constexpr Blending Blend = Normalized ? Blending::Hsv : Blending::Darken;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto facing =
        Averaged ? hn::Div(TowardSun(sun, n), hn::Max(n.z, Splat(1e-20))) : TowardSun(sun, n);
    const auto ramp = Normalized ? sun.StandardScore(facing) : sun.Ramp(facing);
    return Normalized ? QuarterTurnsOfAtan(ramp) : hn::Clamp(ramp, Splat(0), Splat(1));
  }
};

struct MultidirectionalStyle : UsualStyle {
  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto overhead = hn::Mul(hn::Mul(n.z, n.scale), sun.Up());
    const auto across = hn::Mul(n.scale, sun.Level());
    const auto from = [&](FloatVector toward) HWY_ATTR {
      return LitPart<Averaged>(hn::MulAdd(toward, across, overhead), n);
    };
    const auto diagonal = Splat(std::sqrt(0.5));
    const auto southWest = from(hn::Mul(hn::Add(n.x, n.y), hn::Neg(diagonal)));
    const auto northWest = from(hn::Mul(hn::Sub(n.y, n.x), diagonal));
    const auto west = from(hn::Neg(n.x));
    const auto north = from(n.y);
    // Each weight is a quarter, plus or minus what the aspect gives it over the light at right
    // angles.
    const auto even = hn::Add(hn::Add(southWest, northWest), hn::Add(west, north));
    const auto uneven =
        hn::MulAdd(hn::Mul(hn::Add(n.x, n.x), n.y), hn::Sub(southWest, northWest),
                   hn::Mul(hn::MulSub(n.x, n.x, hn::Mul(n.y, n.y)), hn::Sub(west, north)));
    const auto shade =
        hn::Mul(hn::Add(even, hn::Div(uneven, Steepness2<Averaged>(n))), Splat(0.25));
    return hn::Clamp(shade, Splat(0), Splat(1));
  }
};

struct CombinedStyle : UsualStyle {
  static constexpr bool Amplifies = true;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto fromSun = HalfTurnsOfAcos(Incidence(sun, n));
    return hn::Max(hn::NegMulAdd(hn::Add(fromSun, fromSun), Tilt<Averaged>(n), Splat(1)), Splat(0));
  }
};

struct IgorStyle : UsualStyle {
  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    const auto cosine = hn::Mul(TowardSun(sun, n), InverseSqrt<true>(Steepness2<Averaged>(n)));
    return hn::NegMulAdd(Tilt<Averaged>(n), HalfTurnsOfAcos(cosine), Splat(1));
  }
};

struct SlopeStyle : UsualStyle {
  using SunOfANode = OneSun;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun&, const Normal& n) {
    return hn::Sub(Splat(1), Tilt<Averaged>(n));
  }
};
