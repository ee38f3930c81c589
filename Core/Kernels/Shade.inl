// From shade, shadow and colour to pixels.

HWY_INLINE FloatVector AboveAmbient(const LightSettings& settings, FloatVector shade) {
  return hn::MulAdd(shade, Splat(1 - settings.ambient), Splat(settings.ambient));
}

/// The share of the light that is left: 1 - weight * mask / 255.
HWY_INLINE FloatVector Remaining(const std::uint8_t* blocked, double weight) {
  const auto bytes =
      hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), blocked));
  return hn::NegMulAdd(hn::ConvertTo(Floats(), bytes), Splat(weight / 255), Splat(1));
}

// The blends keep alpha.

/// Channels stop at 255.
HWY_INLINE PixelVector Multiply(PixelVector color, FloatVector factor) {
  const auto scaled = [&](FloatVector channel)
                          HWY_ATTR { return hn::Min(hn::Mul(channel, factor), Splat(255)); };
  return hn::OrAnd(
      Pack(scaled(Unpack<0>(color)), scaled(Unpack<1>(color)), scaled(Unpack<2>(color))), color,
      AlphaBits());
}

/// The same for a factor up to 1, two channels at a time in 16-bit fixed point.
HWY_INLINE PixelVector Darken(PixelVector color, FloatVector factor) {
#if HWY_TARGET == HWY_SCALAR
  return Multiply(color, factor);
#else
  const hn::Repartition<std::int16_t, Pixels> d;
  const hn::RebindToUnsigned<decltype(d)> pairs;
  constexpr int one = 32767;
  // Adding 2^23 leaves the rounded value in the low half.
  const auto fixed =
      hn::BitCast(Pixels(), hn::MulAdd(hn::Min(factor, Splat(1)), Splat(one), Splat(1 << 23)));
  const auto forRedBlue =
      hn::OddEven(hn::BitCast(d, hn::ShiftLeft<16>(fixed)), hn::BitCast(d, fixed));
  const auto forGreenAlpha = hn::OddEven(hn::Set(d, one), hn::BitCast(d, fixed));
  const auto redBlue = hn::And(hn::BitCast(d, color), hn::Set(d, 255));
  const auto greenAlpha = hn::BitCast(d, hn::ShiftRight<8>(hn::BitCast(pairs, color)));
  return hn::BitCast(Pixels(),
                     hn::Or(hn::MulFixedPoint15(redBlue, forRedBlue),
                            hn::ShiftLeft<8>(hn::MulFixedPoint15(greenAlpha, forGreenAlpha))));
#endif
}

/// Keeps the hue by keeping each channel's place between the largest and the smallest.
template <bool Occluded>
HWY_INLINE PixelVector BlendHsv(const LightSettings& settings, PixelVector color, FloatVector shade,
                                FloatVector factor) {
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
  const auto blended = hn::MulAdd(t, hn::Sub(towardValue, value), value);
  const auto newValue = Occluded ? hn::Mul(blended, factor) : blended;
  // The new saturation times the old value, so that one division serves; greys have no chroma.
  const auto scaledSaturation = hn::MulAdd(t, hn::MulSub(towardSaturation, value, chroma), chroma);
  const auto fall =
      hn::Div(hn::Mul(newValue, scaledSaturation), hn::Max(hn::Mul(value, chroma), Splat(1)));
  const auto black = hn::NegMulAdd(value, fall, newValue);
  return hn::OrAnd(Pack(hn::MulAdd(red, fall, black), hn::MulAdd(green, fall, black),
                        hn::MulAdd(blue, fall, black)),
                   color, AlphaBits());
}

/// Scales all channels alike, which keeps hue and saturation. So it stops where one is full.
template <bool Occluded>
HWY_INLINE PixelVector Brighten(const LightSettings& settings, PixelVector color, FloatVector shade,
                                FloatVector factor) {
  const auto value =
      hn::Max(hn::Max(Unpack<0>(color), Unpack<1>(color)), hn::Max(Unpack<2>(color), Splat(1)));
  const auto gain =
      hn::Min(hn::MulAdd(shade, Splat(1 - settings.ambient), Splat(1)), hn::Div(Splat(255), value));
  return Multiply(color, Occluded ? hn::Mul(gain, factor) : gain);
}

