// From the way the ground faces to shade, and from shade and colour to pixels.

HWY_INLINE FloatVector Incidence(const Light& light, FloatVector x, FloatVector y, FloatVector z) {
  return hn::MulAdd(x, Splat(light.sun[0]),
                    hn::MulAdd(y, Splat(light.sun[1]), hn::Mul(z, Splat(light.sun[2]))));
}

template <bool Refined>
HWY_INLINE void UnitNormal(FloatVector slopeFactor, FloatVector& x, FloatVector& y,
                           FloatVector& z) {
  x = hn::Mul(x, hn::Neg(slopeFactor));
  y = hn::Mul(y, hn::Neg(slopeFactor));
  z = InverseSqrt<Refined>(hn::Min(Splat(1e37), hn::MulAdd(x, x, hn::MulAdd(y, y, Splat(1)))));
  x = hn::Mul(x, z);
  y = hn::Mul(y, z);
}

// A style turns a normal into shade and names its blend. One that amplifies needs exacter normals,
// and may pass 1. Averaged normals come from coarse levels.

struct OffStyle {
  static constexpr bool Amplifies = false;
  static constexpr bool BlendsHsv = false;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light&, FloatVector, FloatVector, FloatVector) {
    return Splat(1);
  }
};

struct LambertStyle {
  static constexpr bool Amplifies = false;
  static constexpr bool BlendsHsv = false;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light& light, FloatVector x, FloatVector y,
                                      FloatVector z) {
    const auto incidence = Incidence(light, x, y, z);
    const auto shade = hn::Max(incidence, Splat(0));
    if constexpr (Averaged) {
      // Some of the facets behind a short mean normal are lit even when it faces away. Rounding
      // the corner of max(c, 0) by their spread keeps coarse levels as bright under a low sun.
      const auto length2 = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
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
  static HWY_INLINE FloatVector Shade(const Light& light, FloatVector x, FloatVector y,
                                      FloatVector z) {
    const auto incidence = Incidence(light, x, y, z);
    const auto reflected = hn::MulSub(hn::Add(incidence, incidence), z, Splat(light.sun[2]));
    const auto logarithm = hn::Log(Floats(), hn::Clamp(reflected, Splat(1e-30), Splat(1)));
    const auto highlight = hn::Exp(
        Floats(), hn::Max(hn::Mul(logarithm, Splat(light.settings.specularPower)), Splat(-80)));
    const auto seen = hn::Gt(hn::Min(incidence, reflected), Splat(0));
    return hn::MulAdd(hn::IfThenElseZero(seen, highlight), Splat(light.settings.specular),
                      LambertStyle::Shade<Averaged>(light, x, y, z));
  }
};

struct GrdimageStyle {
  static constexpr bool Amplifies = true;
  static constexpr bool BlendsHsv = true;

  template <bool Averaged>
  static HWY_INLINE FloatVector Shade(const Light& light, FloatVector x, FloatVector y,
                                      FloatVector z) {
    const auto aboveFlat = hn::Sub(Incidence(light, x, y, z), Splat(light.sun[2]));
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
    auto x = east;
    auto y = hn::LoadU(d, facing.north + k);
    auto z = Averaged ? hn::LoadU(d, facing.up + k) : hn::Zero(d);
    if constexpr (!Averaged) {
      UnitNormal<AnyStyle::Amplifies>(slopeFactor, x, y, z);
    }
    const auto shade = AnyStyle::template Shade<Averaged>(light, x, y, z);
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
    return &ShadeWith<GrdimageStyle>;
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
    auto x = hn::LoadU(d, east + k);
    auto y = hn::LoadU(d, north + k);
    auto z = hn::Zero(d);
    UnitNormal<true>(Splat(slopeFactor), x, y, z);
    hn::StoreU(x, d, east + k);
    hn::StoreU(y, d, north + k);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(x), x, z), d, up + k);
  }
}
