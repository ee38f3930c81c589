// From shade, shadow and colour to pixels.

HWY_INLINE FloatVector AboveAmbient(const LightSettings& settings, FloatVector shade) {
  return hn::MulAdd(shade, Splat(1 - settings.ambient), Splat(settings.ambient));
}

/// The share of the light that is left: 1 - weight * mask / 255.
HWY_INLINE FloatVector Remaining(const std::uint8_t* blocked, double weight) {
  return hn::NegMulAdd(hn::ConvertTo(Floats(), LoadBytes(blocked)), Splat(weight / 255), Splat(1));
}

HWY_INLINE hn::Mask<Pixels> IsHidden(FloatVector shade, PixelVector color) {
  return hn::Or(hn::RebindMask(Pixels(), hn::IsNaN(shade)),
                hn::Eq(hn::And(color, AlphaBits()), hn::Zero(Pixels())));
}

// Each of these keeps alpha.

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
  const auto fall = hn::Mul(hn::Mul(newValue, scaledSaturation),
                            Reciprocal(hn::Max(hn::Mul(value, chroma), Splat(1))));
  return hn::OrAnd(Pack(hn::MulAdd(hn::Sub(red, value), fall, newValue),
                        hn::MulAdd(hn::Sub(green, value), fall, newValue),
                        hn::MulAdd(hn::Sub(blue, value), fall, newValue)),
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

template <Blending Method, bool Occluded>
void BlendBy(const LightSettings& givenSettings, const float* HWY_RESTRICT shades, LightMasks masks,
             const Rgba* HWY_RESTRICT colors, Index count, Rgba* HWY_RESTRICT pixels) {
  const Pixels d;
  const LightSettings settings = givenSettings;
  static const std::uint8_t open[ChunkSize] = {};
  const std::uint8_t* shadow = masks.shadow ? masks.shadow : open;
  const std::uint8_t* hiddenSky = masks.hiddenSky ? masks.hiddenSky : open;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto shade = hn::Load(Floats(), shades + k);
    const auto color = hn::LoadU(d, colors + k);
    auto factor = AboveAmbient(settings, shade);
    if constexpr (Occluded) {
      const auto sunlit = Remaining(shadow + k, 1);
      factor = hn::Mul(AboveAmbient(settings, IsSigned(Method) ? sunlit : hn::Mul(shade, sunlit)),
                       Remaining(hiddenSky + k, settings.skyShading));
    }
    const auto rgb = Method == Blending::Hsv ? BlendHsv<Occluded>(settings, color, shade, factor)
                     : Method == Blending::Brightness
                         ? Brighten<Occluded>(settings, color, shade, factor)
                     : Method == Blending::Multiply ? Multiply(color, factor)
                                                    : Darken(color, factor);
    StoreUpTo(hn::IfThenZeroElse(IsHidden(shade, color), rgb), d, count - k, pixels + k);
  }
}

template <bool Occluded>
auto BlenderFor(Blending method) {
  switch (method) {
  case Blending::Darken:
    return &BlendBy<Blending::Darken, Occluded>;
  case Blending::Multiply:
    return &BlendBy<Blending::Multiply, Occluded>;
  case Blending::Hsv:
    return &BlendBy<Blending::Hsv, Occluded>;
  default:
    return &BlendBy<Blending::Brightness, Occluded>;
  }
}

void Blend(Blending method, const LightSettings& settings, const float* shades, LightMasks masks,
           const Rgba* colors, Index count, Rgba* pixels) {
  (masks.shadow || masks.hiddenSky ? BlenderFor<true>(method) : BlenderFor<false>(method))(
      settings, shades, masks, colors, count, pixels);
}
