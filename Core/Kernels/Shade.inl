// From the way the ground faces to shade, and from shade and colour to pixels.

/// The direction toward the sun, as east, north and up.
struct Sun {
  float east;
  float north;
  float up;

  Sun(double azimuth, double elevation)
      : east(static_cast<float>(std::sin(azimuth * RadiansPerDegree) *
                                std::cos(elevation * RadiansPerDegree))),
        north(static_cast<float>(std::cos(azimuth * RadiansPerDegree) *
                                 std::cos(elevation * RadiansPerDegree))),
        up(static_cast<float>(std::sin(elevation * RadiansPerDegree))) {}

  HWY_INLINE FloatVector Incidence(FloatVector x, FloatVector y, FloatVector z) const {
    return hn::MulAdd(x, Splat(east), hn::MulAdd(y, Splat(north), hn::Mul(z, Splat(up))));
  }
};

HWY_INLINE void UnitNormal(FloatVector slopeFactor, FloatVector& x, FloatVector& y,
                           FloatVector& z) {
  x = hn::Mul(x, hn::Neg(slopeFactor));
  y = hn::Mul(y, hn::Neg(slopeFactor));
  z = InverseSqrt(hn::Min(Splat(1e37), hn::MulAdd(x, x, hn::MulAdd(y, y, Splat(1)))));
  x = hn::Mul(x, z);
  y = hn::Mul(y, z);
}

// A style turns a normal into shade and names its blend. Averaged normals come from coarse levels.

struct OffStyle {
  static constexpr bool BlendsHsv = false;
  explicit OffStyle(const LightSettings&) {}
  template <bool Averaged>
  HWY_INLINE FloatVector Shade(FloatVector, FloatVector, FloatVector) const {
    return Splat(1);
  }
};

struct LambertStyle {
  static constexpr bool BlendsHsv = false;
  Sun sun;
  float specular;
  float specularPower;

  explicit LambertStyle(const LightSettings& settings)
      : sun(settings.sunAzimuth, settings.sunElevation),
        specular(static_cast<float>(settings.specular)),
        specularPower(static_cast<float>(settings.specularPower)) {}

  template <bool Averaged>
  HWY_INLINE FloatVector Shade(FloatVector x, FloatVector y, FloatVector z) const {
    const auto incidence = sun.Incidence(x, y, z);
    auto shade = hn::ZeroIfNegative(incidence);
    if constexpr (Averaged) {
      // Some of the facets behind a short mean normal are lit even when it faces away. Rounding
      // the corner of max(c, 0) by their spread keeps coarse levels as bright under a low sun.
      const auto length2 = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
      const auto width =
          hn::Sqrt(hn::Max(hn::Mul(hn::Sub(Splat(1), length2), Splat(1.3)), Splat(1e-8)));
      const auto inside = hn::ZeroIfNegative(hn::Sub(width, hn::Abs(incidence)));
      shade = hn::MulAdd(hn::Div(inside, width), hn::Mul(inside, Splat(0.25)), shade);
    }
    if (HWY_UNLIKELY(specular > 0)) {
      const auto reflected = hn::MulSub(hn::Add(incidence, incidence), z, Splat(sun.up));
      const auto logarithm = hn::Log(Floats(), hn::Clamp(reflected, Splat(1e-30), Splat(1)));
      const auto highlight =
          hn::Exp(Floats(), hn::Max(hn::Mul(logarithm, Splat(specularPower)), Splat(-80)));
      const auto seen = hn::Gt(hn::Min(incidence, reflected), Splat(0));
      shade = hn::MulAdd(hn::IfThenElseZero(seen, highlight), Splat(specular), shade);
    }
    return shade;
  }
};

struct GrdimageStyle {
  static constexpr bool BlendsHsv = true;
  Sun mirrored;
  float gain;

  explicit GrdimageStyle(const LightSettings& settings)
      : mirrored(settings.sunAzimuth, 90 - settings.sunElevation),
        gain(static_cast<float>(settings.gain)) {}

