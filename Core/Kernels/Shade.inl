// From heights or slopes to pixels, in the light's style.

// Shading and blending are separate loops: together their chain of dependent operations is too long
// for the processor to overlap one vector with the next.

template <class AnyStyle, bool Averaged, class Sun>
HWY_INLINE FloatVector ShadeOf(const Sun& sun, const Normal& n) {
  return sun.Dimmed(AnyStyle::template Shade<Averaged>(sun, n), IsSigned(AnyStyle::Blend) ? -1 : 0);
}

/// NaN in holes. Meanwhile it fetches the memory that the pixels will go to.
template <class AnyStyle, bool Averaged, class Sun>
void FindShades(const LightTerms& givenLight, const Facing& givenFacing, Index count,
                float* HWY_RESTRICT shades, const Rgba* pixels) {
  const Floats d;
  // Copies, which the stores below cannot alias.
  const LightTerms light = givenLight;
  const Facing facing = givenFacing;
  const auto slopeFactor = Splat(light.slopeFactor);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hwy::Prefetch(pixels + k);
    const auto east = hn::LoadU(d, facing.east + k);
    const auto north = hn::LoadU(d, facing.north + k);
    const Normal n = Averaged ? Normal{east, north, hn::LoadU(d, facing.up + k), Splat(1)}
                              : NormalOf<AnyStyle::Amplifies>(slopeFactor, east, north);
    const auto shade = ShadeOf<AnyStyle, Averaged>(Sun{light, facing, k}, n);
    hn::Store(hn::IfThenElse(hn::IsNaN(east), east, shade), d, shades + k);
  }
}

/// What passes between the stages of a run.
struct Stages {
  HWY_ALIGN float shades[ChunkSize];
  HWY_ALIGN std::int32_t bins[ChunkSize];
  HWY_ALIGN Rgba colors[ChunkSize];
  /// The first nodes of the vectors that need more than plain differences.
  std::int32_t unsettled[ChunkSize];
};

/// Slopes, shades and, given a table, the look-up of colours in one loop: the first two keep the
/// vector units busy, and the last the loads. Returns the number of unsettled vectors.
template <class AnyStyle>
Index FindPlainShades(const LightTerms& givenLight, const Stencil<float>& givenStencil,
                      const LightMasks& masks, const Rgba* table, Index count,
                      Stages* HWY_RESTRICT stages, const Rgba* pixels) {
  const Floats d;
  const LightTerms light = givenLight;
  const Stencil<float> stencil = givenStencil;
  const Facing masksOnly = {nullptr, nullptr, nullptr, masks};
  const auto slopeFactor = Splat(light.slopeFactor);
  const auto longest2 =
      Splat(std::min(LongestNormal2, std::pow(light.slopeFactor * SteepestSlope / 2, 2)));
  Index unsettled = 0;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hwy::Prefetch(pixels + k);
    hwy::Prefetch(stencil.upcoming.At(k));
    FloatVector east;
    FloatVector north;
    PlainSlopes<Gradient::Central>(stencil, k, east, north);
    Normal n = UnscaledNormal(slopeFactor, east, north);
    if (HWY_UNLIKELY(!hn::AllTrue(d, hn::Lt(n.scale, longest2)))) {
      stages->unsettled[unsettled++] = static_cast<std::int32_t>(k);
    }
    n.scale = InverseSqrt<AnyStyle::Amplifies>(n.scale);
    hn::Store(ShadeOf<AnyStyle, false>(OneSun{light, masksOnly, k}, n), d, stages->shades + k);
    if (table) {
      LookUpBins(table, stages->bins + k, LaneCount(d), stages->colors + k);
    }
  }
  return unsettled;
}

struct Shader {
  using Find = void (*)(const LightTerms&, const Facing&, Index, float*, const Rgba*);

  /// By whether each node has its own sun, then by whether the normals are averaged.
  Find find[2][2];
  Index (*findPlain)(const LightTerms&, const Stencil<float>&, const LightMasks&, const Rgba*,
                     Index, Stages*, const Rgba*);
  Blending blending;
};

template <class AnyStyle>
Shader ShaderOf(Blending blending = AnyStyle::Blend) {
  using Own = typename AnyStyle::SunOfANode;
  return {{{FindShades<AnyStyle, false, OneSun>, FindShades<AnyStyle, true, OneSun>},
           {FindShades<AnyStyle, false, Own>, FindShades<AnyStyle, true, Own>}},
          FindPlainShades<AnyStyle>,
          blending};
}

Shader ShaderOfVat(VatTerrain terrain) {
  switch (terrain) {
  case VatTerrain::Flat:
    return ShaderOf<VatStyle<VatTerrain::Flat>>();
  case VatTerrain::Steep:
    return ShaderOf<VatStyle<VatTerrain::Steep>>();
  case VatTerrain::Combined:
    return ShaderOf<CombinedVatStyle>();
  default:
    return ShaderOf<VatStyle<VatTerrain::General>>();
  }
}

