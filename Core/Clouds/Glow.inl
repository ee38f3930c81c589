// From lamps and normals to light, and from light and colour to pixels.

/// 1 in the inner half of the beam, easing to 0 at its edge.
HWY_INLINE FloatVector InBeam(const Lamp& lamp, const Triple& toward) {
  const Triple beam = SplatTriple(lamp.beam);
  const auto cosine = hn::Neg(Dot(toward, beam));
  const Triple aside = Advanced(toward, cosine, beam);
  const auto sine = hn::Sqrt(Dot(aside, aside));
  const auto t =
      hn::Clamp(hn::NegMulAdd(sine, Splat(2 / lamp.beamWidth), Splat(2)), Splat(0), Splat(1));
  return hn::IfThenElseZero(hn::Gt(cosine, Splat(0)),
                            hn::Mul(hn::Mul(t, t), hn::NegMulAdd(t, Splat(2), Splat(3))));
}

HWY_INLINE FloatVector Reflected(const LightModel& lighting, Triple normal, const Triple& toward) {
  const Triple viewer = SplatTriple(lighting.towardViewer);
  if (lighting.twoSided) {
    normal = Times(normal, hn::CopySignToAbs(Splat(1), Dot(normal, viewer)));
  }
  const auto incidence = Dot(normal, toward);
  // What is no surface catches the same light from every side.
  const auto perLength = InverseLength(normal);
  const auto length = hn::Mul(Dot(normal, normal), perLength);
  const auto facing = hn::MulAdd(hn::Sub(Splat(1), length), Splat(0.5), incidence);
  const auto diffuse = hn::Clamp(
      hn::Mul(hn::Add(facing, Splat(lighting.softness)), Splat(1 / (1 + lighting.softness))),
      Splat(0), Splat(1));
  if (lighting.specular == 0) {
    return diffuse;
  }
  const auto cosine = hn::Mul(incidence, perLength);
  const auto mirrored = hn::MulSub(hn::Add(cosine, cosine), hn::Mul(Dot(normal, viewer), perLength),
                                   Dot(toward, viewer));
  const auto exponent = hn::Mul(Splat(lighting.specularPower),
                                hn::Log(Floats(), hn::Clamp(mirrored, Splat(1e-30), Splat(1))));
  const auto highlight = hn::IfThenElseZero(hn::Gt(hn::Min(incidence, mirrored), Splat(0)),
                                            hn::Exp(Floats(), hn::Max(exponent, Splat(-30))));
  return hn::MulAdd(hn::Mul(highlight, length), Splat(lighting.specular), diffuse);
}

void AddLamp(const LightModel& givenLighting, const Lamp& givenLamp, const PointRun& givenRun,
             const float* passed, const Glow& givenGlow) {
  const Floats d;
  // Copies, which the stores below cannot alias.
  const LightModel lighting = givenLighting;
  const Lamp lamp = givenLamp;
  const PointRun run = givenRun;
  const Glow glow = givenGlow;
  for (Index k = 0; k < run.count; k += LaneCount(d)) {
    Triple toward = SplatTriple(lamp.place);
    auto strength = passed ? hn::LoadU(d, passed + k) : Splat(1);
    if (!lamp.distant) {
      const Bearing bearing = BearingOf(lamp, LoadPlaces(run.places + k, run.count - k));
      const auto beyond = hn::Max(hn::Sub(bearing.distance, Splat(lamp.fadesFrom)), Splat(0));
      toward = bearing.toward;
      strength = hn::Div(strength, hn::MulAdd(beyond, Splat(lighting.falloff), Splat(1)));
    }
    if (lamp.beamWidth > 0) {
      strength = hn::Mul(strength, InBeam(lamp, toward));
    }
    const auto light =
        hn::Mul(strength, Reflected(lighting, LoadNormals(run.normals + k, MostLanes), toward));
    for (int channel = 0; channel < 3; ++channel) {
      float* at = glow[channel] + k;
      hn::StoreU(hn::Max(hn::LoadU(d, at), hn::Mul(light, Splat(lamp.color[channel]))), d, at);
    }
  }
}

template <int Channel>
HWY_INLINE FloatVector Lit(const LightModel& lighting, PixelVector color, const float* glow) {
  const auto factor = hn::MulAdd(hn::LoadU(Floats(), glow), Splat(1 - lighting.ambient),
                                 Splat(lighting.ambient * lighting.ambientTint[Channel]));
  return hn::Min(hn::Mul(Unpack<Channel>(color), factor), Splat(255));
}

void Blend(const LightModel& givenLighting, const PointRun& run, const Glow& glow,
           const Rgba* colors, Rgba* HWY_RESTRICT pixels) {
  const Pixels d;
  const LightModel lighting = givenLighting;
  for (Index k = 0; k < run.count; k += LaneCount(d)) {
    const auto color = hn::LoadU(d, colors + k);
    const auto rgb =
        Pack(Lit<0>(lighting, color, glow[0] + k), Lit<1>(lighting, color, glow[1] + k),
             Lit<2>(lighting, color, glow[2] + k));
    const auto missing =
        hn::Or(hn::TestBit(hn::LoadU(d, run.normals + k), hn::Set(d, MissingPoint)),
               hn::Eq(hn::And(color, AlphaBits()), hn::Zero(d)));
    StoreUpTo(hn::IfThenZeroElse(missing, hn::OrAnd(rgb, color, AlphaBits())), d, run.count - k,
              pixels + k);
  }
}
