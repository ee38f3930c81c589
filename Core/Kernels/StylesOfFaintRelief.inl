// The styles that show measures of the ground around each node, which come as the light's tones.

/// From 0 to 1.
template <class Sun>
HWY_INLINE FloatVector ToneOf(const Sun& sun, int tone) {
  const auto whole = LoadBytes(sun.facing.masks.tones[tone] + sun.node);
  return hn::Mul(hn::ConvertTo(Floats(), whole), Splat(1 / 255.0));
}

/// The first tone alone.
struct MeasureStyle : UsualStyle {
  using SunOfANode = OneSun;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal&) {
    return ToneOf(sun, 0);
  }
};

/// The tones from `First` on are the stretched openness and sky view.
template <VatTerrain Terrain, int First = 0>
struct VatStyle : UsualStyle {
  static constexpr bool Amplifies = true;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    constexpr VatPreset preset = PresetOf(Terrain);
    constexpr double elevation = preset.sunElevation * RadiansPerDegree;
    const auto one = Splat(1);
    const auto incidence =
        hn::Mul(n.scale, hn::MulAdd(TowardSun(sun, n), Splat(std::cos(elevation)),
                                    hn::Mul(n.z, Splat(std::sin(elevation)))));
    const auto steep = hn::Min(hn::Mul(Tilt<Averaged>(n), Splat(90 / preset.steepest)), one);
    // Twice the mean of the two lower layers, which the openness is laid over.
    const auto base = hn::Add(LitPart<Averaged>(incidence, n), hn::Sub(one, steep));
    const auto open = ToneOf(sun, First);
    const auto overlaid = hn::IfThenElse(
        hn::Gt(base, one), hn::NegMulAdd(hn::Sub(one, open), hn::Sub(Splat(2), base), one),
        hn::Mul(open, base));
    return hn::Min(hn::Mul(overlaid, hn::MulAdd(ToneOf(sun, First + 1), Splat(0.25), Splat(0.75))),
                   one);
  }
};

struct CombinedVatStyle : UsualStyle {
  static constexpr bool Amplifies = true;

  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    return hn::Mul(hn::Add(VatStyle<VatTerrain::General>::Shade<Averaged>(sun, n),
                           VatStyle<VatTerrain::Flat, 2>::Shade<Averaged>(sun, n)),
                   Splat(0.5));
  }
};

/// Light that reaches all the way around, to go under Multiscale's colours.
struct SoftLambertStyle : UsualStyle {
  template <bool Averaged, class Sun>
  static HWY_INLINE FloatVector Shade(const Sun& sun, const Normal& n) {
    return hn::MulAdd(Incidence(sun, n), Splat(0.5), Splat(0.5));
  }
};

/// The first three tones as red, green and blue, with the alpha of `colors`.
void ColorsOfTones(const LightMasks& masks, const Rgba* colors, Index count, Rgba* own) {
  const Pixels d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto channel = [&](int tone)
                             HWY_ATTR { return hn::BitCast(d, LoadBytes(masks.tones[tone] + k)); };
    const auto rgb =
        hn::Or3(channel(0), hn::ShiftLeft<8>(channel(1)), hn::ShiftLeft<16>(channel(2)));
    hn::Store(hn::OrAnd(rgb, hn::LoadU(d, colors + k), AlphaBits()), d, own + k);
  }
}

/// Turns the ground anticlockwise, which shades it as if the sun had turned clockwise.
void TurnGround(const Facing& facing, double degrees, Index count, float* east, float* north) {
  const Floats d;
  const auto sine = Splat(std::sin(degrees * RadiansPerDegree));
  const auto cosine = Splat(std::cos(degrees * RadiansPerDegree));
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto x = hn::LoadU(d, facing.east + k);
    const auto y = hn::LoadU(d, facing.north + k);
    hn::Store(hn::NegMulAdd(y, sine, hn::Mul(x, cosine)), d, east + k);
    hn::Store(hn::MulAdd(x, sine, hn::Mul(y, cosine)), d, north + k);
  }
}