// Shading and blending are separate loops: together their chain of dependent operations is too long
// for the processor to overlap one vector with the next.

/// NaN in holes. Meanwhile it fetches the memory that the pixels will go to.
template <class AnyStyle, bool Averaged, class Sun>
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
    const Sun sun{light, facing, k};
    const auto shade = sun.Dimmed(AnyStyle::template Shade<Averaged>(sun, n),
                                  AnyStyle::Blend == Blending::Hsv ? -1 : 0);
    hn::Store(hn::IfThenElse(hn::IsNaN(east), east, shade), d, shades + k);
  }
}

template <Blending Method, bool Occluded>
void Blend(const LightSettings& givenSettings, const float* HWY_RESTRICT shades,
           OcclusionMasks occlusion, const Rgba* HWY_RESTRICT colors, Index count,
           Rgba* HWY_RESTRICT pixels) {
  const Pixels d;
  const LightSettings settings = givenSettings;
  static const std::uint8_t open[ChunkSize] = {};
  const std::uint8_t* shadow = occlusion.shadow ? occlusion.shadow : open;
  const std::uint8_t* hiddenSky = occlusion.hiddenSky ? occlusion.hiddenSky : open;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto shade = hn::Load(Floats(), shades + k);
    const auto color = hn::LoadU(d, colors + k);
    auto factor = AboveAmbient(settings, shade);
    if constexpr (Occluded) {
      const auto sunlit = Remaining(shadow + k, 1);
      constexpr bool isSigned = Method == Blending::Hsv || Method == Blending::Brightness;
      factor = hn::Mul(AboveAmbient(settings, isSigned ? sunlit : hn::Mul(shade, sunlit)),
                       Remaining(hiddenSky + k, settings.skyShading));
    }
    const auto rgb = Method == Blending::Hsv ? BlendHsv<Occluded>(settings, color, shade, factor)
                     : Method == Blending::Brightness
                         ? Brighten<Occluded>(settings, color, shade, factor)
                     : Method == Blending::MultiplyAndClamp ? Multiply(color, factor)
                                                            : Darken(color, factor);
    const auto opaque = hn::AndNot(hn::RebindMask(d, hn::IsNaN(shade)),
                                   hn::Ne(hn::And(color, AlphaBits()), hn::Zero(d)));
    StoreUpTo(hn::IfThenElseZero(opaque, rgb), d, count - k, pixels + k);
  }
}

template <class AnyStyle>
constexpr bool SeesZenithAngle =
    std::is_same_v<AnyStyle, GrdimageStyle<true>> || std::is_same_v<AnyStyle, GrdimageStyle<false>>;

template <class AnyStyle>
void ShadeWith(const Light& light, const Facing& facing, const Rgba* colors, Index count,
               Rgba* pixels, float* shadesWanted) {
  HWY_ALIGN float shades[ChunkSize];
  constexpr bool sunless =
      std::is_same_v<AnyStyle, OffStyle> || std::is_same_v<AnyStyle, SlopeStyle>;
  using Own = std::conditional_t<sunless, OneSun, OwnSuns<SeesZenithAngle<AnyStyle>>>;
  const auto find =
      facing.suns[0]
          ? (facing.up ? FindShades<AnyStyle, true, Own> : FindShades<AnyStyle, false, Own>)
          : (facing.up ? FindShades<AnyStyle, true, OneSun> : FindShades<AnyStyle, false, OneSun>);
  find(light, facing, count, shades, pixels);
  (facing.occlusion ? Blend<AnyStyle::Blend, true>
                    : Blend<AnyStyle::Blend, false>)(light.settings, shades, facing.occlusion,
                                                     colors, count, pixels);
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
  case Style::Brightness:
    return settings.gain > 5 ? &ShadeWith<BrightnessStyle<true>>
                             : &ShadeWith<BrightnessStyle<false>>;
  case Style::Grdgradient:
    return &ShadeWith<RampStyle<true>>;
  case Style::Linear:
    return &ShadeWith<RampStyle<false>>;
  case Style::Multidirectional:
    return &ShadeWith<MultidirectionalStyle>;
  case Style::Combined:
    return &ShadeWith<CombinedStyle>;
  case Style::Igor:
    return &ShadeWith<IgorStyle>;
  case Style::Slope:
    return &ShadeWith<SlopeStyle>;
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
