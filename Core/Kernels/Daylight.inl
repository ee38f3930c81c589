// Daylight: the sun's, the sky's and the ground's light, on colours in linear light.

/// The sun's term, S D. `hidden` is the share of its disc below the horizon.
template <bool Averaged, class Sun>
HWY_INLINE FloatVector SunlightOn(const Sun& sun, const Normal& n, FloatVector hidden) {
  const LightSettings& settings = sun.light.settings;
  // What is left of the disc stands higher than its middle, by this angle.
  const auto raised =
      hn::Mul(hn::Mul(hidden, Splat(settings.shadowSoftness / 2 * RadiansPerDegree)),
              hn::MulAdd(hidden, Splat(0.3), Splat(0.7)));
  const auto upward =
      hn::Mul(n.scale, hn::MulSub(n.z, sun.Level(), hn::Mul(TowardSun(sun, n), sun.Up())));
  const auto cosine = LitPart<Averaged>(hn::MulAdd(raised, upward, Incidence(sun, n)), n);
  constexpr double sineOfTenDegrees = 0.17364817766693;
  const auto strength =
      hn::Div(Splat(1 - settings.ambient), hn::Max(sun.Up(), Splat(sineOfTenDegrees)));
  return sun.Dimmed(hn::Mul(hn::NegMulAdd(hidden, cosine, cosine), strength), 0);
}

/// The terms of a run's shades, and how far the haze has faded them.
struct DaylightTerms {
  HWY_ALIGN float sun[ChunkSize];
  HWY_ALIGN float sky[ChunkSize];
  HWY_ALIGN float shade[ChunkSize];
  HWY_ALIGN float faded[ChunkSize];
};

template <bool Averaged, class Sun>
void FindDaylight(const LightTerms& givenLight, const Facing& givenFacing, Index count,
                  DaylightTerms* HWY_RESTRICT terms) {
  const Floats d;
  const LightTerms light = givenLight;
  const Facing facing = givenFacing;
  const auto one = Splat(1);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto east = hn::LoadU(d, facing.east + k);
    const auto north = hn::LoadU(d, facing.north + k);
    const Normal n = Averaged ? Normal{east, north, hn::LoadU(d, facing.up + k), one}
                              : NormalOf<true>(Splat(light.slopeFactor), east, north);
    auto seen = hn::Zero(d);
    auto farSky = seen;
    auto hidden = seen;
    auto lowness = seen;
    if (facing.local.surroundings) {
      hn::LoadInterleaved4(d, &facing.local.surroundings[k].shade, seen, farSky, hidden, lowness);
    }
    if (facing.masks.shadow) {
      hidden = hn::Sub(one, Remaining(facing.masks.shadow + k, 1));
    }
    const auto open =
        hn::Max(hn::Sub(Remaining(facing.masks.hiddenSky + k, 1), farSky), hn::Zero(d));
    const auto sun = SunlightOn<Averaged>(Sun{light, facing, k}, n, hidden);
    const auto sky = hn::Mul(open, Splat(light.settings.ambient));
    const auto shade = hn::MulAdd(hn::NegMulAdd(open, seen, seen), Splat(light.settings.bounce),
                                  hn::Add(sun, sky));
    hn::Store(sun, d, terms->sun + k);
    hn::Store(sky, d, terms->sky + k);
    hn::Store(hn::IfThenElse(hn::IsNaN(east), east, shade), d, terms->shade + k);
    hn::Store(hn::Mul(hn::Mul(lowness, lowness), Splat(0.7 * light.settings.haze)), d,
              terms->faded + k);
  }
}

/// x^(5/12), the power of sRGB, within 0.002 up to 3, and 1 at 1.
HWY_INLINE FloatVector EncodedGain(FloatVector x) {
  const auto root = hn::Sqrt(x);
  const auto fourth = hn::Sqrt(root);
  return hn::MulAdd(root, hn::MulAdd(fourth, Splat(-0.38258), Splat(1.16162)),
                    hn::MulAdd(fourth, Splat(0.13288), hn::Mul(x, Splat(0.08808))));
}

void BlendDaylight(const LightTerms& givenLight, const DaylightTerms& terms,
                   const Rgba* HWY_RESTRICT colors, Index count, Rgba* HWY_RESTRICT pixels) {
  const Floats d;
  const auto tints = givenLight.tints;
  const auto one = Splat(1);
  // Above its dark toe, sRGB plus this is a power of the light. So no colour has to be decoded.
  const auto offset = Splat(0.055 * 255);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto color = hn::LoadU(Pixels(), colors + k);
    const auto shade = hn::Load(d, terms.shade + k);
    const auto faded = hn::Load(d, terms.faded + k);
    const FloatVector channels[] = {Unpack<0>(color), Unpack<1>(color), Unpack<2>(color)};
    const auto brightest = hn::Max(hn::Max(channels[0], channels[1]), channels[2]);
    const auto lit = [&](int channel) HWY_ATTR {
      auto light =
          hn::MulAdd(hn::Load(d, terms.sun + k), Splat(tints[0][channel]),
                     hn::MulAdd(hn::Load(d, terms.sky + k), Splat(tints[1][channel]), shade));
      light = hn::Clamp(hn::MulAdd(faded, hn::Sub(one, light), light), hn::Zero(d), Splat(8));
      const auto change = hn::Sub(EncodedGain(light), one);
      // The shoulder: a gain approaches the one that would fill the channel. Weaker channels are
      // held back too, or lit slopes would lose their hue.
      const auto level = hn::Mul(hn::Add(channels[channel], brightest), Splat(0.5));
      const auto used = hn::Mul(hn::Mul(hn::Max(change, hn::Zero(d)), hn::Add(level, offset)),
                                Reciprocal(hn::Sub(Splat(255.1), level)));
      const auto softened = hn::Mul(change, InverseSqrt<false>(hn::MulAdd(used, used, one)));
      const auto power =
          hn::MulAdd(hn::Add(channels[channel], offset), softened, channels[channel]);
      return hn::Min(hn::Max(power, hn::Mul(channels[channel], hn::Min(light, one))), Splat(255));
    };
    const auto rgb = hn::OrAnd(Pack(lit(0), lit(1), lit(2)), color, AlphaBits());
    StoreUpTo(hn::IfThenZeroElse(IsHidden(shade, color), rgb), Pixels(), count - k, pixels + k);
  }
}

void ShadeInDaylight(const Light& light, const Facing& facing, const Rgba* colors, Index count,
                     Rgba* pixels, float* shadesWanted) {
  using Own = OwnSuns<false>;
  DaylightTerms terms;
  (facing.local.sun[0] ? (facing.up ? FindDaylight<true, Own> : FindDaylight<false, Own>)
                       : (facing.up ? FindDaylight<true, OneSun> : FindDaylight<false, OneSun>))(
      light, facing, count, &terms);
  BlendDaylight(light, terms, colors, count, pixels);
  std::copy_n(terms.shade, shadesWanted ? count : 0, shadesWanted);
}