Shader ShaderFor(const LightSettings& settings) {
  switch (settings.style) {
  case Style::Lambert:
    return settings.specular > 0 ? ShaderOf<GlossyStyle>() : ShaderOf<LambertStyle>();
  case Style::Grdimage:
  case Style::Brightness: {
    const Blending blending =
        settings.style == Style::Grdimage ? Blending::Hsv : Blending::Brightness;
    return settings.gain > 3 ? ShaderOf<GrdimageStyle<true>>(blending)
                             : ShaderOf<GrdimageStyle<false>>(blending);
  }
  case Style::Grdgradient:
    return ShaderOf<RampStyle<true>>();
  case Style::Linear:
    return ShaderOf<RampStyle<false>>();
  case Style::Multidirectional:
    return ShaderOf<MultidirectionalStyle>();
  case Style::Combined:
    return ShaderOf<CombinedStyle>();
  case Style::Igor:
    return ShaderOf<IgorStyle>();
  case Style::Slope:
    return ShaderOf<SlopeStyle>();
  case Style::VAT:
    return ShaderOfVat(settings.vatTerrain);
  case Style::LocalRelief:
  case Style::LocalDominance:
  case Style::Texture:
    return ShaderOf<MeasureStyle>();
  case Style::Multiscale:
    return ShaderOf<SoftLambertStyle>();
  case Style::ThreeSuns:
    return ShaderOf<LambertStyle>();
  default:
    return ShaderOf<OffStyle>();
  }
}

/// Shades white under each sun, and keeps one channel of each. The shade is their mean.
void ShadeUnderThreeSuns(Shader::Find find, const Light& light, const Facing& facing,
                         const Rgba* colors, Index count, Rgba* pixels, float* shadesWanted) {
  const Pixels d;
  HWY_ALIGN float east[ChunkSize];
  HWY_ALIGN float north[ChunkSize];
  HWY_ALIGN float shades[3][ChunkSize];
  HWY_ALIGN Rgba white[ChunkSize];
  HWY_ALIGN Rgba lit[3][ChunkSize];
  for (Index k = 0; k < count; k += LaneCount(d)) {
    hn::Store(hn::Or(hn::LoadU(d, colors + k), hn::Not(AlphaBits())), d, white + k);
  }
  Facing turned = facing;
  turned.east = east;
  turned.north = north;
  const Index whole = (count + LaneCount(d) - 1) / LaneCount(d) * LaneCount(d);
  for (int channel = 0; channel < 3; ++channel) {
    TurnGround(facing, 60 * channel, count, east, north);
    find(light, turned, count, shades[channel], pixels);
    Blend(Blending::Darken, light.settings, shades[channel], facing.masks, white, whole,
          lit[channel]);
  }
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto kept = [&](int channel, Rgba bits) HWY_ATTR {
      return hn::And(hn::Load(d, lit[channel] + k), hn::Set(d, bits));
    };
    StoreUpTo(hn::Or3(kept(0, PackRgba(255, 0, 0)), kept(1, PackRgba(0, 255, 0)),
                      kept(2, PackRgba(0, 0, 255))),
              d, count - k, pixels + k);
  }
  for (Index k = 0; shadesWanted && k < count; ++k) {
    shadesWanted[k] = (shades[0][k] + shades[1][k] + shades[2][k]) / 3;
  }
}

void Shade(const Light& light, const Facing& facing, const Rgba* colors, Index count, Rgba* pixels,
           float* shadesWanted) {
  if (light.settings.style == Style::Daylight) {
    ShadeInDaylight(light, facing, colors, count, pixels, shadesWanted);
    return;
  }
  HWY_ALIGN float shades[ChunkSize];
  const Shader shader = ShaderFor(light.settings);
  const Shader::Find find = shader.find[facing.local.sun[0] ? 1 : 0][facing.up ? 1 : 0];
  if (light.settings.style == Style::ThreeSuns) {
    ShadeUnderThreeSuns(find, light, facing, colors, count, pixels, shadesWanted);
    return;
  }
  HWY_ALIGN Rgba own[ChunkSize];
  if (light.settings.style == Style::Multiscale) {
    ColorsOfTones(facing.masks, colors, count, own);
    colors = own;
  }
  find(light, facing, count, shades, pixels);
  Blend(shader.blending, light.settings, shades, facing.masks, colors, count, pixels);
  std::copy_n(shades, shadesWanted ? count : 0, shadesWanted);
}

/// Shades the unsettled vectors again, with all care. Those that lie close together go as one run.
void SettleShades(const Shader& shader, const Light& light, const Stencil<float>& stencil,
                  const LightMasks& masks, Index count, Stages& stages, const Rgba* pixels) {
  constexpr Index near = 64;
  HWY_ALIGN float p[ChunkSize];
  HWY_ALIGN float q[ChunkSize];
  for (Index next = 0; next < count;) {
    const Index first = stages.unsettled[next++];
    while (next < count && stages.unsettled[next] - stages.unsettled[next - 1] <= near) {
      ++next;
    }
    const Index length = stages.unsettled[next - 1] + LaneCount(Floats()) - first;
    SlopesBy<Gradient::Central>(stencil.From(first), length, p, q);
    shader.find[0][0](light, {p, q, nullptr, masks.From(first)}, length, stages.shades + first,
                      pixels + first);
  }
}

void ShadeHeights(const Light& light, const Stencil<float>& stencil, LightMasks masks,
                  const ColorTable* table, const Rgba* colors, Index count, Rgba* pixels,
                  float* shadesWanted) {
  Stages stages;
  const Shader shader = ShaderFor(light.settings);
  if (table) {
    FindBins(*table, stencil.row, count, stages.bins);
  }
  const Index unsettled = shader.findPlain(light, stencil, masks, table ? table->Bins() : nullptr,
                                           count, &stages, pixels);
  SettleShades(shader, light, stencil, masks, unsettled, stages, pixels);
  if (table) {
    LookUpSteps(*table, stencil.row, count, stages.colors);
  }
  Blend(shader.blending, light.settings, stages.shades, masks, table ? stages.colors : colors,
        count, pixels);
  std::copy_n(stages.shades, shadesWanted ? count : 0, shadesWanted);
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