  template <bool Averaged>
  HWY_INLINE FloatVector Shade(FloatVector x, FloatVector y, FloatVector z) const {
    const auto aboveFlat = hn::Sub(mirrored.Incidence(x, y, z), Splat(mirrored.up));
    return QuarterTurnsOfAtan(hn::Mul(aboveFlat, Splat(gain)));
  }
};

HWY_INLINE PixelVector Multiply(const LightSettings& settings, PixelVector color,
                                FloatVector shade) {
  const auto factor = hn::MulAdd(shade, Splat(1 - settings.ambient), Splat(settings.ambient));
  const auto brightest = Splat(255);
  return Pack(hn::Min(hn::Mul(Unpack<0>(color), factor), brightest),
              hn::Min(hn::Mul(Unpack<1>(color), factor), brightest),
              hn::Min(hn::Mul(Unpack<2>(color), factor), brightest));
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
  return Pack(hn::Abs(hn::MulAdd(hn::Sub(red, value), fall, newValue)),
              hn::Abs(hn::MulAdd(hn::Sub(green, value), fall, newValue)),
              hn::Abs(hn::MulAdd(hn::Sub(blue, value), fall, newValue)));
}

template <class AnyStyle, bool Averaged>
void ShadeWith(const Light& light, const Facing& givenFacing, const Rgba* HWY_RESTRICT colors,
               Index count, Rgba* HWY_RESTRICT pixels, float* HWY_RESTRICT shades) {
  const Floats d;
  const LightSettings settings = light.settings;
  const Facing facing = givenFacing;
  const AnyStyle style(settings);
  const auto slopeFactor = Splat(light.slopeFactor);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    auto x = hn::LoadU(d, facing.east + k);
    auto y = hn::LoadU(d, facing.north + k);
    auto z = Averaged ? hn::LoadU(d, facing.up + k) : hn::Zero(d);
    const auto hole = hn::IsNaN(x);
    if constexpr (!Averaged) {
      UnitNormal(slopeFactor, x, y, z);
    }
    const auto shade = style.template Shade<Averaged>(x, y, z);
    const auto color = hn::LoadU(Pixels(), colors + k);
    const auto rgb =
        AnyStyle::BlendsHsv ? BlendHsv(settings, color, shade) : Multiply(settings, color, shade);
    const auto alpha = hn::And(color, AlphaBits());
    const auto clear = hn::Or(hn::RebindMask(Pixels(), hole), hn::Eq(alpha, hn::Zero(Pixels())));
    StoreUpTo(hn::IfThenZeroElse(clear, hn::Or(rgb, alpha)), Pixels(), count - k, pixels + k);
    if (shades) {
      StoreUpTo(hn::IfThenElse(hole, Splat(Missing), shade), d, count - k, shades + k);
    }
  }
}

template <class AnyStyle>
auto ShaderFor(const Facing& facing) {
  return facing.up ? &ShadeWith<AnyStyle, true> : &ShadeWith<AnyStyle, false>;
}

void Shade(const Light& light, const Facing& facing, const Rgba* colors, Index count, Rgba* pixels,
           float* shades) {
  switch (light.settings.style) {
  case Style::Off:
    return ShaderFor<OffStyle>(facing)(light, facing, colors, count, pixels, shades);
  case Style::Lambert:
    return ShaderFor<LambertStyle>(facing)(light, facing, colors, count, pixels, shades);
  case Style::Grdimage:
    return ShaderFor<GrdimageStyle>(facing)(light, facing, colors, count, pixels, shades);
  }
}

void Normals(double slopeFactor, Index count, float* east, float* north, float* up) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    auto x = hn::LoadU(d, east + k);
    auto y = hn::LoadU(d, north + k);
    auto z = hn::Zero(d);
    UnitNormal(Splat(slopeFactor), x, y, z);
    hn::StoreU(x, d, east + k);
    hn::StoreU(y, d, north + k);
    hn::StoreU(hn::IfThenElse(hn::IsNaN(x), x, z), d, up + k);
  }
}
