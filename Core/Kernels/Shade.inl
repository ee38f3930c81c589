// From the way the ground faces to shade, and from shade and colour to pixels.

/// The normal is (x, y, z) times `scale`, which saves scaling each part.
struct Normal {
  FloatVector x;
  FloatVector y;
  FloatVector z;
  FloatVector scale;
};

HWY_INLINE FloatVector Incidence(const Light& light, const Normal& n) {
  return hn::Mul(
      n.scale, hn::MulAdd(n.x, Splat(light.sun[0]),
                          hn::MulAdd(n.y, Splat(light.sun[1]), hn::Mul(n.z, Splat(light.sun[2])))));
}

template <bool Refined>
HWY_INLINE Normal NormalOf(FloatVector slopeFactor, FloatVector p, FloatVector q) {
  const auto x = hn::Mul(p, hn::Neg(slopeFactor));
  const auto y = hn::Mul(q, hn::Neg(slopeFactor));
  const auto length2 = hn::Min(Splat(1e37), hn::MulAdd(x, x, hn::MulAdd(y, y, Splat(1))));
  return {x, y, Splat(1), InverseSqrt<Refined>(length2)};
}

// A style turns a normal into shade and names its blend. One that amplifies needs exacter normals,
// and may pass 1. Averaged normals come from coarse levels.

struct OffStyle {
  static constexpr bool Amplifies = false;
  static constexpr bool BlendsHsv = false;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light&, const Normal&) {
    return Splat(1);
  }
};

struct LambertStyle {
  static constexpr bool Amplifies = false;
  static constexpr bool BlendsHsv = false;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light& light, const Normal& n) {
    const auto incidence = Incidence(light, n);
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
};

/// Lambert with a Phong highlight, seen from straight above.
struct GlossyStyle {
  static constexpr bool Amplifies = true;
  static constexpr bool BlendsHsv = false;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light& light, const Normal& n) {
    const auto incidence = Incidence(light, n);
    const auto reflected =
        hn::MulSub(hn::Add(incidence, incidence), hn::Mul(n.z, n.scale), Splat(light.sun[2]));
    const auto logarithm = hn::Log(Floats(), hn::Clamp(reflected, Splat(1e-30), Splat(1)));
    const auto highlight = hn::Exp(
        Floats(), hn::Max(hn::Mul(logarithm, Splat(light.settings.specularPower)), Splat(-80)));
    const auto seen = hn::Gt(hn::Min(incidence, reflected), Splat(0));
    return hn::MulAdd(hn::IfThenElseZero(seen, highlight), Splat(light.settings.specular),
                      LambertStyle::Shade<Averaged>(light, n));
  }
};

template <bool HighGain>
struct GrdimageStyle {
  static constexpr bool Amplifies = HighGain;
  static constexpr bool BlendsHsv = true;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light& light, const Normal& n) {
    const auto aboveFlat = hn::Sub(Incidence(light, n), Splat(light.sun[2]));
    return QuarterTurnsOfAtan(hn::Mul(aboveFlat, Splat(light.settings.gain)));
  }
};

template <bool Clamped>
HWY_INLINE PixelVector Multiply(const LightSettings& settings, PixelVector color,
                                FloatVector shade) {
  const auto factor = hn::MulAdd(shade, Splat(1 - settings.ambient), Splat(settings.ambient));
  auto red = hn::Mul(Unpack<0>(color), factor);
  auto green = hn::Mul(Unpack<1>(color), factor);
  auto blue = hn::Mul(Unpack<2>(color), factor);
  if constexpr (Clamped) {
    red = hn::Min(red, Splat(255));
    green = hn::Min(green, Splat(255));
    blue = hn::Min(blue, Splat(255));
  }
  return Pack(red, green, blue);
}

/// Keeps the hue by keeping each channel's place between the largest and the smallest.
HWY_INLINE PixelVector BlendHsv(const LightSettings& settings, PixelVector color,
                                FloatVector shade) {
  const auto red = Unpack<0>(color);
  const auto green = Unpack<1>(color);
  const auto blue = Unpack<2>(color);
  const auto value = hn::Max(red, hn::Max(green, blue));
  const auto chroma = hn::Sub(value, hn::Min(red, hn::Min(green, blue)));
  const auto lit = hn::Gt(shade, Splat(0));
  const auto t = hn::Abs(shade);
  const auto towardSaturation =
      hn::IfThenElse(lit, Splat(settings.litSaturation), Splat(settings.shadedSaturation));
  const auto towardValue =
      hn::IfThenElse(lit, Splat(255 * settings.litValue), Splat(255 * settings.shadedValue));
  const auto newValue = hn::MulAdd(t, hn::Sub(towardValue, value), value);
  // The new saturation times the old value, so that one division serves; greys have no chroma.
  const auto scaledSaturation = hn::MulAdd(t, hn::MulSub(towardSaturation, value, chroma), chroma);
  const auto fall =
      hn::Div(hn::Mul(newValue, scaledSaturation), hn::Max(hn::Mul(value, chroma), Splat(1)));
  return Pack(hn::MulAdd(hn::Sub(red, value), fall, newValue),
              hn::MulAdd(hn::Sub(green, value), fall, newValue),
              hn::MulAdd(hn::Sub(blue, value), fall, newValue));
}

// Shading and blending are separate loops: together their chain of dependent operations is too long
// for the processor to overlap one vector with the next.

/// NaN in holes. Meanwhile it fetches the memory that the pixels will go to.
template <class AnyStyle, bool Averaged>
void FindShades(const Light& givenLight, const Facing& givenFacing, Index count,
                float* HWY_RESTRICT shades, const Rgba* pixels) {
  const Floats d;
  // Copies, which the stores below cannot alias.
  const Light light = givenLight;
  const Facing facing = givenFacing;
  const auto slopeFactor = Splat(light.slopeFactor);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hwy::Prefetch(pixels + k);
    const auto east = hn::LoadU(d, facing.east + k);
    const auto north = hn::LoadU(d, facing.north + k);
    const Normal n = Averaged ? Normal{east, north, hn::LoadU(d, facing.up + k), Splat(1)}
                              : NormalOf<AnyStyle::Amplifies>(slopeFactor, east, north);
    const auto shade = AnyStyle::template Shade<Averaged>(light, n);
    hn::Store(hn::IfThenElse(hn::IsNaN(east), east, shade), d, shades + k);
  }
}

template <class AnyStyle>
void Blend(const LightSettings& givenSettings, const float* HWY_RESTRICT shades,
           const Rgba* HWY_RESTRICT colors, Index count, Rgba* HWY_RESTRICT pixels) {
  const Pixels d;
  const LightSettings settings = givenSettings;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto shade = hn::Load(Floats(), shades + k);
    const auto color = hn::LoadU(d, colors + k);
    const auto rgb = AnyStyle::BlendsHsv ? BlendHsv(settings, color, shade)
                                         : Multiply<AnyStyle::Amplifies>(settings, color, shade);
    const auto opaque = hn::AndNot(hn::RebindMask(d, hn::IsNaN(shade)),
                                   hn::Ne(hn::And(color, AlphaBits()), hn::Zero(d)));
    StoreUpTo(hn::IfThenElseZero(opaque, hn::OrAnd(rgb, color, AlphaBits())), d, count - k,
              pixels + k);
  }
}

template <class AnyStyle>
void ShadeWith(const Light& light, const Facing& facing, const Rgba* colors, Index count,
               Rgba* pixels, float* shadesWanted) {
  HWY_ALIGN float shades[ChunkSize];
  (facing.up ? FindShades<AnyStyle, true> : FindShades<AnyStyle, false>)(light, facing, count,
                                                                         shades, pixels);
  Blend<AnyStyle>(light.settings, shades, colors, count, pixels);
  if (shadesWanted) {
    std::copy_n(shades, count, shadesWanted);
  }
}

auto ShaderFor(const LightSettings& settings) {
  switch (settings.style) {
  case Style::Lambert:
    return settings.specular > 0 ? &ShadeWith<GlossyStyle> : &ShadeWith<LambertStyle>;
  case Style::Grdimage:
    return settings.gain > 5 ? &ShadeWith<GrdimageStyle<true>> : &ShadeWith<GrdimageStyle<false>>;
  default:
    return &ShadeWith<OffStyle>;
  }
}

void Shade(const Light& light, const Facing& facing, const Rgba* colors, Index count, Rgba* pixels,
           float* shades) {
  ShaderFor(light.settings)(light, facing, colors, count, pixels, shades);
}

void Normals(double slopeFactor, Index count, float* east, float* north, float* up) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const Normal n =
        NormalOf<true>(Splat(slopeFactor), hn::LoadU(d, east + k), hn::LoadU(d, north + k));
    hn::StoreU(hn::Mul(n.x, n.scale), d, east + k);
    hn::StoreU(hn::Mul(n.y, n.scale), d, north + k);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(n.x), n.x, n.scale), d, up + k);
  }
}
